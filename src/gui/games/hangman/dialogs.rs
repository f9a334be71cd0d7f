//! Going from one of hangman's dialogs to the next.

use slint::ComponentHandle;

use crate::gui::context::Context;
use crate::gui::ui::{Hangman, HangmanDialog};

/// For the end of slow work, by when the player may have moved on from the dialog that asked for it.
pub fn replace_dialog(context: &Context, open: HangmanDialog, next: HangmanDialog) {
    let form = context.ui.global::<Hangman>();
    if form.get_dialog() == open {
        form.invoke_show(next);
    }
}
