//! What every binding needs: the window, the launch options, the storage, the events and the sound.

use std::cell::{Ref, RefMut};

use rand::SeedableRng;
use slint::ComponentHandle;

use super::events::{Event, Events, Situation};
use super::storage::Storage;
use super::ui::{AppWindow, Brand, DialogName, Notice, Overlay, PrizeNews, Problem, Problems, Shell, Trouble};
use crate::launch::{Launch, Texts};
use crate::platform;
use crate::rules::permissions::Permissions;
use crate::rules::players::{Player, PlayerId};
use crate::rules::puzzle::Gallery;
use crate::rules::results::{Finish, Uid};
use crate::rules::room::Room;
use crate::rules::{Cue, Game, Random};

pub struct Context {
    pub ui: AppWindow,
    pub launch: Launch,
    pub storage: Storage,
    pub events: Events,
    pub gallery: Gallery,
    speaker: Box<dyn Fn(Cue)>,
}

impl Context {
    pub fn new(ui: AppWindow, launch: Launch, speaker: impl Fn(Cue) + 'static) -> Self {
        Self {
            storage: Storage::open(&launch, &ui),
            events: Events::default(),
            gallery: Gallery::new(launch.puzzle.pictures.len()),
            speaker: Box::new(speaker),
            ui,
            launch,
        }
    }

    pub fn shell(&self) -> Shell<'_> {
        self.ui.global()
    }

    pub fn room(&self) -> Ref<'_, Room> {
        self.storage.room.borrow()
    }

    /// The file follows whatever is done to the room.
    pub fn room_mut(&self) -> RefMut<'_, Room> {
        self.storage.room.borrow_mut()
    }

    pub fn post(&self, event: Event) {
        self.events.post(event);
    }

    /// For what happens outside any form's action.
    pub fn announce(&self, event: Event) {
        self.events.after(|| self.post(event));
    }

    /// Has every form take up what is stored, and then shows `screen`.
    pub fn start_over(&self, screen: Option<Game>) {
        self.post(Event::Loaded);
        self.post(Event::Screen(screen));
    }

    pub const fn now(&self) -> Situation {
        self.events.situation()
    }

    pub fn may(&self) -> Permissions {
        Permissions::of(self.launch.house_rules(), self.now().lock, self.now().role)
    }

    pub fn in_language<'a>(&self, texts: &'a Texts) -> &'a str {
        texts.get(self.now().language)
    }

    /// A game's clock and its computer run only while this holds.
    pub fn is_in_view(&self, game: Game) -> bool {
        self.now().game == Some(game) && !self.now().is_asleep
    }

    /// Each game has its own generator, so that playing one never changes what a seed gives in another.
    pub fn random(&self) -> Random {
        self.launch.seed.map_or_else(rand::make_rng, Random::seed_from_u64)
    }

    /// No seed fixes it, since two runs must not give their games the same identity.
    pub fn new_uid() -> Uid {
        Uid(rand::random())
    }

    /// The player of that name, who is made if need be.
    pub fn find_or_add(&self, name: &str) -> Player {
        self.room_mut().find_or_add(name, Self::new_player_id())
    }

    pub fn new_player_id() -> PlayerId {
        PlayerId(rand::random_range(1 << 32..i64::MAX))
    }

    /// Passes on a game to the store, if the rules say that one has ended.
    pub fn record(&self, finish: Option<Finish>) {
        let has_a_name = |finish: &Finish| finish.players.iter().any(|(player, _)| player.id().is_some());
        if let Some(finish) = finish.filter(|finish| has_a_name(finish) || self.may().play_nameless) {
            self.storage.record(finish.clone());
            self.post(Event::Finished(finish));
        }
    }

    /// Puts up the message box of a game that `is_over`, for as long as it is that and in view.
    pub fn show_result(&self, game: Game, is_over: bool) {
        if self.is_in_view(game) && is_over != self.shell().get_shows_result() {
            self.shell().invoke_close_dialog();
            self.shell().set_shows_result(is_over);
        }
    }

    pub fn close_result(&self) {
        self.shell().set_shows_result(false);
        self.shell().set_prize(PrizeNews::None);
    }

    /// Closes the dialog and the message box that are up.
    pub fn uncover_form(&self) {
        self.shell().invoke_close_dialog();
        self.close_result();
    }

    /// For the end of slow work, by when the player may have moved on from the dialog that asked for it.
    pub fn replace_dialog(&self, open: DialogName, next: DialogName) {
        if self.shell().get_dialog() == open {
            self.shell().invoke_show(next);
        }
    }

    /// The problem is shown in the dialog that is open.
    pub fn show_error(&self, problem: impl Into<Problem>) {
        self.ui.global::<Problems>().invoke_show_error(problem.into());
    }

    /// In the bar above the form.
    pub fn show_notice(&self, trouble: Trouble, problem: impl Into<Problem>) {
        self.ui.global::<Problems>().set_notice(Notice { trouble, problem: problem.into(), ..Notice::default() });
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
        self.ui.global::<Overlay>().invoke_refocus();
    }

    pub fn sound(&self, cue: impl Into<Option<Cue>>) {
        if let Some(cue) = cue.into()
            && self.now().has_sound
        {
            (self.speaker)(cue);
        }
    }
}
