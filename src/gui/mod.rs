//! Binds the forms in `ui/` to the rules: a callback calls the rules, and `show` writes the form's properties.

mod artwork;
mod attract;
mod binding;
mod branding;
mod class;
mod context;
mod files;
mod games;
mod kiosk;
mod models;
mod photo;
mod players;
mod practice;
mod problems;
mod pupil_mode;
mod records;
mod session;
mod settings;
mod speech;
mod storage;
mod tasks;
mod text;
mod trophies;
mod window_size;

pub use parlour_ui as ui;
use slint::{ComponentHandle, PlatformError};

use self::binding::{Shared, action};
pub use self::session::Session;
pub use self::speech::on_screen_reader;
use crate::launch::Launch;
use crate::platform;

/// Opens the window, and returns when it closes.
pub fn open(mut launch: Launch) -> Result<(), String> {
    platform::start(&launch)?;
    launch.locales = platform::locales();
    run(launch).map_err(|error| platform::explain(&error))
}

fn run(launch: Launch) -> Result<(), PlatformError> {
    let session = Session::start(launch, platform::speaker())?;
    on_screen_reader(session.window(), platform::prepare_for_screen_reader);
    let window = session.window().as_weak();
    let keys_are_commands = move || window.upgrade().is_some_and(|ui| ui.global::<ui::Shell>().get_keys_are_commands());
    tasks::listen(platform::wishes(), action!(Shared::of(&session), |session, wishes| session.grant(wishes)));
    let _watchdog = platform::report_to_service_manager();
    let is_sized = platform::HAS_WINDOWS && window_size::restore(session.context());
    platform::run(session.window(), is_sized, keys_are_commands)?;
    if platform::HAS_WINDOWS {
        window_size::keep(session.context());
    }
    Ok(())
}
