//! What a window asks to have written.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::RoundChange;
use crate::rules::records::Finish;

/// Settings, names, scores and games in progress: JSON by key.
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

/// What one transaction writes. A finished game goes with the state that follows it, so it is never counted twice.
#[derive(Clone, Default)]
pub struct Changes {
    pub edits: Vec<(String, Edit)>,
    /// Each with its time, in seconds since 1970.
    pub finishes: Vec<(Finish, i64)>,
    pub rounds: Vec<RoundChange>,
}

impl Changes {
    pub const fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.finishes.is_empty() && self.rounds.is_empty()
    }

    pub(super) fn append(&mut self, later: Self) {
        for (key, edit) in later.edits {
            if matches!(edit, Edit::Replace(_)) {
                self.edits.retain(|earlier| earlier.0 != key);
            }
            self.edits.push((key, edit));
        }
        self.finishes.extend(later.finishes);
        self.rounds.extend(later.rounds);
    }
}
