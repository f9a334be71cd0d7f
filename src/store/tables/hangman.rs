//! Each player's words in progress, and their way through each list.

use rusqlite::Connection;

use super::codes::Code;
use super::{lists, players};
use crate::rules::hangman::{Progress, Round, Standing, Turn, WordChange};
use crate::rules::lists::Source;
use crate::rules::players::{Player, PlayerId};
use crate::rules::results::Uid;
use crate::store::connection::{Database, Fault, queries, run};

/// Another computer has sent a round of the same pupil on the same word, which is later than the turn's last guess.
const IS_OVERTAKEN: &str = "begun AND NOT secret AND EXISTS (
    SELECT 1 FROM rounds WHERE (rounds.list, rounds.word, rounds.player) = (turns.list, turns.word, turns.player)
    AND rounds.stamp >= turns.stamp AND sender NOT NULL)";

pub fn write(connection: &Connection, change: &WordChange) -> rusqlite::Result<()> {
    match change {
        WordChange::DropTurn(uid) => run(connection, "DELETE FROM turns WHERE uid = ?", [uid.0]),
        WordChange::BroughtBack(uid) => run(connection, "DELETE FROM rounds WHERE play = ? AND was_left", [uid.0]),
        WordChange::LeftForGood(uid) => {
            let delete = "DELETE FROM left_words WHERE play = ?1 AND EXISTS (SELECT 1 FROM rounds WHERE play = ?1)";
            run(connection, delete, [uid.0])
        }
        WordChange::SaveTurn(player, turn) => at(connection, *player, &turn.source, |key| save(connection, key, turn)),
        WordChange::Mark { player, source, word, standing } => {
            at(connection, *player, source, |key| mark(connection, key, word, *standing))
        }
        WordChange::RepeatMissed(player, source) => at(connection, *player, source, |key| {
            let update =
                "UPDATE progress SET standing = 'again' WHERE player IS ? AND list = ? AND standing = 'missed'";
            run(connection, update, key)
        }),
        WordChange::StartOver(player, source) => at(connection, *player, source, |key| {
            run(connection, "DELETE FROM progress WHERE player IS ? AND list = ?", key)
        }),
    }
}

/// The columns that say whose way through which list a row is part of. No player stands for whoever has no name.
type PlayerAndList = (Option<i64>, i64);

/// Nothing is written for a player who has been deleted.
fn at(
    connection: &Connection,
    player: Player,
    source: &Source,
    write: impl FnOnce(PlayerAndList) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let list = lists::enrol(connection, source)?.0;
    let Some(id) = player.id() else { return write((None, list)) };
    players::resolve(connection, id)?.map_or(Ok(()), |player| write((Some(player), list)))
}

/// A round that another window has played out is not brought back to life.
fn save(connection: &Connection, (player, list): PlayerAndList, turn: &Turn) -> rusqlite::Result<()> {
    let upsert = "INSERT INTO turns (uid, player, list, word, begun, round, secret, stamp)
                  SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, max(unixepoch() * 1000, (SELECT coalesce(max(stamp), 0) + 1 FROM rounds))
                  WHERE NOT EXISTS (SELECT 1 FROM results WHERE play = ?1)
                  ON CONFLICT (uid) DO UPDATE SET (player, list, begun, round, stamp) = (?2, ?3, ?5, ?6, excluded.stamp)";
    let round = &turn.round;
    let json = serde_json::to_string(&round.save()).unwrap_or_default();
    run(connection, upsert, (turn.uid.0, player, list, round.entry().word(), round.has_begun(), json, turn.is_secret))
}

fn mark(
    connection: &Connection,
    (player, list): PlayerAndList,
    word: &str,
    standing: Option<Standing>,
) -> rusqlite::Result<()> {
    run(connection, "DELETE FROM progress WHERE player IS ? AND list = ? AND word = ?", (player, list, word))?;
    let Some(standing) = standing else { return Ok(()) };
    let insert = "INSERT INTO progress (player, list, word, standing) VALUES (?, ?, ?, ?)";
    run(connection, insert, (player, list, word, Code(standing)))
}

/// They come before the player's own, since one of them is on the form.
pub fn give_nameless_words(connection: &Connection, player: PlayerId) -> rusqlite::Result<()> {
    let statement = "UPDATE turns SET player = ?, id = id - (SELECT max(id) - min(id) + 1 FROM turns)
                     WHERE player IS NULL AND begun";
    run(connection, statement, [players::resolve(connection, player)?])
}

impl Database {
    /// A window that was killed may have been offering to bring a word back.
    pub fn end_old_offers(&self) -> Result<(), Fault> {
        self.connection.execute("DELETE FROM left_words WHERE play IN (SELECT play FROM rounds)", [])?;
        Ok(())
    }

    pub fn overtaken_turns(&self) -> Result<Vec<Uid>, Fault> {
        let query = format!("SELECT uid FROM turns WHERE {IS_OVERTAKEN}");
        Ok(queries::rows(&self.connection, &query, [], |row| row.get(0).map(Uid))?)
    }

    /// A round that does not replay, or has been overtaken, is left out.
    pub fn progress(&self, player: Player) -> Result<Progress, Fault> {
        let mut progress = Progress::default();
        let player = match player.id() {
            Some(id) => Some(players::resolve(&self.connection, id)?.unwrap_or(id.0)),
            None => None,
        };
        let mut turns = self.connection.prepare(&format!(
            "SELECT {}, turns.uid, round, secret FROM turns JOIN lists ON lists.id = list
             WHERE player IS ? AND NOT ({IS_OVERTAKEN}) ORDER BY turns.id",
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
        let mut rows = words.query([player])?;
        while let Some(row) = rows.next()? {
            let deck = progress.decks.entry(lists::source(row)?).or_default();
            deck.mark(&row.get::<_, String>("word")?, row.get("standing").ok().map(|Code(standing)| standing));
        }
        Ok(progress)
    }
}
