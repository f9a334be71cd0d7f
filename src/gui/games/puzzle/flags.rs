//! Which puzzle a player finds: their own, unless the command line or the settings file asks for another.

use std::mem::discriminant;

use crate::gui::context::Context;
use crate::launch::PuzzleLaunch;
use crate::rules::puzzle::{Board, Choices, Level, Picture, Puzzle, Saved, Size};
use crate::rules::room::Hold;
use crate::rules::{Game, Random};

/// The size and the level each hold until somebody chooses another, and the board until its first move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Flags {
    pub board: Option<Board>,
    pub size: Option<Size>,
    pub level: Option<Level>,
    /// Where the settings file has pictures, either the numbers or any one of those, which take their turns.
    pub picture: Option<Picture>,
}

impl Flags {
    pub fn of(launch: &PuzzleLaunch) -> Self {
        Self {
            board: launch.board,
            size: launch.board.map(|board| board.size()).or(launch.size),
            level: launch.level,
            picture: launch.pictures.first().map(|_| Picture::Given(0)),
        }
    }

    /// What New Game deals: these, over the player's own choices.
    pub fn over(self, context: &Context) -> Choices {
        let own: Choices = context.storage.room().get(Game::Puzzle).unwrap_or_default();
        Choices {
            size: self.size.unwrap_or(own.size),
            level: self.level.unwrap_or(own.level),
            picture: self.picture.unwrap_or(own.picture),
            ..own
        }
    }

    /// The picture for a new deal.
    pub fn take_picture(self, context: &Context) -> Picture {
        match self.over(context).picture {
            Picture::Given(_) => context.gallery.take_next(),
            other => other,
        }
    }

    pub fn deal(self, context: &Context, random: &mut Random) -> Puzzle {
        let Choices { size, level, .. } = self.over(context);
        Puzzle::new_game(size, level, self.take_picture(context), random)
    }

    fn suit(self, puzzle: &Puzzle) -> bool {
        let has_size = self.size.is_none_or(|size| size == puzzle.deal().size());
        let has_level = self.level.is_none_or(|level| level == puzzle.level());
        let has_picture = self.picture.is_none_or(|picture| discriminant(&picture) == discriminant(&puzzle.picture()));
        self.board.is_none() && has_size && has_level && has_picture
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
        let asked_for = offered.or_else(|| self.board.map(Puzzle::from_board));
        let puzzle = match asked_for {
            Some(puzzle) if matches!(puzzle.picture(), Picture::Given(_)) => puzzle,
            Some(puzzle) => puzzle.with_picture(self.take_picture(context)),
            None => self.deal(context, random),
        };
        let is_on_trial = self != Self::default() || !context.launch.resumes(Game::Puzzle);
        (puzzle, Hold::new(&room, Game::Puzzle, None).on_trial(is_on_trial))
    }
}
