//! One open window: it switches between the games, and binds each the first time that it is opened.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use slint::{CloseRequestResponse, ComponentHandle, PlatformError, SharedString};

use super::artwork::Painter;
use super::binding::{Binding, GameForm, Shared, action};
use super::context::Context;
use super::kiosk::IdleWatch;
use super::models::index;
use super::records::RecordsForm;
use super::ui::{AppWindow, Games, Input, Overlay, PathBox, Players, Records};
use super::{attract, branding, games, players, pupil_mode, settings, text, trophies};
use crate::launch::Launch;
use crate::platform::{self, Wishes};
use crate::rules::{Cue, Game};

pub struct Session {
    context: Rc<Context>,
    forms: RefCell<BTreeMap<Game, Rc<Binding<dyn GameForm>>>>,
    records: OnceCell<Rc<Binding<RecordsForm>>>,
    idle_watch: OnceCell<Rc<IdleWatch>>,
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "only tests ask whether it is busy"))]
    painter: Rc<Painter>,
}

impl Session {
    /// Makes the window, ready to be shown.
    pub fn start(launch: Launch, speaker: impl Fn(Cue) + 'static) -> Result<Rc<Self>, PlatformError> {
        platform::return_large_blocks();
        platform::add_typeface();
        let ui = AppWindow::new()?;
        text::bind(&ui);
        let painter = Painter::start(&ui);
        let context = Rc::new(Context::new(ui, launch, speaker));
        let (shell, launch) = (context.shell(), &context.launch);
        branding::apply(&context);
        players::show(&context);
        shell.set_version(env!("CARGO_PKG_VERSION").into());
        shell.set_authors(env!("CARGO_PKG_AUTHORS").replace(':', ", ").into());
        attract::connect(&context);
        pupil_mode::connect(&context);
        settings::connect(&context);
        settings::apply(&context);

        let (forms, records, idle_watch) = Default::default();
        let session = Rc::new(Self { context: Rc::clone(&context), forms, records, idle_watch, painter });
        session.open(launch.game.or(launch.resting_place()));
        trophies::show(&context);
        Self::connect(&session);
        Ok(session)
    }

    pub fn window(&self) -> &AppWindow {
        &self.context.ui
    }

    pub(super) fn context(&self) -> &Context {
        &self.context
    }

    pub fn grant(&self, wishes: Wishes) {
        settings::grant(&self.context, wishes);
    }

    #[cfg(feature = "internals")]
    pub fn awaits_artwork(&self) -> bool {
        self.painter.is_busy()
    }

    /// Lets a test wait until the store has answered.
    #[cfg(feature = "internals")]
    pub fn awaits_the_store(&self) -> bool {
        self.context.storage.awaits_an_answer()
    }

    fn connect(session: &Rc<Self>) {
        let (ui, shell, launch) = (session.window(), session.context.shell(), &session.context.launch);
        let handle = Shared::of(session);
        ui.global::<Games>().on_open(action!(handle, |session, screen| session.open(games::on_screen(screen))));
        shell.on_open_number(action!(handle, |session, number| session.open_number(index(number))));
        shell.on_bring_back(action!(handle, |session| session.act(|form| form.bring_back())));
        shell.on_new_game(action!(handle, |session| session.new_game()));
        shell.on_dismiss_result(action!(handle, |session| session.dismiss_result()));
        shell.on_choose_language(action!(handle, |session, language| session.choose_language(&language)));
        shell.on_wake(action!(handle, |session| session.wake()));
        shell.on_exit(action!(handle, |session| session.exit()));
        shell.on_toggle_full_screen(action!(handle, |session| {
            let window = session.window().window();
            window.set_fullscreen(!window.is_fullscreen());
        }));
        let seats = ui.global::<Players>();
        seats.on_typed(action!(handle, |session, seat, name: SharedString| {
            players::type_name(&session.context, players::seat(seat), &name);
        }));
        seats.on_picked(action!(handle, |session, seat, place| {
            players::pick(&session.context, players::seat(seat), index(place));
            session.follow_seats();
        }));
        seats.on_picked_face(action!(handle, |session, seat, face| {
            players::pick_face(&session.context, players::seat(seat), index(face));
        }));
        seats.on_add(action!(handle, |session, text: SharedString| players::add_register(&session.context, &text)));
        seats.on_finish_names(action!(handle, |session| session.follow_seats()));
        seats.on_seats_changed(action!(handle, |session| session.show_seats()));
        seats.on_read_again(action!(handle, |session| players::read_again(&session.context)));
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

    fn open(&self, game: Option<Game>) {
        if game == self.context.game.get() || game.is_some_and(|game| !self.context.launch.games.contains(&game)) {
            return;
        }
        players::finish_names(&self.context);
        let left = self.context.game.replace(game);
        self.act_on(left, |form| form.leave());
        if let Some(game) = game {
            self.forms.borrow_mut().entry(game).or_insert_with(|| games::bind(&self.context, game));
        }
        players::show(&self.context);
        trophies::show(&self.context);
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

    fn choose_language(&self, language: &str) {
        settings::choose_language(&self.context, language);
        self.act(|form| form.enter());
    }

    fn follow_seats(&self) {
        players::finish_names(&self.context);
        self.show_seats();
    }

    fn show_seats(&self) {
        self.act_on_all(|form| form.follow_seats());
        trophies::show(&self.context);
    }

    fn open_records(&self) {
        players::finish_names(&self.context);
        let records = self.records.get_or_init(|| Binding::new(&self.context, RecordsForm::connect));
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
        self.open(None);
        self.forms.take();
        self.context.storage.forget_visitor();
        self.context.seating.forget_visitor();
        players::show(&self.context);
        settings::apply(&self.context);
        self.open(self.context.launch.resting_place());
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

impl Drop for Session {
    fn drop(&mut self) {
        players::finish_names(&self.context);
        self.act_on(self.context.game.take(), |form| form.leave());
    }
}
