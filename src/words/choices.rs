//! What the user can settle about a file. The rest is worked out from the file itself.

use std::collections::HashMap;

use encoding_rs::Encoding;

#[derive(Clone, Debug, Default)]
pub struct ReadingChoices {
    pub encoding: Option<&'static Encoding>,
    pub sheet: Option<String>,
    pub cut: Option<Cut>,
    pub lines: Option<Lines>,
    pub header: Option<bool>,
    /// Columns are counted from 0.
    pub column: Option<usize>,
    pub clues: Clues,
    /// The rows of the grid that have been taken in, or left out.
    pub ticks: HashMap<usize, bool>,
    pub language: Option<String>,
    /// The first of these that the letters fit as well as any other language is taken.
    pub likely_languages: Vec<String>,
}

impl ReadingChoices {
    /// For when another grid takes the place of the one in which columns and rows were picked.
    pub fn forget_grid(&mut self) {
        self.column = None;
        self.clues = Clues::Guessed;
        self.ticks.clear();
    }

    pub(super) fn has_columns(&self) -> bool {
        self.column.is_some() || self.clues != Clues::Guessed
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clues {
    #[default]
    Guessed,
    None,
    Column(usize),
}

/// Where a line is cut into cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Only at tabs, if there are any.
    None,
    At(String),
    /// Between columns that were lined up with spaces or tabs.
    Gap,
    /// Round a bracket that closes the line.
    Bracket,
    /// Where bold, italic or code starts or ends.
    Style,
    /// Where the letters change from one script to another.
    Script,
}

impl Cut {
    /// As a user types it.
    pub fn named(text: &str) -> Self {
        match text {
            "" | "none" | "tab" | "\t" | "\\t" => Self::None,
            "spaces" | "  " => Self::Gap,
            "(" | ")" | "()" | "[" | "]" | "[]" => Self::Bracket,
            "style" => Self::Style,
            "script" => Self::Script,
            _ => Self::At(text.into()),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::None => "none",
            Self::At(text) => text,
            Self::Gap => "spaces",
            Self::Bracket => "()",
            Self::Style => "style",
            Self::Script => "script",
        }
    }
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
