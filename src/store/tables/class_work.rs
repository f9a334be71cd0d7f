//! The topic and the rules that pupils start on, which are the class's one belonging.

use rusqlite::{Connection, OptionalExtension};

use crate::rules::belongings::Belonging;
use crate::rules::hangman::HangmanChoices;
use crate::store::connection::run;

pub fn read(connection: &Connection) -> rusqlite::Result<HangmanChoices> {
    let query = "SELECT value FROM belongings WHERE (first, game, part) = ('class', 'hangman', 'choices')";
    let json: Option<String> = connection.query_row(query, [], |row| row.get(0)).optional()?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
}

pub fn write(connection: &Connection, choices: &HangmanChoices) -> rusqlite::Result<()> {
    let insert = "REPLACE INTO belongings VALUES ('class', '', 'hangman', 'choices', 0, ?)";
    run(connection, insert, [Belonging::HangmanChoices(choices.clone()).to_json()])
}
