//! What belongs to no player, such as the theme and the window's size: JSON by key.

use std::collections::BTreeMap;
use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension};

use crate::store::connection::{Database, Fault, run};

pub type State = BTreeMap<String, String>;

/// Works on the value that is in the file by then, and so keeps what another window has changed in it.
pub type Edit = Arc<dyn Fn(Option<&str>) -> String + Send + Sync>;

pub fn write(connection: &Connection, key: &str, edit: &Edit) -> rusqlite::Result<()> {
    let mut read = connection.prepare_cached("SELECT value FROM state WHERE key = ?")?;
    let stored = read.query_row([key], |row| Ok(row.get::<_, String>(0).ok())).optional()?;
    let value = edit(stored.flatten().as_deref());
    run(connection, "REPLACE INTO state (key, value) VALUES (?, ?)", (key, value))
}

impl Database {
    pub fn state(&self) -> Result<State, Fault> {
        let mut state = State::new();
        let mut query = self.connection.prepare("SELECT key, value FROM state")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            if let (Ok(key), Ok(value)) = (row.get(0), row.get(1)) {
                state.insert(key, value);
            }
        }
        Ok(state)
    }
}
