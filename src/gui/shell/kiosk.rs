//! What an unattended window does by itself: it notices that its visitor has gone, logs the visit, and goes to sleep.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use slint::{ComponentHandle, Timer, TimerMode};

use crate::gui::binding::{Shared, action};
use crate::gui::context::Context;
use crate::gui::ui::Input;
use crate::platform;
use crate::rules::Game;

const LONGEST_WARNING: Duration = Duration::from_secs(15);

/// From its first press to its last.
struct Visit {
    began: Instant,
    lasted: Duration,
    touched: BTreeSet<Game>,
}

pub struct IdleWatch {
    context: Rc<Context>,
    visit: RefCell<Option<Visit>>,
    forget_visitor: Box<dyn Fn()>,
    fall_asleep: Box<dyn Fn()>,
    warning_timer: Timer,
    reset_timer: Timer,
    sleep_timer: Timer,
}

impl IdleWatch {
    pub fn start(
        context: &Rc<Context>,
        forget_visitor: impl Fn() + 'static,
        fall_asleep: impl Fn() + 'static,
    ) -> Rc<Self> {
        let (visit, warning_timer, reset_timer, sleep_timer) = Default::default();
        let (context, forget_visitor, fall_asleep) =
            (Rc::clone(context), Box::new(forget_visitor), Box::new(fall_asleep));
        let idle_watch =
            Rc::new(Self { context, visit, forget_visitor, fall_asleep, warning_timer, reset_timer, sleep_timer });
        let (context, handle) = (&idle_watch.context, Shared::of(&idle_watch));
        context.ui.global::<Input>().on_noticed(action!(handle, |watch, pressed| watch.notice(pressed)));
        context.shell().on_new_visitor(action!(handle, |watch| watch.reset()));
        if context.launch.attract || context.game.get() != context.launch.resting_place() {
            idle_watch.after(&idle_watch.reset_timer, context.launch.idle_reset, Self::reset);
        }
        idle_watch.after(&idle_watch.sleep_timer, context.launch.sleep_after, Self::sleep);
        idle_watch
    }

    fn after(self: &Rc<Self>, timer: &Timer, wait: Option<Duration>, then: fn(&Self)) {
        if let Some(wait) = wait {
            timer.start(TimerMode::SingleShot, wait, action!(Shared::of(self), |watch| then(watch)));
        }
    }

    /// A pointer that only moves keeps the window awake, but makes no visit.
    fn notice(self: &Rc<Self>, pressed: bool) {
        let (shell, launch) = (self.context.shell(), &self.context.launch);
        if pressed && launch.kiosk && !self.context.asleep.get() {
            let mut visit = self.visit.borrow_mut();
            let visit = visit.get_or_insert_with(|| Visit {
                began: Instant::now(),
                lasted: Duration::ZERO,
                touched: [].into(),
            });
            visit.lasted = visit.began.elapsed();
            visit.touched.extend(self.context.game.get());
        }
        shell.set_idle_warning(false);
        let quiet = launch.idle_reset.map(|patience| patience.saturating_sub(LONGEST_WARNING.min(patience / 3)));
        self.after(&self.warning_timer, quiet, Self::warn);
        self.after(&self.reset_timer, launch.idle_reset, Self::reset);
        self.after(&self.sleep_timer, launch.sleep_after, Self::sleep);
    }

    /// Only somebody who has a game to lose is asked.
    fn warn(&self) {
        let has_played =
            |visit: &Visit| self.context.game.get().map_or(!visit.touched.is_empty(), |it| visit.touched.contains(&it));
        self.context.shell().set_idle_warning(self.visit.borrow().as_ref().is_some_and(has_played));
    }

    fn reset(&self) {
        if !self.context.asleep.get() {
            self.end_visit();
            (self.forget_visitor)();
        }
    }

    /// A reset that is still to come is done first, since nobody would see its warning.
    fn sleep(&self) {
        if self.reset_timer.running() {
            self.reset();
        }
        self.end_visit();
        (self.fall_asleep)();
    }

    fn end_visit(&self) {
        self.context.shell().set_idle_warning(false);
        self.warning_timer.stop();
        self.reset_timer.stop();
        let rounds = self.context.storage.take_count_of_finishes();
        if let Some(Visit { lasted, touched, .. }) = self.visit.take() {
            let games = if touched.is_empty() { vec!["none"] } else { touched.into_iter().map(Game::id).collect() };
            let minutes = lasted.as_secs_f32() / 60.0;
            platform::log(format!("visit games={} rounds={rounds} minutes={minutes:.1}", games.join(",")));
        }
    }
}

impl Drop for IdleWatch {
    fn drop(&mut self) {
        self.end_visit();
    }
}
