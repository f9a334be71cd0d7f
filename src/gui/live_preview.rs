//! What `cargo preview` needs, so that a save shows edited drawings and leaves the open dialog up.

use std::fs;
use std::path::Path;

use slint::ComponentHandle;

use super::ui::{AppWindow, Shell};

pub const IS_ON: bool = option_env!("SLINT_LIVE_PREVIEW").is_some();

/// The dialog comes in a list, which can hold one that has been added since the program was built.
pub fn keep_dialog(ui: &AppWindow) {
    if IS_ON {
        let weak = ui.as_weak();
        ui.global::<Shell>().on_keep_dialog(move |dialog| weak.unwrap().global::<Shell>().set_kept_dialog(dialog));
    }
}

/// The file of that name in `ui/`, as it is now.
pub fn read_drawing(name: &str) -> Option<Vec<u8>> {
    find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("ui"), name)
}

fn find(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let below = || fs::read_dir(folder).ok()?.flatten().find_map(|entry| find(&entry.path(), name));
    fs::read(folder.join(format!("{name}.svg"))).ok().or_else(below)
}
