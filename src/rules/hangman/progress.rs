//! What each player has of their own in hangman, and the changes to it that have to be kept.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Alphabet, Deck, Entry, Round, Saved, Standing};
use crate::rules::lists::Source;
use crate::rules::players::PlayerId;
use crate::rules::results::Uid;

/// None stands for whoever has given no name.
pub type Owner = Option<PlayerId>;

/// A round, and where its word came from.
#[derive(Clone, Debug)]
pub struct Turn {
    pub uid: Uid,
    pub round: Round,
    /// None for a secret word.
    pub source: Option<Source>,
    /// A word from the command line is not, and lasts for its run only.
    pub is_kept: bool,
}

/// A word to practise, as its own list has it.
#[derive(Clone, Debug)]
pub struct Practice {
    pub source: Source,
    pub entry: Entry,
    pub alphabet: Arc<Alphabet>,
}

impl Practice {
    pub(super) fn is_played_in(&self, turn: &Turn) -> bool {
        turn.source.as_ref() == Some(&self.source) && turn.round.entry().word() == self.entry.word()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The last is in play. Any before it waits, as when a friend's secret word has come between.
    pub turns: Vec<Turn>,
    pub decks: HashMap<Source, Deck>,
}

/// Each is one row or a few, however many players and lists there are.
#[derive(Clone, Debug)]
pub enum Change {
    SaveTurn {
        owner: Owner,
        uid: Uid,
        source: Option<Source>,
        saved: Saved,
        is_over: bool,
    },
    DropTurn(Uid),
    Mark {
        owner: Owner,
        source: Source,
        word: String,
        standing: Option<Standing>,
    },
    RepeatMissed(Owner, Source),
    StartOver(Owner, Source),
    /// A word that was left goes on after all.
    BroughtBack(Uid),
}
