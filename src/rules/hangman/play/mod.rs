//! One player's run of rounds in one topic: which word is up, and what becomes of it.

mod dealing;

use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Deck, Outcome, Practice, Progress, Refusal, Round, Rules, Secret, Standing, Turn, WordChange, WordList};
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
    /// The word that was up has since been played on another computer.
    Overtaken,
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

#[derive(Debug)]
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
    /// What the file has yet to be told.
    changes: Vec<WordChange>,
}

impl Play {
    pub fn start(player: Player, rules: Rules, words: Words, progress: Progress, dice: &mut Dice) -> Self {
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
            changes: Vec::new(),
        };
        play.deal(dice);
        play
    }

    pub fn take_changes(&mut self) -> Vec<WordChange> {
        std::mem::take(&mut self.changes)
    }

    /// Ends the run. Every word that has been begun waits as it is.
    pub fn stop(&mut self) -> Progress {
        self.end_offer();
        self.progress.turns.retain(|turn| !turn.round.is_over());
        std::mem::take(&mut self.progress)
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

    /// Where the word that is up lies among the turns.
    fn place(&self) -> Option<usize> {
        let turns = &self.progress.turns;
        let just_ended = turns.iter().position(|turn| turn.round.is_over());
        let latest_secret = turns.iter().rposition(|turn| turn.is_secret && self.is_in_topic(turn));
        let oldest_begun = turns.iter().position(|turn| self.offers(turn) && turn.round.has_begun());
        let untouched = turns.iter().position(|turn| self.offers(turn));
        just_ended.or(latest_secret).or(oldest_begun).or(untouched)
    }

    fn is_in_topic(&self, turn: &Turn) -> bool {
        turn.source.topic() == self.words.source.topic()
    }

    fn offers(&self, turn: &Turn) -> bool {
        if self.practice.is_empty() {
            self.is_in_topic(turn)
        } else {
            self.practice.iter().any(|word| word.is_played_in(turn))
        }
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

    /// Whether nothing would be disturbed if other words came up: no word with a guess in it, and no offer to bring one back.
    pub fn is_between_words(&self) -> bool {
        self.stage() == Stage::Guessing && !self.can_bring_back() && !self.round().is_some_and(Round::has_begun)
    }

    pub fn cue(&self) -> Option<Cue> {
        Some(match (self.round()?, self.news?) {
            (round, _) if round.solved() => Cue::Win,
            (round, _) if round.is_over() => Cue::Draw,
            (_, News::Guessed(Outcome::Correct(_)) | News::Hinted(_)) => Cue::Right,
            (_, News::Guessed(Outcome::Incorrect(_))) => Cue::Wrong,
            (_, News::Refused(_)) => Cue::Refused,
            (_, News::RulesWait | News::Overtaken) => return None,
        })
    }

    /// The first of the player's own words comes at once, unless one of them is in progress.
    pub fn practise(&mut self, mut words: Vec<Practice>, dice: &mut Dice) {
        words.shuffle(&mut dice.words);
        self.practice = words;
        self.end_offer();
        self.deal(dice);
    }

    /// A word that has been begun keeps the rules that it was begun under.
    pub fn choose_rules(&mut self, rules: Rules, dice: &mut Dice) {
        if std::mem::replace(&mut self.rules, rules) != rules && self.round().is_some_and(Round::has_begun) {
            self.news = Some(News::RulesWait);
        }
        self.deal(dice);
    }

    /// Any other word waits until this one is over.
    pub fn play_secret(&mut self, Secret { entry, is_kept }: Secret, language: &str, dice: &mut Dice) {
        if is_kept {
            self.take_untouched_secret();
        }
        let source = self.words.source.clone();
        let round = Round::on_own_word(entry, language, self.rules);
        let is_kept = is_kept && !source.is_file();
        let turn = Turn { uid: Uid(dice.uids.random()), round, source, is_secret: true, is_kept };
        self.save(&turn);
        self.progress.turns.push(turn);
        self.end_offer();
        self.news = None;
    }

    /// A secret word that nobody has begun is for whoever sits down next.
    pub fn take_untouched_secret(&mut self) -> Option<Secret> {
        self.turn().filter(|turn| turn.is_secret && !turn.round.has_begun())?;
        self.put_away().map(|turn| Secret { entry: turn.round.entry().clone(), is_kept: turn.is_kept })
    }

    /// New Game. A word with a guess in it is lost, and one with none comes round again.
    pub fn next_word(&mut self, dice: &mut Dice) -> Option<Finish> {
        let mut left = None;
        match self.put_away() {
            Some(turn) if turn.round.is_over() => {}
            Some(turn) if turn.round.has_begun() => {
                left = Some(self.finish(&turn, Manner::Left));
                let before = self.end(&turn);
                self.end_offer();
                self.bin.throw_in((turn, before), true);
            }
            Some(turn) if turn.is_secret => self.bin.throw_in((turn, None), !self.bin.holds_a_game()),
            Some(turn) => self.hold_back(&turn),
            None => {}
        }
        self.deal(dice);
        left
    }

    /// Drops those of these words that are still in progress here, and records nothing.
    pub fn drop_overtaken(&mut self, overtaken: &[Uid], dice: &mut Dice) {
        let is_overtaken = |turn: &Turn| overtaken.contains(&turn.uid) && !turn.round.is_over();
        let was_up = self.turn().is_some_and(is_overtaken);
        let dropped: Vec<_> = self.progress.turns.extract_if(.., |turn| is_overtaken(turn)).collect();
        for turn in dropped {
            self.changes.push(WordChange::DropTurn(turn.uid));
            self.hold_back(&turn);
        }
        if was_up {
            self.deal(dice);
            self.news = Some(News::Overtaken);
        }
    }

    /// The word that was left can no longer be brought back.
    fn end_offer(&mut self) {
        self.changes.extend(self.bin.take_back().map(|(turn, _)| WordChange::LeftForGood(turn.uid)));
    }

    pub const fn can_bring_back(&self) -> bool {
        self.bin.holds_a_game()
    }

    pub fn bring_back(&mut self) {
        if let Some((turn, before)) = self.bin.take_back() {
            self.changes.push(WordChange::BroughtBack(turn.uid));
            self.mark(&turn, before);
            self.save(&turn);
            self.progress.turns.retain(|other| other.is_secret || other.round.has_begun());
            let place = if turn.is_secret { self.progress.turns.len() } else { 0 };
            self.progress.turns.insert(place, turn);
            self.news = None;
        }
    }

    /// At the end of a list, plays its missed words again or starts it over.
    pub fn go_on(&mut self, repeat_missed: bool, dice: &mut Dice) {
        let Stage::ListOver { missed } = self.stage() else { return };
        if repeat_missed && missed > 0 {
            let source = self.words.source.clone();
            self.deck(&source).repeat_missed();
            if !source.is_file() {
                self.changes.push(WordChange::RepeatMissed(self.player, source));
            }
        } else {
            self.start_over();
        }
        self.deal(dice);
    }

    /// Plays each letter in turn, until one ends the round.
    pub fn guess(&mut self, typed: &str) -> Option<Finish> {
        let normalizer = ComposingNormalizerBorrowed::new_nfc();
        let mut letters = normalizer.normalize_iter(typed.chars());
        letters.find_map(|letter| self.play(|round| round.guess(letter).map(News::Guessed)))
    }

    pub fn hint(&mut self, dice: &mut Dice) -> Option<Finish> {
        self.play(|round| round.hint(&mut dice.words).map(News::Hinted))
    }

    fn play(&mut self, step: impl FnOnce(&mut Round) -> Result<News, Refusal>) -> Option<Finish> {
        if self.stage() != Stage::Guessing {
            return None;
        }
        let place = self.place()?;
        let outcome = step(&mut self.progress.turns[place].round);
        self.news = Some(outcome.unwrap_or_else(News::Refused));
        outcome.ok()?;
        self.end_offer();
        let turn = self.progress.turns[place].clone();
        if !turn.round.is_over() {
            self.save(&turn);
            return None;
        }
        self.changes.push(WordChange::DropTurn(turn.uid));
        self.end(&turn);
        Some(self.finish(&turn, Manner::PlayedOut))
    }

    fn save(&mut self, turn: &Turn) {
        if turn.is_kept {
            self.changes.push(WordChange::SaveTurn(self.player, Box::new(turn.clone())));
        }
    }

    /// Takes the word that is up out of play, and records nothing.
    fn put_away(&mut self) -> Option<Turn> {
        let turn = self.progress.turns.remove(self.place()?);
        if turn.is_kept && !turn.round.is_over() {
            self.changes.push(WordChange::DropTurn(turn.uid));
        }
        self.previous = Some(turn.round.clone());
        self.news = None;
        Some(turn)
    }

    fn finish(&self, turn: &Turn, manner: Manner) -> Finish {
        let round = &turn.round;
        let verdict = if round.solved() { Verdict::Won } else { Verdict::Lost };
        let word = (turn.source.clone(), round.entry().word().to_owned());
        Finish {
            uid: Some(turn.uid),
            manner,
            assisted: round.assisted(),
            misses: round.score().try_into().ok(),
            word: if turn.is_secret { None } else { Some(word) },
            ..Finish::new(Game::Hangman, [(self.player, verdict)])
        }
    }

    /// Returns how the word stood before.
    fn end(&mut self, turn: &Turn) -> Option<Standing> {
        if turn.round.as_try().mark().needs_practice() {
            self.practice.sort_by_key(|practice| practice.is_played_in(turn));
        } else {
            self.practice.retain(|practice| !practice.is_played_in(turn));
        }
        self.mark(turn, Some(if turn.round.is_found() { Standing::Found } else { Standing::Missed }))
    }

    /// Returns how the word stood before.
    fn mark(&mut self, turn: &Turn, standing: Option<Standing>) -> Option<Standing> {
        if turn.is_secret {
            return None;
        }
        let source = turn.source.clone();
        let word = turn.round.entry().word().to_owned();
        let before = self.deck(&source).mark(&word, standing);
        if !source.is_file() {
            self.changes.push(WordChange::Mark { player: self.player, source, word, standing });
        }
        before
    }
}
