//! Starting and running whichever kind of display this build is for.

pub use backend::{Display, HAS_WINDOWS, explain, is_minimised, light_display, pick, toggle_full_screen};
use slint::PlatformError;

#[cfg(not(feature = "desktop"))]
use super::bare::backend;
#[cfg(feature = "desktop")]
use super::desktop as backend;
#[cfg(unix)]
use super::quit_if_running;
use super::{Forms, SystemPreferences, fonts};
use crate::launch::Launch;

/// Gets the display ready for a window, or says what to install or change.
pub fn start(launch: &Launch) -> Result<Display, String> {
    fonts::start(|| Display::open(launch))
}

/// Shows the window until it is closed.
pub fn run(display: Display, forms: &impl Forms, is_sized: bool) -> Result<(), PlatformError> {
    #[cfg(unix)]
    quit_on_signals();
    display.run(forms, is_sized)
}

/// The preferences come once they are known, and again whenever they change. Only Linux desktops are asked.
pub fn preferences() -> async_channel::Receiver<SystemPreferences> {
    #[cfg(all(feature = "desktop", target_os = "linux"))]
    return backend::portal::watch();
    #[cfg(not(all(feature = "desktop", target_os = "linux")))]
    async_channel::unbounded().1
}

/// The reports go on for as long as the timer is kept.
pub fn report_to_service_manager() -> slint::Timer {
    #[cfg(target_os = "linux")]
    return super::service::report();
    #[cfg(not(target_os = "linux"))]
    slint::Timer::default()
}

pub fn prepare_for_screen_reader() {
    #[cfg(all(feature = "desktop", target_os = "linux"))]
    backend::screen_reader::repair_removals();
}

/// Ends the program through the event loop, so that the last move is saved. Until this is called there is nothing to
/// save, and a signal ends the program at once.
#[cfg(unix)]
fn quit_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP]) {
        std::thread::spawn(move || signals.forever().for_each(|_| quit_if_running()));
    }
}
