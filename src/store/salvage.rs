//! Carrying all that can still be read out of a damaged `parlour.db` into a new one.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::{Access, Database, FILE_NAME, Fault};

/// How many row numbers are tried past a damaged page before the rest of its table is given up.
const LONGEST_GAP: u32 = 100_000;

/// A part of the file, as a player knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Games,
    Records,
    Lists,
}

const TABLES: [(&str, Part); 5] = [
    ("state", Part::Games),
    ("players", Part::Records),
    ("results", Part::Records),
    ("rounds", Part::Records),
    ("lists", Part::Lists),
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
    let lost = refill(Database::open(workshop.path(), Access::Write)?, &folder.join(FILE_NAME))?;
    let path = set_aside(folder)?;
    fs::rename(workshop.path().join(FILE_NAME), folder.join(FILE_NAME))?;
    Ok(Salvage { path, lost })
}

fn refill(mut new: Database, damaged: &Path) -> Result<Vec<Part>, Fault> {
    let old = Connection::open(std::path::absolute(damaged)?)?;
    // With this, SQLite reads on in a file that is cut short or has a damaged schema.
    old.pragma_update(None, "writable_schema", true)?;
    new.connection.pragma_update(None, "foreign_keys", false)?;
    let transaction = new.connection.transaction()?;
    let mut lost = Vec::new();
    let is_version_1 = old.pragma_query_value(None, "user_version", |row| row.get(0)) == Ok(1);
    for (table, part) in TABLES.into_iter().filter(|&(table, _)| !is_version_1 || table != "rounds") {
        if !copy_table(&old, &transaction, table)? {
            lost.push(part);
        }
    }
    // Games whose player's name is lost are filed under a number, which Records can rename.
    transaction.execute_batch(
        "INSERT OR IGNORE INTO players SELECT player, '#' || player FROM results;
         INSERT OR IGNORE INTO players SELECT player, '#' || player FROM rounds;
         UPDATE results SET opponent = NULL WHERE opponent NOT IN (SELECT id FROM players)",
    )?;
    transaction.commit()?;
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
    let (mut next, mut gap, mut is_whole) = (0_i64, 0, true);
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
        Err(fault @ (Fault::Full | Fault::Unwritable | Fault::Busy)) => Err(fault),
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
