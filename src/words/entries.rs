//! From a table's rows to words, with a reason for every row that gives none.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};

use super::markers::without_marker;
use super::{Choices, LeftOut, MOST_ENTRIES, ReadError, Reading, Reason, Row, Table, Warning, layout};
use crate::rules::hangman::{Entry, LONGEST_CLUE, WordList, is_unreadable};

/// How much of a row a report quotes.
const QUOTED_CHARACTERS: usize = 60;

pub(super) fn collect(mut table: Table, choices: &Choices) -> Result<Reading, ReadError> {
    let layout = layout::find(&mut table, choices.column);
    let Table { rows, mut warnings, is_structured, language, .. } = table;
    let (preamble, body) = rows.split_at(layout.preamble.len());
    if body.len() > MOST_ENTRIES {
        return Err(ReadError::TooManyEntries);
    }
    let starts_with_digit = |row: &&Row| cell(row, Some(layout.word)).starts_with(|c: char| c.is_ascii_digit());
    let numbered = body.iter().filter(starts_with_digit).count() * 2 > body.len();

    let mut left_out: Vec<_> =
        preamble.iter().zip(&layout.preamble).map(|(row, &reason)| leave_out(row, reason)).collect();
    let mut entries = Vec::with_capacity(body.len());
    let mut first_lines = HashMap::with_capacity(body.len());
    for row in body {
        let word = cell(row, Some(layout.word));
        let clue = &match layout.clue {
            Some(first) if layout.clue_runs_on => row.cells.get(first..).unwrap_or_default().join(", "),
            column => cell(row, column).to_owned(),
        };
        let word = if is_structured { word } else { without_marker(word, numbered) };
        let entry = Entry::new(word, clue).map_err(Reason::Word).and_then(|entry| {
            match first_lines.entry(entry.word().to_lowercase()) {
                Occupied(first) => Err(Reason::Repeat { of_line: *first.get() }),
                Vacant(first) => {
                    first.insert(row.line);
                    Ok(entry)
                }
            }
        });
        match entry {
            Ok(entry) => {
                if is_unreadable(clue) || clue.chars().count() > LONGEST_CLUE {
                    warnings.push(Warning::ClueChanged { line: row.line });
                }
                entries.push(entry);
            }
            Err(reason) => left_out.push(leave_out(row, reason)),
        }
    }
    let list = match &choices.language {
        Some(chosen) => WordList::in_language(entries, chosen),
        None => WordList::guessing_language(entries, language.as_deref().unwrap_or(&choices.likely_language).trim()),
    };
    Ok(Reading { list, left_out, warnings, column: layout.word, columns: layout.columns, encoding: None })
}

fn cell(row: &Row, column: Option<usize>) -> &str {
    column.and_then(|column| row.cells.get(column)).map_or("", String::as_str)
}

fn leave_out(row: &Row, reason: Reason) -> LeftOut {
    let cells = row.cells.iter().filter(|cell| !cell.is_empty());
    let characters = cells.flat_map(|cell| [", ", cell]).skip(1).flat_map(str::chars);
    let text = characters.map(|c| if c.is_control() { ' ' } else { c }).take(QUOTED_CHARACTERS).collect();
    LeftOut { line: row.line, text, reason }
}
