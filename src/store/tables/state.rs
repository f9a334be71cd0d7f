//! What belongs to no player, such as the theme and the window's size: JSON by key.

use std::collections::BTreeMap;
use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, Row};
use serde::de::DeserializeOwned;

use crate::store::connection::{Database, Fault, queries, run};

pub type State = BTreeMap<String, String>;

/// Works on the value that is in the file by then, and so keeps what another window has changed in it.
pub type Edit = Arc<dyn Fn(Option<&str>) -> String + Send + Sync>;

/// None if there is no such value, or it cannot be read.
pub fn read<T: DeserializeOwned>(connection: &Connection, key: &str) -> rusqlite::Result<Option<T>> {
    queries::json(connection, "SELECT value FROM state WHERE key = ?", [key])
}

pub fn write(connection: &Connection, key: &str, edit: &Edit) -> rusqlite::Result<()> {
    let mut read = connection.prepare_cached("SELECT value FROM state WHERE key = ?")?;
    let stored = read.query_row([key], |row| Ok(row.get::<_, String>(0).ok())).optional()?;
    let value = edit(stored.flatten().as_deref());
    run(connection, "REPLACE INTO state (key, value) VALUES (?, ?)", (key, value))
}

impl Database {
    pub fn state(&self) -> Result<State, Fault> {
        let entry = |row: &Row<'_>| Ok(row.get(0).ok().zip(row.get(1).ok()));
        Ok(queries::rows(&self.connection, "SELECT key, value FROM state", [], entry)?.into_iter().flatten().collect())
    }
}
