//! Bringing an older `parlour.db` up to date. Each step is frozen once it is released: it has its own SQL and structs,
//! and calls nothing outside this folder, so no change to the games can alter what it does.

mod v3;
mod v4;
mod v5;

use rusqlite::Connection;

pub const VERSION: usize = 5;

/// Takes the file from one version to the next.
pub fn step(connection: &Connection, from: usize) -> rusqlite::Result<()> {
    match from {
        0 => connection.execute_batch(include_str!("v1.sql")),
        1 => connection.execute_batch(include_str!("v2.sql")),
        2 => v3::migrate(connection),
        3 => v4::migrate(connection),
        _ => v5::migrate(connection),
    }
}
