//! Who plays the guessing game, a friend or the computer, and what has just happened.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::{GuessGame, Phase, Refusal};
use crate::rules::bin::Bin;
use crate::rules::players::{Player, Seat};
use crate::rules::results::{Finish, Uid};
use crate::rules::{Cue, Game, Random};

/// 1 and 10 have only one neighbour each, so they are worse guesses.
const GOOD_GUESSES: RangeInclusive<u8> = 2..=9;

pub struct GuessMatch {
    game: GuessGame,
    /// The computer's guesses have a generator of their own, so that a seed draws the same numbers against anyone.
    numbers: Random,
    guesses: Random,
    against_computer: bool,
    /// The computer's guess, which it shows before the number is drawn.
    announced: Option<u8>,
    refusal: Option<Refusal>,
    bin: Bin<GuessGame>,
}

impl GuessMatch {
    pub fn new(game: GuessGame, against_computer: bool, numbers: Random) -> Self {
        let guesses = rand::SeedableRng::from_rng(&mut numbers.clone());
        Self { game, numbers, guesses, against_computer, announced: None, refusal: None, bin: Bin::default() }
    }

    /// Another pair sit down to their own game. If they have none, a press on Ready that no guess has followed holds.
    pub fn take_up(&mut self, mut game: GuessGame, against_computer: bool) {
        if !self.game.can_begin() && self.game.attempts() == 0 {
            game.begin();
        }
        self.game = game;
        self.against_computer = against_computer;
        self.bin.empty();
        (self.announced, self.refusal) = (None, None);
    }

    /// A game that has a guess in it takes the identity `unused`, unless it has one.
    pub fn identify(&mut self, unused: Uid) {
        if self.game.attempts() > 0 {
            self.game.uid.get_or_insert(unused);
        }
    }

    /// None until it is won.
    pub fn finish(&self, players: [Player; 2]) -> Option<Finish> {
        let Phase::Won(winner) = self.game.phase() else { return None };
        Some(Finish { uid: self.game.uid, ..Finish::between(Game::Guess, players, Some(winner)) })
    }

    pub const fn game(&self) -> &GuessGame {
        &self.game
    }

    pub fn is_computer(&self, seat: Seat) -> bool {
        self.against_computer && seat == Seat::Second
    }

    pub fn computer_is_up(&self) -> bool {
        self.against_computer && self.game.is_up(Seat::Second)
    }

    pub const fn announced(&self) -> Option<u8> {
        self.announced
    }

    /// What a seat's two boxes show: its guess, and the number that was drawn against it.
    pub fn boxes(&self, seat: Seat) -> (Option<u8>, Option<u8>) {
        match self.announced.filter(|_| self.is_computer(seat)) {
            Some(guess) => (Some(guess), None),
            None => self.game.panel(seat).attempt.map(|attempt| (attempt.guess, attempt.number)).unzip(),
        }
    }

    pub const fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    pub const fn can_bring_back(&self) -> bool {
        self.bin.holds_a_game()
    }

    pub fn begin(&mut self) {
        self.game.begin();
    }

    pub fn clear(&mut self) {
        let game = std::mem::take(&mut self.game);
        let was_played = game.attempts() > 0;
        self.bin.throw_in(game, was_played);
        (self.announced, self.refusal) = (None, None);
    }

    pub fn bring_back(&mut self) {
        if let Some(game) = self.bin.take_back() {
            (self.game, self.announced, self.refusal) = (game, None, None);
        }
    }

    /// A person's guess.
    pub fn guess(&mut self, seat: Seat, typed: &str) -> Cue {
        if self.is_computer(seat) {
            self.refusal = Some(Refusal::NotYourTurn);
            return Cue::Refused;
        }
        self.draw_against(seat, typed)
    }

    /// Half of the computer's turn: it shows its guess, and the next time the number is drawn.
    pub fn step_computer(&mut self) -> Option<Cue> {
        self.computer_is_up().then(|| {
            if let Some(guess) = self.announced.take() {
                return self.draw_against(Seat::Second, &guess.to_string());
            }
            (self.announced, self.refusal) = (Some(self.guesses.random_range(GOOD_GUESSES)), None);
            Cue::Move
        })
    }

    fn draw_against(&mut self, seat: Seat, typed: &str) -> Cue {
        let outcome = self.game.guess(seat, typed, &mut self.numbers);
        self.refusal = outcome.err();
        let Ok(attempt) = outcome else { return Cue::Refused };
        self.bin.empty();
        match self.game.phase() {
            Phase::Won(winner) if self.is_computer(winner) => Cue::Draw,
            Phase::Won(_) => Cue::Win,
            _ if attempt.wins() => Cue::Right,
            _ => Cue::Wrong,
        }
    }
}
