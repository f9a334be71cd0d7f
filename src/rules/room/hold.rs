//! A form's hold on the game that it shows.

use super::{Change, Room};
use crate::rules::Game;
use crate::rules::belongings::{Belonging, Kept, Key};

/// A hold knows whose game is on the form, so that a move is never filed under whoever sits down next.
#[derive(Clone, Debug)]
pub struct Hold<T> {
    key: Key,
    /// As it stood when it was brought up or last kept.
    last: Option<T>,
    /// A flag has started this game, which takes the place of the stored one only at its first move.
    is_on_trial: bool,
}

impl<T: Belonging + PartialEq> Hold<T> {
    /// Takes hold for those who are seated. `last` is none for a new game that is worth keeping as it is.
    pub fn new(room: &Room, game: Game, last: Option<T>) -> Self {
        Self { key: room.key::<T>(game), last, is_on_trial: false }
    }

    pub fn on_trial(self, is_on_trial: bool) -> Self {
        let is_begun = self.last.as_ref().is_some_and(T::is_begun);
        Self { is_on_trial: is_on_trial && !is_begun, ..self }
    }

    pub const fn is_on_trial(&self) -> bool {
        self.is_on_trial
    }

    pub const fn last(&self) -> Option<&T> {
        self.last.as_ref()
    }

    /// Whether the game on the form is no longer that of those who are seated.
    pub fn is_outdated(&self, room: &Room) -> bool {
        self.key != room.key::<T>(self.key.game)
    }

    /// Only play changes what is stored, so a game that stands as it did gives no change.
    pub fn keep(&mut self, room: &mut Room, now: T) -> Option<Change> {
        self.is_on_trial &= !now.is_begun();
        if self.is_on_trial || self.last.as_ref() == Some(&now) {
            return None;
        }
        let kept = Kept::of(&now);
        let was_begun = self.last.replace(now).is_some_and(|last| last.is_begun());
        let change = if was_begun || kept.is_begun { Change::Keep } else { Change::KeepUnlessBegun };
        Some(room.make(change(self.key, kept)))
    }
}
