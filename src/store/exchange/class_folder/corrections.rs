//! No backup undoes a deletion or a merge on a computer that has heard of it. That computer tells the teacher's again.

use std::path::Path;

use rusqlite::Connection;

use super::register::{Content, Register};
use crate::rules::players::PlayerId;
use crate::store::connection::{Fault, queries};
use crate::store::tables::membership::{Checksums, Corrections};
use crate::store::tables::{lists, players};

/// Takes out of the teacher's `register` what was the class's `before`, and has gone since.
pub fn make(connection: &Connection, register: &mut Register, before: &Checksums) -> rusqlite::Result<Corrections> {
    let roster = players::roster(connection)?;
    let mut corrections = Corrections::default();
    for pupil in std::mem::take(&mut register.pupils) {
        let was_of_class = before.pupils.contains_key(&pupil.id);
        match roster.get(PlayerId(pupil.id)) {
            None if was_of_class && players::is_deleted(connection, pupil.id)? => corrections.deleted.push(pupil.id),
            Some(other) if was_of_class && !pupil.ids().contains(&other.id.0) => {
                corrections.merged.push((pupil.id, other.id.0));
            }
            _ => register.pupils.push(pupil),
        }
    }
    let mut is_removed = connection.prepare("SELECT 1 FROM lists WHERE uid = ? AND kind = 'removed'")?;
    for list in &mut register.lists {
        let was_of_class = before.lists.get(&list.uid).is_some_and(Option::is_some);
        if was_of_class && matches!(list.content, Content::Kept { .. }) && is_removed.exists([list.uid])? {
            list.content = Content::Removed;
            corrections.removed_lists.push(list.uid);
        }
    }
    Ok(corrections)
}

/// On the teacher's computer.
pub fn apply(connection: &Connection, corrections: &Corrections, data_folder: &Path) -> Result<(), Fault> {
    for &(id, other) in &corrections.merged {
        let from = players::resolve(connection, PlayerId(id))?;
        let to = players::resolve(connection, PlayerId(other))?;
        if let Some((from, to)) = from.zip(to) {
            players::merge(connection, from, to)?;
        }
    }
    for person in players::roster(connection)?.named().filter(|person| corrections.deleted.contains(&person.id.0)) {
        players::delete(connection, person, Some(data_folder))?;
    }
    for &uid in &corrections.removed_lists {
        if let Some(list) = lists::with_uid(connection, uid)? {
            lists::remove(connection, list)?;
        }
    }
    Ok(())
}

/// Whether this computer has pupils or lists that were the class's `before`, and that the teacher's `register` lacks.
pub fn has_more(connection: &Connection, register: &Register, before: &Checksums) -> rusqlite::Result<bool> {
    let now = register.checksums();
    let is_lost = |id: &i64| before.pupils.contains_key(id) && !now.pupils.contains_key(id);
    let has_pupils = players::roster(connection)?.named().any(|person| is_lost(&person.id.0));
    let uids: Vec<i64> = queries::column(connection, "SELECT uid FROM lists WHERE kind = 'kept'", [])?;
    Ok(has_pupils || uids.iter().any(|uid| before.lists.contains_key(uid) && !now.lists.contains_key(uid)))
}
