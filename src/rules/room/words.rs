//! Hangman's words for whoever is seated: their topic, their rules, and what they have begun.
//!
//! A class has too many words to read them all at the start, so a player's come only once they have sat down.

use super::{Room, RoomChange};
use crate::rules::Game;
use crate::rules::belongings::{Belonging, Owner, Part};
use crate::rules::hangman::{Dice, Entry, HangmanChoices, Play, Progress, Rules, Secret, Words};
use crate::rules::lists::Topic;
use crate::rules::permissions::Permissions;
use crate::rules::players::Player;

impl Room {
    /// None while the seated player's words have yet to come.
    pub const fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    /// Takes a step, if there are words in play.
    pub fn step<T>(&mut self, step: impl FnOnce(&mut Play) -> T) -> Option<T> {
        let play = self.play.as_mut()?;
        let outcome = step(play);
        self.changes.extend(play.take_changes().into_iter().map(RoomChange::Word));
        Some(outcome)
    }

    /// A kiosk's visitor and a seeded run do not.
    pub fn resumes_words(&self) -> bool {
        !self.this_run.afresh.contains(&Game::Hangman)
    }

    fn choices_in_force(&self, may: Permissions) -> HangmanChoices {
        match self.get(Game::Hangman, Part::Choices) {
            _ if !may.set_work => self.class_work.clone(),
            Some(Belonging::HangmanChoices(choices)) => choices,
            _ => HangmanChoices::default(),
        }
    }

    pub fn rules(&self, may: Permissions) -> Rules {
        self.this_run.rules.unwrap_or_else(|| self.choices_in_force(may).rules)
    }

    /// The first of the lists that this run was `given` goes before the stored topic, unless that is one of the
    /// settings file's too, or the player has chosen since.
    pub fn topic(&self, given: &[Topic], may: Permissions) -> Topic {
        let stored = self.choices_in_force(may).topic;
        let has_chosen = may.set_work && self.this_run.have_chosen_a_topic.contains(&self.player());
        match given.first() {
            Some(Topic::File) if !has_chosen => Topic::File,
            Some(first) if !has_chosen && !given.contains(&stored) => first.clone(),
            _ => stored,
        }
    }

    pub fn choose_rules(&mut self, rules: Rules, may: Permissions, dice: &mut Dice) {
        self.this_run.rules = None;
        self.choose_for_hangman(may, |choices| choices.rules = rules);
        self.changes.extend(may.set_work.then_some(RoomChange::ClassRules(rules)));
        self.step(|play| play.choose_rules(rules, dice));
    }

    /// A teacher chooses for the class too.
    pub fn set_class_topic(&mut self, topic: &Topic, may: Permissions) {
        if may.set_work && !matches!(topic, Topic::File | Topic::Practice) {
            self.changes.push(RoomChange::ClassTopic(topic.clone()));
        }
    }

    pub fn choose_topic(&mut self, topic: &Topic, may: Permissions) {
        if *topic == Topic::File {
            return self.go_back_to_given_lists();
        }
        self.this_run.have_chosen_a_topic.insert(self.player());
        self.choose_for_hangman(may, |choices| choices.topic = topic.clone());
    }

    pub fn go_back_to_given_lists(&mut self) {
        self.this_run.have_chosen_a_topic.remove(&self.player());
    }

    fn choose_for_hangman(&mut self, may: Permissions, choose: impl FnOnce(&mut HangmanChoices)) {
        if may.set_work {
            let mut choices = self.choices_in_force(may);
            choose(&mut choices);
            self.keep(Game::Hangman, Owner::One(self.player()), Belonging::HangmanChoices(choices));
        }
    }

    /// Puts `words` into play, with the player's `stored` progress if that has been read.
    pub fn start_words(&mut self, words: Words, stored: Option<Progress>, may: Permissions, dice: &mut Dice) {
        let player = self.player();
        let mut progress = self.progress.remove(&player).unwrap_or_default();
        if let Some(stored) = stored {
            progress.take_in(stored);
        }
        let mut play = Play::start(player, self.rules(may), words, progress, dice);
        self.changes.extend(play.take_changes().into_iter().map(RoomChange::Word));
        self.play = Some(play);
    }

    pub fn set_secret(&mut self, entry: Entry) {
        self.this_run.secret = Some(Secret { entry, is_kept: true });
    }

    /// Brings up a secret word that is waiting, if there are words in play.
    pub fn play_secret(&mut self, language: &str, dice: &mut Dice) {
        if let Some(secret) = self.this_run.secret.take_if(|_| self.play.is_some()) {
            self.step(|play| play.play_secret(secret, language, dice));
        }
    }

    pub fn put_words_away(&mut self) {
        let stopped = self.step(|play| (play.player(), play.stop()));
        self.progress.extend(stopped);
        self.play = None;
    }

    /// Puts away the words of a player who has left the seat.
    pub(super) fn follow_seat_with_words(&mut self) {
        if self.play.as_ref().is_some_and(|play| play.player() != self.player()) {
            self.this_run.secret = self.step(Play::take_untouched_secret).flatten();
            self.put_words_away();
        }
    }

    /// The words that were begun under no name go to the player, before their own.
    pub(super) fn give_words(&mut self) {
        let Player::Named(id) = self.player() else { return };
        let nameless = &mut self.progress.entry(Player::Nameless).or_default().turns;
        let begun: Vec<_> = nameless.extract_if(.., |turn| turn.round.has_begun()).collect();
        self.progress.entry(Player::Named(id)).or_default().turns.splice(..0, begun);
        self.make(RoomChange::GiveWords(id));
    }
}
