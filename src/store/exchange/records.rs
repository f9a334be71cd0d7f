//! Telling which records of another file are here already, and adding the rounds that are not.
//!
//! An import and the class folder both go through this.

use std::collections::BTreeMap;

use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use super::version_3;
use crate::store::connection::queries;

/// The columns that [`RecordHead::read`] reads, from each table.
pub const RESULT_HEAD: &str = "uid, finished, player, coalesce(opponent, 0), 0, 0";
pub const ROUND_HEAD: &str = "uid, finished, player, list, was_left, stamp";
/// After its head, those that [`RoundRecord::read`] reads.
pub const ROUND_BODY: &str = "word, verdict = 'won', misses, assisted";

/// What says which result or round this is, and whose.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RecordHead {
    pub uid: i64,
    pub finished: i64,
    pub player: i64,
    /// A round's list, or a result's opponent, where 0 is none.
    pub other: i64,
    pub was_left: bool,
    pub stamp: i64,
}

impl RecordHead {
    pub fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            uid: row.get(0)?,
            finished: row.get(1)?,
            player: row.get(2)?,
            other: row.get(3)?,
            was_left: row.get(4)?,
            stamp: row.get(5)?,
        })
    }

    /// Every uid under which a file may have this record.
    pub fn uids(&self) -> [i64; 2] {
        version_3::uids(self.uid, self.finished)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoundRecord {
    pub head: RecordHead,
    word: String,
    found: bool,
    misses: u32,
    assisted: bool,
}

impl RoundRecord {
    pub fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            head: RecordHead::read(row)?,
            word: row.get(6)?,
            found: row.get(7)?,
            misses: row.get(8)?,
            assisted: row.get(9)?,
        })
    }

    /// Writes it as a new row, or over the row of the same word from when that was left. Returns the row's id.
    fn write(
        &self,
        connection: &Connection,
        head: &RecordHead,
        over: Option<i64>,
        is_own: bool,
    ) -> rusqlite::Result<i64> {
        let mut upsert = connection.prepare_cached(
            "INSERT INTO rounds VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, NULL, ?12, NULL) ON CONFLICT DO UPDATE
             SET (uid, finished, verdict, misses, assisted, was_left, stamp) = (?2, ?3, ?7, ?8, ?9, ?10, ?11),
                 is_own = is_own OR ?12",
        )?;
        let verdict = if self.found { "won" } else { "lost" };
        let RecordHead { uid, finished, player, other: list, was_left, stamp } = *head;
        upsert.execute(params![
            over,
            uid,
            finished,
            player,
            list,
            self.word,
            verdict,
            self.misses,
            self.assisted,
            was_left,
            stamp,
            is_own
        ])?;
        Ok(over.unwrap_or_else(|| connection.last_insert_rowid()))
    }
}

/// A record that is here.
#[derive(Clone, Copy)]
pub struct Twin {
    pub row: i64,
    pub head: RecordHead,
}

/// The records of one table, by uid and row.
#[derive(Default)]
pub struct RecordIndex(BTreeMap<(i64, i64), RecordHead>);

impl RecordIndex {
    pub fn of_results(connection: &Connection) -> rusqlite::Result<Self> {
        Self::read(connection, &format!("SELECT {RESULT_HEAD}, id FROM results"))
    }

    pub fn of_rounds(connection: &Connection) -> rusqlite::Result<Self> {
        Self::read(connection, &format!("SELECT {ROUND_HEAD}, id FROM rounds"))
    }

    fn read(connection: &Connection, query: &str) -> rusqlite::Result<Self> {
        let mut index = Self::default();
        for (row, head) in queries::rows(connection, query, [], |row| Ok((row.get(6)?, RecordHead::read(row)?)))? {
            index.note(row, head);
        }
        Ok(index)
    }

    /// A word that was left may end at another time, and then has only its first uid in common with this.
    fn note(&mut self, row: i64, head: RecordHead) {
        for uid in head.uids().into_iter().take(if head.was_left { 2 } else { 1 }) {
            self.0.insert((uid, row), head);
        }
    }

    /// The records here that may be the one with this head.
    pub fn twins(&self, head: &RecordHead) -> impl Iterator<Item = Twin> {
        let with_uid = |uid| self.0.range((uid, i64::MIN)..=(uid, i64::MAX));
        let found = head.uids().into_iter().flat_map(with_uid).map(|(&(_, row), &head)| Twin { row, head });
        found.filter(|held| held.head.finished == head.finished || held.head.was_left || head.was_left)
    }

    /// Adds a round under `head`, which has this file's ids, unless its `twin` is here. A twin that was left gives way
    /// to what became of it. Returns its row.
    pub fn add_round(
        &mut self,
        connection: &Connection,
        round: &RoundRecord,
        head: RecordHead,
        twin: Option<Twin>,
        is_own: bool,
    ) -> rusqlite::Result<i64> {
        let is_outdated = |twin: &Twin| twin.head.was_left && (!head.was_left || head.stamp > twin.head.stamp);
        if let Some(twin) = twin.filter(|twin| !is_outdated(twin)) {
            return Ok(twin.row);
        }
        let row = round.write(connection, &head, twin.map(|twin| twin.row), is_own)?;
        for uid in twin.iter().flat_map(|twin| twin.head.uids()) {
            self.0.remove(&(uid, row));
        }
        self.note(row, head);
        Ok(row)
    }
}
