//! Finished games and the players that they belong to.

use rusqlite::{Connection, Row, params};

use super::{Database, Fault};
use crate::rules::Game;
use crate::rules::players::{Seat, tidy_name};
use crate::rules::puzzle::{Level, Solve};
use crate::rules::records::{Finish, Played, PlayerId, Summary, Verdict};

const VERDICTS: [(Verdict, &str); 3] = [(Verdict::Won, "won"), (Verdict::Drawn, "drawn"), (Verdict::Lost, "lost")];
const LEVELS: [(Level, &str); 2] = [(Level::Beginner, "beginner"), (Level::Advance, "advance")];

fn encode<T: PartialEq>(names: &[(T, &'static str)], value: &T) -> Option<&'static str> {
    names.iter().find(|named| named.0 == *value).map(|named| named.1)
}

fn decode<T: Copy>(names: &[(T, &str)], row: &Row<'_>, column: usize) -> Option<T> {
    let name = row.get_ref(column).ok()?.as_bytes().ok()?;
    names.iter().find(|named| named.1.as_bytes() == name).map(|named| named.0)
}

pub(super) fn enrol(connection: &Connection, name: &str) -> rusqlite::Result<PlayerId> {
    let query = "INSERT INTO players (name) VALUES (?) ON CONFLICT DO UPDATE SET name = name RETURNING id";
    connection.prepare_cached(query)?.query_row([name], |row| row.get(0))
}

pub(super) fn insert(connection: &Connection, finish: &Finish, time: i64) -> rusqlite::Result<()> {
    let ids: Vec<PlayerId> = finish.names().map(|name| enrol(connection, name)).collect::<Result<_, _>>()?;
    let mut insert = connection.prepare_cached(
        "INSERT INTO results (finished, game, player, opponent, verdict, assisted, size, level, moves, par, seconds, misses)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for ((_, verdict), seat) in finish.players.iter().zip(Seat::BOTH) {
        let solve = finish.solve.as_ref();
        insert.execute(params![
            time,
            finish.game.id(),
            ids[seat.index()],
            ids.get(seat.other().index()),
            encode(&VERDICTS, verdict),
            finish.assisted,
            solve.map(|solve| solve.side),
            solve.and_then(|solve| encode(&LEVELS, &solve.level)),
            solve.map(|solve| solve.moves),
            solve.and_then(|solve| solve.par),
            solve.map(|solve| solve.seconds),
            finish.misses,
        ])?;
    }
    Ok(())
}

impl Database {
    /// Everyone who has a record or has given their name, by name.
    pub fn players(&self) -> Result<Vec<(PlayerId, String)>, Fault> {
        let mut query = self.connection.prepare("SELECT id, name FROM players ORDER BY name COLLATE NOCASE")?;
        Ok(query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    pub fn summary(&self, player: PlayerId, game: Game) -> Result<Summary, Fault> {
        let mut query = self.connection.prepare(
            "SELECT verdict, opponent, assisted, level, size, moves, par, seconds
             FROM results WHERE player = ? AND game = ? AND opponent IS NOT player ORDER BY id",
        )?;
        let mut rows = query.query((player, game.id()))?;
        let mut summary = Summary::default();
        while let Some(row) = rows.next()? {
            let solve = decode(&LEVELS, row, 3).map(|level| {
                Ok::<_, Fault>(Solve {
                    level,
                    side: row.get(4)?,
                    moves: row.get(5)?,
                    par: row.get(6)?,
                    seconds: row.get(7)?,
                })
            });
            let verdict = decode(&VERDICTS, row, 0).ok_or(Fault::Damaged)?;
            summary.add(Played { verdict, opponent: row.get(1)?, assisted: row.get(2)?, solve: solve.transpose()? });
        }
        Ok(summary)
    }

    pub fn add_player(&self, name: &str) -> Result<PlayerId, Fault> {
        Ok(enrol(&self.connection, &usable_name(name)?)?)
    }

    pub fn rename_player(&self, player: PlayerId, name: &str) -> Result<(), Fault> {
        self.connection.execute("UPDATE players SET name = ? WHERE id = ?", (usable_name(name)?, player))?;
        Ok(())
    }

    /// Their opponents keep their own side of each game.
    pub fn delete_player(&self, player: PlayerId) -> Result<(), Fault> {
        self.connection.execute("DELETE FROM players WHERE id = ?", [player])?;
        Ok(())
    }
}

pub(super) fn usable_name(typed: &str) -> Result<String, Fault> {
    Some(tidy_name(typed)).filter(|name| !name.is_empty()).ok_or(Fault::NameBlank)
}
