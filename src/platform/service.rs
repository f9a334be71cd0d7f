//! Telling systemd that the window is up, and that it still answers. Elsewhere this does nothing.

use std::time::Duration;

use sd_notify::NotifyState;
use slint::{Timer, TimerMode};

/// Both come from the event loop, so they stop if it does. They go on for as long as the timer is kept.
pub fn report() -> Timer {
    Timer::single_shot(Duration::ZERO, || tell(NotifyState::Ready));
    let watchdog = Timer::default();
    if let Some(patience) = sd_notify::watchdog_enabled() {
        watchdog.start(TimerMode::Repeated, patience / 3, || tell(NotifyState::Watchdog));
    }
    watchdog
}

fn tell(state: NotifyState<'_>) {
    super::log_failure("systemd cannot be told that the window answers", sd_notify::notify(&[state]));
}
