//! Word lists that users have kept.

use rusqlite::{Connection, OptionalExtension, Row};

use super::class_work;
use super::codes::Code;
use super::players::usable_name;
use crate::rules::hangman::{Entry, WordList};
use crate::rules::lists::{ListId, Source, Topic};
use crate::rules::players::tidy_name;
use crate::store::connection::{Database, Fault, queries, run};

/// The first columns of a row that [`source`] is to read.
pub const SOURCE: &str = "lists.id, kind, lists.name, subject, language";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptList {
    pub id: ListId,
    pub name: String,
    pub language: String,
    pub words: u32,
    /// It came through the class folder, and cannot be changed here.
    pub is_teachers: bool,
}

pub fn id_named(connection: &Connection, kind: &str, name: &str) -> rusqlite::Result<Option<ListId>> {
    Ok(queries::first(connection, "SELECT id FROM lists WHERE kind = ? AND name = ?", (kind, name))?.map(ListId))
}

pub fn source(row: &Row<'_>) -> rusqlite::Result<Source> {
    Ok(match (row.get_ref(1)?.as_str()?, row.get(3)) {
        ("built-in", Ok(Code(subject))) => Source::BuiltIn { subject, language: row.get(4)? },
        ("built-in" | "given", _) => Source::Given(row.get(2)?),
        _ => Source::Kept(ListId(row.get(0)?)),
    })
}

/// The row for a list, which is made if need be.
pub fn enrol(connection: &Connection, source: &Source) -> rusqlite::Result<ListId> {
    let (kind, name, subject, language) = match source {
        Source::Kept(id) => {
            // Its row is missing only if the file was damaged, or if an older release removed it.
            let insert = "INSERT OR IGNORE INTO lists (id, uid, kind, name)
                          VALUES (?1, abs(random() / 2), 'removed', '#' || ?1)";
            return connection.prepare_cached(insert)?.execute([id.0]).map(|_| *id);
        }
        Source::BuiltIn { subject, language } => {
            ("built-in", format!("{} ({language})", subject.id()), Some(Code(*subject)), language.as_str())
        }
        Source::Given(name) | Source::File(name) => ("given", name.clone(), None, ""),
    };
    if let Some(id) = id_named(connection, kind, &name)? {
        return Ok(id);
    }
    // A list that has only a name takes a negative id, since a kept list's id is part of its control's.
    let insert = "INSERT INTO lists (id, uid, kind, name, subject, language)
                  SELECT min(0, coalesce(min(id), 0)) - 1, abs(random() / 2), ?, ?, ?, ? FROM lists RETURNING id";
    connection.query_row(insert, (kind, name, subject, language), |row| row.get(0).map(ListId))
}

impl Database {
    pub fn lists(&self) -> Result<Vec<KeptList>, Fault> {
        let membership = self.membership()?;
        let query = "SELECT id, name, language, words, uid FROM lists WHERE kind = 'kept' ORDER BY name COLLATE NOCASE";
        let list = |row: &Row<'_>| {
            let (id, name, language, words, uid) = row.try_into()?;
            let is_teachers = membership.as_ref().is_some_and(|membership| membership.is_teachers_list(uid));
            Ok(KeptList { id: ListId(id), name, language, words, is_teachers })
        };
        Ok(queries::rows(&self.connection, query, [], list)?)
    }

    /// None if it has been removed.
    pub fn list(&self, id: ListId) -> Result<Option<WordList>, Fault> {
        let query = "SELECT language, entries FROM lists WHERE id = ? AND kind = 'kept'";
        let found: Option<(String, String)> =
            self.connection.query_row(query, [id.0], |row| row.try_into()).optional()?;
        Ok(found.map(|(language, entries)| WordList::in_language(Entry::from_lines(&entries), &language)))
    }

    /// It becomes the class's list.
    pub fn add_list(&self, name: &str, list: &WordList) -> Result<ListId, Fault> {
        let transaction = self.connection.unchecked_transaction()?;
        let insert = "INSERT INTO lists (uid, kind, name) VALUES (abs(random() / 2), 'kept', ?)";
        transaction.execute(insert, [usable_name(name)?])?;
        let id = ListId(transaction.last_insert_rowid());
        fill(&transaction, id, name, list)?;
        class_work::choose_topic(&transaction, Topic::Kept(id))?;
        transaction.commit()?;
        Ok(id)
    }

    pub fn list_named(&self, name: &str) -> Result<Option<ListId>, Fault> {
        Ok(id_named(&self.connection, "kept", &tidy_name(name))?)
    }

    /// Puts other words into a list. It keeps its id, and so everyone's progress, unless it was removed meanwhile.
    pub fn replace_list(&self, id: ListId, name: &str, list: &WordList) -> Result<ListId, Fault> {
        self.check_is_own(id)?;
        if fill(&self.connection, id, name, list)? { Ok(id) } else { self.add_list(name, list) }
    }

    pub fn rename_list(&self, id: ListId, name: &str) -> Result<(), Fault> {
        self.check_is_own(id)?;
        let update = "UPDATE lists SET name = ? WHERE id = ? AND kind = 'kept'";
        Ok(run(&self.connection, update, (usable_name(name)?, id.0))?)
    }

    pub fn remove_list(&self, id: ListId) -> Result<(), Fault> {
        self.check_is_own(id)?;
        let transaction = self.connection.unchecked_transaction()?;
        remove(&transaction, id)?;
        Ok(transaction.commit()?)
    }

    fn check_is_own(&self, id: ListId) -> Result<(), Fault> {
        let is_teachers = self.lists()?.iter().any(|list| list.id == id && list.is_teachers);
        if is_teachers { Err(Fault::Teachers) } else { Ok(()) }
    }
}

/// Returns whether the list is still kept.
fn fill(connection: &Connection, id: ListId, name: &str, list: &WordList) -> Result<bool, Fault> {
    let update = "UPDATE lists SET name = ?, language = ?, words = ?, entries = ? WHERE id = ? AND kind = 'kept'";
    let entries = list.entries();
    let row = (usable_name(name)?, list.alphabet().language(), entries.len() as u32, Entry::to_lines(entries), id.0);
    Ok(connection.execute(update, row)? > 0)
}

/// Its words and the progress through them go. Its name stays, for its rounds.
pub fn remove(connection: &Connection, id: ListId) -> rusqlite::Result<()> {
    connection.execute("UPDATE lists SET kind = 'removed', words = 0, entries = '' WHERE id = ?", [id.0])?;
    connection.execute("DELETE FROM progress WHERE list = ?", [id.0])?;
    run(connection, "DELETE FROM turns WHERE list = ?", [id.0])
}

/// The list that has this uid, here or in a file that it was matched with.
pub fn with_uid(connection: &Connection, uid: i64) -> rusqlite::Result<Option<ListId>> {
    let query = "SELECT id FROM lists WHERE uid = ?1 UNION ALL SELECT list FROM list_aliases WHERE uid = ?1";
    Ok(queries::first(connection, query, [uid])?.map(ListId))
}

/// The uids that a list has in other files.
pub fn aliases(connection: &Connection, id: ListId) -> rusqlite::Result<Vec<i64>> {
    queries::column(connection, "SELECT uid FROM list_aliases WHERE list = ? ORDER BY uid", [id.0])
}

/// Does nothing if the uid stands for a list already.
pub fn add_alias(connection: &Connection, uid: i64, id: ListId) -> rusqlite::Result<()> {
    let insert =
        "INSERT OR IGNORE INTO list_aliases SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM lists WHERE uid = ?1)";
    run(connection, insert, (uid, id.0))
}
