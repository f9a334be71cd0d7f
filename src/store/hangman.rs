//! Each player's words in progress, and their way through each list.

use rusqlite::Connection;

use super::codes::{STANDINGS, decode, encode};
use super::database::Database;
use super::fault::Fault;
use super::{lists, players};
use crate::rules::hangman::{Change, Progress, Round, Standing, Turn};
use crate::rules::lists::Source;
use crate::rules::players::{Player, PlayerId};
use crate::rules::results::Uid;

/// The columns that say whose way through which list a row is part of. No player stands for whoever has no name.
#[derive(Clone, Copy)]
struct Place {
    player: Option<i64>,
    list: i64,
}

pub(super) fn write(connection: &Connection, change: &Change) -> rusqlite::Result<()> {
    let run = |statement, uid: &Uid| connection.prepare_cached(statement)?.execute([uid.0]).map(drop);
    match change {
        Change::DropTurn(uid) => run("DELETE FROM turns WHERE uid = ?", uid),
        Change::BroughtBack(uid) => run("DELETE FROM rounds WHERE play = ? AND was_left", uid),
        Change::LeftForGood(uid) => {
            run("DELETE FROM left_words WHERE play = ?1 AND EXISTS (SELECT 1 FROM rounds WHERE play = ?1)", uid)
        }
        Change::SaveTurn(player, turn) => at(connection, *player, &turn.source, |place| save(connection, place, turn)),
        Change::Mark { player, source, word, standing } => {
            at(connection, *player, source, |place| mark(connection, place, word, *standing))
        }
        Change::RepeatMissed(player, source) => at(connection, *player, source, |Place { player, list }| {
            let update =
                "UPDATE progress SET standing = 'again' WHERE player IS ? AND list = ? AND standing = 'missed'";
            connection.execute(update, (player, list))
        }),
        Change::StartOver(player, source) => at(connection, *player, source, |Place { player, list }| {
            connection.execute("DELETE FROM progress WHERE player IS ? AND list = ?", (player, list))
        }),
    }
}

/// Nothing is written for a player who has been deleted.
fn at(
    connection: &Connection,
    player: Player,
    source: &Source,
    write: impl FnOnce(Place) -> rusqlite::Result<usize>,
) -> rusqlite::Result<()> {
    let mut place = Place { player: None, list: lists::enrol(connection, source)?.0 };
    if let Some(id) = player.id() {
        place.player = players::resolve(connection, id)?;
        if place.player.is_none() {
            return Ok(());
        }
    }
    write(place).map(drop)
}

/// A round that another window has played out is not brought back to life.
fn save(connection: &Connection, Place { player, list }: Place, turn: &Turn) -> rusqlite::Result<usize> {
    let mut upsert = connection.prepare_cached(
        "INSERT INTO turns (uid, player, list, word, begun, round, secret)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 WHERE NOT EXISTS (SELECT 1 FROM results WHERE play = ?1)
         ON CONFLICT (uid) DO UPDATE SET (player, list, begun, round) = (?2, ?3, ?5, ?6)",
    )?;
    let round = &turn.round;
    let json = serde_json::to_string(&round.save()).unwrap_or_default();
    upsert.execute((turn.uid.0, player, list, round.entry().word(), round.has_begun(), json, turn.is_secret))
}

fn mark(connection: &Connection, place: Place, word: &str, standing: Option<Standing>) -> rusqlite::Result<usize> {
    let Place { player, list } = place;
    let mut forget = connection.prepare_cached("DELETE FROM progress WHERE player IS ? AND list = ? AND word = ?")?;
    forget.execute((player, list, word))?;
    let Some(standing) = standing else { return Ok(0) };
    let insert = "INSERT INTO progress (player, list, word, standing) VALUES (?, ?, ?, ?)";
    connection.prepare_cached(insert)?.execute((player, list, word, encode(&STANDINGS, &standing)))
}

/// They come before the player's own, since one of them is on the form.
pub(super) fn give_nameless_words(connection: &Connection, player: PlayerId) -> rusqlite::Result<()> {
    let statement = "UPDATE turns SET player = ?, id = id - (SELECT max(id) - min(id) + 1 FROM turns)
                     WHERE player IS NULL AND begun";
    connection.execute(statement, [players::resolve(connection, player)?]).map(drop)
}

impl Database {
    /// A window that was killed may have been offering to bring a word back.
    pub fn end_old_offers(&self) -> Result<(), Fault> {
        self.connection.execute("DELETE FROM left_words WHERE play IN (SELECT play FROM rounds)", [])?;
        Ok(())
    }

    /// A round that does not replay is left out.
    pub fn progress(&self, player: Player) -> Result<Progress, Fault> {
        let mut progress = Progress::default();
        let player = match player.id() {
            Some(id) => Some(players::resolve(&self.connection, id)?.unwrap_or(id.0)),
            None => None,
        };
        let mut turns = self.connection.prepare(&format!(
            "SELECT {}, turns.uid, round, secret FROM turns JOIN lists ON lists.id = list
             WHERE player IS ? ORDER BY turns.id",
            lists::SOURCE
        ))?;
        let mut rows = turns.query([player])?;
        while let Some(row) = rows.next()? {
            let saved = row.get_ref("round")?.as_str().ok().and_then(|json| serde_json::from_str(json).ok());
            if let Some(round) = saved.as_ref().and_then(Round::from_saved).filter(|round| !round.is_over()) {
                let uid = Uid(row.get("uid")?);
                let source = lists::source(row)?;
                progress.turns.push(Turn { uid, round, source, is_secret: row.get("secret")?, is_kept: true });
            }
        }
        let mut words = self.connection.prepare(&format!(
            "SELECT {}, word, standing FROM progress JOIN lists ON lists.id = list
             WHERE player IS ? ORDER BY progress.id",
            lists::SOURCE
        ))?;
        let standing = words.column_index("standing")?;
        let mut rows = words.query([player])?;
        while let Some(row) = rows.next()? {
            let deck = progress.decks.entry(lists::source(row)?).or_default();
            deck.mark(&row.get::<_, String>("word")?, decode(&STANDINGS, row, standing));
        }
        Ok(progress)
    }
}
