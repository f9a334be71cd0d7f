//! Every dialog, to be put up whatever the game's state.

use parlour::internals::gui::ui::{Hangman, HangmanDialog, PathBox, Puzzle, PuzzleDialog, Shell, ShellDialog};
use parlour::internals::rules::Game;
use slint::ComponentHandle;

use crate::rig::App;

#[derive(Clone, Copy, Debug)]
pub enum Dialog {
    Result,
    Path,
    Shell(ShellDialog),
    Puzzle(PuzzleDialog),
    Hangman(HangmanDialog),
}

impl Dialog {
    pub fn of_shell() -> Vec<Self> {
        use ShellDialog::{
            About, AddPlayers, AllPlayers, ClaimPrizes, Class, ClassFolder, Colour, DeletePlayer, Help, MergePlayers,
            MergeWith, Names, NewYear, Pin, PinAgain, Records, Register, RenamePlayer, TakeOver,
        };
        let named = [
            About,
            Help,
            Colour,
            Names,
            ClaimPrizes,
            AddPlayers,
            Pin,
            Register,
            Records,
            AllPlayers,
            MergeWith,
            Class,
            ClassFolder,
            TakeOver,
            NewYear,
            PinAgain,
            RenamePlayer,
            MergePlayers,
            DeletePlayer,
        ];
        named.map(Self::Shell).into_iter().chain([Self::Path]).collect()
    }

    pub fn of(game: Game) -> Vec<Self> {
        use HangmanDialog::{
            AddList, CheckList, EditList, ListFinished, OwnWord, RemoveList, RenameList, ReplaceList, Topics,
        };
        match game {
            Game::Puzzle => [PuzzleDialog::Album, PuzzleDialog::Deal, PuzzleDialog::Crop].map(Self::Puzzle).into(),
            Game::Hangman => {
                [OwnWord, Topics, AddList, CheckList, EditList, ReplaceList, RenameList, RemoveList, ListFinished]
                    .map(Self::Hangman)
                    .into()
            }
            _ => Vec::new(),
        }
    }

    /// Runs `check` while it is up.
    pub fn during<T>(self, app: &App, check: impl FnOnce() -> T) -> T {
        self.set(app, true);
        let found = check();
        self.set(app, false);
        found
    }

    pub fn set(self, app: &App, is_up: bool) {
        let ui = app.ui();
        match self {
            Self::Result => ui.global::<Shell>().set_shows_result(is_up),
            Self::Path => ui.global::<PathBox>().invoke_show(is_up),
            Self::Shell(dialog) => ui.global::<Shell>().invoke_show(if is_up { dialog } else { ShellDialog::None }),
            Self::Puzzle(dialog) => ui.global::<Puzzle>().invoke_show(if is_up { dialog } else { PuzzleDialog::None }),
            Self::Hangman(dialog) => {
                ui.global::<Hangman>().invoke_show(if is_up { dialog } else { HangmanDialog::None });
            }
        }
        app.wait(0);
        assert_eq!(app.has("dialog"), is_up, "{self:?}");
    }
}
