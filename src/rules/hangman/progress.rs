//! What each player has of their own in hangman, and the changes to it that have to be kept.

use std::collections::{BTreeMap, HashMap};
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
        !turn.is_secret && turn.source == self.source && turn.round.entry().word() == self.entry.word()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The words in progress in all topics, the oldest first.
    pub turns: Vec<Turn>,
    pub decks: HashMap<Source, Deck>,
}

/// The progress of those who have played in this run. Part of it is never stored, and all of it where there is a seed.
#[derive(Debug, Default)]
pub struct ThisRun(BTreeMap<Player, Progress>);

impl ThisRun {
    pub fn put_away(&mut self, player: Player, progress: Progress) {
        self.0.insert(player, progress);
    }

    /// What is `stored` holds where it has been read, since the player may have played in another window.
    pub fn take(&mut self, player: Player, stored: Option<Progress>) -> Progress {
        let known = self.0.remove(&player).unwrap_or_default();
        let Some(mut progress) = stored else { return known };
        progress.turns.extend(known.turns.into_iter().filter(|turn| !turn.is_kept));
        progress.decks.extend(known.decks.into_iter().filter(|(source, _)| source.is_file()));
        progress
    }

    /// The words that were begun under no name go to `player`.
    pub fn give_name(&mut self, player: Player) {
        let nameless = &mut self.0.entry(Player::Nameless).or_default().turns;
        let begun: Vec<_> = nameless.extract_if(.., |turn| turn.round.has_begun()).collect();
        self.0.entry(player).or_default().turns.splice(..0, begun);
    }
}

/// Each is one row or a few, however many players and lists there are.
#[derive(Clone, Debug)]
pub enum Change {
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
