//! Binds the forms in `ui/` to the rules: a callback calls the rules, and `show` writes the form's properties.

mod binding;
mod context;
mod files;
mod guess;
mod hangman;
mod kiosk;
mod models;
mod players;
mod puzzle;
mod records;
mod session;
mod settings;
mod speech;
mod storage;
mod tasks;
mod text;
mod tictactoe;

/// The types that Slint generates from the markup.
#[allow(clippy::all, clippy::pedantic)]
pub mod ui {
    slint::include_modules!();
}

use slint::{ComponentHandle, PlatformError};

pub use self::session::Session;
pub use self::speech::on_screen_reader;
use crate::launch::Launch;
use crate::platform;

/// Opens the window, and returns when it closes.
pub fn open(mut launch: Launch) -> Result<(), String> {
    platform::start(&launch)?;
    launch.locales = sys_locale::get_locales().collect();
    run(launch).map_err(|error| platform::explain(&error))
}

fn run(launch: Launch) -> Result<(), PlatformError> {
    let kiosk = launch.kiosk;
    let session = Session::start(launch)?;
    on_screen_reader(session.window(), platform::prepare_for_screen_reader);
    platform::place(session.window(), kiosk);
    session.window().run()
}
