//! How well a grid gives words and clues, and from which columns.

use std::collections::HashSet;

use super::choices::{Clues, ReadingChoices};
use super::cut::separators;
use super::headings::is_label;
use super::layout::named_columns;
use super::looks::{self, ends_as_a_sentence, has_a_code};
use super::markers::without_marker;
use super::report::ReadError;
use super::table::{MOST_COLUMNS, Row};
use crate::rules::hangman::Entry;

/// Columns whose figures lie within this of the best one's do equally well.
const MARGIN: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    pub word: usize,
    pub clue: Option<usize>,
    pub count: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub columns: Columns,
    /// From 0 to a little over 1.
    pub merit: f32,
    /// The share of the text that is neither a word nor a clue, and that no header has explained.
    pub unused: f32,
}

/// The share of rows that give a word, weighed by the share of the text that is used.
pub(super) fn score(header: Option<&Row>, rows: &[&Row], choices: &ReadingChoices) -> Result<Score, ReadError> {
    let named = header.map(named_columns).unwrap_or_default();
    let columns = choose(named, header, rows, choices)?;
    let words = mean(rows, columns.word, |word| playable(word) * clean(word));
    let used = texts(rows, columns.word) + columns.clue.map_or(0.0, |clue| clues(rows, columns.word, clue));
    let all: f32 = (0..columns.count).map(|column| texts(rows, column)).sum();
    if matches!(named, (Some(_), Some(_))) {
        return Ok(Score { columns, merit: words + 0.1, unused: 0.0 });
    }
    // A column of examples is meant to go unused.
    let has_examples = |column| rows.iter().filter(|row| is_example(row.cell(column), row.cell(columns.word))).count();
    let is_unused = |&it: &usize| it != columns.word && Some(it) != columns.clue && has_examples(it) * 2 < rows.len();
    let unused: f32 = (0..columns.count).filter(is_unused).map(|column| texts(rows, column)).sum();
    Ok(Score { columns, merit: words * (0.6 + 0.4 * used / all.max(1.0)), unused: unused / all.max(1.0) })
}

fn is_example(cell: &str, word: &str) -> bool {
    !looks::is_term(cell) && cell.to_lowercase().contains(&word.to_lowercase())
}

/// As the user has chosen, or else as the header says. Otherwise the leftmost that does well has the words, and the next the clues.
fn choose(
    (named_word, named_clue): (Option<usize>, Option<usize>),
    header: Option<&Row>,
    rows: &[&Row],
    choices: &ReadingChoices,
) -> Result<Columns, ReadError> {
    let count = rows.iter().chain(&header).map(|row| row.width).max().unwrap_or(1).min(MOST_COLUMNS);
    let chosen_clue = if let Clues::Column(column) = choices.clues { Some(column) } else { None };
    if !rows.is_empty() && chosen_clue.max(choices.column) >= Some(count) {
        return Err(ReadError::NoSuchColumn { count });
    }
    let free = (0..count).filter(|&column| Some(column) != chosen_clue.or(named_clue));
    let word = choices.column.or(named_word.filter(|&column| Some(column) != chosen_clue));
    let word = word.or_else(|| first_good(free, |column| mean(rows, column, playable))).unwrap_or(0);
    let clue = match choices.clues {
        Clues::None => None,
        Clues::Column(column) => Some(column),
        Clues::Guessed => {
            [named_clue, named_clue.and(named_word)].into_iter().flatten().find(|&column| column != word).or_else(
                || first_good((word + 1..count).chain(0..word), |column| clues(rows, word, column) / rows.len() as f32),
            )
        }
    };
    Ok(Columns { word, clue, count })
}

fn first_good(columns: impl Iterator<Item = usize>, figure: impl Fn(usize) -> f32) -> Option<usize> {
    let figures: Vec<_> = columns.map(|column| (column, figure(column))).collect();
    let best = figures.iter().map(|(_, figure)| *figure).fold(0.0, f32::max);
    figures.into_iter().find(|(_, figure)| *figure > 0.0 && *figure > best - MARGIN).map(|(column, _)| column)
}

/// A word that has come before counts for nothing.
fn mean(rows: &[&Row], column: usize, value: impl Fn(&str) -> f32) -> f32 {
    let words: HashSet<_> = rows.iter().map(|row| without_marker(row.cell(column), false)).collect();
    // They are added up as whole numbers, so that their order cannot tip a tie.
    let hundredths: f32 = words.into_iter().map(|word| (100.0 * value(word)).round()).sum();
    hundredths / 100.0 / rows.len().max(1) as f32
}

/// From 1 for a word or a short phrase, through a sentence or a code, to 0 for what cannot be played.
fn playable(word: &str) -> f32 {
    let parts = word.split(' ').count();
    if Entry::new(word, "").is_err() || is_label(word) {
        0.0
    } else if ends_as_a_sentence(word) || has_a_code(word) {
        0.5
    } else {
        [1.0, 1.0, 1.0, 0.85].get(parts - 1).copied().unwrap_or(0.7)
    }
}

/// Less than 1 for a word that still holds a separator, and so was not cut where it should have been.
fn clean(word: &str) -> f32 {
    if !separators(word).is_empty() || word.contains("  ") || word.ends_with([',', ';']) {
        0.5
    } else if word.contains(['(', '[', '（']) {
        0.8
    } else {
        1.0
    }
}

fn is_text(cell: &str) -> bool {
    looks::is_text(cell) && !is_label(cell)
}

/// How many different texts a column has. One of genders or of topics has few, and one of numbers none.
fn texts(rows: &[&Row], column: usize) -> f32 {
    rows.iter().map(|row| row.cell(column)).filter(|cell| is_text(cell)).collect::<HashSet<_>>().len() as f32
}

/// The same, but a clue that repeats its word counts for little, and so does one that is only a row of more words.
fn clues(rows: &[&Row], words: usize, column: usize) -> f32 {
    let mut seen = HashSet::new();
    let worth = |row: &&Row| {
        let clue = row.cell(column);
        let parts: Vec<_> = clue.split([',', ';']).map(str::trim).collect();
        if !is_text(clue) || !seen.insert(clue.to_owned()) {
            0.0
        } else if clue.contains(row.cell(words)) && clue.chars().count() <= 3 * row.cell(words).chars().count() + 4 {
            0.5
        } else if parts.iter().all(|part| !part.contains(' ')) {
            [1.0, 0.5].get(parts.len() - 1).copied().unwrap_or(0.1)
        } else {
            1.0
        }
    };
    rows.iter().map(worth).sum()
}
