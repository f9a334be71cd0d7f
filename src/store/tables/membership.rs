//! What a computer remembers of its class and of the class folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::state;
use crate::rules::permissions::Role;
use crate::store::connection::{Database, Fault};

/// Its key in the state.
pub const MEMBERSHIP_KEY: &str = "class-folder";

/// What is wrong with a computer of the class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    /// Its file is half copied, damaged or newer.
    Unreadable,
    /// It has pupils or lists of the class that the teacher's computer has lost.
    HasMore,
}

/// What one computer's file said when it was last read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastContact {
    pub host: String,
    /// In seconds since 1970.
    pub time: i64,
    pub concern: Option<Concern>,
    /// That of its header, which is another each time that the file is written.
    pub(in crate::store) seal: Option<u32>,
    /// That of its rounds, once all of them have been taken in.
    pub(in crate::store) checksum: Option<u32>,
}

/// Checksums of a host name and of a data folder's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    pub host: u32,
    pub data_folder: u32,
}

/// What a teacher's file says that this computer knows to be out of date, as after a backup was restored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Corrections {
    pub deleted: Vec<i64>,
    /// Each with the pupil whom they were merged into.
    pub merged: Vec<(i64, i64)>,
    pub removed_lists: Vec<i64>,
}

/// The teacher's facts, each by its id, with a checksum of it as the teacher's file last had it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksums {
    /// On a pupils' computer, also those who have since been merged or deleted.
    pub pupils: BTreeMap<i64, u32>,
    /// None for a list of which the teacher has only the name.
    pub lists: BTreeMap<i64, Option<u32>>,
    pub work: u32,
    /// Of all that the file had.
    #[serde(default)]
    pub whole: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    pub folder: PathBuf,
    pub role: Role,
    /// The id that it drew on sharing or joining, and where it was then.
    pub(in crate::store) computer: String,
    pub(in crate::store) home: Home,
    /// The language that the teacher has chosen, if any.
    pub language: Option<String>,
    /// By the id of each computer.
    pub heard: BTreeMap<String, LastContact>,
    pub(in crate::store) class: i64,
    /// That of the teacher's file which was last taken in or written, and 0 before any was.
    pub(in crate::store) edition: i64,
    #[serde(rename = "facts")]
    pub(in crate::store) checksums: Checksums,
    /// The teacher's computer that this one took over from.
    pub(in crate::store) predecessor: Option<String>,
    /// These two are as they stood when the teacher's file was last taken in.
    #[serde(default)]
    pub(in crate::store) corrections: Corrections,
    #[serde(default)]
    pub(in crate::store) has_more: bool,
}

impl Membership {
    pub(in crate::store) fn new(folder: PathBuf, role: Role, home: Home, class: i64) -> Self {
        Self {
            folder,
            role,
            computer: Self::new_id(),
            home,
            language: None,
            heard: BTreeMap::new(),
            class,
            edition: 0,
            checksums: Checksums::default(),
            predecessor: None,
            corrections: Corrections::default(),
            has_more: false,
        }
    }

    pub(in crate::store) fn new_id() -> String {
        format!("{:016x}", rand::random::<u64>())
    }

    /// A computer has a file for each host name that it finds itself under.
    pub fn id_at(&self, home: Home) -> String {
        let id = u64::from_str_radix(&self.computer, 16).unwrap_or_default();
        format!("{:016x}", id ^ u64::from(home.host ^ self.home.host))
    }

    pub(in crate::store) fn read(connection: &Connection) -> rusqlite::Result<Option<Self>> {
        state::read(connection, MEMBERSHIP_KEY)
    }

    pub(in crate::store) fn write(&self, connection: &Connection) -> Result<(), Fault> {
        let json = serde_json::to_string(self).map_err(|error| Fault::Other(error.to_string()))?;
        connection.execute("REPLACE INTO state VALUES (?, ?)", (MEMBERSHIP_KEY, json))?;
        Ok(())
    }

    pub const fn edition(&self) -> i64 {
        self.edition
    }

    /// Whether this is a pupils' computer, and the player is one of the class.
    pub fn is_teachers_pupil(&self, id: i64) -> bool {
        self.role == Role::Pupils && self.checksums.pupils.contains_key(&id)
    }

    pub(in crate::store) fn is_teachers_list(&self, uid: i64) -> bool {
        self.role == Role::Pupils && self.checksums.lists.get(&uid).is_some_and(Option::is_some)
    }
}

impl Database {
    pub fn membership(&self) -> Result<Option<Membership>, Fault> {
        Ok(Membership::read(&self.connection)?)
    }

    /// The pupils, lists and rounds stay, and are this computer's own from now on.
    pub fn leave_class(&self) -> Result<(), Fault> {
        self.connection.execute("DELETE FROM state WHERE key = ?", [MEMBERSHIP_KEY])?;
        Ok(())
    }
}
