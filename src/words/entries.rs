//! From a table's rows to words, with a reason for every row that gives none.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};

use super::markers::without_marker;
use super::report::{LeftOut, ReadError, Reason, Warning};
use super::table::{Row, Table};
use super::{Choices, MOST_ENTRIES, Reading, check, layout};
use crate::rules::hangman::{Entry, LONGEST_CLUE, WordList, is_unreadable};

/// How much of a row a report quotes.
const QUOTED_CHARACTERS: usize = 60;

pub(super) fn collect(mut table: Table, choices: &Choices) -> Result<Reading, ReadError> {
    let layout = layout::find(&mut table, choices)?;
    let Table { rows, mut warnings, fields, language, encoding, lines, is_exported, .. } = table;
    let body = rows.iter().zip(&layout.no_entries).filter(|(_, reason)| reason.is_none()).map(|(row, _)| row);
    let count = body.clone().count();
    if count > MOST_ENTRIES {
        return Err(ReadError::TooManyEntries);
    }
    let numbered =
        body.filter(|row| row.cell(layout.word).starts_with(|c: char| c.is_ascii_digit())).count() * 2 > count;

    let (mut entries, mut entry_lines, mut left_out) = (Vec::with_capacity(count), Vec::new(), Vec::new());
    let mut first_lines = HashMap::with_capacity(count);
    for (row, &no_entry) in rows.iter().zip(&layout.no_entries) {
        let word = row.cell(layout.word);
        let clue = &match layout.clue {
            Some(first) if layout.clue_runs_on => row.cells.get(first..).unwrap_or_default().join(", "),
            column => column.map_or("", |column| row.cell(column)).to_owned(),
        };
        let word = if fields.is_some() { word } else { without_marker(word, numbered) };
        let entry = no_entry.map_or_else(|| Entry::new(word, clue).map_err(Reason::Word), Err).and_then(|entry| {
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
                entry_lines.push(row.line);
            }
            Err(reason) => left_out.push(leave_out(row, reason)),
        }
    }
    warnings.splice(..0, check::doubts(&entries, &entry_lines, &left_out, choices.column.is_some() || is_exported)?);
    let likely: Vec<_> = language.iter().chain(&choices.likely_languages).map(|tag| tag.trim()).collect();
    let list = match &choices.language {
        Some(chosen) => WordList::in_language(entries, chosen),
        None => WordList::guessing_language(entries, &likely),
    };
    let lines = fields.is_none().then_some(choices.lines.unwrap_or(lines));
    Ok(Reading { list, left_out, warnings, column: layout.word, columns: layout.columns, encoding, lines })
}

fn leave_out(row: &Row, reason: Reason) -> LeftOut {
    let characters = row.filled().flat_map(|cell| [", ", cell]).skip(1).flat_map(str::chars);
    let text = characters.map(|c| if c.is_control() { ' ' } else { c }).take(QUOTED_CHARACTERS).collect();
    LeftOut { line: row.line, text, reason }
}
