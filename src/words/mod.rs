//! Word lists: the built-in ones, and readers for the files that people bring.
//!
//! `formats` gives a grid of cells, or lines that have yet to be `cut` into one. `readings` tries a few ways of taking
//! words out of that, `score` says how well each does, and `entries` carries out the best. A `register` is cut likewise.

mod built_in;
mod check;
mod choices;
mod cut;
mod decode;
mod delimited;
mod entries;
mod formats;
mod headings;
mod input;
mod layout;
mod looks;
mod markers;
mod readings;
pub mod register;
mod report;
mod score;
mod table;
mod trust;
mod unfold;

use std::path::Path;

pub use built_in::{built_in, drawing_for, subjects};
pub use choices::{Clues, Cut, Lines, ReadingChoices};
pub use decode::ENCODINGS;
pub use encoding_rs::Encoding;
pub use entries::Reading;
pub use formats::exported::{to_csv, to_line};
pub use input::Input;
pub use report::{LeftOut, Oddity, ReadError, Reason, Rival, Warning};

pub const MOST_BYTES: u64 = 50_000_000;
pub const MOST_ENTRIES: usize = 1_000_000;

/// Reads a list in any of the formats.
pub fn read(input: &Input, choices: &ReadingChoices) -> Result<Reading, ReadError> {
    Reading::of(readings::best(formats::read(input, choices)?, choices)?.into(), choices)
}

/// Reads back lines that [`to_line`] wrote, and that the user has edited.
pub fn read_edited(text: &str, choices: &ReadingChoices) -> Result<Reading, ReadError> {
    Reading::of(readings::best(formats::exported::read_lines(text)?.into(), choices)?.into(), choices)
}

/// The language of the interface, and then those of the system's locales, such as `fi_FI.UTF-8`.
pub fn likely_languages(interface: &str, locales: &[String]) -> Vec<String> {
    let tags =
        std::iter::once(interface).chain(locales.iter().filter_map(|tag| tag.split(['-', '_', '.', '@']).next()));
    tags.map(str::to_lowercase).filter(|tag| tag != "c").collect()
}

/// What a list is called until its owner names it.
pub fn name_from_path(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
