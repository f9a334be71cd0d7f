//! The typeface that is built in, and starting Slint on a system that has no font of its own.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};

use fontique::{Blob, Collection, CollectionOptions, GenericFamily, QueryFamily, QueryStatus, Script, SourceCache};
use icu_properties::{CodePointMapData, PropertyNamesShort, props};

const NO_FONT: &str = "no font was found: install a font (on Debian: fonts-dejavu-core)";

/// Runs `start_slint`. Where fontconfig knows no font, fontique panics in it, and has no way of asking first.
pub fn start<T>(start_slint: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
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

/// Whether each letter is in one of the fonts that Slint would try.
pub fn can_draw(typeface: &str, mut text: impl Iterator<Item = char>) -> bool {
    text.all(|letter| letter.is_ascii() || !letter.is_alphabetic() || has_glyph(typeface, letter))
}

fn has_glyph(typeface: &str, letter: char) -> bool {
    let mut fonts = slint::fontique_011::shared_collection();
    let mut sources = SourceCache::default();
    let mut query = fonts.query(&mut sources);
    query.set_families([QueryFamily::Named(typeface), GenericFamily::SansSerif.into(), GenericFamily::SystemUi.into()]);
    let script = PropertyNamesShort::<props::Script>::new().get(CodePointMapData::<props::Script>::new().get(letter));
    query.set_fallbacks(script.and_then(|code| code.parse().ok()).unwrap_or(Script::UNKNOWN));
    let mut is_found = false;
    query.matches_with(|font| {
        is_found = font.charmap().and_then(|map| map.map(letter)).is_some_and(|glyph| glyph != 0);
        if is_found { QueryStatus::Stop } else { QueryStatus::Continue }
    });
    is_found
}
