//! One open window: it switches between the games, and binds each the first time that it is opened.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use async_channel::Receiver;
use slint::{CloseRequestResponse, ComponentHandle, PlatformError, SharedString};

use super::artwork::Painter;
use super::binding::{Binding, GameForm, Shared, action};
use super::classroom::{FolderForm, RecordsForm};
use super::context::Context;
use super::models::index;
use super::shelf::ShelfForm;
use super::shell::kiosk::IdleWatch;
use super::shell::players::PlayersForm;
use super::shell::pupil_mode::PupilModeForm;
use super::shell::register::RegisterForm;
use super::shell::settings::SettingsForm;
use super::shell::{attract, branding};
use super::ui::{AppWindow, Games, Input, Overlay, PathBox, Records, ScreenName, Shelf};
use super::{games, live_preview, tasks, text};
use crate::launch::Launch;
use crate::platform::{self, SystemPreferences};
use crate::rules::{Cue, Game};
use crate::store::Loss;

type GameForms = RefCell<BTreeMap<Game, Rc<Binding<dyn GameForm>>>>;

pub struct Session {
    context: Rc<Context>,
    forms: Rc<GameForms>,
    players: Rc<Binding<PlayersForm>>,
    shelf: Rc<Binding<ShelfForm>>,
    _register: Rc<Binding<RegisterForm>>,
    settings: Rc<Binding<SettingsForm>>,
    pupil_mode: Rc<Binding<PupilModeForm>>,
    class_folder: Rc<Binding<FolderForm>>,
    records: OnceCell<Rc<Binding<RecordsForm>>>,
    idle_watch: OnceCell<Rc<IdleWatch>>,
}

impl Session {
    /// Makes the window, ready to be shown.
    pub fn start(launch: Launch, speaker: impl Fn(Cue) + 'static) -> Result<Rc<Self>, PlatformError> {
        platform::return_large_blocks();
        platform::add_typeface();
        let ui = AppWindow::new()?;
        text::bind(&ui);
        live_preview::keep_dialogs(&ui);
        Painter::start(&ui);
        let context = Rc::new(Context::new(ui, launch, speaker));
        branding::apply(&context);
        context.shell().set_version(env!("CARGO_PKG_VERSION").into());
        context.shell().set_authors(env!("CARGO_PKG_AUTHORS").replace(':', ", ").into());
        attract::connect(&context);
        let settings = Binding::new(&context, |context, handle| SettingsForm::connect(context, &handle));
        settings.act(SettingsForm::load);
        let forms = Rc::<GameForms>::default();
        let followers = Rc::clone(&forms);
        let shelf = Binding::new(&context, ShelfForm::connect);
        let read_shelf = action!(shelf.handle(), |form| form.read_again());
        let follow = move |context: &Context| {
            follow_seats(context, &followers);
            read_shelf();
        };
        let players = Binding::new(&context, |context, handle| PlayersForm::connect(context, handle, follow));

        let first_screen = context.launch.game.or(context.launch.resting_place());
        let session = Rc::new_cyclic(|session: &Weak<Self>| {
            let handle = Shared::from(session.clone());
            let on_lock = action!(handle, |session| session.follow_pupil_mode());
            let on_news = action!(handle, |session| session.follow_class());
            Self {
                pupil_mode: Binding::new(&context, |context, form| PupilModeForm::connect(context, form, on_lock)),
                class_folder: Binding::new(&context, |context, form| FolderForm::connect(context, form, on_news)),
                _register: Binding::new(&context, |context, form| {
                    RegisterForm::connect(context, &form, players.handle())
                }),
                context,
                forms,
                players,
                shelf,
                settings,
                records: OnceCell::new(),
                idle_watch: OnceCell::new(),
            }
        });
        session.pupil_mode.act(|_| ());
        session.class_folder.act(FolderForm::start);
        session.show_screen(first_screen);
        Self::connect(&session);
        Ok(session)
    }

    /// Finishes what is being typed, saves all, and returns what could not be saved.
    pub fn close(&self) -> Option<Loss> {
        self.players.act(PlayersForm::finish_names);
        self.act_on(self.context.game.take(), |form| form.leave());
        self.act_on_all(|form| form.close());
        let loss = self.context.storage.close();
        self.class_folder.read(FolderForm::exchange_on_closing);
        loss
    }

    pub fn window(&self) -> &AppWindow {
        &self.context.ui
    }

    pub(super) fn context(&self) -> &Context {
        &self.context
    }

    pub fn follow_the_system(&self, preferences: Receiver<SystemPreferences>) {
        tasks::listen(
            preferences,
            action!(self.settings.handle(), |form, preferences| form.follow_the_system(preferences)),
        );
    }

    /// Lets a test wait until the store has answered.
    #[cfg(feature = "internals")]
    pub fn awaits_the_store(&self) -> bool {
        self.context.storage.awaits_an_answer() || self.class_folder.read(FolderForm::is_exchanging)
    }

    /// Lets a test run ahead of the store, which does nothing more until this is dropped.
    #[cfg(feature = "internals")]
    pub fn hold_up_the_store(&self) -> impl Sized + use<> {
        let (hold_up, released) = std::sync::mpsc::channel::<()>();
        self.context.storage.ask(crate::store::Access::Read, move |_| Ok(released.recv()), drop);
        hold_up
    }

    fn connect(session: &Rc<Self>) {
        let (ui, shell, launch) = (session.window(), session.context.shell(), &session.context.launch);
        let handle = Shared::of(session);
        ui.global::<Games>().on_open(action!(handle, |session, screen| match screen {
            ScreenName::Shelf => session.shelf.act(|form| form.open()),
            _ => session.open(games::on_screen(screen)),
        }));
        ui.global::<Shelf>().on_go_for(action!(handle, |session, place| session.go_for(index(place))));
        shell.on_open_number(action!(handle, |session, number| session.open_number(index(number))));
        shell.on_bring_back(action!(handle, |session| session.act(|form| form.bring_back())));
        shell.on_new_game(action!(handle, |session| session.new_game()));
        shell.on_dismiss_result(action!(handle, |session| session.dismiss_result()));
        shell.on_choose_language(action!(handle, |session, language| session.choose_language(&language)));
        shell.on_wake(action!(handle, |session| session.wake()));
        shell.on_exit(action!(handle, |session| session.exit()));
        shell.on_toggle_full_screen(action!(handle, |session| platform::toggle_full_screen(session.window().window())));
        shell.on_file_dropped(action!(handle, |session, path: SharedString| session.take_file(path.as_str().into())));
        ui.global::<Records>().on_open(action!(handle, |session| session.open_records()));
        if launch.kiosk {
            ui.window().on_close_requested(|| CloseRequestResponse::KeepWindowShown);
        }
        if launch.kiosk && launch.fault.is_none() || launch.sleep_after.is_some() {
            let (forget, sleep) =
                (action!(handle, |session| session.forget_visitor()), action!(handle, |session| session.sleep()));
            session.idle_watch.get_or_init(|| IdleWatch::start(&session.context, forget, sleep));
        }
    }

    fn act(&self, action: impl FnOnce(&mut dyn GameForm)) {
        self.act_on(self.context.game.get(), action);
    }

    fn act_on(&self, game: Option<Game>, action: impl FnOnce(&mut dyn GameForm)) {
        let form = game.and_then(|game| self.forms.borrow().get(&game).cloned());
        if let Some(form) = form {
            form.act(|form| action(form));
        }
    }

    fn act_on_all(&self, action: impl Fn(&mut dyn GameForm)) {
        for &game in Game::ALL {
            self.act_on(Some(game), &action);
        }
    }

    fn follow_pupil_mode(&self) {
        if self.context.needs_a_name.get() {
            self.players.act(PlayersForm::ask_who_is_playing);
        }
        self.act_on_all(|form| form.follow_teacher());
    }

    /// The teacher's pupils, lists and work have come, or this computer has joined or left a class.
    fn follow_class(self: &Rc<Self>) {
        let follow = action!(Shared::of(self), |session| {
            session.settings.act(|form| form.load_language());
            session.window().global::<Records>().invoke_read_again();
            session.act(|form| form.enter());
            session.act_on_all(|form| form.follow_teacher());
        });
        self.players.act(|form| form.read_again(follow));
    }

    fn open(&self, game: Option<Game>) {
        let is_offered = game.is_none_or(|game| self.context.launch.games.contains(&game));
        if is_offered && games::screen_of(game) != self.window().global::<Games>().get_screen() {
            self.players.act(PlayersForm::finish_names);
            self.act_on(self.context.game.take(), |form| form.leave());
            self.show_screen(game);
        }
    }

    /// `place` is on the shelf.
    fn go_for(&self, place: usize) {
        let Some((game, prize)) = self.shelf.read(|form| form.way_to(place)) else { return };
        self.open(Some(game));
        if let Some(prize) = prize {
            self.act(|form| form.go_for(&prize));
        }
    }

    fn show_screen(&self, game: Option<Game>) {
        self.context.game.set(game);
        if let Some(game) = game {
            self.forms.borrow_mut().entry(game).or_insert_with(|| games::bind(&self.context, game));
        }
        self.players.act(|_| ());
        self.window().global::<Games>().set_screen(games::screen_of(game));
        self.enter();
    }

    fn enter(&self) {
        self.act(|form| {
            form.enter();
            if form.awaits_dismissal() {
                self.context.show_result(true);
            }
        });
    }

    fn dismiss_result(&self) {
        self.context.show_result(false);
        self.act(|form| {
            if form.awaits_dismissal() {
                form.new_game();
            }
        });
    }

    /// A game keeps its number even where others are left out. 0 is the home screen.
    fn open_number(&self, number: usize) {
        if number <= Game::ALL.len() {
            self.open(number.checked_sub(1).map(|place| Game::ALL[place]));
        }
    }

    /// On the home screen there is no game to renew, so the first one is opened.
    fn new_game(&self) {
        match self.context.game.get() {
            Some(_) => self.act(|form| form.new_game()),
            None => self.open(self.context.launch.games.first().copied()),
        }
    }

    /// A game's own dialog makes way for a file that is dropped, but the shell's do not.
    fn take_file(&self, file: PathBuf) {
        let shell = self.context.shell();
        if shell.get_offers_changes() && !shell.get_has_dialog() {
            self.window().global::<Overlay>().set_menu_open(false);
            self.act(|form| form.take_file(file));
        }
    }

    fn choose_language(&self, language: &str) {
        self.settings.act(|form| form.choose_language(language));
        self.shelf.act(|form| form.read_again());
        self.act(|form| form.enter());
    }

    fn open_records(&self) {
        self.players.act(PlayersForm::finish_names);
        let connect =
            |context, handle| RecordsForm::connect(context, handle, self.players.handle(), self.class_folder.handle());
        let records = self.records.get_or_init(|| Binding::new(&self.context, connect));
        records.act(|form| form.open(self.context.game.get()));
    }

    /// Closes the shell's menus and dialogs, and puts the mouse pointer and the focus ring away.
    fn clear_away(&self) {
        let ui = self.window();
        ui.global::<Overlay>().set_menu_open(false);
        ui.global::<PathBox>().invoke_show(false);
        ui.global::<Input>().set_by_mouse(false);
        ui.global::<Input>().set_by_keys(false);
        self.context.show_result(false);
    }

    fn forget_visitor(&self) {
        self.clear_away();
        self.players.act(PlayersForm::finish_names);
        self.open(None);
        self.forms.take();
        self.context.storage.forget_visitor();
        platform::empty_clipboard();
        self.settings.act(SettingsForm::load);
        self.show_screen(self.context.launch.resting_place());
        self.context.shell().set_attracting(self.context.launch.attract);
    }

    /// The game is left, so that its clock and its computer stop.
    fn sleep(&self) {
        self.clear_away();
        self.context.asleep.set(true);
        self.context.shell().set_asleep(true);
        self.context.shell().set_attracting(false);
        platform::light_display(false);
        self.act(|form| form.leave());
    }

    fn wake(&self) {
        self.context.asleep.set(false);
        self.context.shell().set_asleep(false);
        self.context.shell().set_attracting(false);
        platform::light_display(true);
        self.enter();
    }

    fn exit(&self) {
        drop(self.window().hide());
        drop(slint::quit_event_loop());
    }
}

/// A game that was closed on its message box shows that again when its players sit down.
fn follow_seats(context: &Context, forms: &GameForms) {
    for (&game, form) in forms.borrow().iter() {
        form.act(|form| {
            form.follow_seats();
            if context.is_in_view(game) && form.awaits_dismissal() {
                context.show_result(true);
            }
        });
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}
