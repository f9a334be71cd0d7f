//! One player's run of rounds in one topic: which word is up, and which comes next.

use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Change, Deck, Entry, Outcome, Practice, Progress, Refusal, Round, Rules, Standing, Turn, WordList};
use crate::rules::bin::Bin;
use crate::rules::lists::{Source, Topic};
use crate::rules::players::Player;
use crate::rules::results::{Finish, Manner, Uid, Verdict};
use crate::rules::{Cue, Game, Random};

/// What has just happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Guessed(Outcome),
    Hinted(char),
    Refused(Refusal),
    /// Other rules have been chosen in mid-word.
    RulesWait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Guessing,
    RoundOver,
    /// Every word of a user's list has had its turn. [`Play::go_on`] is the only way on from here in that list.
    ListOver {
        missed: usize,
    },
}

pub struct Dice {
    /// Draws the words and the hints.
    pub words: Random,
    /// No seed fixes this one, since two runs must not give their rounds the same identity.
    pub uids: Random,
}

#[derive(Clone, Debug)]
pub struct Words {
    pub source: Source,
    pub list: Arc<WordList>,
}

/// What a step leaves for the file.
#[derive(Debug, Default)]
#[must_use]
pub struct Effects {
    pub changes: Vec<Change>,
    pub finish: Option<Finish>,
}

pub struct Play {
    player: Player,
    rules: Rules,
    words: Words,
    progress: Progress,
    /// These come before the list's words, each until it has been found well.
    practice: Vec<Practice>,
    /// Words that were skipped with no guess, which come round again after the others.
    held_back: Vec<String>,
    /// The round that was put away last, which stays in view at the end of a list.
    previous: Option<Round>,
    news: Option<News>,
    /// The word that New Game has left, with how it stood before.
    bin: Bin<(Turn, Option<Standing>)>,
}

impl Play {
    pub fn start(player: Player, rules: Rules, words: Words, progress: Progress, dice: &mut Dice) -> (Self, Effects) {
        let mut play = Self {
            player,
            rules,
            words,
            progress,
            practice: Vec::new(),
            held_back: Vec::new(),
            previous: None,
            news: None,
            bin: Bin::default(),
        };
        let mut effects = Effects::default();
        play.deal(dice, &mut effects);
        (play, effects)
    }

    /// Every word that has been begun waits in it as it is.
    pub fn into_progress(mut self) -> Progress {
        self.progress.turns.retain(|turn| !turn.round.is_over());
        self.progress
    }

    pub const fn player(&self) -> Player {
        self.player
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn news(&self) -> Option<News> {
        self.news
    }

    pub fn topic(&self) -> Topic {
        if self.practice.is_empty() { self.words.source.topic() } else { Topic::Practice }
    }

    /// Where the word that is up lies among the turns: the latest secret word, or else the oldest that is begun.
    fn place(&self) -> Option<usize> {
        let turns = &self.progress.turns;
        let topic = self.words.source.topic();
        let is_offered = |turn: &Turn| {
            let is_practised = self.practice.iter().any(|word| word.is_played_in(turn));
            is_practised || self.practice.is_empty() && turn.source.topic() == topic
        };
        turns
            .iter()
            .position(|turn| turn.round.is_over())
            .or_else(|| turns.iter().rposition(|turn| turn.is_secret && turn.source.topic() == topic))
            .or_else(|| turns.iter().position(|turn| is_offered(turn) && turn.round.has_begun()))
            .or_else(|| turns.iter().position(is_offered))
    }

    fn turn(&self) -> Option<&Turn> {
        self.place().map(|place| &self.progress.turns[place])
    }

    fn deck(&mut self, source: &Source) -> &mut Deck {
        self.progress.decks.entry(source.clone()).or_default()
    }

    /// The list that the word comes from, or that a secret word waits in.
    pub fn source(&self) -> &Source {
        self.turn().map_or(&self.words.source, |turn| &turn.source)
    }

    /// The round to show.
    pub fn round(&self) -> Option<&Round> {
        self.turn().map(|turn| &turn.round).or(self.previous.as_ref())
    }

    pub fn stage(&self) -> Stage {
        match self.turn() {
            Some(turn) if turn.round.is_over() => Stage::RoundOver,
            Some(_) => Stage::Guessing,
            None => {
                let deck = self.progress.decks.get(&self.words.source);
                Stage::ListOver { missed: deck.map_or(0, |deck| deck.missed(&self.words.list)) }
            }
        }
    }

    pub fn cue(&self) -> Option<Cue> {
        Some(match (self.round()?, self.news?) {
            (round, _) if round.solved() => Cue::Win,
            (round, _) if round.is_over() => Cue::Draw,
            (_, News::Guessed(Outcome::Correct(_)) | News::Hinted(_)) => Cue::Right,
            (_, News::Guessed(Outcome::Incorrect(_))) => Cue::Wrong,
            (_, News::Refused(_)) => Cue::Refused,
            (_, News::RulesWait) => return None,
        })
    }

    /// The first of the player's own words comes at once, unless one of them is in progress.
    pub fn practise(&mut self, mut words: Vec<Practice>, dice: &mut Dice) -> Effects {
        words.shuffle(&mut dice.words);
        self.practice = words;
        self.bin.empty();
        let mut effects = Effects::default();
        self.deal(dice, &mut effects);
        effects
    }

    /// A word that has been begun keeps the rules that it was begun under.
    pub fn choose_rules(&mut self, rules: Rules, dice: &mut Dice) -> Effects {
        if std::mem::replace(&mut self.rules, rules) != rules && self.round().is_some_and(Round::has_begun) {
            self.news = Some(News::RulesWait);
        }
        let mut effects = Effects::default();
        self.deal(dice, &mut effects);
        effects
    }

    /// Any other word waits until this one is over.
    pub fn play_own(&mut self, entry: Entry, language: &str, is_kept: bool, dice: &mut Dice) -> Effects {
        let mut effects = if is_kept { self.take_untouched_secret().1 } else { Effects::default() };
        let source = self.words.source.clone();
        let round = Round::on_own_word(entry, language, self.rules);
        let is_kept = is_kept && !source.is_file();
        let turn = Turn { uid: Uid(dice.uids.random()), round, source, is_secret: true, is_kept };
        self.save(&turn, &mut effects);
        self.progress.turns.push(turn);
        self.bin.empty();
        self.news = None;
        effects
    }

    /// A secret word that nobody has begun is for whoever sits down next.
    pub fn take_untouched_secret(&mut self) -> (Option<Turn>, Effects) {
        let mut effects = Effects::default();
        let is_there = self.turn().is_some_and(|turn| turn.is_secret && !turn.round.has_begun());
        let turn = if is_there { self.put_away(&mut effects) } else { None };
        (turn, effects)
    }

    /// New Game. A word with a guess in it is lost, and one with none comes round again.
    pub fn next_word(&mut self, dice: &mut Dice) -> Effects {
        let mut effects = Effects::default();
        match self.put_away(&mut effects) {
            Some(turn) if turn.round.is_over() => {}
            Some(turn) if turn.round.has_begun() => {
                let before = self.end(&turn, Manner::Left, &mut effects);
                self.bin.throw_in((turn, before), true);
            }
            Some(turn) if turn.is_secret => self.bin.throw_in((turn, None), !self.bin.holds_a_game()),
            Some(turn) => self.hold_back(&turn),
            None => {}
        }
        self.deal(dice, &mut effects);
        effects
    }

    /// The word that can be brought back.
    pub fn on_offer(&self) -> Option<Uid> {
        self.bin.game().map(|(turn, _)| turn.uid)
    }

    pub const fn can_bring_back(&self) -> bool {
        self.bin.holds_a_game()
    }

    pub fn bring_back(&mut self) -> Effects {
        let mut effects = Effects::default();
        if let Some((turn, before)) = self.bin.take_back() {
            effects.changes.push(Change::BroughtBack(turn.uid));
            self.mark(&turn, before, &mut effects);
            self.save(&turn, &mut effects);
            self.progress.turns.retain(|other| other.is_secret || other.round.has_begun());
            let place = if turn.is_secret { self.progress.turns.len() } else { 0 };
            self.progress.turns.insert(place, turn);
            self.news = None;
        }
        effects
    }

    /// At the end of a list, plays its missed words again or starts it over.
    pub fn go_on(&mut self, repeat_missed: bool, dice: &mut Dice) -> Effects {
        let mut effects = Effects::default();
        let Stage::ListOver { missed } = self.stage() else { return effects };
        if repeat_missed && missed > 0 {
            let source = self.words.source.clone();
            self.deck(&source).repeat_missed();
            if !source.is_file() {
                effects.changes.push(Change::RepeatMissed(self.player, source));
            }
        } else {
            self.start_over(&mut effects);
        }
        self.deal(dice, &mut effects);
        effects
    }

    /// Plays each letter in turn.
    pub fn guess(&mut self, typed: &str) -> Effects {
        let mut effects = Effects::default();
        for letter in ComposingNormalizerBorrowed::new_nfc().normalize_iter(typed.chars()) {
            self.play(|round| round.guess(letter).map(News::Guessed), &mut effects);
        }
        effects
    }

    pub fn hint(&mut self, dice: &mut Dice) -> Effects {
        let mut effects = Effects::default();
        self.play(|round| round.hint(&mut dice.words).map(News::Hinted), &mut effects);
        effects
    }

    fn play(&mut self, step: impl FnOnce(&mut Round) -> Result<News, Refusal>, effects: &mut Effects) {
        let (Some(place), Stage::Guessing) = (self.place(), self.stage()) else { return };
        let outcome = step(&mut self.progress.turns[place].round);
        self.news = Some(outcome.unwrap_or_else(News::Refused));
        if outcome.is_err() {
            return;
        }
        self.bin.empty();
        let turn = self.progress.turns[place].clone();
        if turn.round.is_over() {
            effects.changes.push(Change::DropTurn(turn.uid));
            self.end(&turn, Manner::PlayedOut, effects);
        } else {
            self.save(&turn, effects);
        }
    }

    /// Sees to it that a word is up, unless the list is played through.
    fn deal(&mut self, dice: &mut Dice, effects: &mut Effects) {
        while let Some(place) = self.place() {
            let turn = &self.progress.turns[place];
            let Some(round) = turn.round.under(self.rules) else { return };
            if self.still_suits(turn) {
                self.progress.turns[place].round = round;
                self.news = None;
                return;
            }
            self.put_away(effects);
        }
        let next = self.practice.first().cloned().or_else(|| self.draw(&mut dice.words, effects));
        if let Some(Practice { source, entry, alphabet }) = next {
            let round = Round::new(entry, alphabet, self.rules);
            let is_kept = !source.is_file();
            self.progress.turns.push(Turn { uid: Uid(dice.uids.random()), round, source, is_secret: false, is_kept });
        }
    }

    /// Whether a word that nobody has begun suits the list, the language and the rules as they now are.
    fn still_suits(&self, turn: &Turn) -> bool {
        let Words { source, list } = &self.words;
        let entry = turn.round.entry();
        let is_offered = turn.source == *source && list.entries().contains(entry) && list.offers(entry, self.rules);
        is_offered || turn.is_secret || !self.practice.is_empty()
    }

    fn draw(&mut self, random: &mut Random, effects: &mut Effects) -> Option<Practice> {
        let Words { source, list } = self.words.clone();
        if self.deck(&source).is_played_through(&list) {
            return None;
        }
        let mut entry = self.progress.decks[&source].draw(&list, self.rules, &self.held_back, random);
        if entry.is_none() {
            // The last word is held back from the first draw of a new pass, so that it does not come twice running.
            let last = self.start_over(effects);
            entry = Deck::default().draw(&list, self.rules, &[last], random);
        }
        Some(Practice { source, entry: entry?.clone(), alphabet: Arc::clone(list.alphabet()) })
    }

    /// Returns the word that was played last.
    fn start_over(&mut self, effects: &mut Effects) -> String {
        let source = self.words.source.clone();
        if !source.is_file() {
            effects.changes.push(Change::StartOver(self.player, source.clone()));
        }
        self.held_back.clear();
        self.deck(&source).start_over()
    }

    fn hold_back(&mut self, turn: &Turn) {
        let word = turn.round.entry().word();
        self.held_back.retain(|other| other != word);
        self.held_back.push(word.to_owned());
        self.practice.sort_by_key(|practice| practice.is_played_in(turn));
    }

    fn save(&self, turn: &Turn, effects: &mut Effects) {
        if turn.is_kept {
            effects.changes.push(Change::SaveTurn(self.player, Box::new(turn.clone())));
        }
    }

    /// Takes the word that is up out of play, and records nothing.
    fn put_away(&mut self, effects: &mut Effects) -> Option<Turn> {
        let turn = self.progress.turns.remove(self.place()?);
        if turn.is_kept && !turn.round.is_over() {
            effects.changes.push(Change::DropTurn(turn.uid));
        }
        self.previous = Some(turn.round.clone());
        self.news = None;
        Some(turn)
    }

    /// Returns how the word stood before.
    fn end(&mut self, turn: &Turn, manner: Manner, effects: &mut Effects) -> Option<Standing> {
        let round = &turn.round;
        if round.as_try().mark().needs_practice() {
            self.practice.sort_by_key(|practice| practice.is_played_in(turn));
        } else {
            self.practice.retain(|practice| !practice.is_played_in(turn));
        }
        let verdict = if round.solved() { Verdict::Won } else { Verdict::Lost };
        let word = (turn.source.clone(), round.entry().word().to_owned());
        effects.finish = Some(Finish {
            uid: Some(turn.uid),
            manner,
            assisted: round.assisted(),
            misses: round.score().try_into().ok(),
            word: if turn.is_secret { None } else { Some(word) },
            ..Finish::new(Game::Hangman, [(self.player, verdict)])
        });
        self.mark(turn, Some(if round.is_found() { Standing::Found } else { Standing::Missed }), effects)
    }

    /// Returns how the word stood before.
    fn mark(&mut self, turn: &Turn, standing: Option<Standing>, effects: &mut Effects) -> Option<Standing> {
        if turn.is_secret {
            return None;
        }
        let source = turn.source.clone();
        let word = turn.round.entry().word().to_owned();
        let before = self.deck(&source).mark(&word, standing);
        if !source.is_file() {
            effects.changes.push(Change::Mark { player: self.player, source, word, standing });
        }
        before
    }
}
