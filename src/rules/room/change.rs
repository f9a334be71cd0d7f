//! What the file has to do to follow the room.

use std::collections::BTreeMap;

use crate::rules::belongings::{Belonging, Key};
use crate::rules::hangman::{Rules, WordChange};
use crate::rules::lists::Topic;
use crate::rules::players::{Face, Person, PlayerId};

pub type Belongings = BTreeMap<Key, Belonging>;

/// Each is one row or a few, however many players there are.
#[derive(Clone, Debug)]
pub enum RoomChange {
    NewPlayer(Person),
    Face(PlayerId, Face),
    Seats([Option<PlayerId>; 2]),
    Keep(Key, Belonging),
    /// The same, but a game that has been begun, perhaps in another window, stays.
    KeepUnlessBegun(Key, Belonging),
    Drop(Key),
    /// The teacher has chosen these. What the class then starts on is for the file to say.
    ClassTopic(Topic),
    ClassRules(Rules),
    Word(WordChange),
    /// The hangman words that were begun under no name are this player's now.
    GiveWords(PlayerId),
}

impl RoomChange {
    pub const fn replaces_a_belonging(&self) -> bool {
        matches!(self, Self::Keep(..) | Self::KeepUnlessBegun(..) | Self::Drop(_))
    }

    pub fn apply_to(&self, belongings: &mut Belongings) {
        let (key, kept) = match self {
            Self::Keep(key, kept) | Self::KeepUnlessBegun(key, kept) => (*key, Some(kept)),
            Self::Drop(key) => (*key, None),
            _ => return,
        };
        let keys = [key, key.swapped().unwrap_or(key)];
        let is_begun = keys.iter().filter_map(|key| belongings.get(key)).any(Belonging::is_begun);
        if is_begun && matches!(self, Self::KeepUnlessBegun(..)) {
            return;
        }
        for key in &keys {
            belongings.remove(key);
        }
        belongings.extend(kept.map(|kept| (key, kept.clone())));
    }
}
