//! What a player or a pair has of their own in a game, and the key that it is filed under.

use serde::Serialize;

use super::hangman::HangmanChoices;
use super::players::{Player, Robot};
use super::puzzle::{Photo, PuzzleChoices};
use super::tictactoe::{SavedRound, Scores};
use super::{Game, guess, puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    One(Player),
    /// In the order in which their game shows them. They are the same pair the other way round.
    Pair([Player; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The game in progress.
    Play,
    Scores,
    Choices,
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub game: Game,
    pub part: Part,
    pub owner: Owner,
}

impl Key {
    /// The key under which a pair has the same thing from when they sat the other way round.
    pub fn swapped(self) -> Option<Self> {
        match self.owner {
            Owner::Pair([first, second]) if first != second => {
                Some(Self { owner: Owner::Pair([second, first]), ..self })
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Belonging {
    Guess(guess::Saved),
    Puzzle(puzzle::Saved),
    PuzzleChoices(PuzzleChoices),
    Photo(Photo),
    HangmanChoices(HangmanChoices),
    TicTacToe(SavedRound),
    Scores(Scores),
    /// In a game for two. None is the friend.
    Opponent(Option<Robot>),
}

impl Belonging {
    pub fn from_json(game: Game, part: Part, json: &str) -> serde_json::Result<Self> {
        match (game, part) {
            (Game::Guess, Part::Play) => serde_json::from_str(json).map(Self::Guess),
            (Game::Puzzle, Part::Play) => serde_json::from_str(json).map(Self::Puzzle),
            (Game::TicTacToe | Game::Hangman, Part::Play) => serde_json::from_str(json).map(Self::TicTacToe),
            (Game::Puzzle, Part::Choices) => serde_json::from_str(json).map(Self::PuzzleChoices),
            (Game::Hangman, Part::Choices) => serde_json::from_str(json).map(Self::HangmanChoices),
            (_, Part::Choices) => serde_json::from_str(json).map(Self::Opponent),
            (_, Part::Scores) => serde_json::from_str(json).map(Self::Scores),
            (_, Part::Picture) => serde_json::from_str(json).map(Self::Photo),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub const fn part(&self) -> Part {
        match self {
            Self::Guess(_) | Self::Puzzle(_) | Self::TicTacToe(_) => Part::Play,
            Self::PuzzleChoices(_) | Self::HangmanChoices(_) | Self::Opponent(_) => Part::Choices,
            Self::Scores(_) => Part::Scores,
            Self::Photo(_) => Part::Picture,
        }
    }

    /// Whether play has gone into it.
    pub fn is_begun(&self) -> bool {
        match self {
            Self::Guess(game) => game.is_begun(),
            Self::Puzzle(game) => game.is_begun(),
            Self::TicTacToe(round) => round.is_begun(),
            Self::Scores(scores) => *scores != Scores::default(),
            _ => false,
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Guess(game) => game.is_over(),
            Self::Puzzle(game) => game.is_over(),
            Self::TicTacToe(round) => round.is_over(),
            _ => false,
        }
    }

    pub fn is_in_progress(&self) -> bool {
        self.is_begun() && !self.is_over()
    }

    /// As it stands once its pair have changed seats.
    pub fn swapped(self) -> Self {
        match self {
            Self::Guess(game) => Self::Guess(game.swapped()),
            Self::TicTacToe(round) => Self::TicTacToe(round.swapped()),
            Self::Scores(scores) => Self::Scores(scores.swapped()),
            other => other,
        }
    }
}
