//! How a class has done on one word list: each pupil against each word.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::players::{Person, PlayerId};

/// One pupil's rounds on one word. A word that was given up, or finished with a hint, was missed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tries {
    pub found: u32,
    pub missed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassWord {
    pub word: String,
    pub tries: BTreeMap<PlayerId, Tries>,
}

impl ClassWord {
    /// How many pupils have ever missed it.
    pub fn missed_by(&self) -> usize {
        self.tries.values().filter(|tries| tries.missed > 0).count()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Class {
    /// Those who have played the list.
    pub pupils: Vec<Person>,
    /// The hardest first: missed by most pupils, then found by fewest.
    pub words: Vec<ClassWord>,
}

impl Class {
    /// `cells` come word by word.
    pub fn new(mut pupils: Vec<Person>, cells: Vec<(String, PlayerId, Tries)>) -> Self {
        let played: HashSet<_> = cells.iter().map(|cell| cell.1).collect();
        pupils.retain(|pupil| played.contains(&pupil.id));
        let mut words = Vec::<ClassWord>::new();
        for (word, pupil, tries) in cells {
            match words.last_mut().filter(|last| last.word == word) {
                Some(last) => drop(last.tries.insert(pupil, tries)),
                None => words.push(ClassWord { word, tries: [(pupil, tries)].into() }),
            }
        }
        words.sort_by_cached_key(|it| (Reverse(it.missed_by()), it.tries.values().filter(|it| it.found > 0).count()));
        Self { pupils, words }
    }
}
