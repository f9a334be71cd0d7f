//! Lists with several words on each line, or with two lines for each word.

use std::collections::HashSet;

use super::headings::{self, is_heading};
use super::report::{ReadError, Warning};
use super::table::{Row, SAMPLE_ROWS, Table};
use super::{Lines, MOST_ENTRIES};
use crate::rules::hangman::is_letter;

/// Gives each word a row of its own, if that is what the user chose or the rows after `preamble` suggest.
pub(super) fn unfold(table: &mut Table, preamble: usize, chosen: Option<Lines>) -> Result<(), ReadError> {
    let rows = table.rows[preamble..].iter().filter(|row| !is_heading(row));
    let sample: Vec<_> = rows.take(SAMPLE_ROWS).collect();
    let Some(first) = sample.first() else { return Ok(()) };
    let has_headings = table.rows[preamble..].iter().take(SAMPLE_ROWS).any(is_heading);
    let (verdict, is_clear) = chosen.map_or_else(|| judge(&sample, has_headings), |it| (it, true));
    table.warnings.extend((!is_clear).then_some(Warning::LinesGuessed { read_as: verdict, line: first.line }));
    if verdict == Lines::TwoLines {
        pair_lines(table, preamble);
        return Ok(());
    }
    if verdict != Lines::ManyWords {
        return Ok(());
    }
    // A last line with one cell is then a phrase, and not several words.
    let by_spaces = sample.iter().all(|row| words(row, false).len() < 2);
    table.lines = verdict;
    for row in table.rows.split_off(preamble) {
        if is_heading(&row) {
            table.rows.push(row);
        } else {
            table.rows.extend(words(&row, by_spaces).iter().map(|&it| Row::new(row.line, &[it])));
        }
        if table.rows.len() > MOST_ENTRIES + preamble {
            return Err(ReadError::TooManyEntries);
        }
    }
    Ok(())
}

/// Where empty lines part the cards, a word with one after it has no clue.
fn pair_lines(table: &mut Table, preamble: usize) {
    let has_blocks = table.rows[preamble..].windows(2).any(|pair| pair[1].line == pair[0].line + 1);
    let text = |row: &Row| row.filled().collect::<Vec<_>>().join(", ");
    let mut rows = table.rows.split_off(preamble).into_iter().peekable();
    while let Some(row) = rows.next() {
        let clue = rows.next_if(|next| !is_heading(&row) && (!has_blocks || next.line == row.line + 1));
        table.rows.push(clue.map(|clue| Row::new(row.line, &[&text(&row), &text(&clue)])).unwrap_or(row));
    }
    table.lines = Lines::TwoLines;
}

fn words(row: &Row, by_spaces: bool) -> Vec<&str> {
    let cells: Vec<_> = row.filled().filter(|&cell| cell.contains(is_letter) && !headings::is_numbered(cell)).collect();
    let [only] = cells[..] else { return cells };
    let parts = only.split(|c| c == ',' || by_spaces && c == ' ').map(str::trim);
    parts.filter(|part| part.contains(is_letter)).collect()
}

/// The likelier reading, and whether the other is unlikely.
fn judge(rows: &[&Row], has_headings: bool) -> (Lines, bool) {
    let by_spaces = rows.iter().all(|row| words(row, false).len() < 2);
    let lines: Vec<_> = rows.iter().map(|row| words(row, by_spaces)).collect();
    let Some((last, full)) = lines.split_last() else { return (Lines::OneWord, true) };
    let all = lines.concat();
    let phrases = all.iter().filter(|word| word.contains(' ')).count();
    // A table repeats its categories, and sentences their small words.
    let repeats = all.len() - all.iter().collect::<HashSet<_>>().len();
    let fewest = full.iter().map(Vec::len).min().unwrap_or(last.len());
    let are_words = phrases * 6 <= all.len() && repeats * 20 <= all.len();
    let is_labelled = rows.iter().all(|row| row.filled().count() == 2 && headings::is_numbered(row.cell(0)));
    if by_spaces {
        let is_list = fewest >= 4
            && all.len() > 7
            && repeats * 10 <= all.len()
            && !all.iter().any(|it| it.ends_with(['.', '!', '?']));
        return if is_list { (Lines::ManyWords, false) } else { (Lines::OneWord, true) };
    }
    match (full.len(), fewest) {
        _ if is_labelled => (Lines::ManyWords, true),
        (0, _) if rows[0].filled().count() < 2 => (Lines::OneWord, true),
        (0, 2) if last[1].contains(' ') => (Lines::OneWord, true),
        (0, count) => (Lines::ManyWords, count > 2),
        (_, 4..) if are_words => (Lines::ManyWords, false),
        (_, 3) if are_words && (has_headings || lines.iter().any(|line| line.len() != 3)) => (Lines::ManyWords, false),
        (_, 3..) => (Lines::OneWord, phrases * 3 > all.len()),
        _ => (Lines::OneWord, true),
    }
}
