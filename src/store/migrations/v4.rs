//! From version 3 to 4: each stored game goes to whoever was seated at it, and players and lists get lasting ids.

use rusqlite::types::Value as Column;
use rusqlite::{Connection, OptionalExtension, Result};
use serde_json::{Value, json};

pub fn migrate(connection: &Connection) -> Result<()> {
    connection.execute_batch(include_str!("v4.sql"))?;
    move_seats(connection)?;
    identify_players(connection)?;
    move_puzzle(connection)?;
    move_guess(connection)?;
    move_tictactoe(connection)?;
    move_hangman(connection)?;
    identify_lists(connection)?;
    // These are made last, so that they do not slow the changes above.
    connection.execute_batch(
        "CREATE INDEX rounds_by_word ON rounds (list, word, player, stamp, uid, verdict, misses, assisted);
         CREATE INDEX rounds_by_player ON rounds (player);
         CREATE UNIQUE INDEX rounds_by_play ON rounds (play);
         CREATE INDEX rounds_by_stamp ON rounds (stamp)",
    )
}

/// FNV-1a, cut to a positive number that is no small id. Copies of a file agree on it, and strangers do not.
fn lasting_id(description: &str) -> i64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    (description.bytes().fold(0xcbf2_9ce4_8422_2325, step) >> 2 | 1 << 40).cast_signed()
}

/// Null if there is no such value, or it cannot be read.
fn take_state(connection: &Connection, key: &str) -> Result<Value> {
    let query = "DELETE FROM state WHERE key = ? RETURNING value";
    let json = connection.query_row(query, [key], |row| Ok(row.get::<_, String>(0).ok())).optional()?;
    Ok(json.flatten().and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
}

fn move_seats(connection: &Connection) -> Result<()> {
    let seats = take_state(connection, "seats")?;
    let mut insert = connection.prepare(
        "INSERT INTO seats SELECT ?1, ?2, id FROM players
         WHERE stand_in IS NULL AND id = coalesce((SELECT player FROM aliases WHERE id = ?3), ?3)",
    )?;
    insert.execute(("home", 0, seats["home"].as_i64()))?;
    for game in ["guess", "puzzle", "hangman", "tictactoe"] {
        for seat in [0_u8, 1] {
            insert.execute((game, seat, seats["games"][game][usize::from(seat)].as_i64()))?;
        }
    }
    Ok(())
}

/// Versions 1 and 2 counted their players from 1. Later ones were drawn at random.
fn identify_players(connection: &Connection) -> Result<()> {
    connection.execute_batch("PRAGMA defer_foreign_keys = ON; DELETE FROM aliases WHERE id < 1 << 32")?;
    let mut query = connection.prepare("SELECT id, name FROM players WHERE id < 1 << 32")?;
    for (old, name) in query.query_map([], |row| row.try_into())?.collect::<Result<Vec<(i64, String)>>>()? {
        let new = lasting_id(&format!("player {old} {name}"));
        connection.execute("UPDATE results SET opponent = ?2 WHERE opponent = ?1", [old, new])?;
        for table in ["results", "rounds", "turns", "progress", "aliases", "seats"] {
            connection.execute(&format!("UPDATE {table} SET player = ?2 WHERE player = ?1"), [old, new])?;
        }
        connection.execute("UPDATE players SET id = ?2 WHERE id = ?1", [old, new])?;
    }
    Ok(())
}

fn identify_lists(connection: &Connection) -> Result<()> {
    let mut query = connection.prepare("SELECT id, name FROM lists")?;
    for (id, name) in query.query_map([], |row| row.try_into())?.collect::<Result<Vec<(i64, String)>>>()? {
        connection.execute("UPDATE lists SET uid = ? WHERE id = ?", [lasting_id(&format!("list {id} {name}")), id])?;
    }
    Ok(())
}

fn text(text: &str) -> Column {
    Column::Text(text.into())
}

fn owner(player: Option<i64>) -> Column {
    player.map_or_else(|| text("nameless"), Column::Integer)
}

fn seated(connection: &Connection, game: &str, seat: u8) -> Result<Option<i64>> {
    let query = "SELECT player FROM seats WHERE screen = ? AND seat = ?";
    connection.query_row(query, (game, seat), |row| row.get(0)).optional()
}

fn first(connection: &Connection, game: &str) -> Result<[Column; 2]> {
    Ok([owner(seated(connection, game, 0)?), text("")])
}

/// `robots` has a name or null for each seat.
fn pair(connection: &Connection, game: &str, robots: &Value) -> Result<[Column; 2]> {
    let at = |seat: u8| match robots[usize::from(seat)].as_str() {
        Some(robot) => Ok(text(robot)),
        None => seated(connection, game, seat).map(owner),
    };
    Ok([at(0)?, at(1)?])
}

fn give(
    connection: &Connection,
    to: &[Column; 2],
    game: &str,
    part: &str,
    is_begun: bool,
    value: &Value,
) -> Result<()> {
    if !value.is_null() {
        let row = (&to[0], &to[1], game, part, is_begun, value.to_string());
        connection.execute("REPLACE INTO belongings VALUES (?, ?, ?, ?, ?, ?)", row)?;
    }
    Ok(())
}

fn has_items(array: &Value) -> bool {
    array.as_array().is_some_and(|items| !items.is_empty())
}

/// Gives a game in progress its owner and an identity.
fn give_game(connection: &Connection, to: &[Column; 2], game: &str, mut saved: Value) -> Result<()> {
    let moves = [&saved["attempts"], &saved["moves"]["played"], &saved["moves"]["undone"]];
    let is_begun = moves.into_iter().any(has_items) || saved["assisted"] == true;
    let latest: i64 = connection.query_row("SELECT coalesce(max(finished), 0) FROM results", [], |row| row.get(0))?;
    let uid = lasting_id(&format!("game {latest} {saved}"));
    let Some(fields) = saved.as_object_mut() else { return Ok(()) };
    // A game in which a seat had changed hands was nobody's to win.
    if fields.shift_remove("handed_over") == Some(Value::Bool(true)) {
        connection.execute("INSERT OR IGNORE INTO deletions VALUES (?)", [uid])?;
    }
    fields.shift_remove("computers");
    fields.shift_remove("against_computer");
    if is_begun || game == "puzzle" {
        fields.insert("uid".into(), uid.into());
    }
    give(connection, to, game, "play", is_begun, &saved)
}

fn move_puzzle(connection: &Connection) -> Result<()> {
    let player = first(connection, "puzzle")?;
    let settings = take_state(connection, "puzzle.settings")?;
    let tiles = take_state(connection, "puzzle.picture")?;
    let picture = tiles["picture"].as_str().unwrap_or("none");
    if !settings.is_null() || !tiles.is_null() {
        let mut choices = settings.as_object().cloned().unwrap_or_default();
        choices.insert("picture".into(), picture.into());
        choices.insert("hide_numbers".into(), (tiles["hide_numbers"] == true).into());
        give(connection, &player, "puzzle", "choices", false, &choices.into())?;
    }
    // Only its path was kept. The square is cut when the photo is next shown.
    if let Some(file) = tiles["photo"].as_str().filter(|file| !file.is_empty()) {
        let photo = json!({ "file": file, "crop": tiles["crop"], "square": null });
        give(connection, &player, "puzzle", "picture", false, &photo)?;
    }
    let mut saved = take_state(connection, "puzzle.game")?;
    if let Some(fields) = saved.as_object_mut() {
        fields.entry("shown").or_insert(false.into());
        fields.insert("picture".into(), picture.into());
        fields.insert("is_second_try".into(), false.into());
    }
    give_game(connection, &player, "puzzle", saved)
}

fn move_guess(connection: &Connection) -> Result<()> {
    let robots = |has_computer: bool| json!([null, has_computer.then_some("guesser")]);
    let has_computer = take_state(connection, "guess.settings")?["computer"] == true;
    if has_computer {
        give(connection, &first(connection, "guess")?, "guess", "choices", false, &robots(true))?;
    }
    let mut saved = take_state(connection, "guess.game")?;
    if let Some(fields) = saved.as_object_mut() {
        fields.entry("begun").or_insert(false.into());
        fields.entry("attempts").or_insert(json!([]));
        fields.entry("starter").or_insert("first".into());
    }
    let played_by = robots(saved["against_computer"].as_bool().unwrap_or(has_computer));
    give_game(connection, &pair(connection, "guess", &played_by)?, "guess", saved)
}

fn move_tictactoe(connection: &Connection) -> Result<()> {
    let game = "tictactoe";
    let robots = take_state(connection, "tictactoe.settings")?;
    let scores = take_state(connection, "tictactoe.scores")?;
    let has_points = scores != json!({ "wins": [0, 0], "draws": 0 });
    give(connection, &pair(connection, game, &robots)?, game, "scores", has_points, &scores)?;
    let saved = take_state(connection, "tictactoe.game")?;
    let played_by = if saved["computers"].is_array() { &saved["computers"] } else { &robots };
    give_game(connection, &pair(connection, game, played_by)?, game, saved.clone())?;
    // Whoever plays a robot now counts as the first player, even if it has the first seat.
    if robots[0].is_string() && robots[1].is_null() {
        connection.execute_batch(
            "DELETE FROM seats WHERE screen = 'tictactoe' AND seat = 0;
             UPDATE seats SET seat = 0 WHERE screen = 'tictactoe'",
        )?;
    }
    give(connection, &first(connection, game)?, game, "choices", false, &robots)
}

fn read_topic(id: &str) -> Value {
    if let Some(list) = id.strip_prefix("list-").and_then(|list| list.parse::<i64>().ok()) {
        json!({ "kept": list })
    } else if let Some(name) = id.strip_prefix("given-") {
        json!({ "given": name })
    } else {
        json!({ "built-in": if id.is_empty() { "animals" } else { id } })
    }
}

/// The row of the list that a topic stands for, which is made if need be.
fn list_of(connection: &Connection, topic: &Value) -> Result<i64> {
    let find = "SELECT id FROM lists WHERE kind = 'kept' AND id = ? OR kind = 'built-in' AND subject = ?";
    let found = connection.query_row(find, (topic["kept"].as_i64(), topic["built-in"].as_str()), |row| row.get(0));
    if let Some(id) = found.optional()? {
        return Ok(id);
    }
    let subject = topic["built-in"].as_str().unwrap_or("animals");
    let row = match topic["given"].as_str() {
        Some(name) => ("given", name.to_owned(), None, ""),
        None => ("built-in", format!("{subject} (en)"), Some(subject), "en"),
    };
    let insert = "INSERT INTO lists (id, kind, name, subject, language)
                  SELECT min(0, coalesce(min(id), 0)) - 1, ?, ?, ?, ? FROM lists WHERE true
                  ON CONFLICT DO UPDATE SET name = name RETURNING id";
    connection.query_row(insert, row, |row| row.get(0))
}

/// The topic and the rules were everyone's. Whoever has begun a word now has its topic, so that they find it.
fn move_hangman(connection: &Connection) -> Result<()> {
    let settings = take_state(connection, "hangman.settings")?;
    let rules = settings["rules"].as_str().unwrap_or("ten-guesses");
    let topic = read_topic(settings["topic"].as_str().unwrap_or_default());
    let give_topic = |to: &[Column; 2], topic: &Value| {
        give(connection, to, "hangman", "choices", false, &json!({ "rules": rules, "topic": topic }))
    };
    if !settings.is_null() {
        give_topic(&[text("class"), text("")], &topic)?;
        give_topic(&first(connection, "hangman")?, &topic)?;
    }
    if connection.prepare("SELECT 1 FROM turns WHERE secret")?.exists([])? {
        connection.execute("UPDATE turns SET list = ? WHERE secret", [list_of(connection, &topic)?])?;
    }
    let mut query = connection.prepare(
        "SELECT player, kind, list, coalesce(subject, name) FROM turns JOIN lists ON lists.id = list
         WHERE (begun OR secret) AND kind != 'removed' ORDER BY turns.id",
    )?;
    for turn in query.query_map([], |row| row.try_into())? {
        let (player, kind, list, name): (Option<i64>, String, i64, String) = turn?;
        let topic = if kind == "kept" { json!({ kind: list }) } else { json!({ kind: name }) };
        give_topic(&[owner(player), text("")], &topic)?;
    }
    Ok(())
}
