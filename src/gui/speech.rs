//! What happens when a screen reader first reads the window.

use std::cell::Cell;
use std::time::Duration;

use slint::{ComponentHandle, SharedString, Timer};

use super::ui::{AppWindow, Speech};

/// Calls `prepare`, once, and has the form say what is on show.
pub fn on_screen_reader(ui: &AppWindow, prepare: impl Fn() + 'static) {
    let weak = ui.as_weak();
    let met = Cell::new(false);
    ui.global::<Speech>().on_description_asked(move || {
        if !met.replace(true) {
            prepare();
            // No property may be set while another is being read.
            let weak = weak.clone();
            Timer::single_shot(Duration::ZERO, move || {
                if let Some(ui) = weak.upgrade() {
                    ui.global::<Speech>().invoke_greet();
                }
            });
        }
        SharedString::new()
    });
}
