//! Carrying all that can still be read out of a damaged `parlour.db` into a new one.

use std::fs::{self, File};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, Statement, params_from_iter};
use tempfile::{NamedTempFile, TempPath};

use super::database::{Database, FILE_NAME};
use super::disk::flush;
use super::fault::Fault;
use super::traces::{self, SCRATCH, SET_ASIDE};
use crate::store::migrations::VERSION;

/// The header says how to read the pages that follow it.
const HEADER_BYTES: usize = 100;
/// Where the header counts the file's pages, and its free ones. With zeros there, the file's length counts.
const PAGE_COUNTS: std::ops::Range<usize> = 28..40;

/// The rest of a table is given up after so many, since damaged row numbers can lead in a circle.
const MOST_GAPS: usize = 10_000;

/// A part of the file, as a player knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LostPart {
    Games,
    Records,
    Lists,
}

/// Each with the versions of the file that have it.
const TABLES: [(&str, LostPart, RangeInclusive<usize>); 15] = [
    ("state", LostPart::Games, 1..=VERSION),
    ("turns", LostPart::Games, 3..=VERSION),
    ("progress", LostPart::Games, 3..=VERSION),
    ("seats", LostPart::Games, 4..=4),
    ("seating", LostPart::Games, 5..=VERSION),
    ("belongings", LostPart::Games, 4..=VERSION),
    ("players", LostPart::Records, 1..=VERSION),
    ("aliases", LostPart::Records, 3..=VERSION),
    ("deletions", LostPart::Records, 4..=VERSION),
    ("deleted_players", LostPart::Records, 4..=VERSION),
    ("left_words", LostPart::Records, 4..=VERSION),
    ("results", LostPart::Records, 1..=VERSION),
    ("rounds", LostPart::Records, 2..=VERSION),
    ("lists", LostPart::Lists, 1..=VERSION),
    ("list_aliases", LostPart::Lists, 4..=VERSION),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Salvage {
    /// Where the damaged file is now.
    pub path: PathBuf,
    /// The parts that could not be read whole.
    pub lost: Vec<LostPart>,
}

/// One rename puts the new file in the damaged one's place, so a kill at any moment leaves the one or the other.
pub fn salvage(folder: &Path) -> Result<Salvage, Fault> {
    let _at_work = traces::mark_as_at_work(folder);
    let file = folder.join(FILE_NAME);
    let permissions = fs::metadata(&file)?.permissions();
    let readable = with_intact_header(folder)?;
    let new = scratch_file(folder)?.into_temp_path();
    let lost = refill(&new, &readable)?;
    drop(readable);
    let path = set_aside(folder)?;
    for copy in [path.as_path(), &new] {
        // A volume that has no permissions refuses this, and has none to lose.
        _ = fs::set_permissions(copy, permissions.clone());
    }
    new.persist(file).map_err(|failure| failure.error)?;
    Ok(Salvage { path, lost })
}

fn scratch_file(folder: &Path) -> std::io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(SET_ASIDE).suffix(SCRATCH).tempfile_in(folder)
}

/// A copy of the damaged file under a new database's header, since one wrong bit there hides every page.
fn with_intact_header(folder: &Path) -> Result<TempPath, Fault> {
    let copy = scratch_file(folder)?.into_temp_path();
    Database::connect(&copy, OpenFlags::default())?.migrated(1)?;
    let mut header = fs::read(&copy)?;
    header.truncate(HEADER_BYTES);
    header[PAGE_COUNTS].fill(0);
    let pages = fs::read(folder.join(FILE_NAME))?;
    let mut file = File::create(&copy)?;
    file.write_all(&header)?;
    file.write_all(pages.get(HEADER_BYTES..).unwrap_or_default())?;
    Ok(copy)
}

/// The new file is filled in the version of the old one, which its tables tell, and then brought up to date.
fn refill(file: &Path, damaged: &Path) -> Result<Vec<LostPart>, Fault> {
    let old = Connection::open(std::path::absolute(damaged)?)?;
    // With this, SQLite reads on in a file that is cut short or has a damaged schema.
    old.pragma_update(None, "writable_schema", true)?;
    let present = TABLES.into_iter().filter(|table| old.prepare(&format!("SELECT * FROM {}", table.0)).is_ok());
    let version = present.map(|table| *table.2.start()).max().unwrap_or(VERSION);
    let mut new = Database::connect(file, OpenFlags::default())?.migrated(version)?;
    new.connection.pragma_update(None, "foreign_keys", false)?;
    let transaction = new.connection.transaction()?;
    let mut lost = Vec::new();
    for (table, part, versions) in TABLES {
        if versions.contains(&version) && !copy_table(&old, &transaction, table)? {
            lost.push(part);
        }
    }
    copy_names_from_index(&old, &transaction)?;
    stand_in_for_what_is_lost(&transaction, version)?;
    transaction.commit()?;
    new.migrated(VERSION)?;
    lost.dedup();
    Ok(lost)
}

/// The index that keeps names unique is a second copy of them.
fn copy_names_from_index(old: &Connection, new: &Connection) -> Result<(), Fault> {
    let query = "SELECT id, name FROM players INDEXED BY sqlite_autoindex_players_1 ORDER BY name";
    let Some(mut read) = unless_damaged(old.prepare(query))? else { return Ok(()) };
    let mut rows = read.query([])?;
    while let Some(Some(row)) = unless_damaged(rows.next())? {
        if let Ok(player) = <(i64, String)>::try_from(row) {
            new.execute("INSERT OR IGNORE INTO players (id, name) VALUES (?, ?)", player)?;
        }
    }
    Ok(())
}

/// A player or a list whose name is lost is filed under a number. Records can rename the player.
fn stand_in_for_what_is_lost(new: &Connection, version: usize) -> rusqlite::Result<()> {
    let has = |table: &&str| TABLES.iter().any(|known| known.0 == *table && known.2.contains(&version));
    for table in ["results", "rounds", "turns", "progress", "aliases", "seats", "seating"].into_iter().filter(has) {
        let players = "INSERT OR IGNORE INTO players (id, name) SELECT player, '#' || player";
        new.execute_batch(&format!("{players} FROM {table} WHERE player NOT NULL"))?;
    }
    if version >= 3 {
        for table in ["turns", "progress", "rounds", "list_aliases"].into_iter().filter(has) {
            let lists = "INSERT OR IGNORE INTO lists (id, kind, name) SELECT list, 'removed', '#' || list";
            new.execute_batch(&format!("{lists} FROM {table} WHERE list NOT NULL"))?;
        }
    }
    if version >= 4 {
        new.execute_batch("UPDATE lists SET uid = abs(random() / 2) WHERE uid IS NULL")?;
    }
    new.execute_batch("UPDATE results SET opponent = NULL WHERE opponent NOT IN (SELECT id FROM players)")
}

/// Returns whether every row came across. No index is used, since the damage may lie in one.
fn copy_table(old: &Connection, new: &Connection, table: &str) -> Result<bool, Fault> {
    let Some(mut read) = unless_damaged(old.prepare(&format!("SELECT rowid, * FROM {table} WHERE rowid >= ?")))? else {
        return Ok(false);
    };
    let columns = new.prepare(&format!("SELECT * FROM {table}"))?.column_count();
    let mut write = new.prepare(&format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns].join(", ")))?;
    let mut next = i64::MIN;
    let mut is_whole = true;
    for _ in 0..MOST_GAPS {
        let mut rows = read.query([next])?;
        while let Some(step) = unless_damaged(rows.next())? {
            let Some(row) = step else { return Ok(is_whole) };
            next = next.max(row.get::<_, i64>(0)?.saturating_add(1));
            let values: rusqlite::Result<Vec<Value>> = (1..=columns).map(|column| value(row, column)).collect();
            is_whole &= unless_damaged(values.and_then(|values| write.execute(params_from_iter(values))))?.is_some();
        }
        drop(rows);
        is_whole = false;
        match past_the_damage(&mut read, next)? {
            Some(readable) => next = readable,
            None => break,
        }
    }
    Ok(false)
}

/// The first row number after `unreadable` from which the table can be read again. Row numbers may be far apart, so
/// it goes on in growing strides, and then halves its way back.
fn past_the_damage(read: &mut Statement<'_>, unreadable: i64) -> Result<Option<i64>, Fault> {
    let mut is_readable = |from: i64| Ok::<_, Fault>(unless_damaged(read.exists([from]))?.is_some());
    // The strides start again from 0, since most tables count from there.
    let start = unreadable.max(-1);
    let mut bad = unreadable;
    let mut good = start.saturating_add(1);
    while good == bad || !is_readable(good)? {
        if good == i64::MAX {
            return Ok(None);
        }
        bad = good;
        good = good.saturating_add_unsigned(good.abs_diff(start) / 16 + 1);
    }
    while good.abs_diff(bad) > 1 {
        let middle = good.midpoint(bad);
        if is_readable(middle)? { good = middle } else { bad = middle }
    }
    Ok(Some(good))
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

/// Copies the file to a name that is not in use, and moves its journal there.
fn set_aside(folder: &Path) -> std::io::Result<PathBuf> {
    let mut names = (1_u32..).map(|number| format!("{SET_ASIDE}{number}.db"));
    let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
    let mut copy = scratch_file(folder)?;
    std::io::copy(&mut File::open(folder.join(FILE_NAME))?, &mut copy)?;
    flush(copy.as_file())?;
    copy.persist(folder.join(&name))?;
    let journal = folder.join(format!("{FILE_NAME}-journal"));
    if journal.exists() {
        fs::rename(journal, folder.join(format!("{name}-journal")))?;
    }
    Ok(folder.join(name))
}
