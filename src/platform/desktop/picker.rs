//! The desktop's file picker.

use std::cell::Cell;

use slint::winit_030::WinitWindowAccessor;

use crate::platform::log_failure;
use crate::platform::{Picked, Purpose};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Picker {
    Closed,
    Asked,
    /// It has taken the focus from the window, so it is really there.
    Shown,
}

thread_local! {
    static PICKER: Cell<Picker> = const { Cell::new(Picker::Closed) };
}

/// While one is open, asking for another does nothing.
pub fn pick(window: &slint::Window, purpose: Purpose, title: &str, on_answer: impl Fn(Picked) + Clone + 'static) {
    if PICKER.get() != Picker::Closed {
        return;
    }
    let both_cases = |endings: &[&str]| {
        endings.iter().flat_map(|&ending| [ending.into(), ending.to_uppercase()]).collect::<Vec<_>>()
    };
    let dialog = rfd::AsyncFileDialog::new().set_title(title);
    let Some(dialog) = window.with_winit_window(|parent| dialog.set_parent(parent)) else {
        return on_answer(Picked::NoPicker);
    };
    let dialog = match &purpose {
        Purpose::Photo => {
            dialog.add_filter("PNG, JPEG, WebP", &both_cases(&["png", "jpg", "jpeg", "jpe", "jfif", "webp"]))
        }
        // A list is known by what it holds, whatever its name.
        Purpose::WordList | Purpose::Folder => dialog,
        Purpose::Records => dialog.add_filter("parlour.db", &both_cases(&["db"])),
        Purpose::Export { name, ending } => {
            dialog.add_filter(ending.to_uppercase(), &[ending]).set_file_name(format!("{name}.{ending}"))
        }
    };
    PICKER.set(Picker::Asked);
    let asked = slint::spawn_local(async move {
        let file = match purpose {
            Purpose::Export { .. } => dialog.save_file().await,
            Purpose::Folder => dialog.pick_folder().await,
            _ => dialog.pick_file().await,
        };
        // rfd reports a picker that failed as a cancelled one, but nobody cancels what they never saw.
        on_answer(match (file, PICKER.replace(Picker::Closed)) {
            (Some(file), _) => Picked::File(file.path().to_owned()),
            (None, Picker::Asked) if cfg!(target_os = "linux") => Picked::NoPicker,
            (None, _) => Picked::Cancelled,
        });
    });
    log_failure("the file picker cannot be opened", asked);
}

pub fn note_focus_lost() {
    if PICKER.get() == Picker::Asked {
        PICKER.set(Picker::Shown);
    }
}

/// A desktop's own picker goes with the program that asked for it. Zenity, which stands in on Linux, has to be told.
pub fn close() {
    if cfg!(target_os = "linux") && PICKER.get() != Picker::Closed {
        let parent = std::process::id().to_string();
        let closed = std::process::Command::new("pkill").args(["--parent", &parent, "--exact", "zenity"]).status();
        log_failure("the file picker cannot be closed", closed);
    }
}
