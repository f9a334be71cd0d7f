//! From version 2 to 3: players and lists are known by their ids, and hangman's progress becomes rows.

use std::collections::{BTreeMap, BTreeSet};

use icu_normalizer::DecomposingNormalizerBorrowed;
use rusqlite::{Connection, OptionalExtension, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub fn migrate(connection: &Connection) -> Result<()> {
    connection.execute_batch(include_str!("v3.sql"))?;
    identify_results(connection)?;
    move_rounds(connection)?;
    let seated = move_names(connection)?;
    move_progress(connection, seated)
}

/// The identity follows from the row, so that two copies of an older file give a result the same one.
fn old_uid(finished: i64, description: &str) -> i64 {
    finished << 32 | i64::from(crc32fast::hash(description.as_bytes()))
}

fn identify_results(connection: &Connection) -> Result<()> {
    let mut query = connection.prepare(
        "SELECT results.id, finished, concat_ws(' ', results.id, game, verdict, name)
         FROM results JOIN players ON players.id = player",
    )?;
    let results: Vec<(i64, i64, String)> = query.query_map([], |row| row.try_into())?.collect::<Result<_>>()?;
    let mut update = connection.prepare("UPDATE results SET uid = ? WHERE id = ?")?;
    for (id, finished, description) in results {
        update.execute((old_uid(finished, &description), id))?;
    }
    Ok(())
}

fn find_list(connection: &Connection, kind: &str, name: &str) -> Result<Option<i64>> {
    let query = "SELECT id FROM lists WHERE kind = ? AND name = ?";
    connection.prepare_cached(query)?.query_row((kind, name), |row| row.get(0)).optional()
}

/// The list that has only this name, which is made if need be.
fn named_list(connection: &Connection, kind: &str, name: &str) -> Result<i64> {
    let insert =
        "INSERT INTO lists (id, kind, name) SELECT min(0, coalesce(min(id), 0)) - 1, ?, ? FROM lists RETURNING id";
    match find_list(connection, kind, name)? {
        Some(id) => Ok(id),
        None => connection.query_row(insert, (kind, name), |row| row.get(0)),
    }
}

/// A round knew its list by name alone.
fn move_rounds(connection: &Connection) -> Result<()> {
    let mut lists = BTreeMap::new();
    let mut names = connection.prepare("SELECT DISTINCT list FROM old_rounds")?;
    for name in names.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>>>()? {
        let is_built_in = [" (en)", " (de)", " (es)", " (fr)"].iter().any(|language| name.ends_with(language));
        let id = match find_list(connection, "kept", &name)? {
            Some(id) => id,
            None => named_list(connection, if is_built_in { "built-in" } else { "given" }, &name)?,
        };
        lists.insert(name, id);
    }
    let mut query = connection.prepare(
        "SELECT old_rounds.id, finished, concat_ws(' ', old_rounds.id, word, verdict, name), list
         FROM old_rounds JOIN players ON players.id = player",
    )?;
    let rounds: Vec<(i64, i64, String, String)> = query.query_map([], |row| row.try_into())?.collect::<Result<_>>()?;
    let mut insert = connection.prepare(
        "INSERT INTO rounds SELECT id, ?, finished, player, ?, word, verdict, misses, assisted, 0
         FROM old_rounds WHERE id = ?",
    )?;
    for (id, finished, description, list) in rounds {
        insert.execute((old_uid(finished, &description), lists.get(&list), id))?;
    }
    connection.execute_batch("DROP TABLE old_rounds")
}

fn take_state<T: DeserializeOwned>(connection: &Connection, key: &str) -> Result<Option<T>> {
    let query = "DELETE FROM state WHERE key = ? RETURNING value";
    let json = connection.query_row(query, [key], |row| Ok(row.get::<_, String>(0).ok())).optional()?;
    Ok(json.flatten().and_then(|json| serde_json::from_str(&json).ok()))
}

/// The player of just this name, who is made if they have no record yet. None for a seat with no name.
fn old_player(connection: &Connection, name: &str) -> Result<Option<i64>> {
    let is_stock = ["", "Player 1", "Player 2", "Player X", "Player O", "Computer"].contains(&name);
    if is_stock || name.starts_with("Computer (") {
        return Ok(None);
    }
    let query = "INSERT INTO players (name, face) VALUES (?, (SELECT count(*) % 12 FROM players))
                 ON CONFLICT DO UPDATE SET name = name RETURNING id";
    connection.query_row(query, [name], |row| row.get(0))
}

/// Returns the player who sits at hangman.
fn move_names(connection: &Connection) -> Result<Option<i64>> {
    let names: BTreeMap<String, [String; 2]> = take_state(connection, "names")?.unwrap_or_default();
    let mut games = BTreeMap::new();
    for game in ["guess", "puzzle", "hangman", "tictactoe"] {
        if let Some([first, second]) = names.get(game) {
            games.insert(game, [old_player(connection, first)?, old_player(connection, second)?]);
        }
    }
    let first_at = |game| games.get(game).and_then(|seats| seats[0]);
    if !games.is_empty() {
        let seats = serde_json::json!({ "home": first_at("hangman").or(first_at("puzzle")), "games": games });
        connection.execute("REPLACE INTO state VALUES ('seats', ?)", [seats.to_string()])?;
    }
    Ok(first_at("hangman"))
}

/// Its name was `TOPIC` or `TOPIC@PLAYER`.
#[derive(Deserialize)]
struct Deck {
    played: BTreeSet<String>,
    missed: Vec<Entry>,
    /// The next one came last.
    repeats: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    word: String,
}

#[derive(Deserialize)]
struct Game {
    round: Saved,
    deck: Option<String>,
}

/// The round's identity is made from its `Debug` text, so this and [`Rules`] keep their names.
#[derive(Debug, Serialize, Deserialize)]
struct Saved {
    word: String,
    clue: String,
    language: String,
    keys: String,
    rules: Rules,
    tried: String,
    assisted: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Rules {
    TenGuesses,
    TenMisses,
    UntilSolved,
}

impl Saved {
    /// A letter that has no key of its own is played by the key of its plain form.
    fn key_for(&self, letter: char) -> Option<char> {
        let plain = DecomposingNormalizerBorrowed::new_nfd().normalize_iter([letter].into_iter()).next();
        [letter].into_iter().chain(plain).find(|&key| self.keys.contains(key))
    }

    fn is_over(&self) -> bool {
        let needed: BTreeSet<char> = self.word.to_lowercase().chars().filter_map(|it| self.key_for(it)).collect();
        let misses = self.tried.chars().filter(|key| !needed.contains(key)).count();
        let spent = match self.rules {
            Rules::TenGuesses if needed.len() <= 8 => self.tried.chars().count(),
            Rules::TenGuesses | Rules::TenMisses => misses,
            Rules::UntilSolved => 0,
        };
        spent >= 10 || needed.iter().all(|&key| self.tried.contains(key))
    }
}

fn old_list(connection: &Connection, topic: &str) -> Result<Option<i64>> {
    if let Some(id) = topic.strip_prefix("list-").and_then(|id| id.parse().ok()) {
        connection.execute("INSERT OR IGNORE INTO lists (id, kind, name) VALUES (?1, 'removed', '#' || ?1)", [id])?;
        Ok(Some(id))
    } else if let Some(name) = topic.strip_prefix("given-") {
        named_list(connection, "given", name).map(Some)
    } else if let Some((language, subject)) = topic.split_once('/') {
        named_list(connection, "built-in", &format!("{subject} ({language})")).map(Some)
    } else {
        Ok(None)
    }
}

/// The list and the player that a deck's name stands for.
fn read_name(connection: &Connection, name: &str, unnamed: Option<i64>) -> Result<(Option<i64>, Option<i64>)> {
    let (topic, player) = name.split_once('@').unwrap_or((name, ""));
    Ok((old_list(connection, topic)?, old_player(connection, player)?.or(unnamed)))
}

fn move_progress(connection: &Connection, seated: Option<i64>) -> Result<()> {
    let decks: BTreeMap<String, Deck> = take_state(connection, "hangman.decks")?.unwrap_or_default();
    let game: Option<Game> = take_state(connection, "hangman.game")?;
    let in_play = game.as_ref().filter(|game| !game.round.is_over());
    // Where nobody had progress of their own, what there was had been made by the player in the seat.
    let unnamed = if decks.keys().any(|name| name.contains('@')) { None } else { seated };
    let mut forget = connection.prepare("DELETE FROM progress WHERE player IS ? AND list = ? AND word = ?")?;
    let mut mark = connection.prepare("INSERT INTO progress (player, list, word, standing) VALUES (?, ?, ?, ?)")?;
    for (name, deck) in &decks {
        let (Some(list), player) = read_name(connection, name, unnamed)? else { continue };
        let found = deck.played.iter().map(|word| (word, "found"));
        let missed = deck.missed.iter().map(|entry| (&entry.word, "missed"));
        let again = deck.repeats.iter().rev().map(|entry| (&entry.word, "again"));
        for (word, standing) in found.chain(missed).chain(again) {
            // A word counted as played from when it was drawn.
            if !in_play.is_some_and(|game| game.deck.as_ref() == Some(name) && game.round.word == *word) {
                forget.execute((player, list, word))?;
                mark.execute((player, list, word, standing))?;
            }
        }
    }
    let Some(Game { round, deck }) = game else { return Ok(()) };
    let (list, player) = match &deck {
        Some(name) => read_name(connection, name, unnamed)?,
        None => (None, seated),
    };
    // Every window has to arrive at the same identity, and no copy of the file that has been played on since.
    let latest = connection.query_row("SELECT coalesce(max(finished), 0) FROM results", [], |row| row.get(0))?;
    let uid = old_uid(latest, &format!("{round:?} {deck:?}"));
    let json = serde_json::to_string(&round).unwrap_or_default();
    let insert = "INSERT INTO turns (uid, player, list, word, begun, round) VALUES (?, ?, ?, ?, ?, ?)";
    connection.execute(insert, (uid, player, list, &round.word, !round.tried.is_empty(), json)).map(drop)
}
