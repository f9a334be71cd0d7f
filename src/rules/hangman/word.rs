//! A word or phrase that can be played, with its clue.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;
use serde::{Deserialize, Serialize};

use super::language::is_letter;

/// In characters. It keeps a word readable on the form, and its letters within the keyboard.
pub const LONGEST_WORD: usize = 45;
pub const LONGEST_CLUE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordError {
    NoLetters,
    TooLong,
    /// It holds a control character, or the mark of a byte that could not be read.
    Unreadable,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    word: String,
    clue: String,
}

impl Entry {
    /// Tidies spaces and accents. A clue that is too long is cut, and one that is unreadable is dropped.
    pub fn new(word: &str, clue: &str) -> Result<Self, WordError> {
        let word = tidy(word);
        let mut clue = tidy(clue);
        if is_unreadable(&word) {
            return Err(WordError::Unreadable);
        }
        if !word.chars().any(is_letter) {
            return Err(WordError::NoLetters);
        }
        if word.chars().count() > LONGEST_WORD {
            return Err(WordError::TooLong);
        }
        if is_unreadable(&clue) {
            clue.clear();
        } else if clue.chars().count() > LONGEST_CLUE {
            clue = clue.chars().take(LONGEST_CLUE - 1).chain(['…']).collect();
        }
        Ok(Self { word, clue })
    }

    /// Reads back what [`Self::to_lines`] wrote.
    pub fn from_lines(text: &str) -> Vec<Self> {
        text.lines()
            .filter_map(|line| line.split_once('\t').and_then(|(word, clue)| Self::new(word, clue).ok()))
            .collect()
    }

    /// Each word, a tab and its clue, one a line.
    pub fn to_lines(entries: &[Self]) -> String {
        entries.iter().flat_map(|entry| [entry.word(), "\t", entry.clue(), "\n"]).collect()
    }

    pub fn word(&self) -> &str {
        &self.word
    }

    pub fn clue(&self) -> &str {
        &self.clue
    }

    /// The clue with the word blanked wherever it gives itself away, an ending such as "s" or "ing" apart.
    pub fn riddle(&self) -> String {
        let fold = |text: &str| text.chars().map(|c| c.to_lowercase().next().unwrap_or(c)).collect::<Vec<_>>();
        let word = fold(&self.word);
        let folded = fold(&self.clue);
        let mut clue = self.clue.chars().collect::<Vec<_>>();
        // Scripts that have no capitals often have no spaces either.
        let is_cased = |letter: &&char| letter.is_lowercase();
        let longest_ending = if word.len() > 3 { 3 } else { word.len().saturating_sub(2) };
        for start in (0..folded.len()).rev().filter(|&start| folded[start..].starts_with(&word)) {
            let ending = folded[start + word.len()..].iter().take_while(is_cased).count();
            let opens_word = !folded[..start].last().is_some_and(|letter| letter.is_lowercase());
            if opens_word && ending <= longest_ending {
                clue[start..start + word.len()].fill('_');
            }
        }
        String::from_iter(clue)
    }
}

pub fn is_unreadable(text: &str) -> bool {
    text.chars().any(|c| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace())
}

/// One space between words, composed accents, and none of the invisible marks that pasting brings.
fn tidy(text: &str) -> String {
    let mut text = Cow::Borrowed(text);
    if !text.is_ascii() {
        let visible = text.replace(['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{feff}'], "");
        text = ComposingNormalizerBorrowed::new_nfc().normalize(&visible).into_owned().into();
    }
    let mut spaced = String::with_capacity(text.len() + 1);
    spaced.extend(text.split_whitespace().flat_map(|part| [part, " "]));
    spaced.pop();
    spaced
}
