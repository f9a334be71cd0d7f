//! The seats, and what each player and pair has of their own.

use rusqlite::types::{ToSql, ValueRef};
use rusqlite::{Connection, Row};

use super::codes::Code;
use super::{class_work, hangman, players};
use crate::rules::Game;
use crate::rules::belongings::{Belonging, Key, Owner};
use crate::rules::players::{Player, PlayerId, StandIn};
use crate::rules::room::{Room, RoomChange};
use crate::store::connection::{Database, Fault, queries, run};

const NAMELESS: &str = "nameless";
/// A pair's row is the same one whichever way round they sat.
const AT_KEY: &str = "(first = ?1 AND second = ?2 OR first = ?2 AND second = ?1) AND game = ?3 AND part = ?4";

pub fn write(connection: &Connection, change: &RoomChange) -> rusqlite::Result<()> {
    match change {
        RoomChange::NewPlayer(person) => players::add(connection, person),
        RoomChange::Face(player, face) => players::set_face(connection, *player, *face),
        RoomChange::Seats(seats) => write_seats(connection, *seats),
        RoomChange::Keep(key, kept) => replace(connection, key, Some(kept), true),
        RoomChange::KeepUnlessBegun(key, kept) => replace(connection, key, Some(kept), false),
        RoomChange::Drop(key) => replace(connection, key, None, true),
        RoomChange::ClassTopic(topic) => class_work::choose_topic(connection, topic.clone()),
        RoomChange::ClassRules(rules) => class_work::choose_rules(connection, *rules),
        RoomChange::Word(change) => hangman::write(connection, change),
        RoomChange::GiveWords(player) => hangman::give_nameless_words(connection, *player),
    }
}

fn write_seats(connection: &Connection, seats: [Option<PlayerId>; 2]) -> rusqlite::Result<()> {
    run(connection, "DELETE FROM seating", [])?;
    for (seat, id) in (0..).zip(seats) {
        if let Some(player) = id.map(|id| players::resolve(connection, id)).transpose()?.flatten() {
            run(connection, "INSERT INTO seating VALUES (?, ?)", [seat, player])?;
        }
    }
    Ok(())
}

/// None for a player who has been deleted.
fn column(connection: &Connection, player: Player) -> rusqlite::Result<Option<Box<dyn ToSql>>> {
    Ok(match player {
        Player::Named(id) => players::resolve(connection, id)?.map(|id| Box::new(id) as _),
        Player::Nameless => Some(Box::new(NAMELESS)),
        Player::Robot(robot) => Some(Box::new(Code(StandIn::Robot(robot)))),
    })
}

fn replace(connection: &Connection, key: &Key, kept: Option<&Belonging>, even_if_begun: bool) -> rusqlite::Result<()> {
    let owner: [Option<Box<dyn ToSql>>; 2] = match key.owner {
        Owner::One(player) => [column(connection, player)?, Some(Box::new(""))],
        Owner::Pair([first, second]) => [column(connection, first)?, column(connection, second)?],
    };
    let [Some(first), Some(second)] = &owner else { return Ok(()) };
    let game = key.game.id();
    let part = Code(key.part);
    let mut find_begun = connection.prepare_cached(&format!("SELECT 1 FROM belongings WHERE {AT_KEY} AND begun"))?;
    if !even_if_begun && find_begun.exists((first, second, game, part))? {
        return Ok(());
    }
    run(connection, &format!("DELETE FROM belongings WHERE {AT_KEY}"), (first, second, game, part))?;
    let Some(kept) = kept else { return Ok(()) };
    let row = (first, second, game, part, kept.is_begun(), kept.to_json());
    run(connection, "INSERT INTO belongings VALUES (?, ?, ?, ?, ?, ?)", row)
}

fn read_player(row: &Row<'_>, column: usize) -> Option<Player> {
    match (row.get_ref(column).ok()?, row.get(column)) {
        (ValueRef::Integer(id), _) => Some(Player::Named(PlayerId(id))),
        (_, Ok(Code(StandIn::Robot(robot)))) => Some(Player::Robot(robot)),
        (other, _) => (other == NAMELESS.into()).then_some(Player::Nameless),
    }
}

/// None for the class's row, and for one that makes no sense.
fn read_belonging(row: &Row<'_>) -> Option<(Key, Belonging)> {
    let owner = match (read_player(row, 0), read_player(row, 1)) {
        (Some(first), Some(second)) => Owner::Pair([first, second]),
        (Some(player), None) => Owner::One(player),
        (None, _) => return None,
    };
    let game = Game::from_id(row.get_ref(2).ok()?.as_str().ok()?)?;
    let Code(part) = row.get(3).ok()?;
    let belonging = Belonging::from_json(game, part, row.get_ref(4).ok()?.as_str().ok()?).ok()?;
    Some((Key { game, part, owner }, belonging))
}

impl Database {
    pub fn room(&self) -> Result<Room, Fault> {
        let query = "SELECT (SELECT player FROM seating WHERE seat = 0), (SELECT player FROM seating WHERE seat = 1)";
        let seats: [Option<i64>; 2] = self.connection.query_row(query, [], |row| Ok([row.get(0)?, row.get(1)?]))?;
        let query = "SELECT first, second, game, part, value FROM belongings";
        let belongings = queries::rows(&self.connection, query, [], |row| Ok(read_belonging(row)))?;
        let belongings = belongings.into_iter().flatten().collect();
        Ok(Room::new(self.roster()?, seats.map(|id| id.map(PlayerId)), belongings, class_work::read(&self.connection)?))
    }
}
