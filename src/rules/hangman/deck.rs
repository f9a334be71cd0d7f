//! A word list, and the way through it that repeats no word until all have been played.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{Alphabet, Entry, Letters, Round, Rules};
use crate::rules::Random;

/// Tries at finding an unplayed word by luck, before a large list is searched through.
const LUCKY_TRIES: usize = 32;

#[derive(Debug)]
pub struct WordList {
    entries: Vec<Entry>,
    alphabet: Arc<Alphabet>,
    built_in: bool,
}

impl WordList {
    pub fn built_in(entries: Vec<Entry>, language: &str) -> Self {
        let letters = Letters::count(entries.iter().map(Entry::word)).and_all_of(language);
        Self { alphabet: Arc::new(Alphabet::new(language, &letters)), entries, built_in: true }
    }

    pub fn in_language(entries: Vec<Entry>, language: &str) -> Self {
        Self::with(entries, |_| language.to_owned())
    }

    /// In the language that its letters suggest.
    pub fn guessing_language(entries: Vec<Entry>, preferred: &[&str]) -> Self {
        Self::with(entries, |letters| letters.language(preferred))
    }

    fn with(entries: Vec<Entry>, language: impl FnOnce(&Letters) -> String) -> Self {
        let letters = Letters::count(entries.iter().map(Entry::word));
        Self { alphabet: Arc::new(Alphabet::new(&language(&letters), &letters)), entries, built_in: false }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub const fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    /// A built-in word is offered only under rules that it suits. A user's own is never skipped.
    pub fn offers(&self, entry: &Entry, rules: Rules) -> bool {
        !self.built_in || rules.suits_built_in(super::different_letters(entry.word(), &self.alphabet))
    }
}

/// How far a player has come through one list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck {
    played: BTreeSet<String>,
    /// A word is here from when it is drawn until it is found, so that one which is given up counts as missed.
    missed: Vec<Entry>,
    /// Missed words that are being played again, before the list starts over.
    repeats: Vec<Entry>,
    last: String,
    /// Whether the last word was one of the repeats.
    #[serde(skip)]
    repeating: bool,
}

impl Deck {
    /// The next round. A list that is used up starts over. None if it has no word to offer.
    pub fn draw(&mut self, list: &WordList, rules: Rules, random: &mut Random) -> Option<Round> {
        self.repeating = !self.repeats.is_empty();
        let entry = self.repeats.pop().or_else(|| self.unplayed(list, rules, random)).or_else(|| {
            self.start_over();
            self.played.insert(self.last.clone());
            // The last word is held back only from the first draw, so that it does not come twice running.
            let first = self.unplayed(list, rules, random);
            self.played.clear();
            first.or_else(|| self.unplayed(list, rules, random))
        })?;
        self.played.insert(entry.word().to_owned());
        entry.word().clone_into(&mut self.last);
        if !list.built_in && !self.missed.contains(&entry) {
            self.missed.push(entry.clone());
        }
        Some(Round::new(entry, Arc::clone(&list.alphabet), rules))
    }

    fn unplayed(&self, list: &WordList, rules: Rules, random: &mut Random) -> Option<Entry> {
        let available = |entry: &&Entry| !self.played.contains(entry.word()) && list.offers(entry, rules);
        let lucky = (0..LUCKY_TRIES).find_map(|_| list.entries.choose(random).filter(available));
        lucky.or_else(|| list.entries.iter().filter(available).collect::<Vec<_>>().choose(random).copied()).cloned()
    }

    /// Undoes the drawing of a word that was never played.
    pub(super) fn put_back(&mut self, entry: &Entry) {
        if self.repeating {
            self.repeats.push(entry.clone());
        } else {
            self.played.remove(entry.word());
        }
        self.missed.retain(|missed| missed != entry);
    }

    /// Notes how a round that was drawn from this deck ended.
    pub fn note(&mut self, round: &Round) {
        self.missed.retain(|entry| entry != round.entry());
        self.repeats.retain(|entry| entry != round.entry());
        self.missed.extend((!round.is_found()).then(|| round.entry().clone()));
    }

    /// Follows a list that was mended: a word that has gone is not asked for again, and a clue is the new one.
    pub(super) fn fit(&mut self, list: &WordList) {
        for entries in [&mut self.missed, &mut self.repeats].into_iter().filter(|entries| !entries.is_empty()) {
            let known: HashMap<_, _> = list.entries.iter().map(|entry| (entry.word(), entry)).collect();
            *entries = entries.iter().filter_map(|entry| known.get(entry.word()).copied().cloned()).collect();
        }
    }

    /// Whether every word of a user's list has had its turn.
    pub fn is_played_through(&self, list: &WordList) -> bool {
        !list.built_in && self.repeats.is_empty() && list.entries.iter().all(|entry| self.played.contains(entry.word()))
    }

    pub fn missed(&self) -> usize {
        self.missed.len()
    }

    pub fn repeat_missed(&mut self) {
        self.repeats = self.missed.drain(..).rev().collect();
    }

    pub fn start_over(&mut self) {
        *self = Self { last: std::mem::take(&mut self.last), ..Self::default() };
    }

    /// Makes here the change that turned `before` into `after`, and keeps whatever else has happened to this deck.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        self.played.retain(|word| after.played.contains(word) || !before.played.contains(word));
        self.played.extend(after.played.difference(&before.played).cloned());
        for (own, before, after) in
            [(&mut self.missed, &before.missed, &after.missed), (&mut self.repeats, &before.repeats, &after.repeats)]
        {
            own.retain(|entry| after.contains(entry) == before.contains(entry));
            own.extend(after.iter().filter(|entry| !before.contains(entry)).cloned());
        }
        after.last.clone_into(&mut self.last);
    }
}
