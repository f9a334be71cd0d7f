//! A window on X11, Wayland, Windows or macOS.

mod keys;
mod picker;
#[cfg(target_os = "linux")]
pub mod portal;
#[cfg(target_os = "linux")]
pub mod screen_reader;

use slint::winit_030::winit::dpi::{PhysicalPosition, PhysicalSize};
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::keyboard::ModifiersState;
use slint::winit_030::winit::window::Fullscreen;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{BackendSelector, ComponentHandle, PlatformError};

pub use self::picker::pick;
use super::{Forms, send_key};
use crate::launch::Launch;
use crate::platform::log_failure;

pub const HAS_WINDOWS: bool = true;
/// The software renderer counts pixels in 16 bits, and things may reach past the window's edge.
const LONGEST_SIDE: u32 = 16_000;

/// Slint's own backend has all that is needed.
pub struct Display;

impl Display {
    pub fn open(launch: &Launch) -> Result<Self, String> {
        // Asked of winit, since under Wayland Slint withdraws its own request before the compositor has answered it.
        let full_screen = launch.kiosk.then_some(Fullscreen::Borderless(None));
        let selector = BackendSelector::new()
            .with_winit_window_attributes_hook(move |attributes| attributes.with_fullscreen(full_screen.clone()));
        selector.select().map_err(|error| explain(&error))?;
        // This id ties the window to the desktop entry's icon, and only Linux desktops need it.
        log_failure("the window cannot be given its icon", slint::set_xdg_app_id("parlour"));
        Ok(Self)
    }

    #[allow(clippy::unused_self, reason = "a bare display has its devices here")]
    pub fn run(self, component: &impl Forms, is_sized: bool) -> Result<(), PlatformError> {
        let forms = component.clone_strong();
        let mut modifiers = ModifiersState::empty();
        let mut is_to_be_maximised = component.window().is_maximized();
        component.window().on_winit_window_event(move |window, event| {
            match event {
                WindowEvent::ModifiersChanged(now) => modifiers = now.state(),
                WindowEvent::DroppedFile(path) => forms.take_dropped_file(&path.to_string_lossy()),
                // Under X11 a window that is not yet on the screen cannot be maximised.
                WindowEvent::Occluded(false) | WindowEvent::Focused(true) if is_to_be_maximised => {
                    is_to_be_maximised = false;
                    window.with_winit_window(|window| window.set_maximized(true));
                }
                WindowEvent::Focused(false) => picker::note_focus_lost(),
                // A window manager may undo the maximising of a window that closes, which is not how it was left.
                WindowEvent::Resized(_) if !window.is_visible() => return EventResult::PreventDefault,
                WindowEvent::Resized(size) if size.width.max(size.height) > LONGEST_SIDE => {
                    let bearable = PhysicalSize::new(size.width.min(LONGEST_SIDE), size.height.min(LONGEST_SIDE));
                    window.with_winit_window(|window| window.request_inner_size(bearable));
                    return EventResult::PreventDefault;
                }
                WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } if key.state.is_pressed() => {
                    // Ctrl with Alt is AltGr on Windows, and types a character.
                    let is_command = modifiers.control_key() != modifiers.alt_key()
                        || modifiers.super_key()
                        || forms.keys_are_commands();
                    if let Some(text) = keys::correct(key, is_command) {
                        send_key(window, &text);
                        return EventResult::PreventDefault;
                    }
                }
                _ => {}
            }
            EventResult::Propagate
        });
        centre(component, is_sized);
        let ended = component.run();
        picker::close();
        ended
    }
}

pub fn explain(error: &PlatformError) -> String {
    // winit puts a place in its own source before the cause.
    let error = error.to_string();
    let cause = error.rsplit(": ").next().unwrap_or_default();
    format!("no display could be opened: start Parlour from a desktop, or set DISPLAY or WAYLAND_DISPLAY ({cause})")
}

/// Wayland does not tell.
pub fn is_minimised(window: &slint::Window) -> bool {
    window.with_winit_window(|window| window.is_minimized()).flatten().unwrap_or(false)
}

/// On X11 winit does not notice when the desktop fills the screen with the window, and so would not ask to leave it.
pub fn toggle_full_screen(window: &slint::Window) {
    let was_left = window.with_winit_window(|window| {
        let fills_monitor = window.current_monitor().is_some_and(|monitor| monitor.size() == window.inner_size());
        let is_unnoticed = fills_monitor && window.fullscreen().is_none() && !window.is_maximized();
        if is_unnoticed {
            window.set_fullscreen(Some(Fullscreen::Borderless(None)));
            window.set_fullscreen(None);
        }
        is_unnoticed
    });
    window.set_fullscreen(!window.is_fullscreen() && was_left != Some(true));
}

/// Unless it `is_sized`, it gets two thirds of the screen. One that would not fit is maximised instead.
/// Wayland places windows itself.
fn centre(component: &(impl ComponentHandle + 'static), is_sized: bool) {
    let is_maximised = component.window().is_maximized();
    let component = component.clone_strong();
    let centred = slint::spawn_local(async move {
        let Ok(window) = component.window().winit_window().await else { return };
        let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
        let Some(monitor) = monitor.filter(|_| window.fullscreen().is_none() && !is_maximised) else { return };
        let corner = monitor.position();
        let screen = monitor.size();
        let mut size = window.inner_size();
        if !is_sized {
            size = PhysicalSize::new(size.width.max(screen.width * 2 / 3), size.height.max(screen.height * 2 / 3));
            component.window().set_size(slint::PhysicalSize::new(size.width, size.height));
        }
        if size.width > screen.width || size.height > screen.height {
            return window.set_maximized(true);
        }
        let margin = |screen: u32, window: u32| ((screen - window) / 2).cast_signed();
        let centred = (corner.x + margin(screen.width, size.width), corner.y + margin(screen.height, size.height));
        window.set_outer_position(PhysicalPosition::<i32>::from(centred));
    });
    log_failure("the window cannot be centred", centred);
}

/// A desktop looks after its own screen.
pub const fn light_display(_is_lit: bool) {}
