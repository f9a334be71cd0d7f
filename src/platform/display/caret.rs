//! Keeping the caret still, so that a window at rest never wakes.

use i_slint_core::items::TextInput;
use i_slint_core::window::WindowInner;

/// Slint has no setting for this. Its timer lasts only as long as the property is bound to it, until the next key.
pub fn stop_blinking(window: &slint::Window) {
    let focused = WindowInner::from_pub(window).focus_item.borrow().upgrade();
    if let Some(input) = focused.and_then(|item| item.downcast::<TextInput>()) {
        let input = input.as_pin_ref();
        input.cursor_visible.set(input.has_focus());
    }
}
