//! Reading the rounds of hangman, for the class view and for practice.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Row;

use super::hangman::source;
use super::{Database, Fault};
use crate::rules::class::{Mark, Marks, Try};
use crate::rules::lists::{ListId, Source};
use crate::rules::players::PlayerId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassList {
    pub id: ListId,
    pub name: String,
    pub source: Source,
}

/// From a row whose columns 4 to 6 are a round's verdict, misses and whether it was assisted.
fn read_try(row: &Row<'_>) -> rusqlite::Result<Try> {
    Ok(Try { found: row.get(4)?, misses: row.get::<_, u32>(5)? as usize, assisted: row.get(6)? })
}

impl Database {
    /// The lists that have been played, the latest first, and then the other kept ones.
    pub fn class_lists(&self) -> Result<Vec<ClassList>, Fault> {
        let mut query = self.connection.prepare(
            "SELECT id, kind, name FROM lists
             LEFT JOIN (SELECT list, max(finished) AS latest, max(id) AS last FROM rounds GROUP BY list) ON list = id
             WHERE kind = 'kept' OR latest IS NOT NULL ORDER BY latest DESC, last DESC, id DESC",
        )?;
        let list = |row: &Row<'_>| {
            let id = ListId(row.get(0)?);
            Ok(ClassList { id, name: row.get(2)?, source: source(row)?.unwrap_or(Source::Kept(id)) })
        };
        Ok(query.query_map([], list)?.collect::<Result<_, _>>()?)
    }

    pub fn marks(&self, list: ListId) -> Result<Marks, Fault> {
        let mut query = self.connection.prepare(
            "SELECT word, player, finished, id, verdict = 'won', misses, assisted
             FROM rounds WHERE list = ? ORDER BY word, player, finished, id",
        )?;
        let (mut rows, mut marks) = (query.query([list.0])?, Marks::new());
        while let Some(row) = rows.next()? {
            let (tried, pupil) = (marks.entry(row.get(0)?).or_default(), PlayerId(row.get(1)?));
            tried.insert(pupil, Mark::after(tried.get(&pupil).copied(), read_try(row)?));
        }
        Ok(marks)
    }

    /// By list, the words whose latest round did not go well. Lists that have been removed are left out.
    pub fn unsure_words(&self, player: PlayerId) -> Result<BTreeMap<Source, BTreeSet<String>>, Fault> {
        let mut query = self.connection.prepare(
            "SELECT list, kind, name, word, verdict = 'won', misses, assisted FROM rounds JOIN lists ON lists.id = list
             WHERE player = ? AND kind != 'removed' ORDER BY finished, rounds.id",
        )?;
        let (mut rows, mut unsure) = (query.query([player.0])?, BTreeMap::<_, BTreeSet<_>>::new());
        while let Some(row) = rows.next()? {
            let Some(source) = source(row)? else { continue };
            let (words, word) = (unsure.entry(source).or_default(), row.get::<_, String>(3)?);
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
