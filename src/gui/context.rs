//! What every binding needs: the window, the launch options, the storage and the sound.

use rand::SeedableRng;
use slint::ComponentHandle;

use super::storage::Storage;
use super::ui::{AppWindow, Focus, Problem, Problems, Scene, Shell};
use crate::launch::Launch;
use crate::rules::{Cue, Game, Random};

/// Dialogs go by the names that the markup gives them. These two are every form's.
pub const NO_DIALOG: &str = "";
pub const RESULT: &str = "result";

pub struct Context {
    pub ui: AppWindow,
    pub launch: Launch,
    pub storage: Storage,
    pub speaker: Box<dyn Fn(Cue)>,
}

impl Context {
    pub fn shell(&self) -> Shell<'_> {
        self.ui.global()
    }

    pub fn scene(&self) -> Scene<'_> {
        self.ui.global()
    }

    /// None on the home screen.
    pub fn game(&self) -> Option<Game> {
        Game::from_id(&self.scene().get_screen())
    }

    /// Each game has its own generator, so that playing one never changes what a seed gives in another.
    pub fn random(&self) -> Random {
        self.launch.seed.map_or_else(rand::make_rng, Random::seed_from_u64)
    }

    /// Whether the game in progress is wanted, or a seed asks for a new one.
    pub fn resumes(&self, game: Game) -> bool {
        self.launch.seed.is_none() || self.launch.game.is_some_and(|launched| launched != game)
    }

    pub fn show(&self, dialog: &str) {
        self.scene().invoke_show(dialog.into());
    }

    /// For the end of slow work, by when the player may have moved on to something else.
    pub fn replace_dialog(&self, open: &str, next: &str) {
        if self.scene().get_dialog() == open {
            self.show(next);
        }
    }

    pub fn complain(&self, problem: impl Into<Problem>) {
        self.ui.global::<Problems>().invoke_complain(problem.into());
    }

    /// Whether a dialog or a menu lies over the form. Nothing moves by itself while one does.
    pub fn is_covered(&self) -> bool {
        self.scene().get_dialog() != NO_DIALOG || !self.scene().get_menu().is_empty()
    }

    pub fn refocus(&self) {
        self.ui.global::<Focus>().invoke_reset();
    }

    pub fn sound(&self, cue: impl Into<Option<Cue>>) {
        if let Some(cue) = cue.into().filter(|_| self.shell().get_sound()) {
            (self.speaker)(cue);
        }
    }
}
