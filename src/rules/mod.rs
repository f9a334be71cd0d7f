//! The games themselves: no toolkit, no files, no clock, and randomness passed in.

pub mod belongings;
mod bin;
pub mod class;
mod cue;
pub mod guess;
pub mod hangman;
pub mod history;
pub mod lists;
pub mod permissions;
pub mod players;
pub mod puzzle;
pub mod records;
pub mod results;
pub mod room;
pub mod shelf;
pub mod short_names;
pub mod tictactoe;

pub use cue::Cue;
pub use parlour_solver as solver;
use serde::{Deserialize, Serialize};

/// A named generator, so that a seed gives the same games on every machine and in every release.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The one list of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    Guess,
    Puzzle,
    Hangman,
    TicTacToe,
}

impl Game {
    pub const ALL: &[Self] = &[Self::Guess, Self::Puzzle, Self::Hangman, Self::TicTacToe];

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.id() == id)
    }

    pub const fn is_for_two(self) -> bool {
        matches!(self, Self::Guess | Self::TicTacToe)
    }

    /// What the command line, the markup and the data file call it.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Guess => "guess",
            Self::Puzzle => "puzzle",
            Self::Hangman => "hangman",
            Self::TicTacToe => "tictactoe",
        }
    }
}
