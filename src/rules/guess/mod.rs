//! The guessing game: come within 1 of the computer's number, three times.

mod opponents;

use std::ops::RangeInclusive;

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;
use rand::RngExt;
use serde::{Deserialize, Serialize};

pub use opponents::GuessMatch;

use super::Random;
use super::players::Seat;
use super::results::Uid;

const NUMBERS: RangeInclusive<u8> = 1..=10;
const WINNING_SCORE: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Waiting,
    Turn(Seat),
    Won(Seat),
}

/// A guess and the number that was drawn against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub guess: u8,
    pub number: u8,
}

impl Attempt {
    pub const fn wins(self) -> bool {
        self.guess.abs_diff(self.number) <= 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotYourTurn,
    Empty,
    NotWhole,
    OutOfRange,
}

/// What one player's side of the form holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Panel {
    pub attempt: Option<Attempt>,
    pub score: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GuessGame {
    phase: Phase,
    panels: [Panel; 2],
    attempts: Vec<Attempt>,
    last_guesser: Seat,
    /// The first seat, unless the pair have changed seats since.
    starter: Seat,
    uid: Option<Uid>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    begun: bool,
    attempts: Vec<Attempt>,
    starter: Seat,
    uid: Option<Uid>,
}

impl Saved {
    pub fn is_begun(&self) -> bool {
        !self.attempts.is_empty()
    }

    pub fn is_over(&self) -> bool {
        GuessGame::from_saved(self.clone()).is_some_and(|game| matches!(game.phase, Phase::Won(_)))
    }

    pub fn swapped(self) -> Self {
        if self.is_begun() { Self { starter: self.starter.other(), ..self } } else { self }
    }
}

impl GuessGame {
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    pub const fn panel(&self, seat: Seat) -> Panel {
        self.panels[seat.index()]
    }

    /// The latest attempt and who made it.
    pub fn latest(&self) -> Option<(Seat, Attempt)> {
        self.attempts.last().map(|&attempt| (self.last_guesser, attempt))
    }

    pub const fn attempts(&self) -> usize {
        self.attempts.len()
    }

    pub fn can_begin(&self) -> bool {
        self.phase == Phase::Waiting
    }

    pub fn is_up(&self, seat: Seat) -> bool {
        self.phase == Phase::Turn(seat)
    }

    pub fn begin(&mut self) {
        if self.can_begin() {
            self.phase = Phase::Turn(self.starter);
        }
    }

    /// Draws a number against what `seat` typed. A refusal draws none.
    pub fn guess(&mut self, seat: Seat, typed: &str, random: &mut Random) -> Result<Attempt, Refusal> {
        if !self.is_up(seat) {
            return Err(Refusal::NotYourTurn);
        }
        let attempt = Attempt { guess: read_guess(typed)?, number: random.random_range(NUMBERS) };
        self.apply(seat, attempt);
        Ok(attempt)
    }

    fn apply(&mut self, seat: Seat, attempt: Attempt) {
        self.attempts.push(attempt);
        self.last_guesser = seat;
        let panel = &mut self.panels[seat.index()];
        panel.attempt = Some(attempt);
        panel.score += u8::from(attempt.wins());
        if panel.score == WINNING_SCORE {
            self.phase = Phase::Won(seat);
        } else if !attempt.wins() {
            self.phase = Phase::Turn(seat.other());
            self.panels[seat.other().index()].attempt = None;
        }
    }

    pub fn save(&self) -> Saved {
        Saved { begun: !self.can_begin(), attempts: self.attempts.clone(), starter: self.starter, uid: self.uid }
    }

    /// Replays a saved game, unless it could not have been played.
    pub fn from_saved(saved: Saved) -> Option<Self> {
        let mut game = Self { starter: saved.starter, uid: saved.uid, ..Self::default() };
        if saved.begun {
            game.begin();
        }
        for attempt in saved.attempts {
            let Phase::Turn(seat) = game.phase else { return None };
            if !(NUMBERS.contains(&attempt.guess) && NUMBERS.contains(&attempt.number)) {
                return None;
            }
            game.apply(seat, attempt);
        }
        Some(game)
    }
}

/// With 0 to 9 for the digits of any script. Unicode has each script's ten in a row, from zero on.
pub fn plain_digits(text: &str) -> String {
    let is_digit = |code| CodePointMapData::<GeneralCategory>::new().get32(code) == GeneralCategory::DecimalNumber;
    let plain = |it: char| {
        let place = (0..=u32::from(it)).rev().take_while(|&code| is_digit(code)).count().checked_sub(1);
        place.map_or(it, |place| char::from(b'0' + (place % 10) as u8))
    };
    text.chars().map(plain).collect()
}

/// For each of the numbers, whether a guess would win on it.
pub fn winning_numbers(guess: Option<u8>) -> impl Iterator<Item = bool> {
    NUMBERS.map(move |number| guess.is_some_and(|guess| Attempt { guess, number }.wins()))
}

pub fn read_guess(typed: &str) -> Result<u8, Refusal> {
    let text = plain_digits(typed.trim());
    let digits = text.strip_prefix('-').unwrap_or(&text);
    if text.is_empty() {
        Err(Refusal::Empty)
    } else if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        Err(Refusal::NotWhole)
    } else {
        text.parse().ok().filter(|guess| NUMBERS.contains(guess)).ok_or(Refusal::OutOfRange)
    }
}
