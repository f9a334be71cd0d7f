//! The players: making, renaming, merging and deleting them.

use rusqlite::{Connection, OptionalExtension};

use super::{Database, Fault};
use crate::rules::players::{Face, Person, PlayerId, Roster, is_stock_name, name_key, tidy_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Renamed {
    Done,
    /// Nothing was changed, since this player has that name.
    Taken(Person),
}

pub(super) fn roster(connection: &Connection) -> rusqlite::Result<Roster> {
    let person =
        |row: &rusqlite::Row<'_>| Ok(Person { id: PlayerId(row.get(0)?), name: row.get(1)?, face: Face(row.get(2)?) });
    let alias = |row: &rusqlite::Row<'_>| Ok((PlayerId(row.get(0)?), PlayerId(row.get(1)?)));
    let mut people = connection.prepare_cached("SELECT id, name, face % 256 FROM players")?;
    let mut aliases = connection.prepare_cached("SELECT id, player FROM aliases")?;
    let mut roster = Roster {
        people: people.query_map([], person)?.collect::<Result<_, _>>()?,
        aliases: aliases.query_map([], alias)?.collect::<Result<_, _>>()?,
    };
    roster.sort();
    Ok(roster)
}

/// The id under which a player is filed now. None if they have been deleted.
pub(super) fn resolve(connection: &Connection, player: PlayerId) -> rusqlite::Result<Option<i64>> {
    let query = "SELECT id FROM players WHERE id = ?1 UNION ALL SELECT player FROM aliases WHERE id = ?1";
    connection.prepare_cached(query)?.query_row([player.0], |row| row.get(0)).optional()
}

/// The row of just this name, which is made if need be.
pub(super) fn enrol(connection: &Connection, name: &str, face: Face) -> rusqlite::Result<i64> {
    let query =
        "INSERT INTO players VALUES (abs(random() / 2), ?, ?) ON CONFLICT DO UPDATE SET name = name RETURNING id";
    connection.prepare_cached(query)?.query_row((name, face.0), |row| row.get(0))
}

/// Adds a player. If another window has added that name meanwhile, the two are one.
pub(super) fn add(connection: &Connection, Person { id, name, face }: &Person) -> rusqlite::Result<()> {
    match roster(connection)?.find(name) {
        Some(known) => connection.execute("REPLACE INTO aliases VALUES (?, ?)", (id.0, known.id.0)),
        None => connection.execute("INSERT OR IGNORE INTO players VALUES (?, ?, ?)", (id.0, name, face.0)),
    }
    .map(drop)
}

pub(super) fn set_face(connection: &Connection, player: PlayerId, face: Face) -> rusqlite::Result<()> {
    connection.execute("UPDATE players SET face = ? WHERE id = ?", (face.0, resolve(connection, player)?)).map(drop)
}

impl Database {
    pub fn roster(&self) -> Result<Roster, Fault> {
        Ok(roster(&self.connection)?)
    }

    pub fn rename_player(&mut self, player: PlayerId, typed: &str) -> Result<Renamed, Fault> {
        let (name, transaction) = (usable_name(typed)?, self.begin()?);
        let people = roster(&transaction)?.people;
        if people.iter().any(|person| person.id == player && person.name == name) {
            return Ok(Renamed::Done);
        } else if is_stock_name(&name) {
            return Err(Fault::NameTaken);
        }
        let alike = people.into_iter().filter(|other| other.id != player && name_key(&other.name) == name_key(&name));
        if let Some(other) = alike.min_by_key(|other| other.name != name) {
            return Ok(Renamed::Taken(other));
        }
        transaction.execute("UPDATE players SET name = ? WHERE id = ?", (name, player.0))?;
        transaction.commit()?;
        Ok(Renamed::Done)
    }

    /// All that `player` has goes to `other`, whose name and face stay. So does their own way through a word.
    pub fn merge_players(&mut self, player: PlayerId, other: PlayerId) -> Result<(), Fault> {
        let transaction = self.begin()?;
        let (Some(from), Some(to)) = (resolve(&transaction, player)?, resolve(&transaction, other)?) else {
            return Ok(());
        };
        for statement in [
            "UPDATE results SET player = ?2 WHERE player = ?1",
            "UPDATE results SET opponent = ?2 WHERE opponent = ?1",
            "UPDATE rounds SET player = ?2 WHERE player = ?1",
            "UPDATE turns SET player = ?2 WHERE player = ?1",
            "UPDATE progress SET player = ?2
             WHERE player = ?1 AND (list, word) NOT IN (SELECT list, word FROM progress WHERE player = ?2)",
            "UPDATE aliases SET player = ?2 WHERE player = ?1",
            "INSERT INTO aliases SELECT ?1, ?2 WHERE ?1 != ?2",
            "DELETE FROM players WHERE id = ?1 AND id != ?2",
        ] {
            transaction.execute(statement, (from, to))?;
        }
        Ok(transaction.commit()?)
    }

    /// Their opponents keep their own side of each game.
    pub fn delete_player(&self, player: PlayerId) -> Result<(), Fault> {
        self.connection.execute("DELETE FROM players WHERE id = ?", [player.0])?;
        // Their name may still lie in space that an older release freed without clearing it.
        Ok(self.connection.execute_batch("VACUUM")?)
    }
}

pub(super) fn usable_name(typed: &str) -> Result<String, Fault> {
    Some(tidy_name(typed)).filter(|name| !name.is_empty()).ok_or(Fault::NameBlank)
}
