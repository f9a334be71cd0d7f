//! Which puzzle a player finds: their own, unless the command line or the settings file asks for another.

use crate::gui::context::Context;
use crate::launch::PuzzleLaunch;
use crate::rules::puzzle::{Board, Choices, Level, Puzzle, Saved, Size};
use crate::rules::room::Hold;
use crate::rules::{Game, Random};

/// The size and the level each hold until somebody chooses another, and the board until its first move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Flags {
    pub board: Option<Board>,
    pub size: Option<Size>,
    pub level: Option<Level>,
}

impl Flags {
    pub fn of(launch: &PuzzleLaunch) -> Self {
        Self { board: launch.board, size: launch.board.map(|board| board.size()).or(launch.size), level: launch.level }
    }

    /// What New Game deals: these, over the player's own choices.
    pub fn over(self, context: &Context) -> Choices {
        let own: Choices = context.storage.room().get(Game::Puzzle).unwrap_or_default();
        Choices { size: self.size.unwrap_or(own.size), level: self.level.unwrap_or(own.level) }
    }

    fn suit(self, puzzle: &Puzzle) -> bool {
        let has_size = self.size.is_none_or(|size| size == puzzle.deal().size());
        let has_level = self.level.is_none_or(|level| level == puzzle.level());
        self.board.is_none() && has_size && has_level
    }

    /// The puzzle for whoever is seated. One who has none that suits gets the `offered` one, or else a new deal.
    pub fn puzzle_of_player(
        self,
        context: &Context,
        offered: Option<Puzzle>,
        random: &mut Random,
    ) -> (Puzzle, Hold<Saved>) {
        let room = context.storage.room();
        if let Some(own) = room.get(Game::Puzzle).and_then(Puzzle::from_saved).filter(|own| self.suit(own)) {
            let hold = Hold::new(&room, Game::Puzzle, Some(own.save()));
            return (own, hold);
        }
        let Choices { size, level } = self.over(context);
        let asked_for = offered.or_else(|| self.board.map(Puzzle::from_board));
        let puzzle = asked_for.unwrap_or_else(|| Puzzle::new_game(size, level, random));
        let is_on_trial = self != Self::default() || !context.launch.resumes(Game::Puzzle);
        (puzzle, Hold::new(&room, Game::Puzzle, None).on_trial(is_on_trial))
    }
}
