//! Reading a player's shelf out of their records.

use super::codes::Code;
use super::lists::{SOURCE, source};
use super::results::{OUTCOME, outcome, sides_of};
use crate::rules::Game;
use crate::rules::players::{Player, PlayerId, StandIn};
use crate::rules::results::{Uid, Verdict};
use crate::rules::shelf::Shelf;
use crate::store::connection::{Database, Fault};

impl Database {
    pub fn shelf(&self, player: Player) -> Result<Shelf, Fault> {
        self.shelf_without(player, [None; 2])
    }

    /// Whether `game` has put something new on the player's shelf.
    pub fn has_won_a_prize(&self, player: Player, game: Uid) -> Result<bool, Fault> {
        Ok(self.shelf(player)?.won() != self.shelf_without(player, sides_of(game).map(Some))?.won())
    }

    fn shelf_without(&self, player: Player, left_out: [Option<i64>; 2]) -> Result<Shelf, Fault> {
        let roster = self.roster()?;
        let own = player.id().and_then(|id| roster.get(id));
        // Whoever has given no name has the first seat, or either against a robot.
        let is_nameless = |stand_in| matches!(stand_in, Some(StandIn::One | StandIn::X | StandIn::O));
        let nameless = roster.people.iter().filter(|person| player == Player::Nameless && is_nameless(person.stand_in));
        let mut shelf = Shelf::default();
        for person in own.into_iter().chain(nameless) {
            self.add_results(&mut shelf, person.id, left_out)?;
            self.add_words(&mut shelf, person.id, left_out[0])?;
        }
        Ok(shelf)
    }

    fn add_results(&self, shelf: &mut Shelf, player: PlayerId, left_out: [Option<i64>; 2]) -> Result<(), Fault> {
        let mut query = self.connection.prepare_cached(&format!(
            "SELECT {OUTCOME}, game, coalesce(picture, 'none'), stand_in
             FROM results LEFT JOIN players ON players.id = opponent
             WHERE player = ? AND opponent IS NOT player AND game != 'hangman' AND (play IN (?, ?)) IS NOT TRUE",
        ))?;
        let mut rows = query.query((player.0, left_out[0], left_out[1]))?;
        while let Some(row) = rows.next()? {
            let played = outcome(row)?;
            match (Game::from_id(&row.get::<_, String>(8)?), played.solve, row.get(10)) {
                (_, Some(solve), _) => {
                    if let Ok(Code(picture)) = row.get(9) {
                        shelf.add_solve(picture, solve);
                    }
                }
                (Some(Game::Guess), ..) if played.verdict == Verdict::Won => shelf.add_guessing_win(),
                (Some(Game::TicTacToe), _, Ok(Code(StandIn::Robot(robot)))) => {
                    shelf.add_round_against(robot, played.verdict, played.assisted);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_words(&self, shelf: &mut Shelf, player: PlayerId, left_out: Option<i64>) -> Result<(), Fault> {
        let mut query = self.connection.prepare_cached(&format!(
            "SELECT {SOURCE}, word FROM rounds JOIN lists ON lists.id = list
             WHERE player = ? AND verdict = 'won' AND (play = ?) IS NOT TRUE",
        ))?;
        let mut rows = query.query((player.0, left_out))?;
        while let Some(row) = rows.next()? {
            shelf.add_found_word(source(row)?.topic(), &row.get::<_, String>("word")?);
        }
        Ok(())
    }
}
