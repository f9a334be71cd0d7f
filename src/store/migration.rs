//! Bringing an older `parlour.db` up to date. A migration that has been released never changes.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, OptionalExtension};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Fault, hangman, lists};
use crate::rules::Game;
use crate::rules::hangman::{Change, Entry, Owner, Round, Saved, Standing};
use crate::rules::lists::{ListId, Source};
use crate::rules::players::{PlayerId, Seats, is_stock_name};
use crate::rules::results::Uid;

pub const VERSION: usize = 3;
const SCHEMAS: [&str; VERSION] =
    [include_str!("schema-1.sql"), include_str!("schema-2.sql"), include_str!("schema-3.sql")];

/// Takes the file from one version to the next.
pub fn step(connection: &Connection, from: usize) -> Result<(), Fault> {
    connection.execute_batch(SCHEMAS[from])?;
    if from == 2 {
        identify_results(connection)?;
        move_rounds(connection)?;
        let seats = move_names(connection)?;
        move_progress(connection, seats.games.get(&Game::Hangman).and_then(|seats| seats[0]))?;
    }
    Ok(())
}

/// It follows from the row, so that two copies of an older file give a result the same one.
fn old_uid(finished: i64, description: &str) -> i64 {
    finished << 32 | i64::from(crc32fast::hash(description.as_bytes()))
}

/// Each row's id, its time, and the rest of what `query` selects as one text.
fn described(connection: &Connection, query: &str) -> rusqlite::Result<Vec<(i64, i64, String)>> {
    connection.prepare(query)?.query_map([], |row| row.try_into())?.collect()
}

fn identify_results(connection: &Connection) -> Result<(), Fault> {
    let query = "SELECT results.id, finished, concat_ws(' ', results.id, game, verdict, name)
                 FROM results JOIN players ON players.id = player";
    let mut update = connection.prepare("UPDATE results SET uid = ? WHERE id = ?")?;
    for (id, finished, description) in described(connection, query)? {
        update.execute((old_uid(finished, &description), id))?;
    }
    Ok(())
}

/// A round knew its list by name alone.
fn move_rounds(connection: &Connection) -> Result<(), Fault> {
    let mut ids = BTreeMap::new();
    for (_, _, name) in described(connection, "SELECT DISTINCT 0, 0, list FROM old_rounds")? {
        let is_built_in = crate::launch::LANGUAGES.iter().any(|language| name.ends_with(&format!(" ({language})")));
        let other = if is_built_in { Source::BuiltIn(name.clone()) } else { Source::Given(name.clone()) };
        let source = lists::id_named(connection, "kept", &name)?.map_or(other, Source::Kept);
        ids.insert(name, lists::enrol(connection, &source)?);
    }
    let query = "SELECT old_rounds.id, finished, concat_ws(' ', old_rounds.id, word, verdict, name)
                 FROM old_rounds JOIN players ON players.id = player";
    let mut list_of = connection.prepare("SELECT list FROM old_rounds WHERE id = ?")?;
    let mut insert = connection.prepare(
        "INSERT INTO rounds SELECT id, ?, finished, player, ?, word, verdict, misses, assisted, 0
         FROM old_rounds WHERE id = ?",
    )?;
    for (id, finished, description) in described(connection, query)? {
        let list: String = list_of.query_row([id], |row| row.get(0))?;
        insert.execute((old_uid(finished, &description), ids[&list].0, id))?;
    }
    Ok(connection.execute_batch("DROP TABLE old_rounds")?)
}

fn take_state<T: DeserializeOwned>(connection: &Connection, key: &str) -> Result<Option<T>, Fault> {
    let query = "DELETE FROM state WHERE key = ? RETURNING value";
    let json = connection.query_row(query, [key], |row| Ok(row.get::<_, String>(0).ok())).optional()?;
    Ok(json.flatten().and_then(|json| serde_json::from_str(&json).ok()))
}

/// The player of just this name, who is made if they have no record yet.
fn old_player(connection: &Connection, name: &str) -> Result<Owner, Fault> {
    let query = "INSERT INTO players (name, face) VALUES (?, (SELECT count(*) % 12 FROM players))
                 ON CONFLICT DO UPDATE SET name = name RETURNING id";
    let is_own = !name.is_empty() && !is_stock_name(name);
    Ok(is_own.then(|| connection.query_row(query, [name], |row| row.get(0).map(PlayerId))).transpose()?)
}

fn move_names(connection: &Connection) -> Result<Seats, Fault> {
    let names: BTreeMap<Game, [String; 2]> = take_state(connection, "names")?.unwrap_or_default();
    let mut seats = Seats::default();
    for (game, [first, second]) in names {
        seats.games.insert(game, [old_player(connection, &first)?, old_player(connection, &second)?]);
    }
    seats.home = [Game::Hangman, Game::Puzzle].iter().find_map(|game| seats.games.get(game)?[0]);
    if let (false, Ok(json)) = (seats.games.is_empty(), serde_json::to_string(&seats)) {
        connection.execute("REPLACE INTO state VALUES ('seats', ?)", [json])?;
    }
    Ok(seats)
}

/// Its name was `TOPIC` or `TOPIC@PLAYER`.
#[derive(Deserialize)]
struct OldDeck {
    played: BTreeSet<String>,
    missed: Vec<Entry>,
    /// The next one came last.
    repeats: Vec<Entry>,
}

#[derive(Deserialize)]
struct OldGame {
    round: Saved,
    deck: Option<String>,
}

fn old_source(topic: &str) -> Option<Source> {
    let kept = topic.strip_prefix("list-").and_then(|id| id.parse().ok()).map(|id| Source::Kept(ListId(id)));
    let given = topic.strip_prefix("given-").map(|name| Source::Given(name.into()));
    kept.or(given).or_else(|| topic.split_once('/').map(|(language, topic)| Source::built_in(topic, language)))
}

fn move_progress(connection: &Connection, seated: Owner) -> Result<(), Fault> {
    let decks: BTreeMap<String, OldDeck> = take_state(connection, "hangman.decks")?.unwrap_or_default();
    let game: Option<OldGame> = take_state(connection, "hangman.game")?;
    let in_play = game.as_ref().filter(|game| Round::from_saved(&game.round).is_some_and(|round| !round.is_over()));
    // Where nobody had progress of their own, what there was had been made by the player in the seat.
    let unnamed = seated.filter(|_| decks.keys().all(|name| !name.contains('@')));
    let read = |name: &str| {
        let (topic, player) = name.split_once('@').unwrap_or((name, ""));
        Ok::<_, Fault>((old_source(topic), old_player(connection, player)?.or(unnamed)))
    };
    for (name, deck) in &decks {
        let (Some(source), owner) = read(name)? else { continue };
        let found = deck.played.iter().map(|word| (word.as_str(), Standing::Found));
        let missed = deck.missed.iter().map(|entry| (entry.word(), Standing::Missed));
        let again = deck.repeats.iter().rev().map(|entry| (entry.word(), Standing::Again));
        for (word, standing) in found.chain(missed).chain(again) {
            // A word counted as played from when it was drawn.
            if !in_play.is_some_and(|game| game.deck.as_ref() == Some(name) && game.round.word() == word) {
                let (source, word) = (source.clone(), word.to_owned());
                hangman::write(connection, &Change::Mark { owner, source, word, standing: Some(standing) })?;
            }
        }
    }
    let Some(OldGame { round: saved, deck }) = game else { return Ok(()) };
    let (source, owner) = deck.as_deref().map_or(Ok((None, seated)), read)?;
    // Every window has to arrive at the same identity, and no copy of the file that has been played on since.
    let query = "SELECT coalesce(max(finished), 0) FROM results";
    let description = format!("{saved:?} {deck:?}");
    let uid = Uid(old_uid(connection.query_row(query, [], |row| row.get(0))?, &description));
    Ok(hangman::write(connection, &Change::SaveTurn { owner, uid, source, saved, is_over: false })?)
}
