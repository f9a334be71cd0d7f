//! What a window asks to have written.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::rules::hangman;
use crate::rules::players::{Face, Person, PlayerId};
use crate::rules::results::Finish;

/// Settings, seats, scores and games in progress: JSON by key.
pub type State = BTreeMap<String, String>;

type Amendment = dyn Fn(Option<&str>) -> String + Send + Sync;

#[derive(Clone)]
pub enum Edit {
    /// For what makes sense only whole, such as a game in progress.
    Replace(String),
    /// Works on the value that is in the file by then, and so keeps what another window has changed in it.
    Amend(Arc<Amendment>),
}

impl Edit {
    pub fn apply(&self, stored: Option<&str>) -> String {
        match self {
            Self::Replace(value) => value.clone(),
            Self::Amend(amend) => amend(stored),
        }
    }
}

/// A finished game goes into one transaction with the state that follows it, so it is never counted twice.
#[derive(Clone)]
pub enum Change {
    State(String, Edit),
    NewPlayer(Person),
    Face(PlayerId, Face),
    /// A name has been given where there was none.
    FirstName(PlayerId),
    /// With its time, in seconds since 1970.
    Finish(Finish, i64),
    Hangman(hangman::Change),
}

impl Change {
    /// Whether it would take the place of a stored game.
    pub(super) const fn replaces_a_game(&self) -> bool {
        matches!(self, Self::State(_, Edit::Replace(_)) | Self::Hangman(hangman::Change::SaveTurn { .. }))
    }

    /// Whether it makes an `earlier` one needless. That keeps what waits for a full disk small.
    pub(super) fn outdates(&self, earlier: &Self) -> bool {
        use hangman::Change::{DropTurn, SaveTurn};
        match (self, earlier) {
            (Self::State(key, Edit::Replace(_)), Self::State(other, _)) => key == other,
            (Self::Hangman(SaveTurn { uid, .. } | DropTurn(uid)), Self::Hangman(SaveTurn { uid: other, .. })) => {
                uid == other
            }
            _ => false,
        }
    }
}
