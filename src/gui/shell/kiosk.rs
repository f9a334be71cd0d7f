//! What an unattended window does by itself: it notices that its visitor has gone, logs the visit, and goes to sleep.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use slint::{CloseRequestResponse, ComponentHandle, Timer};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, int};
use crate::gui::ui::{AppWindow, Attract, Input, Overlay, PathBox};
use crate::platform;
use crate::rules::Game;

const LONGEST_WARNING: Duration = Duration::from_secs(15);
const PUPILS_PATIENCE: Duration = Duration::from_mins(5);

/// From its first press to its last.
struct Visit {
    began: Instant,
    lasted: Duration,
    /// Those that have been opened, each with whether anything in it has been pressed.
    games: BTreeMap<Game, bool>,
    rounds: u32,
}

pub struct KioskForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    visit: Option<Visit>,
    warning_timer: Timer,
    reset_timer: Timer,
    sleep_timer: Timer,
    pupil_timer: Timer,
    pictures: Rows<i32>,
}

impl KioskForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let form = Self {
            pictures: Rows::shown_by(|rows| context.ui.global::<Attract>().set_given(rows)),
            context,
            handle: handle.clone(),
            visit: None,
            warning_timer: Timer::default(),
            reset_timer: Timer::default(),
            sleep_timer: Timer::default(),
            pupil_timer: Timer::default(),
        };
        let context = &form.context;
        let launch = &context.launch;
        if launch.kiosk {
            context.ui.window().on_close_requested(|| CloseRequestResponse::KeepWindowShown);
        }
        context.ui.global::<Input>().on_noticed(action!(handle, |form, pressed| form.notice(pressed)));
        context.shell().on_new_visitor(action!(handle, |form| form.greet_new_visitor()));
        context.shell().on_wake(action!(handle, |form| form.set_asleep(false)));
        if launch.attract || launch.game.is_some_and(|game| Some(game) != launch.resting_place()) {
            form.after(&form.reset_timer, launch.idle_reset, Self::reset);
        }
        form.after(&form.sleep_timer, launch.sleep_after, Self::sleep);
        form
    }

    fn after(&self, timer: &Timer, wait: Option<Duration>, then: fn(&mut Self)) {
        if let Some(wait) = wait {
            self.handle.later(timer, wait, then);
        }
    }

    /// A pointer that only moves keeps the window awake, but makes no visit.
    fn notice(&mut self, pressed: bool) {
        let launch = &self.context.launch;
        let has_visitors = launch.kiosk && launch.fault.is_none();
        if pressed && has_visitors && !self.context.now().is_asleep {
            let new = Visit { began: Instant::now(), lasted: Duration::ZERO, games: BTreeMap::new(), rounds: 0 };
            let visit = self.visit.get_or_insert(new);
            visit.lasted = visit.began.elapsed();
            visit.games.extend(self.context.now().game.map(|game| (game, true)));
        }
        self.context.shell().set_idle_warning(false);
        let quiet = launch.idle_reset.map(|patience| patience.saturating_sub(LONGEST_WARNING.min(patience / 3)));
        self.after(&self.warning_timer, quiet, Self::warn);
        self.after(&self.reset_timer, launch.idle_reset, Self::reset);
        self.after(&self.sleep_timer, launch.sleep_after, Self::sleep);
        self.await_pupil();
    }

    fn await_pupil(&self) {
        let patience = (!self.context.may().play_nameless).then_some(PUPILS_PATIENCE);
        self.after(&self.pupil_timer, patience, |form| form.context.post(Event::LeftAlone));
    }

    /// Only somebody who has a game to lose is asked.
    fn warn(&mut self) {
        let on_screen = self.context.now().game;
        let mut games = self.visit.iter().flat_map(|visit| &visit.games);
        let has_played = games.any(|(&game, &was_pressed)| was_pressed && on_screen.is_none_or(|up| up == game));
        self.context.shell().set_idle_warning(has_played);
    }

    fn reset(&mut self) {
        if !self.context.now().is_asleep {
            self.forget_visitor();
            self.context.shell().set_attracting(self.context.launch.attract);
        }
    }

    /// They are at the screen already, so the attract screen waits until they have gone.
    fn greet_new_visitor(&mut self) {
        self.forget_visitor();
        self.after(&self.reset_timer, self.context.launch.idle_reset, Self::reset);
    }

    fn forget_visitor(&mut self) {
        self.end_visit();
        self.clear_away();
        platform::empty_clipboard();
        let context = &self.context;
        context.storage.forget_visitor(context.launch.this_run());
        context.start_over(context.launch.resting_place());
    }

    /// A reset that is still to come is done first, since nobody would see its warning.
    fn sleep(&mut self) {
        if self.reset_timer.running() {
            self.reset();
        }
        self.end_visit();
        self.clear_away();
        self.set_asleep(true);
    }

    fn set_asleep(&self, is_asleep: bool) {
        self.context.shell().set_asleep(is_asleep);
        self.context.shell().set_attracting(false);
        self.context.refocus();
        platform::light_display(!is_asleep);
        self.context.post(Event::Asleep(is_asleep));
    }

    /// Closes the menus and dialogs, and puts the mouse pointer and the focus ring away.
    fn clear_away(&self) {
        let ui = &self.context.ui;
        ui.global::<Overlay>().set_menu_open(false);
        ui.global::<PathBox>().invoke_show(false);
        ui.global::<Input>().set_by_mouse(false);
        ui.global::<Input>().set_by_keys(false);
        self.context.uncover_form();
    }

    fn end_visit(&mut self) {
        self.context.shell().set_idle_warning(false);
        self.warning_timer.stop();
        self.reset_timer.stop();
        if let Some(Visit { lasted, games, rounds, .. }) = self.visit.take()
            && !games.is_empty()
        {
            let games: Vec<_> = games.into_keys().map(Game::id).collect();
            let minutes = lasted.as_secs_f32() / 60.0;
            platform::log(format!("visit games={} rounds={rounds} minutes={minutes:.1}", games.join(",")));
        }
    }
}

impl Form for KioskForm {
    fn hear(&mut self, event: &Event) {
        match (event, &mut self.visit) {
            (Event::Finished(finish), Some(visit)) if finish.is_result() => visit.rounds += 1,
            (Event::Screen(Some(game)), Some(visit)) => {
                visit.games.entry(*game).or_default();
            }
            (Event::Seats, _) if !self.pupil_timer.running() => self.await_pupil(),
            (Event::Closing, _) => self.end_visit(),
            _ => {}
        }
    }

    fn show(&self, _: &AppWindow) {
        self.pictures.set(self.context.gallery.places().into_iter().map(|place| int(place + 1)));
    }
}
