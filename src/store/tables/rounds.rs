//! Reading the rounds of hangman, for the class view and for practice.

use std::collections::BTreeMap;

use rusqlite::Row;

use super::lists::{SOURCE, source};
use crate::rules::class::{Marks, Moment, Try};
use crate::rules::lists::{ListId, Source};
use crate::rules::players::PlayerId;
use crate::store::connection::{Database, Fault, queries};

/// The last columns of a row that [`add_round`] is to read.
const ROUND: &str = "word, player, stamp, rounds.uid, verdict = 'won', misses, assisted";
/// Once anybody has a name, what was played under none is not the class's.
const IS_OF_CLASS: &str = "player NOT IN (
    SELECT id FROM players WHERE stand_in NOT NULL AND EXISTS (SELECT 1 FROM players WHERE stand_in IS NULL))";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassList {
    pub id: ListId,
    pub name: String,
    pub source: Source,
    pub was_played: bool,
}

fn add_round(marks: &mut Marks, row: &Row<'_>) -> rusqlite::Result<()> {
    let at = row.as_ref().column_count() - 7;
    let moment = Moment { stamp: row.get(at + 2)?, uid: row.get(at + 3)? };
    let round =
        Try { found: row.get(at + 4)?, misses: row.get::<_, u32>(at + 5)? as usize, assisted: row.get(at + 6)? };
    marks.add(row.get_ref(at)?.as_str()?, PlayerId(row.get(at + 1)?), moment, round);
    Ok(())
}

impl Database {
    /// Deletes these pupils, and what was played under no name.
    pub fn start_new_year(&mut self, pupils: &[PlayerId]) -> Result<(), Fault> {
        self.delete_players(pupils)?;
        self.connection
            .execute("DELETE FROM rounds WHERE player IN (SELECT id FROM players WHERE stand_in NOT NULL)", [])?;
        Ok(())
    }

    /// The lists that have been played, the latest first, and then the other kept ones.
    pub fn class_lists(&self) -> Result<Vec<ClassList>, Fault> {
        let query = format!(
            "SELECT {SOURCE}, latest NOT NULL
             FROM lists LEFT JOIN (SELECT list, max(stamp) AS latest FROM rounds WHERE {IS_OF_CLASS} GROUP BY list)
             ON list = id
             WHERE kind = 'kept' OR latest IS NOT NULL ORDER BY latest DESC, id DESC",
        );
        let list = |row: &Row<'_>| {
            Ok(ClassList { id: ListId(row.get(0)?), name: row.get(2)?, source: source(row)?, was_played: row.get(5)? })
        };
        Ok(queries::rows(&self.connection, &query, [], list)?)
    }

    pub fn marks(&self, list: ListId) -> Result<Marks, Fault> {
        let query = format!("SELECT {ROUND} FROM rounds WHERE list = ? AND {IS_OF_CLASS}");
        let mut marks = Marks::default();
        queries::rows(&self.connection, &query, [list.0], |row| add_round(&mut marks, row))?;
        Ok(marks)
    }

    /// One player's marks in each list that has not been removed.
    pub fn marks_of(&self, player: PlayerId) -> Result<BTreeMap<Source, Marks>, Fault> {
        let query = format!(
            "SELECT {SOURCE}, {ROUND} FROM rounds JOIN lists ON lists.id = list WHERE player = ? AND kind != 'removed'",
        );
        let mut lists = BTreeMap::new();
        let add = |row: &Row<'_>| add_round(lists.entry(source(row)?).or_default(), row);
        queries::rows(&self.connection, &query, [player.0], add)?;
        Ok(lists)
    }
}
