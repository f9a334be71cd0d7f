//! Which word comes next.

use std::sync::Arc;

use rand::RngExt;

use super::{Dice, Play, Words};
use crate::rules::Random;
use crate::rules::hangman::{Deck, Practice, Round, Rules, Turn, WordChange};
use crate::rules::lists::{Source, Subject, Topic};
use crate::rules::results::Uid;

impl Play {
    /// Sees to it that a word is up, unless the list is played through.
    pub(super) fn deal(&mut self, dice: &mut Dice) {
        while let Some(place) = self.place() {
            let turn = &self.progress.turns[place];
            let Some(round) = turn.round.under(self.rules_for(turn.is_secret, &turn.source)) else { return };
            if self.still_suits(turn) {
                self.progress.turns[place].round = round;
                self.news = None;
                return;
            }
            self.put_away();
        }
        let next = self.practice.first().cloned().or_else(|| self.draw(&mut dice.words));
        if let Some(Practice { source, entry, alphabet }) = next {
            let round = Round::new(entry, alphabet, self.rules_for(false, &source));
            let is_kept = !source.is_file();
            self.progress.turns.push(Turn { uid: Uid(dice.uids.random()), round, source, is_secret: false, is_kept });
        }
    }

    /// A child who cannot read would go on guessing at a word that can no longer be won.
    fn rules_for(&self, is_secret: bool, source: &Source) -> Rules {
        let is_a_first_word = !is_secret && source.topic() == Topic::BuiltIn(Subject::FirstWords);
        if is_a_first_word && self.rules == Rules::TenGuesses { Rules::TenMisses } else { self.rules }
    }

    /// Whether a word that nobody has begun suits the list, the language and the rules as they now are.
    fn still_suits(&self, turn: &Turn) -> bool {
        let Words { source, list } = &self.words;
        let entry = turn.round.entry();
        let is_offered = turn.source == *source && list.entries().contains(entry) && list.offers(entry, self.rules);
        is_offered || turn.is_secret || !self.practice.is_empty()
    }

    fn draw(&mut self, random: &mut Random) -> Option<Practice> {
        let Words { source, list } = self.words.clone();
        if self.deck(&source).is_played_through(&list) {
            return None;
        }
        let mut entry = self.progress.decks[&source].draw(&list, self.rules, &self.held_back, random);
        if entry.is_none() {
            // The last word is held back from the first draw of a new pass, so that it does not come twice running.
            let last = self.start_over();
            entry = Deck::default().draw(&list, self.rules, &[last], random);
        }
        Some(Practice { source, entry: entry?.clone(), alphabet: Arc::clone(list.alphabet()) })
    }

    /// Returns the word that was played last.
    pub(super) fn start_over(&mut self) -> String {
        let source = self.words.source.clone();
        if !source.is_file() {
            self.changes.push(WordChange::StartOver(self.player, source.clone()));
        }
        self.held_back.clear();
        self.deck(&source).start_over()
    }

    pub(super) fn hold_back(&mut self, turn: &Turn) {
        let word = turn.round.entry().word();
        self.held_back.retain(|other| other != word);
        self.held_back.push(word.to_owned());
        self.practice.sort_by_key(|practice| practice.is_played_in(turn));
    }
}
