//! A window on X11, Wayland, Windows or macOS.

use std::time::{Duration, Instant};

use slint::winit_030::WinitWindowAccessor;
use slint::winit_030::winit::dpi::PhysicalPosition;
use slint::{BackendSelector, ComponentHandle, PlatformError};

use super::{Picked, Purpose};
use crate::launch::Launch;

pub const DRAWS_POINTER: bool = false;
/// rfd reports a missing picker as a cancelled one, and nobody cancels this fast.
const QUICKER_THAN_A_PERSON: Duration = Duration::from_millis(600);

pub fn select(_: &Launch) -> Result<(), String> {
    let selector = BackendSelector::new();
    #[cfg(target_os = "linux")]
    let selector = super::compose::leave_to_xkbcommon(selector);
    selector.select().map_err(|error| explain(&error))?;
    // It ties the window to the desktop entry's icon, and only Linux desktops need it.
    drop(slint::set_xdg_app_id("parlour"));
    Ok(())
}

pub fn explain(error: &PlatformError) -> String {
    // winit puts a place in its own source before the cause.
    let error = error.to_string();
    let cause = error.rsplit(": ").next().unwrap_or_default();
    format!("no display could be opened: start Parlour from a desktop, or set DISPLAY or WAYLAND_DISPLAY\n{cause}")
}

/// Centres the window, or fills the screen if asked or if it would not fit. Wayland places windows itself.
pub fn place(component: &(impl ComponentHandle + 'static), full_screen: bool) {
    if full_screen {
        return component.window().set_fullscreen(true);
    }
    let component = component.clone_strong();
    drop(slint::spawn_local(async move {
        let Ok(window) = component.window().winit_window().await else { return };
        if let Some(monitor) = window.current_monitor().or_else(|| window.primary_monitor()) {
            if window.outer_size().width > monitor.size().width || window.outer_size().height > monitor.size().height {
                return window.set_maximized(true);
            }
            let margin = |screen: u32, window: u32| (screen.saturating_sub(window) / 2).cast_signed();
            let (corner, screen, size) = (monitor.position(), monitor.size(), window.outer_size());
            let centred = (corner.x + margin(screen.width, size.width), corner.y + margin(screen.height, size.height));
            window.set_outer_position(PhysicalPosition::<i32>::from(centred));
        }
    }));
}

pub fn pick(window: &slint::Window, purpose: Purpose, hear: impl Fn(Picked) + Clone + 'static) {
    let both_cases = |endings: &[&str]| {
        endings.iter().flat_map(|&ending| [ending.into(), ending.to_uppercase()]).collect::<Vec<_>>()
    };
    let dialog = rfd::AsyncFileDialog::new();
    let dialog = match purpose {
        Purpose::Photo => dialog.add_filter("PNG, JPEG, WebP", &both_cases(&["png", "jpg", "jpeg", "webp"])),
        // A list is known by what it holds, whatever its name.
        Purpose::WordList => dialog,
        Purpose::Export => dialog.set_file_name("parlour-records.csv"),
    };
    let answer = hear.clone();
    let has_window = window.has_winit_window();
    let asking = has_window.then(|| {
        slint::spawn_local(async move {
            let opened = Instant::now();
            let file = if purpose == Purpose::Export { dialog.save_file().await } else { dialog.pick_file().await };
            answer(match file {
                Some(file) => Picked::File(file.path().to_owned()),
                None if opened.elapsed() < QUICKER_THAN_A_PERSON => Picked::NoPicker,
                None => Picked::Cancelled,
            });
        })
    });
    if !matches!(asking, Some(Ok(_))) {
        hear(Picked::NoPicker);
    }
}
