//! How a table is laid out: its title and header, and which columns hold the words and the clues.

use super::markers::without_marker;
use super::table::{MOST_COLUMNS, PREAMBLE_ROWS};
use super::{Reason, Row, Table, Warning};
use crate::rules::hangman::is_letter;

const SAMPLE_ROWS: usize = 500;

#[rustfmt::skip]
const WORD_HEADINGS: &[&str] = &[
    "word", "words", "spelling", "spellings", "spelling word", "spelling words", "term", "terms", "vocabulary",
    "word list", "wort", "wörter", "lernwort", "lernwörter", "begriff", "vokabel", "palabra", "palabras", "término",
    "mot", "mots", "terme", "слово", "слова", "λέξη", "kelime", "ord", "parola", "palavra", "woord", "słowo",
];
#[rustfmt::skip]
const CLUE_HEADINGS: &[&str] = &[
    "clue", "clues", "hint", "hints", "definition", "definitions", "meaning", "description", "comment", "hinweis",
    "tipp", "bedeutung", "erklärung", "pista", "pistas", "definición", "significado", "indice", "indices", "définition",
    "подсказка", "ipucu", "ledtråd",
];

pub(super) struct Layout {
    /// What each row before the first entry is.
    pub preamble: Vec<Reason>,
    pub word: usize,
    pub clue: Option<usize>,
    /// Whether cells after the clue are more of it, cut off by commas that were not quoted.
    pub clue_runs_on: bool,
    pub columns: usize,
}

pub(super) fn find(table: &mut Table, chosen: Option<usize>) -> Layout {
    if table.is_structured {
        return Layout { preamble: Vec::new(), word: 0, clue: Some(1), clue_runs_on: false, columns: 1 };
    }
    let header = header(&table.rows);
    let preamble = match header {
        Some(titles) => [vec![Reason::Title; titles], vec![Reason::Header]].concat(),
        None => vec![
            Reason::Title;
            (0..PREAMBLE_ROWS).take_while(|&at| is_title(&table.rows[at.min(table.rows.len())..])).count()
        ],
    };
    let headed = |headings| header.and_then(|at| heading_column(&table.rows[at], headings));
    let (headed_word, headed_clue) = (headed(WORD_HEADINGS), headed(CLUE_HEADINGS));
    if chosen.is_none() && header.is_none_or(|at| table.rows[at].cells.len() == 1) {
        unfold_single_line(table, preamble.len());
    }

    let sample = &table.rows[preamble.len()..table.rows.len().min(preamble.len() + SAMPLE_ROWS)];
    if let [first, rest @ ..] = sample
        && header.is_none()
        && filled(first).count() == 1
        && rest.len() > 1
        && rest.iter().all(|row| filled(row).count() > 1)
    {
        table.warnings.push(Warning::MaybeTitle { line: first.line });
    }
    let columns = sample.iter().map(|row| row.cells.len()).max().unwrap_or(1).min(MOST_COLUMNS);
    let texts: Vec<_> = (0..columns).filter_map(|index| Column::measure(sample, index)).collect();
    let candidates: Vec<_> = texts.iter().filter(|column| Some(column.index) != headed_clue).collect();
    let word = chosen.or(headed_word).unwrap_or_else(|| {
        let (word, is_clear) = likeliest_words(&candidates);
        if !is_clear {
            table.warnings.push(Warning::ColumnGuessed(word));
        }
        word
    });
    let wordiest = || texts.iter().filter(|column| column.index != word).rev().max_by_key(|column| column.phrases);
    let clue = headed_clue.filter(|&clue| clue != word).or_else(|| wordiest().map(|column| column.index));
    let clue_runs_on = clue.is_some_and(|clue| {
        let longer_rows = sample.iter().filter(|row| row.cells.len() > clue + 1).count();
        clue > word && header.map_or(longer_rows < sample.len(), |at| table.rows[at].cells.len() == clue + 1)
    });
    Layout { preamble, word, clue, clue_runs_on, columns }
}

/// The row that names the columns.
pub(super) fn header(rows: &[Row]) -> Option<usize> {
    (0..rows.len().min(PREAMBLE_ROWS)).find(|&at| is_header(rows, at))
}

/// A column that holds text, and not numbers or dates.
struct Column {
    index: usize,
    filled: usize,
    /// How many of its cells hold more than one word.
    phrases: usize,
}

impl Column {
    fn measure(rows: &[Row], index: usize) -> Option<Self> {
        let cells = rows.iter().filter_map(|row| row.cells.get(index)).filter(|cell| !cell.is_empty());
        let is_text = |cell: &&String| {
            cell.chars().filter(|&c| is_letter(c)).count() * 2
                >= cell.chars().filter(char::is_ascii_digit).count().max(1)
        };
        let filled = cells.clone().filter(is_text).count();
        let phrases =
            cells.clone().filter(|cell| cell.split_whitespace().filter(|part| part.contains(is_letter)).count() > 1);
        (filled * 2 > cells.clone().count()).then(|| Self { index, filled, phrases: phrases.count() })
    }

    const fn is_prose(&self) -> bool {
        self.phrases * 2 > self.filled
    }
}

/// The first column of single words, and whether it is the only one that could be meant.
fn likeliest_words(columns: &[&Column]) -> (usize, bool) {
    let fullest = columns.iter().map(|column| column.filled).max().unwrap_or(0);
    let full: Vec<_> = columns.iter().filter(|column| column.filled * 2 > fullest).collect();
    let plain: Vec<_> = full.iter().filter(|column| !column.is_prose()).collect();
    let first = full.first().map_or(0, |column| column.index);
    let word = plain.first().map_or(first, |column| column.index);
    (word, full.len() < 2 || plain.len() == 1 && word == first)
}

fn heading_column(row: &Row, headings: &[&str]) -> Option<usize> {
    row.cells.iter().take(MOST_COLUMNS).position(|cell| {
        let name = cell.split(['(', '/']).next().unwrap_or(cell).trim_matches(|c: char| !c.is_alphabetic());
        headings.contains(&name.to_lowercase().replace('_', " ").as_str())
    })
}

/// "word" may also be one of the words, so a header has to name a clue too, or stand above all that could be words.
fn is_header(rows: &[Row], at: usize) -> bool {
    let (above, row) = (&rows[..at], &rows[at]);
    let (word, clue) = (heading_column(row, WORD_HEADINGS), heading_column(row, CLUE_HEADINGS));
    let only_titles_above =
        above.iter().all(|row| filled(row).count() == 1 && filled(row).all(|cell| cell.contains([' ', ':'])));
    let holds_prose = filled(row).any(|cell| cell.split_whitespace().count() > 3);
    let is_a_list = at + 1 == rows.len();
    word.is_some() && clue.is_some()
        || only_titles_above && !holds_prose && !is_a_list && (word.is_some() || clue.is_some_and(|column| column > 0))
}

fn filled(row: &Row) -> impl Iterator<Item = &String> {
    row.cells.iter().filter(|cell| !cell.is_empty())
}

/// Whether the first of `rows` reads as a title above the rest.
fn is_title(rows: &[Row]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let (Some(next), [text]) = (rest.first(), &filled(first).collect::<Vec<_>>()[..]) else { return false };
    let text = without_marker(text, false);
    let others = || rest.iter().take(SAMPLE_ROWS).skip(usize::from(rest.len() > 2));
    let is_phrase = |cell: &str| without_marker(cell, true).contains(' ');
    let stands_apart = next.line > first.line + 1 && rest.get(1).is_none_or(|after| after.line <= next.line + 2);
    let unlike_the_rest = others().all(|row| filled(row).count() > 1) || !others().any(|row| is_phrase(&row.cells[0]));
    let has_number = text.contains(|c: char| c.is_ascii_digit());
    text.ends_with(':')
        || text.starts_with(['#', '`'])
        || is_phrase(text) && unlike_the_rest && (stands_apart || has_number)
}

/// Turns `cat, dog, fish` into three rows.
fn unfold_single_line(table: &mut Table, preamble: usize) {
    let [row] = &table.rows[preamble..] else { return };
    let could_be_a_clue = matches!(&row.cells[..], [_, second] if second.contains(' '));
    if row.cells.len() < 2 || could_be_a_clue {
        return;
    }
    if row.cells.len() == 2 {
        table.warnings.push(Warning::LineReadAsList);
    }
    if let Some(Row { line, cells }) = table.rows.pop() {
        let words = cells.into_iter().filter(|cell| !cell.is_empty());
        table.rows.extend(words.map(|word| Row { line, cells: vec![word] }));
    }
}
