//! A word list, with its alphabet.

use std::sync::Arc;

use super::{Alphabet, Entry, Letters, Rules};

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
        let letters = Letters::count(entries.iter().map(Entry::word));
        Self { alphabet: Arc::new(Alphabet::new(language, &letters)), entries, built_in: false }
    }

    /// In the language that its letters suggest. Unless that is a `preferred` one, it also gives the others that they
    /// fit as well, and that would have other keys.
    pub fn guessing_language(entries: Vec<Entry>, preferred: &[&str]) -> (Self, Vec<&'static str>) {
        let letters = Letters::count(entries.iter().map(Entry::word));
        let language = letters.language(preferred);
        let alphabet = Arc::new(Alphabet::new(&language, &letters));
        let is_rival = |tag: &&str| Alphabet::new(tag, &letters).keys() != alphabet.keys();
        let is_in_doubt = !preferred.contains(&language.as_str());
        let rivals = letters.fitting_languages().filter(|_| is_in_doubt).filter(is_rival).collect();
        (Self { entries, alphabet, built_in: false }, rivals)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub const fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub const fn is_built_in(&self) -> bool {
        self.built_in
    }

    /// A built-in word is offered only under rules that it suits. A user's own is never skipped.
    pub fn offers(&self, entry: &Entry, rules: Rules) -> bool {
        !self.built_in || rules.suits_built_in(super::different_letters(entry.word(), &self.alphabet))
    }
}
