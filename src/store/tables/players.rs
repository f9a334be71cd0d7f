//! The players: making, renaming, merging and deleting them.

use std::path::Path;

use rusqlite::{Connection, Row};

use super::codes::Code;
use super::membership::Membership;
use crate::rules::players::{Face, Person, PlayerId, Roster, StandIn, name_key, tidy_name};
use crate::store::connection::traces;
use crate::store::connection::{Database, Fault, queries, run};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Renamed {
    Done,
    /// Nothing was changed, since this player has that name.
    Taken(Person),
}

fn read_person(row: &Row<'_>) -> rusqlite::Result<Person> {
    let stand_in = row.get(3).ok().map(|Code(stand_in)| stand_in);
    Ok(Person { id: PlayerId(row.get(0)?), name: row.get(1)?, face: Face(row.get(2)?), stand_in })
}

/// In no order.
pub fn roster(connection: &Connection) -> rusqlite::Result<Roster> {
    let alias = |row: &Row<'_>| Ok((PlayerId(row.get(0)?), PlayerId(row.get(1)?)));
    Ok(Roster {
        people: queries::rows(connection, "SELECT id, name, face % 256, stand_in FROM players", [], read_person)?,
        aliases: queries::rows(connection, "SELECT id, player FROM aliases", [], alias)?.into_iter().collect(),
    })
}

/// The id under which a player is filed now. None if they have been deleted.
pub fn resolve(connection: &Connection, player: PlayerId) -> rusqlite::Result<Option<i64>> {
    let query = "SELECT id FROM players WHERE id = ?1 UNION ALL SELECT player FROM aliases WHERE id = ?1";
    queries::first(connection, query, [player.0])
}

/// The row of a robot or of a seat with no name, which is made if need be.
pub fn enrol(connection: &Connection, stand_in: StandIn) -> rusqlite::Result<i64> {
    let query = "INSERT INTO players VALUES (abs(random() / 2), ?1, 0, ?2)
                 ON CONFLICT DO UPDATE SET stand_in = ?2 RETURNING id";
    connection.prepare_cached(query)?.query_row((stand_in.name(), Code(stand_in)), |row| row.get(0))
}

/// Adds a player. If another window has added that name meanwhile, the two are one.
pub fn add(connection: &Connection, Person { id, name, face, .. }: &Person) -> rusqlite::Result<()> {
    match roster(connection)?.find(name) {
        Some(known) if known.id == *id => Ok(()),
        Some(known) => run(connection, "REPLACE INTO aliases VALUES (?, ?)", (id.0, known.id.0)),
        None => run(connection, "INSERT OR IGNORE INTO players VALUES (?, ?, ?, NULL)", (id.0, name, face.0)),
    }
}

pub fn set_face(connection: &Connection, player: PlayerId, face: Face) -> rusqlite::Result<()> {
    run(connection, "UPDATE players SET face = ? WHERE id = ?", (face.0, resolve(connection, player)?))
}

impl Database {
    pub fn roster(&self) -> Result<Roster, Fault> {
        let mut roster = roster(&self.connection)?;
        roster.sort();
        Ok(roster)
    }

    pub fn rename_player(&mut self, player: PlayerId, typed: &str) -> Result<Renamed, Fault> {
        let name = usable_name(typed)?;
        let transaction = self.begin()?;
        check_is_own(&transaction, player)?;
        let people = roster(&transaction)?.people;
        if people.iter().any(|person| person.id == player && person.name == name) {
            return Ok(Renamed::Done);
        } else if StandIn::reserves(&name) {
            return Err(Fault::NameTaken);
        }
        let alike = people.into_iter().filter(|other| other.id != player && name_key(&other.name) == name_key(&name));
        if let Some(other) = alike.min_by_key(|other| other.name != name) {
            return Ok(Renamed::Taken(other));
        }
        transaction.execute("UPDATE players SET name = ?, stand_in = NULL WHERE id = ?", (name, player.0))?;
        transaction.commit()?;
        Ok(Renamed::Done)
    }

    /// All that `player` has goes to `other`, whose name and face stay. So does any game or word that they have too.
    pub fn merge_players(&mut self, player: PlayerId, other: PlayerId) -> Result<(), Fault> {
        let transaction = self.begin()?;
        check_is_own(&transaction, player)?;
        check_is_no_robot(&transaction, other)?;
        if let (Some(from), Some(to)) = (resolve(&transaction, player)?, resolve(&transaction, other)?) {
            merge(&transaction, from, to)?;
        }
        Ok(transaction.commit()?)
    }

    /// Their opponents keep their own side of each game. An error means that they are all still there.
    pub fn delete_players(&mut self, players: &[PlayerId]) -> Result<(), Fault> {
        let folder = self.folder.clone();
        let transaction = self.begin()?;
        let roster = roster(&transaction)?;
        for person in players.iter().filter_map(|&player| roster.get(player)) {
            check_is_own(&transaction, person.id)?;
            delete(&transaction, person, folder.as_deref())?;
        }
        transaction.commit()?;
        self.sweep_if_possible();
        Ok(())
    }
}

/// Every shelf has its prizes by the robots' rows.
fn check_is_no_robot(connection: &Connection, player: PlayerId) -> Result<(), Fault> {
    let query = "SELECT stand_in FROM players WHERE id = ? AND stand_in NOT NULL";
    let stand_in = queries::first(connection, query, [player.0])?;
    if matches!(stand_in, Some(Code(StandIn::Robot(_)))) { Err(Fault::Robot) } else { Ok(()) }
}

fn check_is_own(connection: &Connection, player: PlayerId) -> Result<(), Fault> {
    check_is_no_robot(connection, player)?;
    let id = resolve(connection, player)?.unwrap_or(player.0);
    let is_teachers = Membership::read(connection)?.is_some_and(|membership| membership.is_teachers_pupil(id));
    if is_teachers { Err(Fault::Teachers) } else { Ok(()) }
}

pub fn merge(connection: &Connection, from: i64, to: i64) -> rusqlite::Result<()> {
    if from == to {
        return Ok(());
    }
    for statement in [
        "UPDATE results SET player = ?2 WHERE player = ?1",
        "UPDATE results SET opponent = ?2 WHERE opponent = ?1",
        "UPDATE rounds SET player = ?2 WHERE player = ?1",
        "UPDATE turns SET player = ?2 WHERE player = ?1",
        "UPDATE progress SET player = ?2
         WHERE player = ?1 AND (list, word) NOT IN (SELECT list, word FROM progress WHERE player = ?2)",
        "UPDATE seating SET player = ?2 WHERE player = ?1",
        "UPDATE OR IGNORE belongings SET first = ?2 WHERE first = ?1",
        "UPDATE OR IGNORE belongings SET second = ?2 WHERE second = ?1",
        "UPDATE aliases SET player = ?2 WHERE player = ?1",
        "REPLACE INTO aliases VALUES (?1, ?2)",
    ] {
        connection.execute(statement, (from, to))?;
    }
    remove(connection, from)
}

fn remove(connection: &Connection, id: i64) -> rusqlite::Result<()> {
    connection.execute("DELETE FROM belongings WHERE ?1 IN (first, second)", [id])?;
    run(connection, "DELETE FROM players WHERE id = ?", [id])
}

/// Only ids are remembered, so that no import brings them back. The caller has to sweep once it has committed.
pub fn delete(connection: &Connection, person: &Person, folder: Option<&Path>) -> Result<(), Fault> {
    for statement in [
        "INSERT OR IGNORE INTO deleted_players SELECT ?1 UNION SELECT id FROM aliases WHERE player = ?1",
        "INSERT OR IGNORE INTO deletions SELECT uid FROM results WHERE player = ?1",
        "INSERT OR IGNORE INTO deletions SELECT uid FROM rounds WHERE player = ?1",
    ] {
        connection.execute(statement, [person.id.0])?;
    }
    remove(connection, person.id.0)?;
    traces::ask_for_sweep(connection)?;
    if let Some(folder) = folder {
        let others = queries::column(connection, "SELECT name FROM players", [])?;
        traces::blot_out(folder, &person.name, &others)?;
    }
    Ok(())
}

pub fn is_deleted(connection: &Connection, id: i64) -> rusqlite::Result<bool> {
    connection.prepare_cached("SELECT 1 FROM deleted_players WHERE id = ?")?.exists([id])
}

pub fn usable_name(typed: &str) -> Result<String, Fault> {
    let name = tidy_name(typed);
    if name.is_empty() { Err(Fault::NameBlank) } else { Ok(name) }
}
