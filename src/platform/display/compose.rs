//! Dead keys and Compose sequences on a Linux desktop, with their table read once and not twice.
//!
//! Under X11, winit has both Xlib and xkbcommon parse the table, and Xlib is slow about it. Given a table that is not
//! there, Xlib goes without, while xkbcommon goes on to the usual ones and does all the composing, as under Wayland.

use std::{env, fs};

use slint::BackendSelector;
use slint::platform::WindowEvent as SlintEvent;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::event_loop::ActiveEventLoop;
use slint::winit_030::winit::keyboard::{Key, NamedKey};
use slint::winit_030::winit::window::{Window, WindowId};
use slint::winit_030::{CustomApplicationHandler, EventResult};

const TABLE: &str = "XCOMPOSEFILE";

pub fn leave_to_xkbcommon(selector: BackendSelector) -> BackendSelector {
    let is_only_thread = fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1);
    if is_only_thread && env::var_os(TABLE).is_none() {
        #[expect(unsafe_code, reason = "Xlib takes this setting only from the environment")]
        // SAFETY: there is no other thread that could be reading the environment.
        unsafe {
            env::set_var(TABLE, "");
        }
    }
    selector.with_winit_custom_application_handler(SequenceEnds)
}

/// Slint goes by a key's name even when the key ends a sequence, so that ´ and Space would type a space, not '.
struct SequenceEnds;

impl CustomApplicationHandler for SequenceEnds {
    fn window_event(
        &mut self,
        _: &ActiveEventLoop,
        _: WindowId,
        _: Option<&Window>,
        window: Option<&slint::Window>,
        event: &WindowEvent,
    ) -> EventResult {
        use NamedKey::{Backspace, Enter, Escape, Space};
        let (Some(window), WindowEvent::KeyboardInput { event: key, .. }) = (window, event) else {
            return EventResult::Propagate;
        };
        let ends_sequence = key.state.is_pressed()
            && matches!(key.logical_key, Key::Named(Space | Backspace | Enter | Escape))
            && key.text.as_deref() != key.logical_key.to_text();
        if !ends_sequence {
            return EventResult::Propagate;
        }
        if let Some(text) = key.text.as_deref() {
            window.dispatch_event(SlintEvent::KeyPressed { text: text.into() });
            window.dispatch_event(SlintEvent::KeyReleased { text: text.into() });
        }
        EventResult::PreventDefault
    }
}
