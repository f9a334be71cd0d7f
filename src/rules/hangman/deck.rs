//! One player's way through one list, which repeats no word until all have been played.

use std::collections::{HashMap, HashSet};

use rand::seq::IndexedRandom;

use super::{Entry, Rules, WordList};
use crate::rules::Random;

/// Tries at finding an unplayed word by luck, before a large list is searched through.
const LUCKY_TRIES: usize = 32;

/// How a word has fared in this pass through its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Found,
    /// It was lost, left, or found with a hint.
    Missed,
    /// It was missed, and is to be played again before the list starts over.
    Again,
}

/// A word enters it only when its round ends or is left after a guess, so one that is skipped comes round again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    /// Each with a number that says in which order they were marked.
    words: HashMap<String, (u64, Standing)>,
    marks: u64,
    last: String,
}

impl Deck {
    /// Returns how the word stood before. With no standing, the word has not been played.
    pub fn mark(&mut self, word: &str, standing: Option<Standing>) -> Option<Standing> {
        self.marks += 1;
        word.clone_into(&mut self.last);
        let before = match standing {
            Some(standing) => self.words.insert(word.to_owned(), (self.marks, standing)),
            None => self.words.remove(word),
        };
        before.map(|(_, standing)| standing)
    }

    /// The words that stand so and are still in the list, the earliest first.
    fn standing<'a>(&self, wanted: Standing, list: &'a WordList) -> Vec<&'a Entry> {
        let words: HashSet<_> = self.words.iter().filter(|word| word.1.1 == wanted).map(|word| &**word.0).collect();
        let entries = if words.is_empty() { &[] } else { list.entries() };
        let mut found: Vec<_> = entries.iter().filter(|entry| words.contains(entry.word())).collect();
        found.sort_by_key(|entry| self.words[entry.word()].0);
        found
    }

    pub fn missed(&self, list: &WordList) -> usize {
        self.standing(Standing::Missed, list).len()
    }

    /// The next word, or none if the list is played through. Those that are `held_back` come last, in their order.
    pub fn draw<'a>(
        &self,
        list: &'a WordList,
        rules: Rules,
        held_back: &[String],
        random: &mut Random,
    ) -> Option<&'a Entry> {
        let is_due = |entry: &&Entry| !self.words.contains_key(entry.word()) && list.offers(entry, rules);
        let is_free = |entry: &&Entry| !held_back.iter().any(|word| word == entry.word());
        let is_wanted = |entry: &&Entry| is_due(entry) && is_free(entry);
        let entries = list.entries();
        let again = self.standing(Standing::Again, list);
        let held = |word: &String| {
            let due = entries.iter().filter(|entry| entry.word() == word).find(is_due);
            due.or_else(|| again.iter().copied().find(|entry| entry.word() == word))
        };
        let next_again = again.iter().copied().find(is_free);
        next_again
            .or_else(|| (0..LUCKY_TRIES).find_map(|_| entries.choose(random).filter(is_wanted)))
            .or_else(|| entries.iter().filter(is_wanted).collect::<Vec<_>>().choose(random).copied())
            .or_else(|| held_back.iter().find_map(held))
    }

    /// Whether every word of a user's list has had its turn. A built-in one starts over without asking.
    pub fn is_played_through(&self, list: &WordList) -> bool {
        let is_done = |entry: &Entry| self.words.get(entry.word()).is_some_and(|word| word.1 != Standing::Again);
        !list.is_built_in() && list.entries().iter().all(is_done)
    }

    pub fn repeat_missed(&mut self) {
        for (_, standing) in self.words.values_mut().filter(|word| word.1 == Standing::Missed) {
            *standing = Standing::Again;
        }
    }

    /// Returns the word that was played last.
    pub fn start_over(&mut self) -> String {
        std::mem::take(self).last
    }
}
