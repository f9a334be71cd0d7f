//! Opening `parlour.db`, bringing its schema up to date, and reading and writing the state in it.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Transaction, TransactionBehavior};

use super::{Changes, Fault, State};

pub const FILE_NAME: &str = "parlour.db";
/// "PRLR", so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x5052_4c52;
/// Each takes the schema one version further. A released one never changes.
const MIGRATIONS: [&str; 2] = [include_str!("schema-1.sql"), include_str!("schema-2.sql")];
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
    /// Reading migrates nothing, so this may be an older one.
    pub(super) version: usize,
}

impl Database {
    pub fn open(folder: &Path, access: Access) -> Result<Self, Fault> {
        if access == Access::Read {
            return Self::for_reading(folder, OpenFlags::SQLITE_OPEN_READ_ONLY);
        }
        std::fs::create_dir_all(folder)?;
        let database = Self::connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        if database.version == MIGRATIONS.len() { Ok(database) } else { database.migrated() }
    }

    /// For reading, but able to roll back a write that was cut short. It creates nothing.
    pub fn open_existing(folder: &Path) -> Result<Self, Fault> {
        Self::for_reading(folder, OpenFlags::SQLITE_OPEN_READ_WRITE)
    }

    fn for_reading(folder: &Path, flags: OpenFlags) -> Result<Self, Fault> {
        let database = exists(folder)?.then(|| Self::connect(folder, flags)).transpose()?;
        database.filter(|database| database.version > 0).map_or_else(Self::empty, Ok)
    }

    fn connect(folder: &Path, flags: OpenFlags) -> Result<Self, Fault> {
        // Without SQLITE_OPEN_URI, so that a folder named `file:…` is just a folder.
        let path = std::path::absolute(folder.join(FILE_NAME))?;
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.busy_timeout(PATIENCE)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        Ok(Self { version: version(&connection)?, connection })
    }

    pub(super) fn empty() -> Result<Self, Fault> {
        Self { connection: Connection::open_in_memory()?, version: 0 }.migrated()
    }

    fn migrated(mut self) -> Result<Self, Fault> {
        let transaction = self.begin()?;
        // Read again under the lock: another window may have been first.
        for migration in &MIGRATIONS[version(&transaction)?..] {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
        transaction.commit()?;
        Ok(Self { version: MIGRATIONS.len(), ..self })
    }

    fn begin(&mut self) -> rusqlite::Result<Transaction<'_>> {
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
    pub fn commit(&mut self, changes: &Changes) -> Result<(), Fault> {
        let transaction = self.begin()?;
        for (key, edit) in &changes.edits {
            let stored = transaction
                .prepare_cached("SELECT value FROM state WHERE key = ?")?
                .query_row([key], |row| Ok(row.get::<_, String>(0).ok()))
                .optional()?;
            let value = edit.apply(stored.flatten().as_deref());
            transaction.prepare_cached("REPLACE INTO state (key, value) VALUES (?, ?)")?.execute((key, value))?;
        }
        for (finish, time) in &changes.finishes {
            super::results::insert(&transaction, finish, *time)?;
        }
        for change in &changes.rounds {
            super::rounds::write(&transaction, change)?;
        }
        Ok(transaction.commit()?)
    }
}

fn version(connection: &Connection) -> Result<usize, Fault> {
    let query = "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let found: (i32, i64, bool) = connection.query_row(query, [], |row| row.try_into())?;
    match found {
        (0, 0, false) => Ok(0),
        (APPLICATION_ID, version @ 1.., _) => {
            usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len()).ok_or(Fault::Newer)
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
