//! The typeface that is built in, and starting Slint on a system that has no font of its own.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};

use fontique::{Blob, Collection, CollectionOptions};

const NO_FONT: &str = "no font was found: install a font (on Debian: fonts-dejavu-core)";

/// Runs `start_slint`. Where fontconfig knows no font, fontique panics in it, and has no way of asking first.
pub fn start(start_slint: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    let (report, reports) = mpsc::channel();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| drop(report.send(panic.to_string()))));
    let started = panic::catch_unwind(AssertUnwindSafe(start_slint)).unwrap_or_else(|_| {
        let has_fonts = panic::catch_unwind(|| drop(Collection::new(CollectionOptions::default()))).is_ok();
        Err(if has_fonts { reports.try_iter().collect() } else { NO_FONT.into() })
    });
    panic::set_hook(usual_hook);
    started
}

/// The system's fonts are then needed only for the scripts that it lacks.
pub fn add_typeface() {
    let mut fonts = slint::fontique_011::shared_collection();
    for face in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
        fonts.register_fonts(Blob::new(Arc::new(face)), None);
    }
}
