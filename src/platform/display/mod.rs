//! Starting the display. Each backend gives `select`, `explain`, `run`, `pick`, `is_minimised`, `light_display` and `HAS_WINDOWS`.

#[cfg_attr(feature = "desktop", path = "desktop.rs")]
#[cfg_attr(not(feature = "desktop"), path = "bare.rs")]
mod backend;
mod fonts;
#[cfg(feature = "desktop")]
mod keys;
#[cfg(all(feature = "kms", not(feature = "desktop")))]
mod libinput;
#[cfg(feature = "desktop")]
mod picker;
#[cfg(all(feature = "desktop", target_os = "linux"))]
mod portal;
#[cfg(all(feature = "desktop", target_os = "linux"))]
mod screen_reader;
#[cfg(target_os = "linux")]
mod service;

use std::path::PathBuf;

pub use backend::{HAS_WINDOWS, explain, is_minimised, light_display, pick, run};
pub use fonts::{add_typeface, can_draw};

use slint::platform::WindowEvent;

use crate::launch::Launch;

#[derive(Clone, PartialEq, Eq)]
pub enum Purpose {
    Photo,
    WordList,
    Records,
    /// With the file name to suggest.
    Export(String),
}

#[cfg_attr(not(feature = "desktop"), allow(dead_code, reason = "a bare display has no picker"))]
pub enum Picked {
    File(PathBuf),
    Cancelled,
    NoPicker,
}

/// Gets the display ready for a window, or says what to install or change.
pub fn start(launch: &Launch) -> Result<(), String> {
    fonts::start(|| backend::select(launch))?;
    #[cfg(unix)]
    quit_on_signals();
    Ok(())
}

/// Presses a key and lets it go.
pub fn send_key(window: &slint::Window, text: &str) {
    if !text.is_empty() {
        window.dispatch_event(WindowEvent::KeyPressed { text: text.into() });
        window.dispatch_event(WindowEvent::KeyReleased { text: text.into() });
    }
}

/// What the system asks of every program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    pub high_contrast: bool,
    pub reduced_motion: bool,
}

/// They come once they are known, and again whenever they change. Only Linux desktops are asked.
pub fn wishes() -> async_channel::Receiver<Wishes> {
    #[cfg(all(feature = "desktop", target_os = "linux"))]
    return portal::watch();
    #[cfg(not(all(feature = "desktop", target_os = "linux")))]
    async_channel::unbounded().1
}

/// For as long as the timer is kept.
pub fn report_to_service_manager() -> slint::Timer {
    #[cfg(target_os = "linux")]
    return service::report();
    #[cfg(not(target_os = "linux"))]
    slint::Timer::default()
}

pub fn prepare_for_screen_reader() {
    #[cfg(all(feature = "desktop", target_os = "linux"))]
    screen_reader::repair_removals();
}

/// Ends the program through the event loop, so that the last move is saved.
#[cfg(unix)]
fn quit_on_signals() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM, SIGINT]) {
        std::thread::spawn(move || signals.forever().for_each(|_| drop(slint::quit_event_loop())));
    }
}
