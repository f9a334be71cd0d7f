//! What each player has of their own in hangman, and the changes to it that have to be kept.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Alphabet, Deck, Entry, Round, Standing};
use crate::rules::lists::Source;
use crate::rules::players::Player;
use crate::rules::results::Uid;

/// A round, and the list that it waits in.
#[derive(Clone, Debug)]
pub struct Turn {
    pub uid: Uid,
    pub round: Round,
    pub source: Source,
    /// Its word was typed in while that list was up, and is none of the list's.
    pub is_secret: bool,
    /// Otherwise it lasts for its run only.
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
        !turn.is_secret && turn.source == self.source && turn.round.entry().word() == self.entry.word()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The words in progress in all topics, the oldest first.
    pub turns: Vec<Turn>,
    pub decks: HashMap<Source, Deck>,
}

impl Progress {
    /// What is `stored` holds, since the player may have played in another window. What is never stored stays.
    pub fn take_in(&mut self, mut stored: Self) {
        stored.turns.extend(self.turns.drain(..).filter(|turn| !turn.is_kept));
        stored.decks.extend(self.decks.drain().filter(|(source, _)| source.is_file()));
        *self = stored;
    }
}

/// A word that is typed in, or given on the command line.
#[derive(Clone, Debug)]
pub struct Secret {
    pub entry: Entry,
    /// A word from the command line is not, and lasts for its run only.
    pub is_kept: bool,
}

/// Each is one row or a few, however many players and lists there are.
#[derive(Clone, Debug)]
pub enum WordChange {
    SaveTurn(Player, Box<Turn>),
    DropTurn(Uid),
    Mark {
        player: Player,
        source: Source,
        word: String,
        standing: Option<Standing>,
    },
    RepeatMissed(Player, Source),
    StartOver(Player, Source),
    /// A word that was left goes on after all.
    BroughtBack(Uid),
    /// A word that was left is no longer offered to be brought back.
    LeftForGood(Uid),
}
