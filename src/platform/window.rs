//! What passes between the window and either kind of display.

use std::path::PathBuf;

use slint::platform::{Clipboard, WindowEvent};

/// What a display has to ask the forms, or to tell them.
pub trait Forms: slint::ComponentHandle + 'static {
    /// Whether keys pick things just now, and type nothing.
    fn keys_are_commands(&self) -> bool;

    #[cfg(feature = "desktop")]
    fn take_dropped_file(&self, path: &str);

    /// Slint's public events are a mouse's, so a display that sends a finger's through them has to say so.
    #[cfg(not(feature = "desktop"))]
    fn set_pointer_is_finger(&self, is_finger: bool);
}

/// What a file is picked for.
#[derive(Clone, PartialEq, Eq)]
pub enum Purpose {
    Photo,
    WordList,
    Records,
    Folder,
    /// With the name to suggest, and the ending that the file is to have.
    Export {
        name: String,
        ending: &'static str,
    },
}

#[cfg_attr(not(feature = "desktop"), allow(dead_code, reason = "a bare display has no picker"))]
pub enum Picked {
    File(PathBuf),
    Cancelled,
    NoPicker,
}

/// What the system asks of every program.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemPreferences {
    pub high_contrast: bool,
    pub reduced_motion: bool,
}

/// Presses a key and lets it go.
pub fn send_key(window: &slint::Window, text: &str) {
    if !text.is_empty() {
        window.dispatch_event(WindowEvent::KeyPressed { text: text.into() });
        window.dispatch_event(WindowEvent::KeyReleased { text: text.into() });
    }
}

/// Slint's public interface reaches the clipboard only through a text box, which will not copy nothing.
pub fn empty_clipboard() {
    let emptied = i_slint_backend_selector::with_platform(|platform| {
        platform.set_clipboard_text("", Clipboard::DefaultClipboard);
        platform.set_clipboard_text("", Clipboard::SelectionClipboard);
        Ok(())
    });
    super::log_failure("the clipboard cannot be emptied", emptied);
}

/// It fails only where the event loop has ended already.
pub fn quit_if_running() {
    _ = slint::quit_event_loop();
}
