//! Clearing a deleted name from where deleting a row does not reach: free space, and the files that a salvage leaves.

use std::fs::{self, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use rusqlite::Connection;

use super::database::{Database, run};
use super::disk::flush;

/// How the name of each file starts that a salvage sets aside, or works in.
pub const SET_ASIDE: &str = "parlour-damaged-";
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

/// Writes over the name in place. The rest of a damaged file stays, since it may hold what no salvage could read.
pub fn blot_out(folder: &Path, name: &str) -> io::Result<()> {
    let blot = vec![b'#'; name.len()];
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with(SET_ASIDE) || !entry.file_type()?.is_file() {
            continue;
        }
        let bytes = fs::read(entry.path())?;
        let mut file = OpenOptions::new().write(true).open(entry.path())?;
        for (at, part) in (0..).zip(bytes.windows(name.len().max(1))) {
            if part.eq_ignore_ascii_case(name.as_bytes()) {
                file.seek(SeekFrom::Start(at))?;
                file.write_all(&blot)?;
            }
        }
        flush(&file)?;
    }
    Ok(())
}
