//! Why an exchange could not be made, or could not be finished.

use std::io;

use crate::store::connection::Fault;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error("this computer is in no class: give it the folder with `parlour class share` or `parlour class join`")]
    NoClass,
    #[error("this is a copy of another data folder's parlour.db, and is outside the class until it joins")]
    Outside,
    #[error("the class folder cannot be reached: {0}")]
    Unreachable(String),
    #[error("the class folder cannot be reached: it has no teacher's file")]
    NoTeacher,
    #[error(
        "the class folder cannot be reached: it has no file of this class; if it has been emptied, share it afresh"
    )]
    NoFileOfClass,
    #[error(
        "the teacher's computer has another host name now, and writes nothing until it is told to go on: `parlour class share FOLDER --take-over`"
    )]
    Renamed,
    #[error("{0} in the class folder is half copied, and may hold what this computer lacks; if it stays so, delete it")]
    OwnFileInDoubt(String),
    #[error("the class folder cannot be reached: it is another class's")]
    OtherClass,
    #[error("the class folder has a teacher already, on {0}; --take-over makes this the teacher's computer instead")]
    HasTeacher(String),
    #[error("{0} has taken over as the teacher's computer: join the class, or take it over again")]
    TakenOver(String),
    #[error("this is the teacher's computer, so it cannot join its own class")]
    IsTeacher,
    #[error("{0} in the class folder is half copied, or damaged")]
    Damaged(String),
    #[error("{0} in the class folder is from a newer version of Parlour")]
    Newer(String),
    #[error("the class folder cannot be written: {0}")]
    Unwritable(String),
    #[error("parlour.db: {0}")]
    Store(#[from] Fault),
}

impl Trouble {
    pub(super) fn unreachable(error: &io::Error) -> Self {
        Self::Unreachable(error.to_string())
    }
}

impl From<rusqlite::Error> for Trouble {
    fn from(error: rusqlite::Error) -> Self {
        Self::Store(error.into())
    }
}
