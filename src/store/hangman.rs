//! Each player's rounds in progress, and their way through each list.

use rusqlite::{Connection, Row};

use super::results::{decode, encode};
use super::{Database, Fault, lists, players};
use crate::rules::hangman::{Change, Owner, Progress, Round, Standing, Turn};
use crate::rules::lists::{ListId, Source};
use crate::rules::players::PlayerId;
use crate::rules::results::Uid;

const STANDINGS: [(Standing, &str); 3] =
    [(Standing::Found, "found"), (Standing::Missed, "missed"), (Standing::Again, "again")];

pub(super) fn write(connection: &Connection, change: &Change) -> rusqlite::Result<()> {
    let (owner, source) = match change {
        Change::SaveTurn { owner, source, .. } => (*owner, source.as_ref()),
        Change::Mark { owner, source, .. } | Change::RepeatMissed(owner, source) | Change::StartOver(owner, source) => {
            (*owner, Some(source))
        }
        Change::DropTurn(_) | Change::BroughtBack(_) => (None, None),
    };
    let player = owner.map(|owner| players::resolve(connection, owner)).transpose()?.flatten();
    if owner.is_some() && player.is_none() {
        return Ok(());
    }
    let list = source.map(|source| lists::enrol(connection, source)).transpose()?.map(|list| list.0);
    let run =
        |statement, values: &[&dyn rusqlite::ToSql]| connection.prepare_cached(statement)?.execute(values).map(drop);
    match change {
        Change::SaveTurn { uid, saved, is_over, .. } => {
            let (word, json) = (saved.word(), serde_json::to_string(saved).unwrap_or_default());
            let earlier = "DELETE FROM turns WHERE uid = ? OR (player IS ? AND list IS ? AND word = ?)";
            run(earlier, &[&uid.0, &player, &list, &word])?;
            // A round that another window has played out is not brought back to life.
            run(
                "INSERT INTO turns (uid, player, list, word, begun, round) SELECT ?1, ?2, ?3, ?4, ?5, ?6
                 WHERE ?7 OR NOT EXISTS (SELECT 1 FROM results WHERE uid = ?1)",
                &[&uid.0, &player, &list, &word, &(saved.has_begun() && !is_over), &json, is_over],
            )
        }
        Change::DropTurn(uid) => run("DELETE FROM turns WHERE uid = ?", &[&uid.0]),
        Change::BroughtBack(uid) => run("DELETE FROM rounds WHERE uid = ? AND was_left", &[&uid.0]),
        Change::Mark { word, standing, .. } => {
            run("DELETE FROM progress WHERE player IS ? AND list = ? AND word = ?", &[&player, &list, word])?;
            let Some(standing) = standing else { return Ok(()) };
            let insert = "INSERT INTO progress (player, list, word, standing) VALUES (?, ?, ?, ?)";
            run(insert, &[&player, &list, word, &encode(&STANDINGS, standing)])
        }
        Change::RepeatMissed(..) => run(
            "UPDATE progress SET standing = 'again' WHERE player IS ? AND list = ? AND standing = 'missed'",
            &[&player, &list],
        ),
        Change::StartOver(..) => run("DELETE FROM progress WHERE player IS ? AND list = ?", &[&player, &list]),
    }
}

/// They become the player's latest rounds.
pub(super) fn give_nameless_rounds(connection: &Connection, player: PlayerId) -> rusqlite::Result<()> {
    let statement = "UPDATE turns SET player = ?, id = id + (SELECT max(id) FROM turns) WHERE player IS NULL AND begun";
    connection.execute(statement, [players::resolve(connection, player)?]).map(drop)
}

/// From a row that starts with a list's id, kind and name.
pub(super) fn source(row: &Row<'_>) -> rusqlite::Result<Option<Source>> {
    let Some(id) = row.get(0)? else { return Ok(None) };
    Ok(Some(match row.get_ref(1)?.as_str()? {
        "built-in" => Source::BuiltIn(row.get(2)?),
        "given" => Source::Given(row.get(2)?),
        _ => Source::Kept(ListId(id)),
    }))
}

impl Database {
    /// A round that does not replay is left out.
    pub fn progress(&self, owner: Owner) -> Result<Progress, Fault> {
        let mut progress = Progress::default();
        let player = match owner {
            Some(owner) => Some(players::resolve(&self.connection, owner)?.unwrap_or(owner.0)),
            None => None,
        };
        let mut turns = self.connection.prepare(
            "SELECT list, kind, name, uid, round FROM turns LEFT JOIN lists ON lists.id = list
             WHERE player IS ? ORDER BY turns.id",
        )?;
        let mut rows = turns.query([player])?;
        while let Some(row) = rows.next()? {
            let saved = row.get_ref(4)?.as_str().ok().and_then(|json| serde_json::from_str(json).ok());
            if let Some(round) = saved.as_ref().and_then(Round::from_saved) {
                progress.turns.push(Turn { uid: Uid(row.get(3)?), round, source: source(row)?, is_kept: true });
            }
        }
        let mut words = self.connection.prepare(
            "SELECT list, kind, name, word, standing FROM progress JOIN lists ON lists.id = list
             WHERE player IS ? ORDER BY progress.id",
        )?;
        let mut rows = words.query([player])?;
        while let Some(row) = rows.next()? {
            if let Some(source) = source(row)? {
                progress.decks.entry(source).or_default().mark(&row.get::<_, String>(3)?, decode(&STANDINGS, row, 4));
            }
        }
        Ok(progress)
    }
}
