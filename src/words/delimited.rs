//! CSV and TSV, once the delimiter is known.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::report::{ReadError, Warning};
use super::table::Table;

/// Cell by cell, so that the table's limits apply before a whole row is in memory.
pub(super) fn read(text: &str, delimiter: u8, table: &mut Table) -> Result<(), ReadError> {
    let mut cells = Cells::new(text, delimiter);
    let mut rest = text;
    let mut line = 1;
    let mut row_line = 1;
    let mut column = 0;
    let mut has_own_quotes = false;
    while !rest.is_empty() {
        // After a writer's own quotation marks, those in the rest of the row are theirs too.
        let (cell, after) = if has_own_quotes { cells.split_plain(rest) } else { cells.split_first(rest) };
        has_own_quotes |=
            after.starts_with(", ") && cell.contains('"') && rest.trim_start_matches(' ').starts_with(cell);
        let line_ends = cell.matches('\n').count();
        if line_ends > 0 && line == row_line {
            table.warnings.push(Warning::QuoteSpansLines { line });
        }
        table.put(row_line, column, cell)?;
        (line, column) = (line + line_ends, column + 1);
        if after.starts_with('\n') {
            (line, row_line, column, has_own_quotes) = (line + 1, line + 1, 0, false);
        }
        rest = after.get(1..).unwrap_or_default();
    }
    Ok(())
}

pub(super) struct Cells {
    reader: Reader,
    delimiter: u8,
    unquoted: Vec<u8>,
}

impl Cells {
    pub fn new(text: &str, delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, delimiter, unquoted: vec![0; if text.contains('"') { text.len() + 1 } else { 0 }] }
    }

    fn split_plain<'text>(&self, text: &'text str) -> (&'text str, &'text str) {
        text.split_at(text.bytes().position(|byte| byte == self.delimiter || byte == b'\n').unwrap_or(text.len()))
    }

    /// The first cell, and all from its delimiter or line end on.
    ///
    /// Quotes count as CSV's only where they enclose the cell as CSV has it. Any others are a writer's own.
    pub fn split_first<'cell, 'text: 'cell>(&'cell mut self, text: &'text str) -> (&'cell str, &'text str) {
        // People type a space after the comma.
        let text = if self.delimiter == b' ' { text } else { text.trim_start_matches(' ') };
        let (plain, after) = self.split_plain(text);
        let Some(opened) = plain.strip_prefix('"') else { return (plain, after) };

        self.reader.reset();
        let (outcome, read, written) = self.reader.read_field(text.as_bytes(), &mut self.unquoted);
        let (source, after_quoted) = text.split_at(read - usize::from(outcome != ReadFieldResult::InputEmpty));
        let cell = str::from_utf8(&self.unquoted[..written]).unwrap_or_default();
        let is_enclosed =
            source.trim_end().ends_with('"') && source.matches('"').count() == 2 + 2 * cell.matches('"').count();
        let swallows_rows = self.delimiter == b'\t' && cell.contains('\n') && cell.contains('\t');
        if is_enclosed && !swallows_rows {
            return (cell, after_quoted);
        }
        let rest_of_line = text[1..].split('\n').next().unwrap_or_default();
        (
            if rest_of_line.split_inclusive('"').next().is_some_and(|it| it.ends_with('"')) { plain } else { opened },
            after,
        )
    }
}
