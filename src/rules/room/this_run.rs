//! What the command line and the settings file lay over what is stored. None of it is ever stored itself.

use std::collections::BTreeSet;
use std::mem::discriminant;

use crate::rules::Game;
use crate::rules::belongings::{Key, Part};
use crate::rules::hangman::{Rules, Secret};
use crate::rules::players::{Player, Robot};
use crate::rules::puzzle::{Board, Level, Picture, Puzzle, Size};

/// Each choice holds until somebody makes another.
#[derive(Clone, Debug, Default)]
pub struct ThisRun {
    /// What is stored of these games is neither shown nor touched until they are played.
    pub afresh: Vec<Game>,
    /// Tic-tac-toe's. The inner none is the friend.
    #[allow(clippy::option_option, reason = "the friend may be asked for too")]
    pub opponent: Option<Option<Robot>>,
    pub puzzle: PuzzleFlags,
    pub rules: Option<Rules>,
    /// It comes up as soon as there are words in play.
    pub secret: Option<Secret>,
    /// Their own topic goes before the lists that the run was given.
    pub have_chosen_a_topic: BTreeSet<Player>,
}

impl ThisRun {
    pub(super) fn starts_afresh(&self, key: Key) -> bool {
        key.part == Part::Play && self.afresh.contains(&key.game)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PuzzleFlags {
    /// It holds until its first move.
    pub board: Option<Board>,
    pub size: Option<Size>,
    pub level: Option<Level>,
    /// Where the settings file has pictures, either the numbers or any one of those, which take their turns.
    pub picture: Option<Picture>,
}

impl PuzzleFlags {
    pub(super) fn allow(self, puzzle: &Puzzle) -> bool {
        let has_size = self.size.is_none_or(|size| size == puzzle.deal().size());
        let has_level = self.level.is_none_or(|level| level == puzzle.level());
        let has_picture = self.picture.is_none_or(|picture| discriminant(&picture) == discriminant(&puzzle.picture()));
        self.board.is_none() && has_size && has_level && has_picture
    }
}
