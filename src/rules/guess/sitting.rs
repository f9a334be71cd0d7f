//! Who plays the guessing game, a friend or the computer, and what has just happened.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::{GuessGame, Phase, Refusal, Saved};
use crate::rules::bin::Bin;
use crate::rules::players::{Player, Seat};
use crate::rules::results::Finish;
use crate::rules::{Cue, Game, Random};

/// 1 and 10 have only one neighbour each, so they are worse guesses.
const GOOD_GUESSES: RangeInclusive<u8> = 2..=9;

pub struct Sitting {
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

impl Sitting {
    pub fn new(game: GuessGame, against_computer: bool, numbers: Random) -> Self {
        let guesses = rand::SeedableRng::from_rng(&mut numbers.clone());
        Self { game, numbers, guesses, against_computer, announced: None, refusal: None, bin: Bin::default() }
    }

    /// Where the game was saved against another opponent, its second seat changes hands.
    pub fn from_saved(saved: Saved, against_computer: bool, numbers: Random) -> Self {
        let changes_hands = saved.against_computer.is_some_and(|before| before != against_computer);
        let mut game = GuessGame::from_saved(saved).unwrap_or_default();
        if changes_hands {
            game.hand_over();
        }
        Self::new(game, against_computer, numbers)
    }

    pub fn save(&self) -> Saved {
        Saved { against_computer: Some(self.against_computer).filter(|_| !self.game.can_begin()), ..self.game.save() }
    }

    /// None until it is won. `people` are those who were chosen for the seats.
    pub fn finish(&self, [first, second]: [Player; 2]) -> Option<Finish> {
        let Phase::Won(winner) = self.game.phase() else { return None };
        let players = [first, if self.against_computer { Player::Computer(None) } else { second }];
        Some(Finish::between(Game::Guess, players, Some(winner), self.game.was_handed_over()))
    }

    pub const fn game(&self) -> &GuessGame {
        &self.game
    }

    pub const fn against_computer(&self) -> bool {
        self.against_computer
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

    pub fn switch_opponent(&mut self) {
        self.against_computer ^= true;
        self.game.hand_over();
        self.bin.empty();
        (self.announced, self.refusal) = (None, None);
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
