//! The seats, and what each player and pair has of their own.

use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Row};

use super::codes::{PARTS, STAND_INS, decode, encode};
use super::database::Database;
use super::fault::Fault;
use super::{hangman, players};
use crate::rules::Game;
use crate::rules::belongings::{Kept, Key, Owner};
use crate::rules::players::{Player, PlayerId, Seat, StandIn};
use crate::rules::room::{Belongings, Change, Room, Seats};

const HOME: &str = "home";
const NAMELESS: &str = "nameless";
const CLASS: &str = "class";
/// A pair's row is the same one whichever way round they sat.
const AT_KEY: &str = "(first = ?1 AND second = ?2 OR first = ?2 AND second = ?1) AND game = ?3 AND part = ?4";

pub(super) fn write(connection: &Connection, change: &Change) -> rusqlite::Result<()> {
    match change {
        Change::NewPlayer(person) => players::add(connection, person),
        Change::Face(player, face) => players::set_face(connection, *player, *face),
        Change::Seat(screen, seat, player) => write_seat(connection, *screen, *seat, *player),
        Change::Keep(key, kept) => replace(connection, key, Some(kept), true),
        Change::KeepUnlessBegun(key, kept) => replace(connection, key, Some(kept), false),
        Change::Drop(key) => replace(connection, key, None, true),
        Change::GiveWords(player) => hangman::give_nameless_words(connection, *player),
    }
}

fn write_seat(connection: &Connection, screen: Option<Game>, seat: Seat, player: Player) -> rusqlite::Result<()> {
    let screen = screen.map_or(HOME, Game::id);
    let seat = seat == Seat::Second;
    let player = match player.id() {
        Some(id) => players::resolve(connection, id)?,
        None => None,
    };
    match player {
        Some(player) => {
            connection.prepare_cached("REPLACE INTO seats VALUES (?, ?, ?)")?.execute((screen, seat, player))
        }
        None => connection.prepare_cached("DELETE FROM seats WHERE screen = ? AND seat = ?")?.execute((screen, seat)),
    }
    .map(drop)
}

/// None for a player who has been deleted.
fn column(connection: &Connection, player: Player) -> rusqlite::Result<Option<Value>> {
    Ok(match player {
        Player::Named(id) => players::resolve(connection, id)?.map(Value::Integer),
        Player::Nameless => Some(text(NAMELESS)),
        Player::Robot(robot) => encode(&STAND_INS, &StandIn::Robot(robot)).map(text),
    })
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

fn replace(connection: &Connection, key: &Key, kept: Option<&Kept>, even_if_begun: bool) -> rusqlite::Result<()> {
    let owner = match key.owner {
        Owner::One(player) => [column(connection, player)?, Some(text(""))],
        Owner::Pair([first, second]) => [column(connection, first)?, column(connection, second)?],
        Owner::Class => [Some(text(CLASS)), Some(text(""))],
    };
    let [Some(first), Some(second)] = &owner else { return Ok(()) };
    let game = key.game.id();
    let part = encode(&PARTS, &key.part);
    let mut find_begun = connection.prepare_cached(&format!("SELECT 1 FROM belongings WHERE {AT_KEY} AND begun"))?;
    if !even_if_begun && find_begun.exists((first, second, game, part))? {
        return Ok(());
    }
    connection
        .prepare_cached(&format!("DELETE FROM belongings WHERE {AT_KEY}"))?
        .execute((first, second, game, part))?;
    if let Some(Kept { json, is_begun }) = kept {
        let mut insert = connection.prepare_cached("INSERT INTO belongings VALUES (?, ?, ?, ?, ?, ?)")?;
        insert.execute((first, second, game, part, is_begun, json))?;
    }
    Ok(())
}

fn read_player(row: &Row<'_>, column: usize) -> Option<Player> {
    match (row.get_ref(column).ok()?, decode(&STAND_INS, row, column)) {
        (ValueRef::Integer(id), _) => Some(Player::Named(PlayerId(id))),
        (_, Some(StandIn::Robot(robot))) => Some(Player::Robot(robot)),
        (other, _) => (other == NAMELESS.into()).then_some(Player::Nameless),
    }
}

/// None for a row that makes no sense, which costs only that row.
fn read_belonging(row: &Row<'_>) -> Option<(Key, Kept)> {
    let owner = match (read_player(row, 0), read_player(row, 1)) {
        (Some(first), Some(second)) => Owner::Pair([first, second]),
        (Some(player), None) => Owner::One(player),
        (None, _) if row.get_ref(0).ok()? == CLASS.into() => Owner::Class,
        (None, _) => return None,
    };
    let game = Game::from_id(row.get_ref(2).ok()?.as_str().ok()?)?;
    let key = Key { game, part: decode(&PARTS, row, 3)?, owner };
    Some((key, Kept { is_begun: row.get(4).ok()?, json: row.get(5).ok()? }))
}

impl Database {
    pub fn room(&self) -> Result<Room, Fault> {
        let mut seats = Seats::new();
        let mut query = self.connection.prepare("SELECT screen, seat, player FROM seats")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let screen = row.get_ref(0)?.as_str().ok().and_then(Game::from_id);
            let seat = if row.get(1)? { Seat::Second } else { Seat::First };
            seats.insert((screen, seat), PlayerId(row.get(2)?));
        }
        let mut belongings = Belongings::new();
        let mut query = self.connection.prepare("SELECT first, second, game, part, begun, value FROM belongings")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            belongings.extend(read_belonging(row));
        }
        Ok(Room::new(self.roster()?, seats, belongings))
    }
}
