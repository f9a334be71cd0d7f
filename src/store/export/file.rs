//! Writing a file for the user, so that a good one is never replaced by part of another.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use rusqlite::MAIN_DB;
use rusqlite::backup::Progress;

use crate::store::connection::{Database, FILE_NAME, Fault, database, flush};

impl Database {
    /// Saves all that is kept as a data folder of its own. It never replaces one.
    pub fn save_copy(&self, folder: &Path) -> Result<(), Fault> {
        database::create_folder(folder)?;
        let file = folder.join(FILE_NAME);
        if file.exists() {
            return Err(Fault::NameTaken);
        }
        let part = tempfile::NamedTempFile::new_in(folder)?;
        self.connection.backup(MAIN_DB, part.path(), None::<fn(Progress)>)?;
        part.persist_noclobber(file).map_err(|failure| failure.error)?;
        Ok(())
    }
}

/// Writes beside `path` and then renames.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps pointing where it did.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut part = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        part.as_file().set_permissions(old.permissions())?;
    }
    part.write_all(bytes)?;
    flush(part.as_file())?;
    part.persist(path)?;
    Ok(())
}
