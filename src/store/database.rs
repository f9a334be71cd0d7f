//! Opening `parlour.db`, and reading and writing the state in it.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags, OptionalExtension, Transaction, TransactionBehavior};

use super::migration::{self, VERSION};
use super::{Change, Edit, Fault, State, hangman, players, results};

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
    pub(super) connection: Connection,
    /// The window that asks has changes which could not be written yet, so it knows better than this file.
    pub is_behind: bool,
}

impl Database {
    pub fn open(folder: &Path, access: Access) -> Result<Self, Fault> {
        if access == Access::Read {
            return Self::for_reading(folder, OpenFlags::SQLITE_OPEN_READ_ONLY);
        }
        create_folder(folder)?;
        Self::connect(&folder.join(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?
            .migrated(VERSION)
    }

    /// For reading, but able to roll back a write that was cut short. It creates nothing.
    pub fn open_existing(folder: &Path) -> Result<Self, Fault> {
        Self::for_reading(folder, OpenFlags::SQLITE_OPEN_READ_WRITE)
    }

    fn for_reading(folder: &Path, flags: OpenFlags) -> Result<Self, Fault> {
        if exists(folder)? {
            Self::connect(&folder.join(FILE_NAME), flags)?.up_to_date()
        } else {
            Self::in_memory()?.migrated(VERSION)
        }
    }

    pub(super) fn connect(file: &Path, flags: OpenFlags) -> Result<Self, Fault> {
        // Without SQLITE_OPEN_URI, so that a folder named `file:…` is just a folder.
        Self::on(Connection::open_with_flags(std::path::absolute(file)?, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?)
    }

    fn in_memory() -> Result<Self, Fault> {
        Self::on(Connection::open_in_memory()?)
    }

    fn on(connection: Connection) -> Result<Self, Fault> {
        connection.busy_timeout(PATIENCE)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        connection.pragma_update(None, "secure_delete", true)?;
        Ok(Self { connection, is_behind: false })
    }

    /// Reading leaves an older file as it is, so a copy in memory is migrated instead.
    pub(super) fn up_to_date(self) -> Result<Self, Fault> {
        if version(&self.connection)? == VERSION {
            return Ok(self);
        }
        let mut copy = Self::in_memory()?;
        let progress = Backup::new(&self.connection, &mut copy.connection)?.step(-1)?;
        if progress == StepResult::Done { copy.migrated(VERSION) } else { Err(Fault::Busy) }
    }

    pub(super) fn migrated(mut self, wanted: usize) -> Result<Self, Fault> {
        if version(&self.connection)? < wanted {
            let transaction = self.begin()?;
            // It is read again under the lock, since another window may have been first.
            for from in version(&transaction)?..wanted {
                migration::step(&transaction, from)?;
            }
            transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
            transaction.pragma_update(None, "user_version", wanted as u32)?;
            transaction.commit()?;
        }
        Ok(self)
    }

    pub(super) fn begin(&mut self) -> rusqlite::Result<Transaction<'_>> {
        self.connection.transaction_with_behavior(TransactionBehavior::Immediate)
    }

    /// Reads the whole file, to find damage that no query has yet met.
    pub fn check(&self) -> Result<(), Fault> {
        let verdict: String = self.connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict == "ok" { Ok(()) } else { Err(Fault::Damaged) }
    }

    pub fn state(&self) -> Result<State, Fault> {
        let mut state = State::new();
        let mut query = self.connection.prepare("SELECT key, value FROM state")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            state.extend(row.get(0).ok().zip(row.get(1).ok()));
        }
        Ok(state)
    }

    /// Writes all of `changes`, or none.
    pub fn commit(&mut self, changes: &[Change]) -> Result<(), Fault> {
        let transaction = self.begin()?;
        for change in changes {
            match change {
                Change::State(key, edit) => write_state(&transaction, key, edit)?,
                Change::NewPlayer(person) => players::add(&transaction, person)?,
                Change::Face(player, face) => players::set_face(&transaction, *player, *face)?,
                Change::FirstName(player) => hangman::give_nameless_rounds(&transaction, *player)?,
                Change::Finish(finish, time) => results::write(&transaction, finish, *time)?,
                Change::Hangman(change) => hangman::write(&transaction, change)?,
            }
        }
        Ok(transaction.commit()?)
    }
}

fn write_state(connection: &Connection, key: &str, edit: &Edit) -> rusqlite::Result<()> {
    let mut read = connection.prepare_cached("SELECT value FROM state WHERE key = ?")?;
    let stored = read.query_row([key], |row| Ok(row.get::<_, String>(0).ok())).optional()?;
    let value = edit.apply(stored.flatten().as_deref());
    connection.prepare_cached("REPLACE INTO state (key, value) VALUES (?, ?)")?.execute((key, value)).map(drop)
}

/// XDG asks that a new folder be its user's alone.
fn create_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub(super) fn version(connection: &Connection) -> Result<usize, Fault> {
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
pub(super) fn exists(folder: &Path) -> Result<bool, Fault> {
    match folder.join(FILE_NAME).try_exists() {
        Err(error) if error.kind() == ErrorKind::NotADirectory => Ok(false),
        answer => Ok(answer?),
    }
}
