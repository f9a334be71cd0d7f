//! What a file's shape says of its lines, before any of its words is looked at.

use std::collections::HashSet;

use super::choices::{Cut, Lines, ReadingChoices};
use super::cut::Cutter;
use super::headings::{is_heading, is_label};
use super::layout::Top;
use super::looks::{has_full_stop, is_term};
use super::table::{Origin, Row, Table};
use super::unfold::{self, longest_word};

/// How likely a file of this shape is to have such lines. None if it cannot have them.
pub(super) fn trust(table: &Table, cutter: Option<&Cutter>, lines: Lines, choices: &ReadingChoices) -> Option<f32> {
    let is_typed = table.origin == Origin::Person;
    let settled = if is_typed { choices.lines } else { Some(Lines::OneWord) };
    if let Some(settled) = settled {
        return (lines == settled).then_some(1.0);
    }
    let top = Top::of(table, choices.header);
    let body = &table.rows[top.rows..];
    let rows: Vec<_> = body.iter().filter(|row| !is_heading(row)).collect();
    let has_tabs = cutter.is_some_and(|cutter| cutter.cut == Cut::None);
    let is_a_table = choices.has_columns() || top.header.is_some_and(|header| table.rows[header].width > 1);
    match lines {
        Lines::OneWord => Some(1.0),
        Lines::ManyWords if !is_a_table => {
            let has_commas = cutter.is_some_and(|cutter| cutter.cut == Cut::At(",".into()));
            let are_pairs = !has_commas && rows.iter().all(|row| row.width == 2);
            let has_labels = !are_pairs && rows.len() < body.len() || rows.iter().all(|row| is_label(row.cell(0)));
            trust_in_many_words(&rows, unfold::is_by_spaces(body), has_labels)
        }
        // Quizlet, whose clues run over lines, writes tabs.
        Lines::LongClues if cutter.is_some() => {
            let joined = body.len() - unfold::long_clues(body, longest_word(body)).len();
            let runs_on = |row: &&Row| row.alone().is_some_and(|text| !is_term(text) || text.starts_with('('));
            (joined > 0 && rows.len() >= 2 * joined).then_some(if has_tabs && rows.iter().any(runs_on) {
                1.01
            } else {
                0.94
            })
        }
        Lines::TwoLines if has_tabs && !is_a_table => {
            let blocks: Vec<_> = rows.chunk_by(|row, next| next.line == row.line + 1).collect();
            let are_cards = blocks.len() > 2 && blocks.iter().all(|block| block.len() == 2 && block[0].width == 1);
            are_cards.then_some(1.01)
        }
        _ => None,
    }
}

/// A table has as many cells in each row, and two in a row are a word and its clue. Sentences repeat their small words.
fn trust_in_many_words(rows: &[&Row], by_spaces: bool, has_labels: bool) -> Option<f32> {
    let lines: Vec<_> = rows.iter().map(|row| unfold::words(row, by_spaces)).collect();
    let all = lines.concat();
    let share = |count: usize| count as f32 / all.len().max(1) as f32;
    let repeats = share(all.len() - all.iter().collect::<HashSet<_>>().len());
    let phrases = share(all.iter().filter(|word| word.contains(' ')).count());
    let least = if by_spaces {
        4
    } else if has_labels || lines.len() == 1 {
        2
    } else {
        3
    };
    let width =
        |row: &Row| if by_spaces { row.cell(0).split_whitespace().count() } else { unfold::words(row, false).len() };
    let full = &lines[..lines.len().saturating_sub(1).max(1).min(lines.len())];
    let shape = if lines.len() == 1 {
        1.1
    } else if has_labels || rows.iter().any(|row| width(row) != width(rows[0])) {
        0.97
    } else {
        0.85
    };
    let are_sentences = all.len() < 8 || all.iter().any(|word| has_full_stop(word));
    let is_possible = !full.is_empty() && full.iter().all(|line| line.len() >= least) && !(by_spaces && are_sentences);
    is_possible.then_some(shape * (1.0 - repeats) * (1.0 - 0.6 * phrases))
}
