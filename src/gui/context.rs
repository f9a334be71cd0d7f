//! What every binding needs: the window, the launch options, the storage and the sound.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use async_channel::{Receiver, Sender};
use rand::SeedableRng;
use slint::{ComponentHandle, Image};

use super::storage::Storage;
use super::ui::{AppWindow, Brand, Overlay, Problem, Problems, Shell, ShellDialog};
use crate::launch::{Launch, Texts, UI_LANGUAGES};
use crate::platform;
use crate::rules::puzzle::Gallery;
use crate::rules::results::{Finish, Uid};
use crate::rules::{Cue, Game, Random};

pub struct Context {
    pub ui: AppWindow,
    pub launch: Launch,
    pub storage: Storage,
    /// None on the home screen.
    pub game: Cell<Option<Game>>,
    pub asleep: Cell<bool>,
    pub language: Cell<&'static str>,
    pub silent: Cell<bool>,
    pub pupil_mode: Cell<bool>,
    /// In pupil mode nothing is recorded until a name is picked.
    pub needs_a_name: Cell<bool>,
    /// This is a pupils' computer of a class.
    pub has_teacher: Cell<bool>,
    pub gallery: Gallery,
    /// Of its pictures, by their places. They are slow to make, and so last from one visitor to the next.
    pub thumbnails: RefCell<BTreeMap<usize, Image>>,
    /// Each game that has been recorded is heard of here, once the store has been sent it.
    pub finishes: (Sender<Finish>, Receiver<Finish>),
    speaker: Box<dyn Fn(Cue)>,
}

impl Context {
    pub fn new(ui: AppWindow, launch: Launch, speaker: impl Fn(Cue) + 'static) -> Self {
        Self {
            storage: Storage::open(&launch, &ui),
            game: Cell::new(None),
            asleep: Cell::new(false),
            language: Cell::new(UI_LANGUAGES[0]),
            silent: Cell::new(false),
            pupil_mode: Cell::new(false),
            needs_a_name: Cell::new(false),
            has_teacher: Cell::new(false),
            gallery: Gallery::new(launch.puzzle.pictures.len()),
            thumbnails: RefCell::default(),
            finishes: async_channel::unbounded(),
            speaker: Box::new(speaker),
            ui,
            launch,
        }
    }

    pub fn shell(&self) -> Shell<'_> {
        self.ui.global()
    }

    pub fn in_language<'a>(&self, texts: &'a Texts) -> &'a str {
        texts.get(self.language.get())
    }

    /// A game's clock and its computer run only while this holds.
    pub fn is_in_view(&self, game: Game) -> bool {
        self.game.get() == Some(game) && !self.asleep.get()
    }

    /// Each game has its own generator, so that playing one never changes what a seed gives in another.
    pub fn random(&self) -> Random {
        self.launch.seed.map_or_else(rand::make_rng, Random::seed_from_u64)
    }

    /// No seed fixes it, since two runs must not give their games the same identity.
    pub fn new_uid() -> Uid {
        Uid(rand::random())
    }

    /// If the rules say that a game has ended, passes that on to the store and puts up its message box.
    pub fn end_game(&self, finish: Option<Finish>) {
        if let Some(finish) = finish {
            self.record(finish);
            self.show_result(true);
        }
    }

    pub fn record(&self, finish: Finish) {
        let has_a_name = finish.players.iter().any(|(player, _)| player.id().is_some());
        if has_a_name || !self.needs_a_name.get() {
            drop(self.finishes.0.try_send(finish.clone()));
            self.storage.record(finish);
        }
    }

    /// Whether the topic to start on, the rules and the language are the teacher's.
    pub fn follows_teacher(&self) -> bool {
        self.pupil_mode.get() || self.has_teacher.get()
    }

    pub fn show_result(&self, is_shown: bool) {
        self.shell().invoke_close_dialog();
        self.shell().set_shows_result(is_shown);
        self.shell().set_has_new_prize(false);
    }

    /// For the end of slow work, by when the player may have moved on from the dialog that asked for it.
    pub fn replace_dialog(&self, open: ShellDialog, next: ShellDialog) {
        if self.shell().get_dialog() == open {
            self.shell().invoke_show(next);
        }
    }

    /// The problem is shown in the dialog that is open.
    pub fn show_error(&self, problem: impl Into<Problem>) {
        self.ui.global::<Problems>().invoke_show_error(problem.into());
    }

    /// Whether a dialog or a menu lies over the form. Nothing moves by itself while one does.
    pub fn is_covered(&self) -> bool {
        self.ui.global::<Overlay>().get_covers_form()
    }

    /// Whether some font has each of these letters.
    pub fn can_draw(&self, text: impl Iterator<Item = char>) -> bool {
        platform::can_draw(&self.ui.global::<Brand>().get_typeface(), text)
    }

    /// Has the form put the focus where play goes on.
    pub fn refocus(&self) {
        self.ui.global::<Overlay>().set_focus_lost(true);
    }

    pub fn sound(&self, cue: impl Into<Option<Cue>>) {
        if let Some(cue) = cue.into()
            && !self.silent.get()
        {
            (self.speaker)(cue);
        }
    }
}
