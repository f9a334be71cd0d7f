//! The one list of the games' bindings.

mod guess;
mod hangman;
mod puzzle;
mod tictactoe;

use std::rc::Rc;

pub use self::hangman::Topics;
use super::binding::{Binding, GameForm};
use super::context::Context;
use super::ui::ScreenName;
use crate::rules::Game;

/// No game stands for the home screen.
pub const fn screen_of(game: Option<Game>) -> ScreenName {
    match game {
        None => ScreenName::Home,
        Some(Game::Guess) => ScreenName::Guess,
        Some(Game::Puzzle) => ScreenName::Puzzle,
        Some(Game::Hangman) => ScreenName::Hangman,
        Some(Game::TicTacToe) => ScreenName::Tictactoe,
    }
}

pub fn on_screen(screen: ScreenName) -> Option<Game> {
    Game::ALL.iter().copied().find(|&game| screen_of(Some(game)) == screen)
}

pub fn bind(context: &Rc<Context>, game: Game) -> Rc<Binding<dyn GameForm>> {
    match game {
        Game::Guess => Binding::new(context, guess::GuessForm::connect),
        Game::Puzzle => Binding::new(context, puzzle::PuzzleForm::connect),
        Game::Hangman => Binding::new(context, hangman::HangmanForm::connect),
        Game::TicTacToe => Binding::new(context, tictactoe::TicTacToeForm::connect),
    }
}
