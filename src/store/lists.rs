//! Word lists that users have kept.

use rusqlite::OptionalExtension;

use super::results::usable_name;
use super::{Database, Fault};
use crate::rules::hangman::{Entry, WordList};
use crate::rules::players::tidy_name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptList {
    /// Never used again for another list.
    pub id: i64,
    pub name: String,
    pub language: String,
    pub words: u32,
}

impl Database {
    pub fn lists(&self) -> Result<Vec<KeptList>, Fault> {
        let mut query =
            self.connection.prepare("SELECT id, name, language, words FROM lists ORDER BY name COLLATE NOCASE")?;
        let lists = query.query_map([], |row| {
            Ok(KeptList { id: row.get(0)?, name: row.get(1)?, language: row.get(2)?, words: row.get(3)? })
        })?;
        Ok(lists.collect::<Result<_, _>>()?)
    }

    /// None if it has been removed.
    pub fn list(&self, id: i64) -> Result<Option<WordList>, Fault> {
        let query = "SELECT language, entries FROM lists WHERE id = ?";
        let found: Option<(String, String)> =
            self.connection.query_row(query, [id], |row| row.try_into()).optional()?;
        Ok(found.map(|(language, entries)| WordList::in_language(Entry::from_lines(&entries), &language)))
    }

    pub fn add_list(&self, name: &str, list: &WordList) -> Result<i64, Fault> {
        self.connection.execute(
            "INSERT INTO lists (name, language, words, entries) VALUES (?, ?, ?, ?)",
            (
                usable_name(name)?,
                list.alphabet().language(),
                list.entries().len() as u32,
                Entry::to_lines(list.entries()),
            ),
        )?;
        Ok(self.connection.last_insert_rowid())
    }

    pub fn list_named(&self, name: &str) -> Result<Option<i64>, Fault> {
        let query = "SELECT id FROM lists WHERE name = ?";
        Ok(self.connection.query_row(query, [tidy_name(name)], |row| row.get(0)).optional()?)
    }

    /// Puts other words into a list. It keeps its id, and so everyone's progress, unless it was removed meanwhile.
    pub fn replace_list(&self, id: i64, name: &str, list: &WordList) -> Result<i64, Fault> {
        self.rename_list(id, name)?;
        let replaced = self.connection.execute(
            "UPDATE lists SET language = ?, words = ?, entries = ? WHERE id = ?",
            (list.alphabet().language(), list.entries().len() as u32, Entry::to_lines(list.entries()), id),
        )?;
        if replaced == 0 { self.add_list(name, list) } else { Ok(id) }
    }

    /// Its rounds follow it.
    pub fn rename_list(&self, id: i64, name: &str) -> Result<(), Fault> {
        let (transaction, change) = (self.connection.unchecked_transaction()?, (usable_name(name)?, id));
        let rounds = "UPDATE rounds SET list = ?1 WHERE list = (SELECT name FROM lists WHERE id = ?2) AND list != ?1";
        transaction.execute(rounds, change.clone())?;
        transaction.execute("UPDATE lists SET name = ? WHERE id = ?", change)?;
        Ok(transaction.commit()?)
    }

    /// Its rounds stay in the records.
    pub fn remove_list(&self, id: i64) -> Result<(), Fault> {
        self.connection.execute("DELETE FROM lists WHERE id = ?", [id])?;
        Ok(())
    }
}
