//! What `cargo preview` needs, so that every save is seen, shows edited drawings and leaves the open dialog up.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use slint::ComponentHandle;

use super::ui::{AppWindow, Shell};
use crate::platform;

pub const IS_ON: bool = option_env!("SLINT_LIVE_PREVIEW").is_some();
const MARKUP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui");

pub fn start(ui: &AppWindow) {
    if IS_ON {
        // The dialog comes in a list, which can hold one that has been added since the program was built.
        let weak = ui.as_weak();
        ui.global::<Shell>().on_keep_dialog(move |dialog| weak.unwrap().global::<Shell>().set_kept_dialog(dialog));
        thread::spawn(touch_replaced_files);
    }
}

/// Slint's watcher misses a file that is renamed over another, as in an editor's "safe write", but sees it touched.
fn touch_replaced_files() {
    let mut births = HashMap::new();
    let mut files = Vec::new();
    for round in 0_u64.. {
        // Opening a folder has Slint's watcher look at every file again, so they are listed only now and then.
        if round.is_multiple_of(50) {
            files = files_in(MARKUP.as_ref());
        }
        for file in &files {
            let birth = file.metadata().and_then(|metadata| metadata.created()).ok();
            if births.insert(file.clone(), birth).is_some_and(|before| before != birth) && birth.is_some() {
                let touched = File::options().append(true).open(file).and_then(|it| it.set_modified(SystemTime::now()));
                platform::log_failure("a saved file cannot be touched", touched);
            }
        }
        thread::sleep(Duration::from_millis(100));
    }
}

/// The file of that name in `ui/`, as it is now.
pub fn read_drawing(name: &str) -> Option<Vec<u8>> {
    let file = files_in(MARKUP.as_ref()).into_iter().find(|file| file.ends_with(format!("{name}.svg")))?;
    fs::read(file).ok()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}
