//! Word lists: the built-in ones, and readers for the files that people bring.
//!
//! Every format becomes one grid of cells. `layout` fills in the [`Choices`] that the user has left open, `entries`
//! takes the words out, and `check` says whether the result looks like a word list.

mod built_in;
mod check;
mod columns;
mod decode;
mod entries;
mod formats;
mod headings;
mod layout;
mod markers;
mod report;
mod table;
mod unfold;

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use built_in::{built_in, subjects};
pub use decode::ENCODINGS;
pub use encoding_rs::Encoding;
pub use formats::exported::{to_csv, to_line};
pub use report::{LeftOut, Oddity, ReadError, Reason, Warning};
pub use table::Row;

use crate::rules::hangman::WordList;

pub const MOST_BYTES: u64 = 50_000_000;
pub const MOST_ENTRIES: usize = 1_000_000;

/// What the user has settled; the rest is worked out from the file.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub encoding: Option<&'static Encoding>,
    pub sheet: Option<String>,
    pub header: Option<bool>,
    /// Columns are counted from 0.
    pub column: Option<usize>,
    pub clues: Clues,
    /// The rows of the grid that have been taken in, or left out.
    pub ticks: HashMap<usize, bool>,
    pub lines: Option<Lines>,
    pub language: Option<String>,
    /// The first of these that the letters fit as well as any other language is taken.
    pub likely_languages: Vec<String>,
}

impl Choices {
    /// For when another grid takes the place of the one in which columns and rows were picked.
    pub fn forget_grid(&mut self) {
        (self.column, self.clues, self.ticks) = Default::default();
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clues {
    #[default]
    Guessed,
    None,
    Column(usize),
}

/// What the lines of a typed list hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "each is named after its value of --lines")]
pub enum Lines {
    /// And perhaps its clue.
    #[default]
    OneWord,
    ManyWords,
    /// A line with no separator carries on the clue above it.
    LongClues,
    /// A word, and its clue on the next line.
    TwoLines,
}

impl Lines {
    pub const ALL: [Self; 4] = [Self::OneWord, Self::ManyWords, Self::LongClues, Self::TwoLines];
}

/// All that was found in a file.
#[derive(Debug)]
pub struct Reading {
    pub list: WordList,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
    pub grid: Vec<Row>,
    pub column: usize,
    pub clue_column: Option<usize>,
    pub columns: usize,
    /// A workbook's sheets, and the place of the one that was read.
    pub sheets: (Vec<String>, usize),
    /// None for a format that has no encoding to choose.
    pub encoding: Option<&'static Encoding>,
    /// None for a format that says what its lines hold.
    pub lines: Option<Lines>,
}

/// A file's bytes, unless there are too many.
pub fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a list in any of the formats.
pub fn read(bytes: &[u8], choices: &Choices) -> Result<Reading, ReadError> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(ReadError::TooLarge);
    }
    entries::collect(formats::read(bytes, choices)?, choices)
}

/// Reads back lines that [`to_line`] wrote, and that the user has edited.
pub fn read_edited(text: &str, choices: &Choices) -> Result<Reading, ReadError> {
    entries::collect(formats::exported::read_lines(text)?, choices)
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
