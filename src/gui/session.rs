//! One open window: it switches between the games, and binds each the first time that it is opened.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use slint::{CloseRequestResponse, ComponentHandle, Model, ModelRc, PlatformError};

use super::binding::{Binding, GameForm};
use super::context::{Context, NO_DIALOG};
use super::kiosk::Attendant;
use super::models::index;
use super::records::RecordsForm;
use super::storage::Storage;
use super::ui::{AppWindow, Input, Players, Records};
use super::{games, house, players, settings, text};
use crate::launch::Launch;
use crate::platform;
use crate::rules::players::Seat;
use crate::rules::{Cue, Game};

pub struct Session {
    context: Rc<Context>,
    forms: RefCell<BTreeMap<Game, Rc<Binding<dyn GameForm>>>>,
    records: OnceCell<Rc<Binding<RecordsForm>>>,
    attendant: OnceCell<Rc<Attendant>>,
}

/// A callback that reaches the session without keeping it alive.
macro_rules! callback {
    ($session:ident, |$($argument:ident),*| $body:expr) => {{
        let weak = Rc::downgrade($session);
        move |$($argument),*| {
            if let Some($session) = weak.upgrade() {
                $body;
            }
        }
    }};
    ($session:ident, || $body:expr) => { callback!($session, | | $body) };
}

impl Session {
    /// Makes the window, ready to be shown.
    pub fn start(launch: Launch, speaker: impl Fn(Cue) + 'static) -> Result<Rc<Self>, PlatformError> {
        platform::return_large_blocks();
        platform::add_typeface();
        let ui = AppWindow::new()?;
        text::bind(&ui);
        let storage = Storage::open(&launch, &ui);
        let context = Rc::new(Context { ui, launch, storage, speaker: Box::new(speaker) });
        let (shell, launch) = (context.shell(), &context.launch);
        house::apply(&context);
        context.ui.global::<Players>().set_known(ModelRc::default());
        shell.set_version(env!("CARGO_PKG_VERSION").into());
        shell.set_authors(env!("CARGO_PKG_AUTHORS").replace(':', ", ").into());
        settings::connect(&context);
        settings::apply(&context);

        let (forms, records, attendant) = Default::default();
        let session = Rc::new(Self { context: Rc::clone(&context), forms, records, attendant });
        session.open(launch.game.or(launch.resting_place()));
        Self::connect(&session);
        Ok(session)
    }

    pub fn window(&self) -> &AppWindow {
        &self.context.ui
    }

    fn connect(session: &Rc<Self>) {
        let (ui, shell, launch) = (session.window(), session.context.shell(), &session.context.launch);
        shell.on_open(callback!(session, |id| session.open(Game::from_id(&id))));
        shell.on_open_number(callback!(session, |number| session.open_number(index(number))));
        shell.on_restore(callback!(session, || session.act(|form| form.restore())));
        shell.on_new_game(callback!(session, || session.new_game()));
        shell.on_result_dismissed(callback!(session, || session.act(|form| form.result_dismissed())));
        shell.on_choose_language(callback!(session, |language| session.choose_language(&language)));
        shell.on_wake(callback!(session, || session.wake()));
        shell.on_exit(callback!(session, || session.exit()));
        ui.global::<Players>().on_renamed(callback!(session, |seat, name| session.rename(seat, &name)));
        ui.global::<Players>().on_settled(callback!(session, || session.settle_players()));
        ui.global::<Players>().on_replaced(callback!(session, |old, new| session.replace_player(&old, &new)));
        ui.global::<Players>()
            .on_ask_known(callback!(session, || players::offer_known(&session.context, String::new())));
        ui.global::<Records>().on_open(callback!(session, || session.open_records()));
        if launch.kiosk {
            ui.window().on_close_requested(|| CloseRequestResponse::KeepWindowShown);
        }
        if launch.kiosk && launch.fault.is_none() || launch.sleep_after.is_some() {
            let (forget, sleep) =
                (callback!(session, || session.forget_visitor()), callback!(session, || session.sleep()));
            session.attendant.get_or_init(|| Attendant::start(&session.context, forget, sleep));
        }
    }

    fn act(&self, action: impl FnOnce(&mut dyn GameForm)) {
        let form = self.context.game().and_then(|game| self.forms.borrow().get(&game).cloned());
        if let Some(form) = form {
            form.act(|form| action(form));
        }
    }

    fn open(&self, game: Option<Game>) {
        if game == self.context.game() || game.is_some_and(|game| !self.context.launch.games.contains(&game)) {
            return;
        }
        self.act(|form| form.leave());
        if let Some(game) = game {
            self.forms.borrow_mut().entry(game).or_insert_with(|| games::bind(&self.context, game));
            players::show(&self.context, game);
        }
        self.context.scene().set_screen(game.map_or("", Game::id).into());
        self.act(|form| form.enter());
    }

    /// A game keeps its number even where others are left out. 0 is the home screen.
    fn open_number(&self, number: usize) {
        if number <= Game::ALL.len() {
            self.open(number.checked_sub(1).map(|place| Game::ALL[place]));
        }
    }

    /// On the home screen there is no game to renew, so the first one is opened.
    fn new_game(&self) {
        match self.context.game() {
            Some(_) => self.act(|form| form.new_game()),
            None => self.open(self.context.launch.games.first().copied()),
        }
    }

    fn choose_language(&self, language: &str) {
        settings::choose_language(&self.context, language);
        self.act(|form| form.enter());
    }

    fn rename(&self, seat: i32, name: &str) {
        if let Some(game) = self.context.game() {
            players::set_name(&self.context, game, players::seat(seat), name);
        }
    }

    fn settle_players(&self) {
        if let Some(game) = self.context.game().filter(|_| self.context.shell().get_game().seats.row_count() == 1) {
            players::offer_known(&self.context, players::name(&self.context, game, Seat::First));
            self.act(|form| form.enter());
        }
    }

    fn replace_player(&self, old: &str, new: &str) {
        games::replace_player(&self.context, old, new);
        self.forms.borrow().values().for_each(|form| form.act(|form| form.replace_player(old, new)));
    }

    fn open_records(&self) {
        let records = self.records.get_or_init(|| Binding::new(&self.context, RecordsForm::connect));
        records.act(|form| form.open(self.context.game()));
    }

    /// Closes the menus, and puts the mouse pointer away.
    fn clear_to(&self, dialog: &str) {
        self.context.scene().set_menu("".into());
        self.context.scene().set_submenu("".into());
        self.window().global::<Input>().set_by_mouse(false);
        self.window().global::<Input>().set_by_keys(false);
        self.context.show(dialog);
    }

    fn forget_visitor(&self) {
        self.clear_to(NO_DIALOG);
        self.open(None);
        self.forms.take();
        self.context.storage.forget_visitor();
        settings::apply(&self.context);
        self.open(self.context.launch.resting_place());
        self.context.refocus();
    }

    /// The game is left, so that its clock and its computer stop.
    fn sleep(&self) {
        self.act(|form| form.leave());
        self.clear_to("asleep");
    }

    fn wake(&self) {
        self.context.show(NO_DIALOG);
        self.act(|form| form.enter());
    }

    fn exit(&self) {
        drop(self.window().hide());
        drop(slint::quit_event_loop());
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.act(|form| form.leave());
    }
}
