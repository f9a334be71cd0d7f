//! What a computer remembers of its class and of the class folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use crate::rules::permissions::Role;
use crate::store::connection::{Database, Fault};

/// Its key in the state.
pub const MEMBERSHIP_KEY: &str = "class-folder";

/// What one computer's file said when it was last read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastContact {
    pub host: String,
    /// In seconds since 1970.
    pub time: i64,
    /// That of its rounds, once all of them have been taken in.
    pub(in crate::store) checksum: Option<u32>,
}

/// The teacher's facts, each by its id, with a checksum of it as the teacher's file last had it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksums {
    pub pupils: BTreeMap<i64, u32>,
    /// None for a list of which the teacher has only the name.
    pub lists: BTreeMap<i64, Option<u32>>,
    pub work: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    pub folder: PathBuf,
    pub role: Role,
    /// The id of the computer that joined. A copy of its file is on another.
    pub computer: String,
    /// The language that the teacher has chosen, if any.
    pub language: Option<String>,
    /// By the id of each computer.
    pub heard: BTreeMap<String, LastContact>,
    pub(in crate::store) class: i64,
    /// That of the teacher's file which was last taken in or written, and 0 before any was.
    pub(in crate::store) edition: i64,
    #[serde(rename = "facts")]
    pub(in crate::store) checksums: Checksums,
}

impl Membership {
    pub(in crate::store) fn new(folder: PathBuf, role: Role, computer: String, class: i64) -> Self {
        Self {
            folder,
            role,
            computer,
            language: None,
            heard: BTreeMap::new(),
            class,
            edition: 0,
            checksums: Checksums::default(),
        }
    }

    pub(in crate::store) fn read(connection: &Connection) -> rusqlite::Result<Option<Self>> {
        let query = "SELECT value FROM state WHERE key = ?";
        let json: Option<String> = connection.query_row(query, [MEMBERSHIP_KEY], |row| row.get(0)).optional()?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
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
