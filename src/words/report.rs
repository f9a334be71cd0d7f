//! What a reader tells the user: why a file was refused, why a line gave no word, and what had to be guessed.

use super::choices::{Cut, Lines};
use crate::rules::hangman::WordError;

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
    #[error("it is not a word list; save it as plain text, CSV, .xlsx, .ods or .docx")]
    UnknownFormat,
    #[error("it is a word processor's document; save it as .docx or as plain text")]
    Document,
    #[error("it cannot be read as text; name its encoding with --encoding, such as utf-16, or save it as UTF-8")]
    NotText,
    #[error("it has no sheet of that name, but has: {}", .0.join(", "))]
    NoSuchSheet(Vec<String>),
    #[error("it has no such column: the last is {count}")]
    NoSuchColumn { count: usize },
    #[error("its lines are markup and not words, such as line {line}: {text}; save the words alone as text or CSV")]
    Markup { line: usize, text: String },
    #[error("it is damaged: {0}")]
    Damaged(String),
}

pub(super) fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::Damaged(error.to_string())
}

/// Why a line gave no word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Title,
    Header,
    Unticked,
    Repeat { of_line: usize },
    Word(WordError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    pub line: usize,
    pub text: String,
    pub reason: Reason,
}

/// What an entry looks like, if not like a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    Markup,
    Code,
    Sentence,
    MixedScripts,
    Bracket,
    Separator,
    /// Its clue holds a semicolon, at which the line should perhaps have been cut.
    TwoPartClue,
    /// Its clue starts with its word.
    Echo,
    /// Its scripts are not those of most entries, or it lacks their clue.
    OtherShape,
}

/// One of two readings, with its first entries that differ from the other's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rival {
    pub cut: Option<Cut>,
    pub lines: Lines,
    pub example: Vec<String>,
}

/// A guess that the reader had to make, something that it changed, or a doubt about the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    EncodingGuessed(&'static str),
    /// The one that was taken, and one that did nearly as well.
    TwoReadings(Box<[Rival; 2]>),
    /// With the columns that were taken, counted from 0.
    MuchUnused {
        word: usize,
        clue: Option<usize>,
    },
    /// The letters fit these languages as well, whose keys are not the same.
    AlphabetGuessed {
        taken: String,
        rivals: Vec<&'static str>,
    },
    HtmlLeftOut {
        line: usize,
    },
    Emoji {
        line: usize,
    },
    QuoteSpansLines {
        line: usize,
    },
    ClueCut {
        line: usize,
    },
    ClueDropped {
        line: usize,
    },
    OtherSheets {
        read: String,
    },
    Odd {
        looks_like: Oddity,
        example: String,
        lines: Vec<usize>,
    },
    /// With the first such line.
    MuchLeftOut {
        count: usize,
        example: LeftOut,
    },
}
