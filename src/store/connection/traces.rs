//! Clearing a deleted name from where deleting a row does not reach: free space, and the files that a salvage leaves.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::database::Database;
use super::disk::flush;
use super::queries::run;

/// How the name of each file starts that a salvage sets aside, or works in.
pub const SET_ASIDE: &str = "parlour-damaged-";
/// What follows in the name of one that it works in.
pub const SCRATCH: &str = ".part";
/// This key is in the state until the file has been rebuilt.
pub const SWEEP_KEY: &str = "sweep";

pub fn ask_for_sweep(connection: &Connection) -> rusqlite::Result<()> {
    run(connection, "REPLACE INTO state VALUES (?, 'true')", [SWEEP_KEY])
}

impl Database {
    /// Rebuilds the file, since a name may lie in space that an older release freed without clearing it. That takes
    /// room on the disk, so where it fails it is tried again at the next start.
    pub(in crate::store) fn sweep_if_possible(&self) {
        let is_due = self.connection.query_row("SELECT 1 FROM state WHERE key = ?", [SWEEP_KEY], |_| Ok(())).is_ok();
        if is_due {
            _ = self.connection.execute_batch(&format!("VACUUM; DELETE FROM state WHERE key = '{SWEEP_KEY}'"));
        }
    }
}

/// While the result is kept, no other window takes this one's scratch files for leftovers. Windows cannot lock a
/// folder, but there a database that is open cannot be removed.
pub fn mark_as_at_work(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock_shared().is_ok())
}

/// Removes the scratch files of a salvage that was killed. What cannot be removed is tried again at the next start.
pub fn remove_leftovers_if_possible(folder: &Path) {
    let lock = File::open(folder);
    if lock.as_ref().is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock))) {
        return;
    }
    let is_scratch = |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().contains(SCRATCH));
    for file in files_set_aside(folder).unwrap_or_default().into_iter().filter(is_scratch) {
        _ = fs::remove_file(file);
    }
}

fn files_set_aside(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(SET_ASIDE) && entry.file_type()?.is_file() {
            files.push(entry.path());
        }
    }
    Ok(files)
}

/// Writes over the name in place, but not where it is a part of one of the `others`. The rest of a damaged file stays,
/// since it may hold what no salvage could read.
pub fn blot_out(folder: &Path, name: &str, others: &[String]) -> io::Result<()> {
    let longer: Vec<_> = others.iter().filter(|other| places(other.as_bytes(), name).next().is_some()).collect();
    for path in files_set_aside(folder)? {
        let bytes = fs::read(&path)?;
        let spans_of = |other: &String| places(&bytes, other).map(|at| at..at + other.len()).collect::<Vec<_>>();
        let spared: Vec<_> = longer.iter().copied().flat_map(spans_of).collect();
        let mut file = OpenOptions::new().write(true).open(path)?;
        for at in places(&bytes, name) {
            if !spared.iter().any(|span| span.start <= at && at + name.len() <= span.end) {
                file.seek(SeekFrom::Start(at as u64))?;
                file.write_all(&vec![b'#'; name.len()])?;
            }
        }
        flush(&file)?;
    }
    Ok(())
}

fn places(bytes: &[u8], name: &str) -> impl Iterator<Item = usize> {
    let parts = bytes.windows(name.len().max(1)).enumerate();
    parts.filter(|(_, part)| part.eq_ignore_ascii_case(name.as_bytes())).map(|(at, _)| at)
}
