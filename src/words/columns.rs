//! Which columns hold the words and the clues: as chosen, or else as the header says, or else by what is in them.

use std::collections::HashSet;

use super::check::is_emoji;
use super::headings::{is_numbered, language_named, names_clues, names_words};
use super::report::{ReadError, Warning};
use super::table::{MOST_COLUMNS, Origin, Row, Table};
use super::{Choices, Clues};
use crate::rules::hangman::is_letter;

pub(super) struct Columns {
    pub word: usize,
    pub clue: Option<usize>,
    /// Whether cells after the clue are more of it, cut off by commas that were not quoted.
    pub clue_runs_on: bool,
    pub count: usize,
}

/// A column that holds text, and not numbers or dates.
struct Text {
    index: usize,
    filled: usize,
    /// Most of its cells hold more than one word.
    is_prose: bool,
    /// Unlike a column of genders or of categories.
    is_varied: bool,
}

impl Text {
    fn measure(rows: &[&Row], index: usize) -> Option<Self> {
        let cells: Vec<_> = rows.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty()).collect();
        let count = |is_it: fn(&str) -> bool| cells.iter().filter(|cell| is_it(cell)).count();
        let filled = count(|cell| {
            cell.matches(is_letter).count() * 2 >= cell.matches(char::is_numeric).count().max(1) && !is_numbered(cell)
        });
        let phrases = count(|cell| cell.split_whitespace().filter(|part| part.contains(is_letter)).count() > 1);
        let is_varied = HashSet::<_>::from_iter(&cells).len() * 2 > cells.len();
        (filled * 2 > cells.len()).then_some(Self { index, filled, is_prose: phrases * 2 > filled, is_varied })
    }
}

pub(super) fn choose(
    table: &Table,
    header: Option<&Row>,
    sample: &[&Row],
    choices: &Choices,
) -> Result<(Columns, Vec<Warning>), ReadError> {
    let count = sample.iter().chain(&header).map(|row| row.width).max().unwrap_or(1).min(MOST_COLUMNS);
    let texts: Vec<_> = (0..count).filter_map(|index| Text::measure(sample, index)).collect();
    let ((headed_word, headed_clue), mut doubts) = (header.map(headed).unwrap_or_default(), Vec::new());
    let chosen_clue = if let Clues::Column(column) = choices.clues { Some(column) } else { None };
    if chosen_clue.is_some_and(|column| column >= count) {
        return Err(ReadError::NoSuchColumn { count });
    }
    let is_in_order = table.origin != Origin::Person && header.is_none();
    let given = choices.column.or(headed_word.or(is_in_order.then_some(0)).filter(|&it| Some(it) != chosen_clue));
    let word = given.unwrap_or_else(|| {
        let (word, is_clear) = likeliest_words(texts.iter().filter(|it| Some(it.index) != chosen_clue.or(headed_clue)));
        doubts.extend((!is_clear).then_some(Warning::ColumnGuessed(word)));
        word
    });

    let others: Vec<_> = texts.iter().filter(|column| column.index != word).collect();
    let headed_other = [headed_clue, headed_clue.and(headed_word)].into_iter().flatten().find(|&other| other != word);
    let is_prose = table.is_prose && header.is_none() && texts.first().is_some_and(|first| first.index == word);
    let next_field = || (0..count).find(|&it| it != word && sample.iter().any(|row| !row.cell(it).is_empty()));
    let merit = |it: &&&Text| (it.filled * 2 > sample.len(), it.is_varied, it.is_prose);
    let best_text = || others.iter().rev().max_by_key(merit).map(|it| it.index);
    let pictures = || (0..count).find(|&it| it != word && sample.iter().any(|row| row.cell(it).contains(is_emoji)));
    let clue = match choices.clues {
        Clues::None => None,
        Clues::Column(column) => Some(column),
        Clues::Guessed if is_in_order => next_field(),
        Clues::Guessed => headed_other.or(is_prose.then_some(word + 1)).or_else(best_text).or_else(pictures),
    };
    let is_guess = choices.clues == Clues::Guessed;
    let clue_runs_on =
        clue.filter(|&clue| is_guess && clue > word && table.origin == Origin::Person).is_some_and(|clue| {
            let longer_rows = sample.iter().filter(|row| row.width > clue + 1).count();
            header.map_or(is_prose || longer_rows * 2 <= sample.len(), |row| row.width == clue + 1)
        });
    let rivals = others.iter().filter(|it| !clue_runs_on || Some(it.index) <= clue);
    let is_one_of_several = is_guess && headed_other.is_none() && rivals.count() > 1;
    doubts.extend(clue.filter(|_| is_one_of_several).map(Warning::ClueGuessed));
    Ok((Columns { word, clue, clue_runs_on, count }, doubts))
}

/// The first column of single words. That is in doubt only where another column of text comes before it.
fn likeliest_words<'a>(columns: impl Iterator<Item = &'a Text> + Clone) -> (usize, bool) {
    let fullest = columns.clone().map(|column| column.filled).max().unwrap_or(0);
    let full: Vec<_> = columns.filter(|column| column.filled * 2 > fullest).collect();
    let best = full.iter().rev().max_by_key(|column| (column.is_varied, !column.is_prose)).map_or(0, |it| it.index);
    (best, full.iter().all(|column| column.index >= best || !column.is_varied))
}

/// The columns of the words and of the clues, as far as a header names them. Of two languages, the first has the words.
fn headed(row: &Row) -> (Option<usize>, Option<usize>) {
    let named = |is_it: fn(&str) -> bool| row.cells().take(MOST_COLUMNS).position(is_it);
    let mut languages = language_columns(row).filter(|&column| row.cell(column).to_lowercase() != "question");
    (named(names_words).or_else(|| languages.next()), named(names_clues).or_else(|| languages.next()))
}

pub(super) fn language_columns(row: &Row) -> impl Iterator<Item = usize> {
    let columns = (0..row.width.min(MOST_COLUMNS)).filter(|&column| language_named(row.cell(column)).is_some());
    // Beside full names, "No." and "ID" are not Norwegian and Indonesian.
    let is_tag = |column| row.cell(column).trim_end_matches('.').len() == 2;
    let skip = columns.clone().filter(|&column| is_tag(column)).count().saturating_sub(2);
    let has_names = columns.clone().any(|column| !is_tag(column));
    columns.filter(move |&column| !has_names || !is_tag(column)).skip(skip)
}
