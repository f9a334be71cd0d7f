//! Binds the forms in `ui/` to the rules: a callback calls the rules, and `show` writes the form's properties.

mod artwork;
mod binding;
mod classroom;
mod context;
mod events;
mod files;
mod games;
mod live_preview;
mod models;
mod photo;
mod practice;
mod problems;
mod screens;
mod session;
mod shelf;
mod shell;
mod speech;
mod squares;
mod storage;
mod tasks;
mod text;

pub use parlour_ui as ui;
use slint::{ComponentHandle, PlatformError};

pub use self::session::Session;
use self::shell::window_size;
pub use self::speech::on_screen_reader;
#[cfg(feature = "internals")]
pub use self::squares::is_a_photo;
use crate::launch::Launch;
use crate::platform;
use crate::store::{FILE_NAME, Loss};

/// Opens the window, and returns when it closes.
pub fn open(mut launch: Launch) -> Result<(), String> {
    let display = platform::start(&launch)?;
    launch.locales = platform::locales();
    let file = launch.data_folder.join(FILE_NAME);
    let loss = run(display, launch).map_err(|error| platform::explain(&error))?;
    loss.map_or(Ok(()), |loss| Err(format!("{}: {loss}", file.display())))
}

fn run(display: platform::Display, launch: Launch) -> Result<Option<Loss>, PlatformError> {
    let session = Session::start(launch, platform::speaker())?;
    on_screen_reader(session.window(), platform::prepare_for_screen_reader);
    session.follow_the_system(platform::preferences());
    let _watchdog = platform::report_to_service_manager();
    let is_sized = platform::HAS_WINDOWS && window_size::restore(session.context());
    let ran = platform::run(display, session.window(), is_sized);
    if platform::HAS_WINDOWS && ran.is_ok() {
        window_size::keep(session.context());
    }
    let loss = session.close();
    ran.map(|()| loss)
}

impl platform::Forms for ui::AppWindow {
    fn keys_are_commands(&self) -> bool {
        self.global::<ui::Shell>().get_keys_are_commands()
    }

    #[cfg(feature = "desktop")]
    fn take_dropped_file(&self, path: &str) {
        self.global::<ui::Shell>().invoke_file_dropped(path.into());
    }

    #[cfg(not(feature = "desktop"))]
    fn set_pointer_is_finger(&self, is_finger: bool) {
        self.global::<ui::Input>().set_pointer_is_finger(is_finger);
    }
}
