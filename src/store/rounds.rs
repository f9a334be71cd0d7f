//! Which word each player had in each round of hangman, and how it went.

use rusqlite::Connection;

use super::results::enrol;
use super::{Database, Fault};
use crate::rules::class::{Class, Tries};

/// The first version of the file that has them.
pub(super) const SINCE_VERSION: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WordRound {
    /// As the records file them.
    pub player: String,
    /// A kept list goes by the name that it has when the round is written, and any other by `list`.
    pub kept_list: Option<i64>,
    pub list: String,
    pub word: String,
    pub won: bool,
    pub misses: u32,
    pub assisted: bool,
}

#[derive(Clone, Debug)]
pub enum RoundChange {
    /// With its time, in seconds since 1970.
    Add(WordRound, i64),
    /// For a word that was given up, and then brought back.
    Retract(WordRound),
}

pub(super) fn write(connection: &Connection, change: &RoundChange) -> rusqlite::Result<usize> {
    match change {
        RoundChange::Add(WordRound { player, kept_list, list, word, won, misses, assisted }, time) => connection
            .prepare_cached(
                "INSERT INTO rounds (finished, player, list, word, verdict, misses, assisted)
                 VALUES (?, ?, coalesce((SELECT name FROM lists WHERE id = ?), ?), ?, iif(?, 'won', 'lost'), ?, ?)",
            )?
            .execute((time, enrol(connection, player)?, kept_list, list, word, won, misses, assisted)),
        RoundChange::Retract(WordRound { player, word, .. }) => connection.execute(
            "DELETE FROM rounds WHERE id = (SELECT max(rounds.id) FROM rounds JOIN players ON players.id = player
                                            WHERE name = ? AND word = ? AND verdict = 'lost')",
            (player, word),
        ),
    }
}

impl Database {
    /// The lists that have been played, the latest first.
    pub fn played_lists(&self) -> Result<Vec<String>, Fault> {
        if self.version < SINCE_VERSION {
            return Ok(Vec::new());
        }
        let mut query = self.connection.prepare("SELECT list FROM rounds GROUP BY list ORDER BY max(id) DESC")?;
        Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// For one of [`Self::played_lists`].
    pub fn class(&self, list: &str) -> Result<Class, Fault> {
        let mut query = self.connection.prepare(
            "SELECT word, player, sum(verdict = 'won' AND NOT assisted), sum(verdict = 'lost' OR assisted)
             FROM rounds WHERE list = ? GROUP BY word, player ORDER BY word",
        )?;
        let cells = query.query_map([list], |row| {
            Ok((row.get(0)?, row.get(1)?, Tries { found: row.get(2)?, missed: row.get(3)? }))
        })?;
        Ok(Class::new(self.players()?, cells.collect::<Result<_, _>>()?))
    }
}
