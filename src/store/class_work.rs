//! The topic and the rules that pupils start on, which are the class's one belonging.

use rusqlite::{Connection, OptionalExtension};

use crate::rules::belongings::Kept;
use crate::rules::hangman::Choices;

pub(super) fn read(connection: &Connection) -> rusqlite::Result<Choices> {
    let query = "SELECT value FROM belongings WHERE (first, game, part) = ('class', 'hangman', 'choices')";
    let json: Option<String> = connection.query_row(query, [], |row| row.get(0)).optional()?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
}

pub(super) fn write(connection: &Connection, choices: &Choices) -> rusqlite::Result<()> {
    let insert = "REPLACE INTO belongings VALUES ('class', '', 'hangman', 'choices', 0, ?)";
    connection.execute(insert, [Kept::of(choices).json]).map(drop)
}
