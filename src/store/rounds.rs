//! Reading the rounds of hangman, for the class view and for practice.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Row;

use super::database::Database;
use super::fault::Fault;
use super::lists::{SOURCE, source};
use crate::rules::class::{Mark, Marks, Try};
use crate::rules::lists::{ListId, Source};
use crate::rules::players::PlayerId;

/// The last columns of a row that [`read_try`] is to read.
const TRY: &str = "verdict = 'won', misses, assisted";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassList {
    pub id: ListId,
    pub name: String,
    pub source: Source,
}

fn read_try(row: &Row<'_>) -> rusqlite::Result<Try> {
    let at = row.as_ref().column_count() - 3;
    Ok(Try { found: row.get(at)?, misses: row.get::<_, u32>(at + 1)? as usize, assisted: row.get(at + 2)? })
}

impl Database {
    /// The lists that have been played, the latest first, and then the other kept ones.
    pub fn class_lists(&self) -> Result<Vec<ClassList>, Fault> {
        let mut query = self.connection.prepare(&format!(
            "SELECT {SOURCE} FROM lists LEFT JOIN (SELECT list, max(stamp) AS latest FROM rounds GROUP BY list) ON list = id
             WHERE kind = 'kept' OR latest IS NOT NULL ORDER BY latest DESC, id DESC",
        ))?;
        let list = |row: &Row<'_>| Ok(ClassList { id: ListId(row.get(0)?), name: row.get(2)?, source: source(row)? });
        Ok(query.query_map([], list)?.collect::<Result<_, _>>()?)
    }

    pub fn marks(&self, list: ListId) -> Result<Marks, Fault> {
        let query = format!("SELECT word, player, {TRY} FROM rounds WHERE list = ? ORDER BY word, player, stamp");
        let mut query = self.connection.prepare(&query)?;
        let mut rows = query.query([list.0])?;
        let mut marks = Marks::new();
        while let Some(row) = rows.next()? {
            let tried = marks.entry(row.get(0)?).or_default();
            let pupil = PlayerId(row.get(1)?);
            tried.insert(pupil, Mark::after(tried.get(&pupil).copied(), read_try(row)?));
        }
        Ok(marks)
    }

    /// By list, the words whose latest round did not go well. Lists that have been removed are left out.
    pub fn unsure_words(&self, player: PlayerId) -> Result<BTreeMap<Source, BTreeSet<String>>, Fault> {
        let mut query = self.connection.prepare(&format!(
            "SELECT {SOURCE}, word, {TRY} FROM rounds JOIN lists ON lists.id = list
             WHERE player = ? AND kind != 'removed' ORDER BY stamp",
        ))?;
        let mut rows = query.query([player.0])?;
        let mut unsure = BTreeMap::<_, BTreeSet<_>>::new();
        while let Some(row) = rows.next()? {
            let words = unsure.entry(source(row)?).or_default();
            let word: String = row.get("word")?;
            if read_try(row)?.is_sure() {
                words.remove(&word);
            } else {
                words.insert(word);
            }
        }
        unsure.retain(|_, words| !words.is_empty());
        Ok(unsure)
    }
}
