//! The window opens as it was left: at that size, and maximised or not.

use slint::{ComponentHandle, LogicalSize};

use crate::gui::context::Context;

const SIZE_KEY: &str = "window";
const MAXIMISED_KEY: &str = "window.maximised";

/// Returns whether a size was stored.
pub fn restore(context: &Context) -> bool {
    let window = context.ui.window();
    let is_sensible = |size: &[f32; 2]| size.iter().all(|side| (1.0..16_000.0).contains(side));
    let size = context.storage.get(SIZE_KEY).filter(is_sensible);
    if let Some([width, height]) = size {
        window.set_size(LogicalSize::new(width, height));
    }
    window.set_maximized(context.storage.get(MAXIMISED_KEY) == Some(true));
    size.is_some()
}

pub fn keep(context: &Context) {
    let window = context.ui.window();
    let size = window.size().to_logical(window.scale_factor());
    if window.is_fullscreen() {
        return;
    }
    context.storage.put(MAXIMISED_KEY, &window.is_maximized());
    if !window.is_maximized() {
        context.storage.put(SIZE_KEY, &[size.width, size.height]);
    }
    context.storage.commit();
}
