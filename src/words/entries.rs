//! From a grid's rows to words, with a reason for every row that gives none.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};

use super::markers::without_marker;
use super::report::{LeftOut, ReadError, Reason, Warning};
use super::table::{Origin, Row, SAMPLE_ROWS, Table};
use super::{Choices, MOST_ENTRIES, Reading, check, layout};
use crate::rules::hangman::{Entry, LONGEST_CLUE, WordList, is_unreadable};

/// How much of a row a report quotes.
const QUOTED_CHARACTERS: usize = 60;

pub(super) fn collect(mut table: Table, choices: &Choices) -> Result<Reading, ReadError> {
    let (columns, mut reasons) = layout::find(&mut table, choices)?;
    let Table { rows: mut grid, mut warnings, origin, language, encoding, lines, sheets, .. } = table;
    for (&row, &is_ticked) in choices.ticks.iter().filter(|tick| *tick.0 < grid.len()) {
        reasons[row] = (!is_ticked).then_some(Reason::Unticked);
    }
    let body = grid.iter().zip(&reasons).filter(|(_, reason)| reason.is_none());
    let count = body.clone().count();
    if count > MOST_ENTRIES {
        return Err(ReadError::TooManyEntries);
    }
    let has_number = |(row, _): &(&Row, _)| row.cell(columns.word).starts_with(|c: char| c.is_ascii_digit());
    let numbered = body.take(SAMPLE_ROWS).filter(has_number).count() * 2 > count.min(SAMPLE_ROWS);

    let (mut entries, mut left_out, mut first_lines) =
        (Vec::with_capacity(count), Vec::new(), HashMap::with_capacity(count));
    for (row, reason) in grid.iter_mut().zip(reasons) {
        let clue = match columns.clue {
            Some(first) if columns.clue_runs_on && row.width > first + 1 => {
                row.cells().skip(first).collect::<Vec<_>>().join(", ").into()
            }
            column => Cow::from(column.map_or("", |column| row.cell(column))),
        };
        let word = row.cell(columns.word);
        let word = if origin == Origin::Person { without_marker(word, numbered) } else { word };
        let entry =
            reason.map_or_else(|| Entry::new(word, &clue).map_err(Reason::Word), Err).and_then(
                |entry| match first_lines.entry(entry.word().to_lowercase()) {
                    Occupied(first) => Err(Reason::Repeat { of_line: *first.get() }),
                    Vacant(first) => {
                        first.insert(row.line);
                        Ok(entry)
                    }
                },
            );
        let is_taken = entry.is_ok();
        match entry {
            Ok(entry) => {
                if entry.clue() != clue && (is_unreadable(&clue) || clue.chars().count() > LONGEST_CLUE) {
                    warnings.push(Warning::ClueChanged { line: row.line });
                }
                entries.push(entry);
            }
            Err(reason) => left_out.extend((row.line > 0).then(|| leave_out(row, reason))),
        }
        row.is_taken = is_taken;
    }
    let taken = grid.iter().filter(|row| row.is_taken).map(|row| row.line);
    warnings
        .splice(..0, check::doubts(&entries, taken, &left_out, choices.column.is_some() || origin == Origin::Parlour)?);
    let likely: Vec<_> = language.iter().chain(&choices.likely_languages).map(|tag| tag.trim()).collect();
    let (list, rivals) = match &choices.language {
        Some(chosen) => (WordList::in_language(entries, chosen), Vec::new()),
        None => WordList::guessing_language(entries, &likely),
    };
    warnings
        .extend((!rivals.is_empty()).then(|| Warning::AlphabetGuessed { taken: list.alphabet().language(), rivals }));
    let lines = (origin == Origin::Person).then_some(choices.lines.unwrap_or(lines));
    let (column, clue_column, columns) = (columns.word, columns.clue, columns.count);
    Ok(Reading { list, left_out, warnings, grid, column, clue_column, columns, sheets, encoding, lines })
}

fn leave_out(row: &Row, reason: Reason) -> LeftOut {
    let characters = row.filled().flat_map(|cell| [", ", cell]).skip(1).flat_map(str::chars);
    let text = characters.map(|c| if c.is_control() { ' ' } else { c }).take(QUOTED_CHARACTERS).collect();
    LeftOut { line: row.line, text, reason }
}
