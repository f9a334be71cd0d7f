//! How pupils have done on words: the three marks, and what is still to be practised.

use std::collections::HashMap;

use super::players::{Person, PlayerId};

const MOST_MISSES: usize = 3;

/// One round on one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Try {
    pub found: bool,
    pub misses: usize,
    pub assisted: bool,
}

impl Try {
    /// A word whose latest try was not is one to practise.
    pub const fn is_sure(self) -> bool {
        self.found && !self.assisted && self.misses <= MOST_MISSES
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    KnowsIt,
    GettingThere,
    NotYet,
}

impl Mark {
    pub const fn after(before: Option<Self>, next: Try) -> Self {
        match before {
            None if next.is_sure() => Self::KnowsIt,
            None | Some(Self::NotYet) if next.found => Self::GettingThere,
            None => Self::NotYet,
            Some(mark) => mark,
        }
    }
}

/// Each word's mark for each player who has tried it.
pub type Marks = HashMap<String, HashMap<PlayerId, Mark>>;

/// Each pupil against each word of one list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Class {
    pub pupils: Vec<Person>,
    pub words: Vec<String>,
    marks: Marks,
}

impl Class {
    /// It has everyone with a name, and anyone else who has played the list. Where the list's `words` are not to be
    /// had, those that have been played stand in.
    pub fn new(mut pupils: Vec<Person>, words: Option<Vec<String>>, marks: Marks) -> Self {
        pupils.retain(|pupil| pupil.stand_in.is_none() || marks.values().any(|tried| tried.contains_key(&pupil.id)));
        let words = words.unwrap_or_else(|| {
            let mut played: Vec<_> = marks.keys().cloned().collect();
            played.sort();
            played
        });
        Self { pupils, words, marks }
    }

    /// One for each pupil.
    pub fn marks(&self, word: &str) -> impl Iterator<Item = Option<Mark>> {
        let tried = self.marks.get(word);
        self.pupils.iter().map(move |pupil| tried?.get(&pupil.id).copied())
    }
}
