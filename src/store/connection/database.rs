//! Opening `parlour.db`. This knows no table.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::fault::Fault;
use crate::store::migrations::{self, VERSION};

pub const FILE_NAME: &str = "parlour.db";
/// "PRLR", so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x5052_4c52;
/// How long to wait for another window to finish writing.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Changes nothing, and takes a missing file for an empty one.
    Read,
    Write,
}

pub struct Database {
    pub(in crate::store) connection: Connection,
    /// None for a copy in memory.
    pub(in crate::store) folder: Option<PathBuf>,
}

impl Database {
    pub fn open(folder: &Path, access: Access) -> Result<Self, Fault> {
        if access == Access::Read {
            return Self::as_it_is(folder, Access::Read)?.up_to_date();
        }
        create_folder(folder)?;
        Self::connect(&folder.join(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?
            .migrated(VERSION)
    }

    /// For reading, but able to roll back a write that was cut short. It creates nothing.
    pub fn open_existing(folder: &Path) -> Result<Self, Fault> {
        Self::as_it_is(folder, Access::Write)?.up_to_date()
    }

    /// The file in whatever version it has, or an empty one in memory if it is missing.
    pub(in crate::store) fn as_it_is(folder: &Path, access: Access) -> Result<Self, Fault> {
        let flags = match access {
            Access::Read => OpenFlags::SQLITE_OPEN_READ_ONLY,
            Access::Write => OpenFlags::SQLITE_OPEN_READ_WRITE,
        };
        if exists(folder)? { Self::connect(&folder.join(FILE_NAME), flags) } else { Self::in_memory() }
    }

    pub(in crate::store) fn connect(file: &Path, flags: OpenFlags) -> Result<Self, Fault> {
        // Without SQLITE_OPEN_URI, so that a folder named `file:…` is just a folder.
        let file = std::path::absolute(file)?;
        let connection = Connection::open_with_flags(&file, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        Ok(Self { folder: file.parent().map(Path::to_owned), ..Self::on(connection)? })
    }

    fn in_memory() -> Result<Self, Fault> {
        Self::on(Connection::open_in_memory()?)
    }

    fn on(connection: Connection) -> Result<Self, Fault> {
        connection.busy_timeout(PATIENCE)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        connection.pragma_update(None, "secure_delete", true)?;
        Ok(Self { connection, folder: None })
    }

    /// Reading leaves an older file as it is, so a copy in memory is migrated instead.
    pub(in crate::store) fn up_to_date(self) -> Result<Self, Fault> {
        if self.is_up_to_date()? { Ok(self) } else { self.copy()?.migrated(VERSION) }
    }

    pub(in crate::store) fn is_up_to_date(&self) -> Result<bool, Fault> {
        Ok(version(&self.connection)? == VERSION)
    }

    /// A copy in memory.
    pub(in crate::store) fn copy(&self) -> Result<Self, Fault> {
        let mut copy = Self::in_memory()?;
        let progress = Backup::new(&self.connection, &mut copy.connection)?.step(-1)?;
        if progress == StepResult::Done { Ok(copy) } else { Err(Fault::Busy) }
    }

    pub(in crate::store) fn migrated(mut self, wanted: usize) -> Result<Self, Fault> {
        if version(&self.connection)? < wanted {
            let transaction = self.begin()?;
            // The version is read again under the lock, since another window may have been first.
            for from in version(&transaction)?..wanted {
                migrations::step(&transaction, from)?;
            }
            transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
            transaction.pragma_update(None, "user_version", wanted as u32)?;
            transaction.commit()?;
        }
        Ok(self)
    }

    pub(in crate::store) fn begin(&mut self) -> rusqlite::Result<Transaction<'_>> {
        self.connection.transaction_with_behavior(TransactionBehavior::Immediate)
    }

    /// Reads the whole file, to find damage that no query has yet met.
    pub fn check(&self) -> Result<(), Fault> {
        let verdict: String = self.connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict == "ok" { Ok(()) } else { Err(Fault::Damaged) }
    }
}

/// XDG asks that a new folder be its user's alone.
pub fn create_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub fn version(connection: &Connection) -> Result<usize, Fault> {
    let query = "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let found: (i32, i64, bool) = connection.query_row(query, [], |row| row.try_into())?;
    match found {
        (0, 0, false) => Ok(0),
        (APPLICATION_ID, version @ 1.., _) => {
            usize::try_from(version).ok().filter(|&version| version <= VERSION).ok_or(Fault::Newer)
        }
        _ => Err(Fault::Foreign),
    }
}

/// A file that cannot be looked for may well be there, so that is an error and not a "no".
pub fn exists(folder: &Path) -> Result<bool, Fault> {
    match folder.join(FILE_NAME).try_exists() {
        Err(error) if error.kind() == ErrorKind::NotADirectory => Ok(false),
        answer => Ok(answer?),
    }
}
