//! The game that a form has open, and whose it is.

use super::{Room, RoomChange};
use crate::rules::Game;
use crate::rules::belongings::{Belonging, Key};

/// It knows whose game is on the form, so that a move is never filed under whoever sits down next.
#[derive(Clone, Debug)]
pub struct OpenGame {
    pub(super) key: Key,
    /// As it stood when it was brought up or last kept. None for a new game that is worth keeping as it is.
    pub(super) last: Option<Belonging>,
    /// This run has started the game, which takes the place of the stored one only at its first move.
    pub(super) waits_for_a_move: bool,
}

impl OpenGame {
    pub const fn last(&self) -> Option<&Belonging> {
        self.last.as_ref()
    }

    /// Whether the game on the form is no longer that of those who are seated.
    pub fn is_outdated(&self, room: &Room) -> bool {
        self.key != room.key(self.key.game, self.key.part)
    }
}

impl Room {
    /// Opens a game, or its scores, for those who are seated.
    pub fn open(&self, game: Game, shown: Belonging) -> OpenGame {
        let key = self.key(game, shown.part());
        let waits_for_a_move = self.this_run.starts_afresh(key) && !shown.is_begun();
        OpenGame { key, last: Some(shown), waits_for_a_move }
    }

    /// Only play changes what is stored, so a game that stands as it did gives no change.
    pub fn keep_open(&mut self, open: &mut OpenGame, now: Belonging) {
        open.waits_for_a_move &= !now.is_begun();
        if open.waits_for_a_move || open.last.as_ref() == Some(&now) {
            return;
        }
        if matches!(now, Belonging::Puzzle(_)) && now.is_begun() {
            self.this_run.puzzle.board = None;
        }
        let was_begun = open.last.replace(now.clone()).is_some_and(|last| last.is_begun());
        let change = if was_begun || now.is_begun() { RoomChange::Keep } else { RoomChange::KeepUnlessBegun };
        self.make(change(open.key, now));
    }
}
