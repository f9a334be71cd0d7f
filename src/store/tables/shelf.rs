//! Reading a player's shelf out of their records.

use rusqlite::Connection;

use super::codes::Code;
use super::lists::{SOURCE, source};
use super::players;
use super::results::{OUTCOME, outcome, sides_of};
use crate::rules::Game;
use crate::rules::players::{Player, PlayerId, StandIn};
use crate::rules::results::{Uid, Verdict};
use crate::rules::shelf::{Feat, PrizeNews, Shelf};
use crate::store::connection::{Database, Fault, queries, run};

/// A feat, and the record that it was read from.
struct Record {
    feat: Feat,
    /// In `rounds` for a word, and otherwise in `results`.
    row: i64,
    play: Option<i64>,
}

impl Database {
    pub fn shelf(&self, player: Player) -> Result<Shelf, Fault> {
        Ok(shelf_of(&records(&self.connection, player)?))
    }

    pub fn prize_news(&self, player: Player, game: Uid) -> Result<PrizeNews, Fault> {
        let is_of_game = |record: &Record| record.play.is_some_and(|play| sides_of(game).contains(&play));
        let (own, others): (Vec<_>, _) = records(&self.connection, player)?.into_iter().partition(is_of_game);
        Ok(own.first().map_or(PrizeNews::None, |record| shelf_of(&others).add(&record.feat)))
    }

    /// Gives a player the results and rounds that have won prizes under no name. A loser's side wins none, and so stays.
    pub fn claim_prizes(&mut self, player: PlayerId) -> Result<(), Fault> {
        let transaction = self.begin()?;
        let Some(player) = players::resolve(&transaction, player)? else { return Ok(()) };
        let records = records(&transaction, Player::Nameless)?;
        let shelf = shelf_of(&records);
        for Record { feat, row, play } in records {
            if feat.is_lost_to_help() || !shelf.won().contains(&feat.prize()) {
                continue;
            }
            if matches!(feat, Feat::FoundWord(..)) {
                run(&transaction, "UPDATE rounds SET player = ? WHERE id = ?", (player, row))?;
                run(&transaction, "UPDATE results SET player = ? WHERE play = ?", (player, play))?;
            } else {
                // The other side of the game names its opponent too.
                let other_side = "UPDATE results SET opponent = ?1 WHERE (opponent, player, finished, game) =
                                  (SELECT player, opponent, finished, game FROM results WHERE id = ?2)";
                run(&transaction, other_side, (player, row))?;
                run(&transaction, "UPDATE results SET player = ? WHERE id = ?", (player, row))?;
            }
        }
        Ok(transaction.commit()?)
    }
}

fn shelf_of(records: &[Record]) -> Shelf {
    let mut shelf = Shelf::default();
    for record in records {
        shelf.add(&record.feat);
    }
    shelf
}

fn records(connection: &Connection, player: Player) -> Result<Vec<Record>, Fault> {
    let roster = players::roster(connection)?;
    let own = player.id().and_then(|id| roster.get(id));
    // Whoever has given no name has the first seat, or either against a robot.
    let is_nameless = |stand_in| matches!(stand_in, Some(StandIn::One | StandIn::X | StandIn::O));
    let nameless = roster.people.iter().filter(|person| player == Player::Nameless && is_nameless(person.stand_in));
    let mut records = Vec::new();
    for person in own.into_iter().chain(nameless) {
        add_results(connection, person.id, &mut records)?;
        records.extend(words_found(connection, person.id)?);
    }
    Ok(records)
}

fn add_results(connection: &Connection, player: PlayerId, records: &mut Vec<Record>) -> Result<(), Fault> {
    let mut query = connection.prepare_cached(&format!(
        "SELECT {OUTCOME}, game, coalesce(picture, 'none'), stand_in, results.id, play
         FROM results LEFT JOIN players ON players.id = opponent
         WHERE player = ? AND opponent IS NOT player AND game != 'hangman'",
    ))?;
    let mut rows = query.query([player.0])?;
    while let Some(row) = rows.next()? {
        let played = outcome(row)?;
        let feat = match (Game::from_id(&row.get::<_, String>(8)?), played.solve, row.get(10)) {
            (_, Some(solve), _) => row.get(9).ok().map(|Code(picture)| Feat::Solved(picture, solve)),
            (Some(Game::Guess), ..) if played.verdict == Verdict::Won => Some(Feat::WonGuess),
            (_, _, Ok(Code(StandIn::Robot(robot)))) => Feat::against(robot, played.verdict, played.assisted),
            _ => None,
        };
        if let Some(feat) = feat {
            records.push(Record { feat, row: row.get(11)?, play: row.get(12)? });
        }
    }
    Ok(())
}

fn words_found(connection: &Connection, player: PlayerId) -> rusqlite::Result<Vec<Record>> {
    let query = format!(
        "SELECT {SOURCE}, word, rounds.id, play FROM rounds JOIN lists ON lists.id = list
         WHERE player = ? AND verdict = 'won'",
    );
    queries::rows(connection, &query, [player.0], |row| {
        Ok(Record { feat: Feat::FoundWord(source(row)?.topic(), row.get(5)?), row: row.get(6)?, play: row.get(7)? })
    })
}
