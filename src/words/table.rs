//! The rows that every format is read into. Its limits apply before any memory is taken.

use encoding_rs::Encoding;

use super::report::{ReadError, Warning};
use super::{Lines, MOST_BYTES, MOST_ENTRIES};

/// A title and a header are looked for in this many rows.
pub(super) const PREAMBLE_ROWS: usize = 10;
pub(super) const MOST_COLUMNS: usize = 32;
const MOST_CELLS: usize = 5_000_000;

#[derive(Debug)]
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// What has been read so far. A workbook may repeat a text a billion times in a few bytes, so its size says nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spent {
    bytes: u64,
    cells: usize,
}

/// A file's rows that are not empty.
#[derive(Debug, Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
    pub warnings: Vec<Warning>,
    /// Set by formats that say for themselves that each row is a word and its clue: how many columns may be the word.
    pub fields: Option<usize>,
    /// Written by Parlour itself, and so never refused for how its words look.
    pub is_exported: bool,
    /// Its commas have a space after them, as a writer's do and a spreadsheet's do not.
    pub is_prose: bool,
    pub lines: Lines,
    pub encoding: Option<&'static Encoding>,
    pub language: Option<String>,
    pub spent: Spent,
}

impl Table {
    /// Adds a row, even where the one before it has the same line.
    pub fn push<'a>(&mut self, line: usize, cells: impl IntoIterator<Item = &'a str>) -> Result<(), ReadError> {
        let before = self.rows.len();
        cells.into_iter().enumerate().try_for_each(|(column, text)| self.fill(before, line, column, text))
    }

    /// Adds a cell. They come line by line.
    pub fn put(&mut self, line: usize, column: usize, text: &str) -> Result<(), ReadError> {
        let is_begun = self.rows.last().is_some_and(|row| row.line == line);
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
        let text = text.trim();
        if text.is_empty() || column >= Self::width(row) {
            return Ok(());
        }
        // The exact limit is applied later, when titles and headers are known.
        if row >= MOST_ENTRIES + PREAMBLE_ROWS {
            return Err(ReadError::TooManyEntries);
        }
        if row == self.rows.len() {
            self.rows.push(Row { line, cells: Vec::with_capacity(2) });
        }
        let cells = &mut self.rows[row].cells;
        self.spent.cells += (column + 1).saturating_sub(cells.len());
        if self.spent.cells > MOST_CELLS {
            return Err(ReadError::TooManyCells);
        }
        cells.resize(cells.len().max(column + 1), String::new());
        text.clone_into(&mut cells[column]);
        Ok(())
    }
}
