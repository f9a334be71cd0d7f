//! Writing finished games, and reading one player's record.

use rusqlite::{Connection, Row, params};

use super::codes::Code;
use super::{lists, players};
use crate::rules::Game;
use crate::rules::players::{Player, PlayerId, Seat, StandIn};
use crate::rules::records::{Played, Summary};
use crate::rules::results::{Finish, Manner, Solve, Uid};
use crate::store::connection::{Database, Fault, queries};

/// The first columns of a row that [`outcome`] is to read.
pub const OUTCOME: &str = "verdict, assisted, level, size, moves, par, seconds, shown";
const ADD_RESULT: &str = "
    INSERT INTO results (uid, play, finished, game, player, opponent, verdict, assisted,
                         size, level, moves, par, seconds, shown, picture, misses)
    VALUES (random(), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (play) DO NOTHING";
/// Where several windows have a round open, the first to play it out has the last word. A round comes after all that
/// the file holds, whatever the clock says.
const ADD_ROUND: &str = "
    INSERT INTO rounds (play, finished, player, list, word, verdict, misses, assisted, was_left, uid, stamp)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, max(?2 * 1000, (SELECT coalesce(max(stamp), 0) + 1 FROM rounds)))
    ON CONFLICT (play) DO UPDATE
    SET (finished, player, verdict, misses, assisted, was_left, stamp) = (?2, ?3, ?6, ?7, ?8, ?9, excluded.stamp)
    WHERE was_left AND NOT ?9";

/// The identity of each side's record of a game.
pub const fn sides_of(game: Uid) -> [i64; 2] {
    [game.0, game.0.wrapping_add(1)]
}

/// None for a player who has been deleted.
fn row_of(connection: &Connection, player: Player, game: Game, seat: Seat) -> rusqlite::Result<Option<i64>> {
    match player {
        Player::Named(id) => players::resolve(connection, id),
        Player::Nameless => players::enrol(connection, StandIn::for_seat(game, seat)).map(Some),
        Player::Robot(robot) => players::enrol(connection, StandIn::Robot(robot)).map(Some),
    }
}

/// Writes whatever records the rules say that `finish` makes. A player who has been deleted meanwhile gets none.
pub fn write(connection: &Connection, finish: &Finish, time: i64) -> rusqlite::Result<()> {
    let games_uid = finish.uid.map_or_else(rand::random, |uid| uid.0);
    let is_struck_out = connection.prepare_cached("SELECT 1 FROM deletions WHERE id = ?")?.exists([games_uid])?;
    if is_struck_out || !finish.is_result() && finish.round().is_none() {
        return Ok(());
    }
    let mut ids = Vec::new();
    for (&(player, _), seat) in finish.players.iter().zip(Seat::BOTH) {
        ids.push(row_of(connection, player, finish.game, seat)?);
    }
    for (seat, &(_, verdict)) in finish.players.iter().enumerate() {
        let (Some(player), opponent) = (ids[seat], ids.get(1 - seat).copied().flatten()) else { continue };
        let verdict = Code(verdict);
        let play = sides_of(Uid(games_uid))[seat];
        if finish.is_result() {
            let solve = finish.solve.as_ref();
            connection.prepare_cached(ADD_RESULT)?.execute(params![
                play,
                time,
                finish.game.id(),
                player,
                opponent,
                verdict,
                finish.assisted,
                solve.map(|solve| solve.side),
                solve.map(|solve| Code(solve.level)),
                solve.map(|solve| solve.moves),
                solve.and_then(|solve| solve.par),
                solve.map(|solve| solve.seconds),
                solve.is_some_and(|solve| solve.shown),
                finish.picture,
                finish.misses,
            ])?;
        }
        if let Some((source, word)) = finish.round() {
            let list = lists::enrol(connection, source)?.0;
            let was_left = finish.manner == Manner::Left;
            let uid = uid_of_round(connection, play)?;
            let row = (play, time, player, list, word, verdict, finish.misses, finish.assisted, was_left, uid);
            if connection.prepare_cached(ADD_ROUND)?.execute(row)? > 0 && was_left {
                connection.prepare_cached("INSERT INTO left_words VALUES (?, ?)")?.execute((play, uid))?;
            }
        }
    }
    Ok(())
}

/// A word that was left and brought back keeps its uid, since another file may have taken it in meanwhile.
fn uid_of_round(connection: &Connection, play: i64) -> rusqlite::Result<i64> {
    let take = "DELETE FROM left_words WHERE play = ? RETURNING uid";
    let Some(uid) = queries::first(connection, take, [play])? else { return Ok(rand::random()) };
    connection.execute("DELETE FROM rounds WHERE uid = ? AND play IS NULL AND was_left", [uid])?;
    Ok(uid)
}

/// A result, but for its opponent.
pub fn outcome(row: &Row<'_>) -> Result<Played, Fault> {
    let assisted = row.get(1)?;
    let solve = match row.get(2).ok() {
        Some(Code(level)) => Some(Solve {
            level,
            side: row.get(3)?,
            moves: row.get(4)?,
            par: row.get(5)?,
            seconds: row.get(6)?,
            hinted: assisted,
            shown: row.get(7)?,
        }),
        None => None,
    };
    let Code(verdict) = row.get(0).map_err(|_| Fault::Damaged)?;
    Ok(Played { verdict, opponent: None, assisted, solve })
}

impl Database {
    pub fn summary(&self, player: PlayerId, game: Game) -> Result<Summary, Fault> {
        let mut query = self.connection.prepare(&format!(
            "SELECT {OUTCOME}, opponent, finished, id FROM results
             WHERE player = ?1 AND game = ?2 AND opponent IS NOT player
             UNION ALL -- A word that was played on another computer of the class has no result here.
             SELECT verdict, assisted, NULL, NULL, NULL, NULL, NULL, false, NULL, finished, id FROM rounds
             WHERE player = ?1 AND ?2 = 'hangman' AND NOT was_left
             AND finished NOT IN (SELECT finished FROM results WHERE player = ?1 AND game = ?2)
             ORDER BY finished, id",
        ))?;
        let mut rows = query.query((player.0, game.id()))?;
        let mut summary = Summary::default();
        while let Some(row) = rows.next()? {
            let opponent = row.get::<_, Option<_>>("opponent")?.map(PlayerId);
            summary.add(Played { opponent, ..outcome(row)? });
        }
        Ok(summary)
    }
}
