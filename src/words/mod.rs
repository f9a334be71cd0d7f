//! Word lists: the built-in ones, and readers for the files that people bring.
//!
//! Every format becomes a [`Table`] of rows, and `layout` and `entries` alone decide which of those are words.

mod built_in;
mod decode;
mod delimited;
mod entries;
mod kvtml;
mod layout;
mod markers;
mod ods;
mod sheet;
mod table;
mod xlsx;
mod xml;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use built_in::{FIRST_TOPIC, built_in, topics};
pub use decode::ENCODINGS;
pub use encoding_rs::Encoding;

use self::table::{Row, Table};
use crate::rules::hangman::{WordError, WordList};

pub const MOST_BYTES: u64 = 50_000_000;
pub const MOST_ENTRIES: usize = 1_000_000;

/// What the user has settled; the rest is worked out from the file.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub encoding: Option<&'static Encoding>,
    /// Counted from 0.
    pub column: Option<usize>,
    pub language: Option<String>,
    /// Taken where the letters fit it as well as any other language.
    pub likely_language: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("it is larger than 50 MB, unpacked size included; split it into smaller lists")]
    TooLarge,
    #[error("it has more than 1,000,000 entries; split it into smaller lists")]
    TooManyEntries,
    #[error("it has more than 5,000,000 cells; keep only the words and their clues")]
    TooManyCells,
    #[error("it is not a word list; save it as plain text, CSV, .xlsx or .ods")]
    UnknownFormat,
    #[error("it is damaged: {0}")]
    Damaged(String),
}

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::Damaged(error.to_string())
}

/// Why a line gave no word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Title,
    Header,
    Repeat { of_line: usize },
    Word(WordError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    pub line: usize,
    pub text: String,
    pub reason: Reason,
}

/// A guess that the reader had to make, or something that it changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    EncodingGuessed(&'static str),
    /// Counted from 0.
    ColumnGuessed(usize),
    /// Only some lines hold this separator, so it may be part of a phrase.
    FewLinesSplit {
        separator: &'static str,
        line: usize,
    },
    /// Several words on one line were read as a list, not as a word and its clue.
    LineReadAsList,
    /// The first word is the only one without a clue.
    MaybeTitle {
        line: usize,
    },
    QuoteSpansLines {
        line: usize,
    },
    ClueChanged {
        line: usize,
    },
    OtherSheets {
        read: String,
    },
}

/// All that was found in a file.
#[derive(Debug)]
pub struct Reading {
    pub list: WordList,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
    pub column: usize,
    pub columns: usize,
    /// None for a format that has no encoding to choose.
    pub encoding: Option<&'static Encoding>,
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

/// Reads a list in any of the formats. The bytes tell which it is; a file's name often does not.
pub fn read(bytes: &[u8], choices: &Choices) -> Result<Reading, ReadError> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(ReadError::TooLarge);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return entries::collect(sheet::read(bytes)?, choices);
    }
    let decoded = decode::decode(bytes, choices.encoding)?;
    let is_markup = ["<?xml", "<!", "<kvtml", "<html"].iter().any(|start| decoded.text.trim_start().starts_with(start));
    let mut table = if is_markup { kvtml::read(&decoded.text)? } else { delimited::read(&decoded.text)? };
    if decoded.is_guess {
        table.warnings.insert(0, Warning::EncodingGuessed(decoded.encoding.name()));
    }
    Ok(Reading { encoding: Some(decoded.encoding), ..entries::collect(table, choices)? })
}

/// What a list is called until its owner names it.
pub fn name_from_path(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
