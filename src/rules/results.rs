//! How a game ended, and the one place that decides whether that goes into the records.

use serde::{Deserialize, Serialize};

use super::Game;
use super::lists::Source;
use super::players::{Player, Seat};

/// The identity of a game, which is the same in every window and every copy of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Uid(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Drawn,
    Lost,
}

impl Verdict {
    pub const fn of(seat: Seat, winner: Option<Seat>) -> Self {
        match winner {
            None => Self::Drawn,
            Some(winner) if winner.index() == seat.index() => Self::Won,
            Some(_) => Self::Lost,
        }
    }
}

/// How far a board was dealt from its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Beginner,
    Advance,
}

/// The figures of a board that was solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solve {
    pub side: u8,
    pub level: Level,
    pub moves: u32,
    pub par: Option<u32>,
    pub seconds: u32,
    /// The deal has had a hint, in this try or an earlier one.
    pub hinted: bool,
    /// The computer has made some of the moves, likewise.
    pub shown: bool,
}

impl Solve {
    pub fn over_par(self) -> Option<i64> {
        self.par.map(|par| i64::from(self.moves) - i64::from(par))
    }

    /// Three for par, two for up to half as many moves again, and one for any other win. A hint leaves one at most,
    /// and a solution that was shown none.
    pub const fn stars(self) -> u32 {
        match self.par {
            _ if self.shown => 0,
            _ if self.hinted => 1,
            Some(par) if self.moves <= par => 3,
            Some(par) if self.moves <= par + par / 2 => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    PlayedOut,
    /// Its player left it with New Game.
    Left,
}

/// A game that play has just ended. Nothing else makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    /// A game that several windows may have open brings its own, and so is recorded only once.
    pub uid: Option<Uid>,
    pub game: Game,
    /// One for each seat.
    pub players: Vec<(Player, Verdict)>,
    pub manner: Manner,
    pub assisted: bool,
    pub solve: Option<Solve>,
    /// The name of the picture that was on the tiles.
    pub picture: Option<String>,
    pub misses: Option<u32>,
    /// A word from a list. A secret word is never here.
    pub word: Option<(Source, String)>,
}

impl Finish {
    pub fn new(game: Game, players: impl Into<Vec<(Player, Verdict)>>) -> Self {
        Self {
            uid: None,
            game,
            players: players.into(),
            manner: Manner::PlayedOut,
            assisted: false,
            solve: None,
            picture: None,
            misses: None,
            word: None,
        }
    }

    pub fn between(game: Game, players: [Player; 2], winner: Option<Seat>) -> Self {
        Self::new(game, Seat::BOTH.map(|seat| (players[seat.index()], Verdict::of(seat, winner))))
    }

    /// Whether it is a result: it was played to its end by a person, alone or against somebody else.
    pub fn is_result(&self) -> bool {
        let has_person = self.players.iter().any(|side| !matches!(side.0, Player::Robot(_)));
        let is_against_self =
            matches!(self.players[..], [(Player::Named(one), _), (Player::Named(other), _)] if one == other);
        self.manner == Manner::PlayedOut && has_person && !is_against_self
    }

    /// The word that goes into the rounds. One that was left goes there too, though it is no result.
    pub fn round(&self) -> Option<&(Source, String)> {
        let counts = self.is_result() || self.manner == Manner::Left;
        if counts { self.word.as_ref() } else { None }
    }
}
