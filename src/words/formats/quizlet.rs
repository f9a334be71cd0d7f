//! Quizlet's exports. They quote nothing, so a definition may hold a separator or a line end.

use std::borrow::Cow;

use crate::words::report::{ReadError, Warning};
use crate::words::table::{Origin, SAMPLE_ROWS, Table};
use crate::words::{Lines, headings};

/// What may stand between a term and its definition.
const SEPARATORS: [&str; 4] = ["\t", " - ", ",", ": "];

/// Cards that are split by semicolons.
pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    let (cards, lines) = (text.split(';').filter(|card| !card.trim().is_empty()), text.trim().lines().count());
    let separator = SEPARATORS.into_iter().find(|separator| {
        let sample: Vec<_> = cards.clone().take(SAMPLE_ROWS).map(|card| card.trim().contains(separator)).collect();
        sample.first() == Some(&true) && sample.iter().filter(|&&has_it| has_it).count() * 2 > sample.len().max(2)
    })?;
    let is_closed = text.trim_end().ends_with(';') && cards.count() * 2 > lines;
    (lines == 1 || is_closed).then(|| read_cards(text, separator))
}

fn read_cards(text: &str, separator: &str) -> Result<Table, ReadError> {
    let (mut table, mut line) = (Table::of(Origin::Program), 1);
    let mut pieces = text.split_inclusive(';').peekable();
    while let Some(mut card) = pieces.next().map(String::from) {
        while let Some(more) = pieces.next_if(|piece| !piece.contains(separator) && !piece.trim().is_empty()) {
            card += more;
        }
        let blank_lines = card.chars().take_while(|&c| c == '\n').count();
        table.push(line + blank_lines, card.trim().trim_end_matches(';').splitn(2, separator))?;
        line += card.matches('\n').count();
    }
    Ok(table)
}

/// Adds to a clue the lines that carry it on, and leaves empty ones in their place.
///
/// Unless the user has said which it is, a line does so if the file has tabs and it is longer than any of its terms.
pub(super) fn join_long_clues<'a>(
    text: &'a str,
    separator: &str,
    chosen: Option<Lines>,
    table: &mut Table,
) -> Cow<'a, str> {
    let length = |text: &str| text.split_whitespace().count();
    let terms = text.lines().filter_map(|line| line.split_once(separator)).take(SAMPLE_ROWS);
    let longest_term = match (chosen, terms.map(|(term, _)| length(term)).max()) {
        (Some(Lines::LongClues), Some(_)) => 0,
        (None, Some(_)) if text.contains(&format!("{separator}\"")) => return text.into(),
        (None, Some(longest)) => longest.max(if separator == "\t" { 0 } else { 2 }),
        _ => return text.into(),
    };
    let is_aside = |line: &str| line.starts_with(['(', '[']);
    let could_run_on = |line: &str| {
        !line.contains(separator)
            && (length(line) > longest_term || is_aside(line))
            && !headings::is_marked(line.trim())
    };
    let pairs = (2..).zip(text.lines().zip(text.lines().skip(1)));
    let mut doubtful = pairs.filter(|(_, (above, line))| above.contains(separator) && could_run_on(line)).peekable();
    let Some(&(first, _)) = doubtful.peek() else { return text.into() };
    // Two words are as likely to be an entry with no clue.
    let runs_on =
        chosen.is_some() || separator == "\t" && doubtful.any(|(_, (_, line))| length(line) > 2 || is_aside(line));
    table.lines = if runs_on { Lines::LongClues } else { Lines::OneWord };
    table.warnings.extend(chosen.is_none().then_some(Warning::LinesGuessed { read_as: table.lines, line: first }));
    if !runs_on {
        return text.into();
    }
    let (mut joined, mut line_ends, mut in_clue) = (String::with_capacity(text.len()), 0, false);
    for line in text.lines() {
        if in_clue && could_run_on(line) {
            joined.push(' ');
        } else {
            joined.extend(std::iter::repeat_n('\n', std::mem::take(&mut line_ends)));
            in_clue = line.contains(separator);
        }
        joined += line;
        line_ends += 1;
    }
    joined.into()
}
