//! The grid that every format is read into. Its limits apply before any memory is taken.

use std::borrow::Cow;

use super::decode::NO_BREAK_SPACES;
use super::report::{ReadError, Warning};
use super::{MOST_BYTES, MOST_ENTRIES};

/// A title and a header are looked for in this many rows.
pub(super) const PREAMBLE_ROWS: usize = 10;
pub(super) const MOST_COLUMNS: usize = 32;
/// How many rows are looked at to make a guess.
pub(super) const SAMPLE_ROWS: usize = 500;
const MOST_CELLS: usize = 5_000_000;
const LINE_BREAKS: [&str; 4] = ["<br>", "<br/>", "<br />", "<BR>"];
/// A format that is turned into lines puts these in them: where a style changes, and before a table's header.
pub(super) const STYLE_MARK: char = '\u{1f}';
pub(super) const HEADER_MARK: char = '\u{1e}';

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// 0 for a header that is on no line, such as JSON's keys.
    pub line: usize,
    /// The cells, with a tab between each two. A million rows are read much sooner so than with a string for each cell.
    text: String,
    pub(super) width: usize,
    /// The format says so.
    pub(super) is_header: bool,
}

impl Row {
    pub(super) fn new(line: usize, cells: &[&str]) -> Self {
        Self { line, text: cells.join("\t"), width: cells.len(), ..Self::default() }
    }

    /// Carries on its last cell.
    pub(super) fn append(&mut self, text: &str) {
        self.text.extend([" ", text]);
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split('\t')
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells().nth(column).unwrap_or_default()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Its text, if it has only one cell.
    pub(super) fn alone(&self) -> Option<&str> {
        Some(self.text.trim_start_matches('\t')).filter(|text| !text.contains('\t'))
    }
}

/// What has been read so far. A workbook may repeat a text a billion times in a few bytes, so its size says nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spent {
    bytes: u64,
    cells: usize,
}

/// How far a format's rows can be trusted to be entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// There may be titles, a header, numbering and several words on a line.
    #[default]
    Person,
    /// Each row is an entry or a header that is marked as one.
    Program,
    /// The same, and its only columns are the words and their clues.
    Dictionary,
    /// The same, and each cell is just as it should be.
    Parlour,
}

/// A file's rows that are not empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
    pub warnings: Vec<Warning>,
    pub origin: Origin,
    pub language: Option<String>,
    pub spent: Spent,
}

impl Table {
    pub fn of(origin: Origin) -> Self {
        Self { origin, ..Self::default() }
    }

    /// Its first rows, on which readings are tried.
    pub fn sample(&self) -> Self {
        Self { rows: self.rows.iter().take(SAMPLE_ROWS).cloned().collect(), ..Self::of(self.origin) }
    }

    /// Adds a row, even where the one before it has the same line.
    pub fn push<'a>(&mut self, line: usize, cells: impl IntoIterator<Item = &'a str>) -> Result<(), ReadError> {
        let before = self.rows.len();
        cells.into_iter().enumerate().try_for_each(|(column, text)| self.fill(before, line, column, text))
    }

    /// Adds a cell. They come line by line, and from left to right.
    pub fn put(&mut self, line: usize, column: usize, text: &str) -> Result<(), ReadError> {
        let is_begun = self.rows.last().is_some_and(|row| row.line == line && row.width <= column);
        self.fill(self.rows.len() - usize::from(is_begun), line, column, text)
    }

    /// How many cells of a row are kept. Only a list on one line has use for many.
    pub const fn width(row: usize) -> usize {
        if row < PREAMBLE_ROWS { MOST_ENTRIES + 1 } else { MOST_COLUMNS }
    }

    fn fill(&mut self, row: usize, line: usize, column: usize, text: &str) -> Result<(), ReadError> {
        self.spent.bytes += text.len() as u64;
        if self.spent.bytes > MOST_BYTES {
            return Err(ReadError::TooLarge);
        }
        let is_header = text.starts_with(HEADER_MARK);
        let mut text = Cow::from(text.trim_start_matches(HEADER_MARK));
        if text.contains(STYLE_MARK) {
            text = text.replace(STYLE_MARK, "").into();
        }
        if text.bytes().any(|byte| byte == b'<' || byte == b'\t') {
            let spaces = LINE_BREAKS.into_iter().filter(|_| self.origin != Origin::Parlour).chain(["\t"]);
            text = spaces.fold(text, |text, space| text.replace(space, " ").into());
        }
        if text.contains(NO_BREAK_SPACES) {
            text = text.replace(NO_BREAK_SPACES, " ").into();
        }
        if text.trim().is_empty() || column >= Self::width(row) {
            return Ok(());
        }
        // The exact limit is applied later, when titles and headers are known.
        if row >= MOST_ENTRIES + PREAMBLE_ROWS {
            return Err(ReadError::TooManyEntries);
        }
        if row == self.rows.len() {
            self.rows.push(Row { line, ..Row::default() });
        }
        let row = &mut self.rows[row];
        row.is_header |= is_header;
        self.spent.cells += column + 1 - row.width;
        if self.spent.cells > MOST_CELLS {
            return Err(ReadError::TooManyCells);
        }
        row.text.extend(std::iter::repeat_n('\t', column + 1 - row.width.max(1)));
        row.text.push_str(text.trim());
        row.width = column + 1;
        Ok(())
    }
}
