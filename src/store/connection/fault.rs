//! What can go wrong with `parlour.db`.

use std::io::{self, ErrorKind};

use rusqlite::ErrorCode;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the disk is full")]
    Full,
    #[error("the folder cannot be written")]
    Unwritable,
    #[error("another program is using the file")]
    Busy,
    #[error("the file is damaged")]
    Damaged,
    #[error("the file is from a newer version of Parlour")]
    Newer,
    #[error("the file belongs to another program")]
    Foreign,
    #[error("the file is half-written: open it in Parlour once, with its parlour.db-journal beside it")]
    HalfWritten,
    #[error("that belongs to the class, and can be changed only on the teacher's computer")]
    Teachers,
    #[error("a robot cannot be renamed, merged or deleted")]
    Robot,
    #[error("that name is already in use")]
    NameTaken,
    #[error("a name cannot be blank")]
    NameBlank,
    /// The machine failed to read or write, or had no memory. That says nothing about the file.
    #[error("{0}")]
    System(String),
    #[error("{0}")]
    Other(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error().map(|cause| cause.extended_code.get()) {
            Some(rusqlite::ffi::SQLITE_CONSTRAINT_UNIQUE) => return Self::NameTaken,
            Some(rusqlite::ffi::SQLITE_CONSTRAINT_FOREIGNKEY) => return Self::Damaged,
            _ => {}
        }
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => Self::Unwritable,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::SystemIoFailure | ErrorCode::OutOfMemory) => Self::System(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        use ErrorKind::{
            AlreadyExists, NotADirectory, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull,
        };
        match error.kind() {
            StorageFull | QuotaExceeded => Self::Full,
            PermissionDenied | ReadOnlyFilesystem | NotADirectory | AlreadyExists => Self::Unwritable,
            _ => Self::System(error.to_string()),
        }
    }
}
