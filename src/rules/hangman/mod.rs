//! Hangman: one round on one word, in any alphabet.

mod alphabet;
mod deck;
mod language;
mod list;
mod play;
mod progress;
mod word;

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

pub use alphabet::Alphabet;
pub use deck::{Deck, Standing};
pub use language::{ALPHABETS, Letters, is_letter, is_right_to_left, language_name};
pub use list::WordList;
pub use play::{Dice, News, Play, Stage, Words};
pub use progress::{Practice, Progress, Secret, Turn, WordChange};
pub use word::{Entry, LONGEST_CLUE, LONGEST_WORD, WordError, is_unreadable};

use super::Random;
use super::class::Try;
use super::lists::Topic;

const ALLOWANCE: usize = 10;
const MOST_LETTERS_BUILT_IN: usize = 6;
const MOST_LETTERS_IN_TEN_GUESSES: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rules {
    #[default]
    TenGuesses,
    TenMisses,
    UntilSolved,
}

impl Rules {
    fn suits_built_in(self, different_letters: usize) -> bool {
        self != Self::TenGuesses || different_letters <= MOST_LETTERS_BUILT_IN
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HangmanChoices {
    pub rules: Rules,
    pub topic: Topic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Correct(char),
    Incorrect(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    AlreadyTried(char),
    NotALetter,
    NotOnTheKeys,
    /// A hint could not save the word.
    CannotFinish,
    RoundOver,
}

/// One place in the word.
#[derive(Clone, Debug)]
struct Letter {
    text: String,
    /// Any of these reveals it. Spaces and punctuation have none, and are shown from the start.
    keys: Vec<char>,
}

/// One place in the word, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot<'a> {
    /// `*` while it is hidden.
    pub text: &'a str,
    pub answer: &'a str,
    pub is_letter: bool,
    pub revealed: bool,
}

#[derive(Clone, Debug)]
pub struct Round {
    entry: Entry,
    alphabet: Arc<Alphabet>,
    keyboard: Vec<char>,
    rules: Rules,
    eased: bool,
    word: Vec<Letter>,
    tried: Vec<char>,
    assisted: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    word: String,
    clue: String,
    language: String,
    keys: String,
    rules: Rules,
    tried: String,
    assisted: bool,
}

fn spell(word: &str, alphabet: &Alphabet) -> Vec<Letter> {
    let letter = |text: &str| {
        let keys = text.chars().find(|&character| is_letter(character)).map(|first| alphabet.keys_for(first));
        Letter { text: text.to_owned(), keys: keys.unwrap_or_default().to_vec() }
    };
    word.graphemes(true).flat_map(letter_by_letter).map(letter).collect()
}

/// Devanagari and its kin join several consonants into one cluster. Each keeps the marks that follow it.
fn letter_by_letter(mut cluster: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let next = cluster.char_indices().filter(|&(_, character)| is_letter(character)).nth(1);
        let letter;
        (letter, cluster) = cluster.split_at(next.map_or(cluster.len(), |(at, _)| at));
        (!letter.is_empty()).then_some(letter)
    })
}

fn is_in_capitals(word: &str) -> bool {
    word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)
}

fn different_letters(word: &str, alphabet: &Alphabet) -> usize {
    spell(word, alphabet).iter().filter_map(|letter| letter.keys.first()).collect::<BTreeSet<_>>().len()
}

impl Round {
    pub fn new(entry: Entry, alphabet: Arc<Alphabet>, rules: Rules) -> Self {
        let word = spell(entry.word(), &alphabet);
        let needed: BTreeSet<_> = word.iter().filter_map(|letter| letter.keys.first().copied()).collect();
        // Among capitals it reads as B, and German writes SS there.
        let hides_sharp_s = is_in_capitals(entry.word()) && !needed.contains(&'ß');
        let mut keyboard = alphabet.keyboard(needed);
        keyboard.retain(|&key| key != 'ß' || !hides_sharp_s);
        let eased =
            rules == Rules::TenGuesses && different_letters(entry.word(), &alphabet) > MOST_LETTERS_IN_TEN_GUESSES;
        Self { entry, alphabet, keyboard, rules, eased, word, tried: Vec::new(), assisted: false }
    }

    /// A round on a word that belongs to no list.
    pub fn on_own_word(entry: Entry, preferred_language: &str, rules: Rules) -> Self {
        let alphabet = Arc::new(Alphabet::for_word(entry.word(), preferred_language));
        Self::new(entry, alphabet, rules)
    }

    /// The same word under other rules, if play on it has not begun.
    pub fn under(&self, rules: Rules) -> Option<Self> {
        (!self.has_begun()).then(|| Self::new(self.entry.clone(), Arc::clone(&self.alphabet), rules))
    }

    pub const fn has_begun(&self) -> bool {
        !self.tried.is_empty()
    }

    pub const fn entry(&self) -> &Entry {
        &self.entry
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub fn keyboard(&self) -> &[char] {
        &self.keyboard
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules {
        if self.eased { Rules::TenMisses } else { self.rules }
    }

    /// Whether the word has too many letters for Ten guesses, and is played under Ten misses instead.
    pub const fn is_eased(&self) -> bool {
        self.eased
    }

    pub const fn assisted(&self) -> bool {
        self.assisted
    }

    pub fn score(&self) -> usize {
        self.tried.iter().filter(|&&key| !self.is_in_word(key)).count()
    }

    fn is_in_word(&self, key: char) -> bool {
        self.word.iter().any(|letter| letter.keys.contains(&key))
    }

    /// None where there is no limit.
    pub fn guesses_left(&self) -> Option<usize> {
        match self.rules() {
            Rules::TenGuesses => Some(ALLOWANCE - self.tried.len()),
            Rules::TenMisses => Some(ALLOWANCE - self.score()),
            Rules::UntilSolved => None,
        }
    }

    /// How far the snowman has melted, from 0 to 10: a step for each miss. Only a lost round takes the last.
    pub fn melted(&self) -> usize {
        if self.solved() { 0 } else { self.score().min(ALLOWANCE - usize::from(!self.is_over())) }
    }

    /// Whether more letters are hidden than there are guesses left.
    pub fn cannot_finish(&self) -> bool {
        // A letter that has several keys may come with another, and so is not counted.
        let hidden = self.word.iter().filter(|letter| !self.reveals(letter) && letter.keys.len() == 1);
        let needed = hidden.map(|letter| letter.keys[0]).collect::<BTreeSet<_>>().len();
        self.rules() == Rules::TenGuesses && self.tried.len() + needed > ALLOWANCE
    }

    /// A key as it is drawn: in the case that the word has, but for a capital at its start.
    pub fn key_face(&self, key: char) -> String {
        if is_in_capitals(self.entry.word()) { self.alphabet.capital(key) } else { key.into() }
    }

    /// How `key` fared, if it was tried.
    pub fn outcome_of(&self, key: char) -> Option<Outcome> {
        let outcome = if self.is_in_word(key) { Outcome::Correct } else { Outcome::Incorrect };
        self.tried.contains(&key).then(|| outcome(key))
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        self.word.iter().map(|letter| {
            let revealed = self.reveals(letter);
            let text = if revealed { &letter.text } else { "*" };
            Slot { text, answer: &letter.text, is_letter: !letter.keys.is_empty(), revealed }
        })
    }

    pub fn mask(&self) -> String {
        self.slots().map(|slot| slot.text).collect()
    }

    fn reveals(&self, letter: &Letter) -> bool {
        letter.keys.is_empty() || letter.keys.iter().any(|key| self.tried.contains(key))
    }

    pub fn solved(&self) -> bool {
        self.word.iter().all(|letter| self.reveals(letter))
    }

    /// Solved with no hint.
    pub fn is_found(&self) -> bool {
        self.solved() && !self.assisted
    }

    /// Solved with no miss and no hint.
    pub fn is_perfect(&self) -> bool {
        self.is_found() && self.score() == 0
    }

    pub fn as_try(&self) -> Try {
        Try { found: self.solved(), misses: self.score(), assisted: self.assisted }
    }

    pub fn is_over(&self) -> bool {
        self.solved() || self.guesses_left() == Some(0)
    }

    pub fn guess(&mut self, typed: char) -> Result<Outcome, Refusal> {
        if self.is_over() {
            return Err(Refusal::RoundOver);
        }
        if !is_letter(typed) {
            return Err(Refusal::NotALetter);
        }
        let keys = self.alphabet.keys_for(typed).iter().filter(|key| self.keyboard.contains(key));
        let key = *keys.min_by_key(|key| self.tried.contains(key)).ok_or(Refusal::NotOnTheKeys)?;
        if self.tried.contains(&key) {
            return Err(Refusal::AlreadyTried(key));
        }
        self.tried.push(key);
        Ok(if self.is_in_word(key) { Outcome::Correct(key) } else { Outcome::Incorrect(key) })
    }

    /// Plays a letter that is still hidden. From then on the round counts as assisted.
    pub fn hint(&mut self, random: &mut Random) -> Result<char, Refusal> {
        if self.cannot_finish() && !self.is_over() {
            return Err(Refusal::CannotFinish);
        }
        let hidden: Vec<_> =
            self.word.iter().filter(|letter| !self.reveals(letter)).map(|letter| letter.keys[0]).collect();
        let key = *hidden.choose(random).ok_or(Refusal::RoundOver)?;
        self.guess(key)?;
        self.assisted = true;
        Ok(key)
    }

    pub fn save(&self) -> Saved {
        Saved {
            word: self.entry.word().to_owned(),
            clue: self.entry.clue().to_owned(),
            language: self.alphabet.language(),
            keys: self.keyboard.iter().collect(),
            rules: self.rules,
            tried: self.tried.iter().collect(),
            assisted: self.assisted,
        }
    }

    /// Replays a saved round. As in play, a letter that is refused costs nothing.
    pub fn from_saved(saved: &Saved) -> Option<Self> {
        let entry = Entry::new(&saved.word, &saved.clue).ok()?;
        let alphabet = Alphabet::new(&saved.language, &Letters::count([entry.word(), &saved.keys]));
        let mut round = Self::new(entry, Arc::new(alphabet), saved.rules);
        for key in saved.tried.chars() {
            _ = round.guess(key);
        }
        Some(Self { assisted: saved.assisted, ..round })
    }
}
