//! The window opens at the size at which it was left.

use slint::{ComponentHandle, LogicalSize};

use crate::gui::context::Context;

const KEY: &str = "window";

/// Returns whether a size was stored.
pub fn restore(context: &Context) -> bool {
    let stored =
        context.storage.get::<[f32; 2]>(KEY).filter(|size| size.iter().all(|side| (1.0..16_000.0).contains(side)));
    stored.map(|[width, height]| context.ui.window().set_size(LogicalSize::new(width, height))).is_some()
}

pub fn keep(context: &Context) {
    let window = context.ui.window();
    let size = window.size().to_logical(window.scale_factor());
    if !window.is_fullscreen() && !window.is_maximized() {
        context.storage.put(KEY, &[size.width, size.height]);
        context.storage.commit();
    }
}
