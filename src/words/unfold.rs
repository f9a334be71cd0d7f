//! Lists with several words on each line, with two lines for each word, or with clues that run over lines.

use super::MOST_ENTRIES;
use super::headings::{is_heading, is_label};
use super::looks::is_term;
use super::report::ReadError;
use super::table::{Row, SAMPLE_ROWS};
use crate::rules::hangman::is_letter;

/// The words of a row: its cells, or the parts of those.
pub(super) fn words(row: &Row, by_spaces: bool) -> Vec<&str> {
    let cells: Vec<_> = row.filled().filter(|cell| cell.contains(is_letter) && !is_label(cell)).collect();
    let parts_words = |character| character == ',' && cells.len() == 1 || by_spaces && character == ' ';
    cells
        .iter()
        .flat_map(|cell| cell.split(parts_words))
        .map(str::trim)
        .filter(|part| part.contains(is_letter))
        .collect()
}

/// Only where nothing else parts them into terms are words parted by spaces.
pub(super) fn is_by_spaces(rows: &[Row]) -> bool {
    rows.iter().all(|row| is_heading(row) || !matches!(words(row, false)[..], [first, _, ..] if is_term(first)))
}

pub(super) fn many_words(rows: &[Row]) -> Result<Vec<Row>, ReadError> {
    let by_spaces = is_by_spaces(rows);
    let mut unfolded = Vec::new();
    for row in rows {
        if is_heading(row) {
            unfolded.push(row.clone());
        } else {
            unfolded.extend(words(row, by_spaces).into_iter().map(|word| Row::new(row.line, &[word])));
        }
        if unfolded.len() > MOST_ENTRIES {
            return Err(ReadError::TooManyEntries);
        }
    }
    Ok(unfolded)
}

/// Where empty lines part the cards, a word with one after it has no clue. Ruled lines count for nothing.
pub(super) fn two_lines(rows: &[Row]) -> Vec<Row> {
    let is_a_rule = |row: &&Row| !row.cells().any(|cell| cell.contains(char::is_alphanumeric));
    let has_rules = rows.iter().any(|row| is_a_rule(&row));
    let has_blocks = !has_rules && rows.windows(2).any(|pair| pair[1].line == pair[0].line + 1);
    let text = |row: &Row| row.filled().collect::<Vec<_>>().join(", ");
    let mut lines = rows.iter().filter(|row| !is_a_rule(row)).peekable();
    let mut cards = Vec::new();
    while let Some(row) = lines.next() {
        let clue = lines.next_if(|next| !is_heading(row) && (!has_blocks || next.line == row.line + 1));
        cards.push(clue.map_or_else(|| row.clone(), |clue| Row::new(row.line, &[&text(row), &text(clue)])));
    }
    cards
}

/// A row with no clue, and of more than `longest_word` parts or in brackets, carries on the clue above it.
pub(super) fn long_clues(rows: &[Row], longest_word: usize) -> Vec<Row> {
    let runs_on = |text: &str| text.split(' ').count() > longest_word || text.starts_with(['(', '[']);
    let mut joined: Vec<Row> = Vec::new();
    let mut last_line = 0;
    for row in rows {
        let above = joined.last_mut().filter(|above| above.width > 1 && row.line == last_line + 1);
        match (above, row.alone().filter(|text| runs_on(text) && !is_heading(row))) {
            (Some(above), Some(text)) => above.append(text),
            _ => joined.push(row.clone()),
        }
        last_line = row.line;
    }
    joined
}

/// Tables that stand side by side, each `width` wide, one below the other.
pub(super) fn side_by_side(rows: &[Row], width: usize) -> Vec<Row> {
    let widest = rows.iter().map(|row| row.width).max().unwrap_or(0);
    let mut stacked = Vec::new();
    for first in (0..widest).step_by(width) {
        for row in rows {
            let mut cells: Vec<_> = row.cells().skip(first).take(width).collect();
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            stacked.extend((!cells.is_empty()).then(|| Row::new(row.line, &cells)));
        }
    }
    stacked
}

/// Of those that have a clue, in parts.
pub(super) fn longest_word(rows: &[Row]) -> usize {
    rows.iter()
        .take(SAMPLE_ROWS)
        .filter(|row| row.width > 1)
        .map(|row| row.cell(0).split(' ').count())
        .max()
        .unwrap_or(0)
}
