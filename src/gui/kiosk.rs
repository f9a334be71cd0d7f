//! Noticing that a kiosk's visitor has walked away.

use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, Timer, TimerMode};

use super::ui::{AppWindow, Input, Scene, Shell};

const LONGEST_WARNING: Duration = Duration::from_secs(15);

/// Calls `reset` after `patience` without input, with a warning before it. A kiosk that nobody has touched just waits.
pub fn watch_for_idling(ui: &AppWindow, patience: Duration, reset: impl Fn() + 'static) {
    let weak = ui.as_weak();
    let warn = move |shown| weak.upgrade().into_iter().for_each(|ui| ui.global::<Shell>().set_idle_warning(shown));
    let (warning_timer, reset_timer, reset) = (Timer::default(), Timer::default(), Rc::new(reset));
    ui.global::<Input>().on_noticed(move || {
        warn(false);
        let (show, hide, reset) = (warn.clone(), warn.clone(), Rc::clone(&reset));
        let quiet = patience.saturating_sub(LONGEST_WARNING.min(patience / 3));
        warning_timer.start(TimerMode::SingleShot, quiet, move || show(true));
        reset_timer.start(TimerMode::SingleShot, patience, move || {
            hide(false);
            reset();
        });
    });
    if !ui.global::<Scene>().get_screen().is_empty() {
        ui.global::<Input>().invoke_noticed();
    }
}
