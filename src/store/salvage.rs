//! Carrying all that can still be read out of a damaged `parlour.db` into a new one.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, params_from_iter};

use super::migration::VERSION;
use super::{Database, FILE_NAME, Fault};

/// How many row numbers are tried past a damaged page before the rest of its table is given up.
const LONGEST_GAP: u32 = 100_000;

/// A part of the file, as a player knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Games,
    Records,
    Lists,
}

/// Each with the first version of the file that has it.
const TABLES: [(&str, Part, usize); 8] = [
    ("state", Part::Games, 1),
    ("turns", Part::Games, 3),
    ("progress", Part::Games, 3),
    ("players", Part::Records, 1),
    ("aliases", Part::Records, 3),
    ("results", Part::Records, 1),
    ("rounds", Part::Records, 2),
    ("lists", Part::Lists, 1),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Salvage {
    /// Where the damaged file is now.
    pub path: PathBuf,
    /// The parts that could not be read whole.
    pub lost: Vec<Part>,
}

/// The damaged file stays in its place until the new one is complete.
pub(super) fn salvage(folder: &Path) -> Result<Salvage, Fault> {
    let workshop = tempfile::tempdir_in(folder)?;
    let lost = refill(&workshop.path().join(FILE_NAME), &folder.join(FILE_NAME))?;
    let path = set_aside(folder)?;
    fs::rename(workshop.path().join(FILE_NAME), folder.join(FILE_NAME))?;
    Ok(Salvage { path, lost })
}

/// The new file is filled in the version of the old one, and then brought up to date.
fn refill(file: &Path, damaged: &Path) -> Result<Vec<Part>, Fault> {
    let old = Connection::open(std::path::absolute(damaged)?)?;
    // With this, SQLite reads on in a file that is cut short or has a damaged schema.
    old.pragma_update(None, "writable_schema", true)?;
    let stated = unless_damaged(old.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)))?;
    let version = stated.map(|it| it as usize).filter(|it| (1..=VERSION).contains(it)).unwrap_or(VERSION);
    let mut new = Database::connect(file, OpenFlags::default())?.migrated(version)?;
    new.connection.pragma_update(None, "foreign_keys", false)?;
    let transaction = new.connection.transaction()?;
    let mut lost = Vec::new();
    let tables = || TABLES.into_iter().filter(|table| table.2 <= version);
    for (table, part, _) in tables() {
        if !copy_table(&old, &transaction, table)? {
            lost.push(part);
        }
    }
    // A player or a list whose name is lost is filed under a number. Records can rename the player.
    for (table, ..) in tables().filter(|table| !["state", "players", "lists"].contains(&table.0)) {
        let players = "INSERT OR IGNORE INTO players (id, name) SELECT player, '#' || player";
        transaction.execute_batch(&format!("{players} FROM {table} WHERE player NOT NULL"))?;
        if version >= 3 && ["turns", "progress", "rounds"].contains(&table) {
            let lists = "INSERT OR IGNORE INTO lists (id, kind, name) SELECT list, 'removed', '#' || list";
            transaction.execute_batch(&format!("{lists} FROM {table} WHERE list NOT NULL"))?;
        }
    }
    transaction.execute_batch("UPDATE results SET opponent = NULL WHERE opponent NOT IN (SELECT id FROM players)")?;
    transaction.commit()?;
    new.migrated(VERSION)?;
    lost.dedup();
    Ok(lost)
}

/// Says whether every row came across. No index is used, since the damage may lie in one.
fn copy_table(old: &Connection, new: &Connection, table: &str) -> Result<bool, Fault> {
    let Some(mut read) = unless_damaged(old.prepare(&format!("SELECT rowid, * FROM {table} WHERE rowid >= ?")))? else {
        return Ok(false);
    };
    let columns = new.prepare(&format!("SELECT * FROM {table}"))?.column_count();
    let mut write = new.prepare(&format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns].join(", ")))?;
    // Some lists have a negative id.
    let (mut next, mut gap, mut is_whole) = (-i64::from(LONGEST_GAP / 2), 0, true);
    while gap < LONGEST_GAP {
        let mut rows = read.query([next])?;
        loop {
            let row = match unless_damaged(rows.next())? {
                Some(Some(row)) => row,
                Some(None) => return Ok(is_whole),
                None => break,
            };
            let number = row.get::<_, i64>(0)?;
            if number >= next {
                (next, gap) = (number.saturating_add(1), 0);
            }
            let values: rusqlite::Result<Vec<Value>> = (1..=columns).map(|column| value(row, column)).collect();
            is_whole &= unless_damaged(values.and_then(|values| write.execute(params_from_iter(values))))?.is_some();
        }
        (next, gap, is_whole) = (next.saturating_add(1), gap + 1, false);
    }
    Ok(false)
}

/// Text is read as such, so that a byte which is no UTF-8 is an error and not a panic.
fn value(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<Value> {
    row.get(column).map(Value::Text).or_else(|_| row.get::<_, Option<i64>>(column).map(Value::from))
}

/// None where the data is at fault. Trouble with the machine is an error, and ends the salvage with nothing changed.
fn unless_damaged<T>(outcome: rusqlite::Result<T>) -> Result<Option<T>, Fault> {
    match outcome.map_err(Fault::from) {
        Err(fault @ (Fault::Full | Fault::Unwritable | Fault::Busy | Fault::System(_))) => Err(fault),
        outcome => Ok(outcome.ok()),
    }
}

/// Moves the file, and its journal, to a name that is not in use.
fn set_aside(folder: &Path) -> std::io::Result<PathBuf> {
    let mut names = (1_u32..).map(|number| format!("parlour-damaged-{number}.db"));
    let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
    fs::rename(folder.join(FILE_NAME), folder.join(&name))?;
    let journal = folder.join(format!("{FILE_NAME}-journal"));
    if journal.exists() {
        fs::rename(journal, folder.join(format!("{name}-journal")))?;
    }
    Ok(folder.join(name))
}
