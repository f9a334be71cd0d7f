//! Reading the rounds of hangman, for the class view.

use super::{Database, Fault};
use crate::rules::class::{Class, Tries};
use crate::rules::lists::ListId;
use crate::rules::players::PlayerId;

impl Database {
    /// The lists that have been played, the latest first.
    pub fn played_lists(&self) -> Result<Vec<(ListId, String)>, Fault> {
        let mut query = self.connection.prepare(
            "SELECT list, name FROM (SELECT list, max(id) AS latest FROM rounds GROUP BY list)
             JOIN lists ON lists.id = list ORDER BY latest DESC",
        )?;
        Ok(query.query_map([], |row| Ok((ListId(row.get(0)?), row.get(1)?)))?.collect::<Result<_, _>>()?)
    }

    pub fn class(&self, list: ListId) -> Result<Class, Fault> {
        let mut query = self.connection.prepare(
            "SELECT word, player, sum(verdict = 'won' AND NOT assisted), sum(verdict = 'lost' OR assisted)
             FROM rounds WHERE list = ? GROUP BY word, player ORDER BY word",
        )?;
        let cells = query.query_map([list.0], |row| {
            Ok((row.get(0)?, PlayerId(row.get(1)?), Tries { found: row.get(2)?, missed: row.get(3)? }))
        })?;
        Ok(Class::new(self.roster()?.people, cells.collect::<Result<_, _>>()?))
    }
}
