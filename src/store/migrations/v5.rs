//! From version 4 to 5: the games share one pair of seats, who take over what was begun under no name, and a
//! computer of a class is no longer known by its host name.

use rusqlite::types::Value as Column;
use rusqlite::{Connection, OptionalExtension, Result};
use serde_json::{Value, json};

const NAMELESS: &str = "nameless";
/// A pair's row is the same one whichever way round they sat.
const AT_KEY: &str = "(first = ?1 AND second = ?2 OR first = ?2 AND second = ?1) AND game = ?3 AND part = 'play'";

pub fn migrate(connection: &Connection) -> Result<()> {
    connection.execute_batch(include_str!("v5.sql"))?;
    let seated = |seat| connection.query_row("SELECT player FROM seating WHERE seat = ?", [seat], |row| row.get(0));
    if let Some(player) = seated(0).optional()? {
        give_games(connection, &player, &seated(1).optional()?.unwrap_or_else(nameless))?;
        // Where they had no seat, what was chosen under no name is what they have been playing with.
        connection.execute(
            "INSERT OR IGNORE INTO belongings SELECT ?, second, game, part, begun, value FROM belongings
             WHERE first = 'nameless' AND part IN ('choices', 'picture')
             AND game NOT IN (SELECT screen FROM seats WHERE seat = 0)",
            [&player],
        )?;
        connection.execute(
            "UPDATE turns SET player = ?1 WHERE player IS NULL AND (begun OR secret)
             AND list NOT IN (SELECT list FROM turns WHERE player = ?1 AND begun AND list NOT NULL)",
            [&player],
        )?;
    }
    note_place(connection)?;
    connection.execute_batch("DROP TABLE seats")
}

/// A computer's id was made of a checksum of its host name and one of its data folder. Those are now kept apart from it.
fn note_place(connection: &Connection) -> Result<()> {
    let query = "SELECT value FROM state WHERE key = 'class-folder'";
    let json: Option<String> = connection.query_row(query, [], |row| row.get(0)).optional()?;
    let mut membership: Value = json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
    if let Some(id) = membership["computer"].as_str().and_then(|id| u64::from_str_radix(id, 16).ok()) {
        membership["home"] = json!({ "host": id >> 32, "data_folder": id & 0xffff_ffff });
        connection.execute("UPDATE state SET value = ? WHERE key = 'class-folder'", [membership.to_string()])?;
    }
    Ok(())
}

fn nameless() -> Column {
    Column::Text(NAMELESS.into())
}

/// A game goes to them only where they have none in progress. One that already has a name of theirs comes first.
fn give_games(connection: &Connection, player: &Column, friend: &Column) -> Result<()> {
    let mut query = connection.prepare(
        "SELECT first, second, game FROM belongings WHERE part = 'play' AND 'nameless' IN (first, second)
         ORDER BY first = second",
    )?;
    let games: Vec<(Column, Column, String)> = query.query_map([], |row| row.try_into())?.collect::<Result<_>>()?;
    for (first, second, game) in games {
        let taker = |rival: &Column| match rival {
            _ if rival == player => friend.clone(),
            Column::Integer(_) if rival != friend => nameless(),
            _ => player.clone(),
        };
        let to = match (first == nameless(), second == nameless()) {
            (true, true) => [player.clone(), friend.clone()],
            (true, false) => [taker(&second), second.clone()],
            (false, _) => [first.clone(), taker(&first)],
        };
        if is_in_progress(connection, [&first, &second], &game)? && !is_in_progress(connection, to.each_ref(), &game)? {
            connection.execute(&format!("DELETE FROM belongings WHERE {AT_KEY}"), (&to[0], &to[1], &game))?;
            let update = format!("UPDATE belongings SET first = ?4, second = ?5 WHERE {AT_KEY}");
            connection.execute(&update, (&first, &second, &game, &to[0], &to[1]))?;
        }
    }
    Ok(())
}

/// A game that is over has its result on record.
fn is_in_progress(connection: &Connection, [first, second]: [&Column; 2], game: &str) -> Result<bool> {
    let query = format!("SELECT value FROM belongings WHERE {AT_KEY} AND begun");
    let json: Option<String> = connection.query_row(&query, (first, second, game), |row| row.get(0)).optional()?;
    let Some(saved) = json.and_then(|json| serde_json::from_str::<Value>(&json).ok()) else { return Ok(false) };
    Ok(!connection.prepare("SELECT 1 FROM results WHERE play = ?")?.exists([saved["uid"].as_i64()])?)
}
