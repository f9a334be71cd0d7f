//! How a table is laid out: its title and header, and which columns hold the words and the clues.

use super::headings::{self, language_named, names_clues, names_words};
use super::markers::without_marker;
use super::report::{ReadError, Reason, Warning};
use super::table::{MOST_COLUMNS, PREAMBLE_ROWS, Row, Table};
use super::unfold::unfold;
use super::{Choices, Lines};
use crate::rules::hangman::is_letter;

const SAMPLE_ROWS: usize = 500;

pub(super) struct Layout {
    /// For each row, what it is if it is no entry.
    pub no_entries: Vec<Option<Reason>>,
    pub word: usize,
    pub clue: Option<usize>,
    /// Whether cells after the clue are more of it, cut off by commas that were not quoted.
    pub clue_runs_on: bool,
    pub columns: usize,
}

pub(super) fn find(table: &mut Table, choices: &Choices) -> Result<Layout, ReadError> {
    if let Some(columns) = table.fields {
        let (word, no_entries) = (choices.column.unwrap_or(0).min(columns - 1), vec![None; table.rows.len()]);
        return Ok(Layout { no_entries, word, clue: Some(usize::from(word == 0)), clue_runs_on: false, columns });
    }
    let header = header(&table.rows);
    let titles = || (0..PREAMBLE_ROWS).take_while(|&at| is_title(&table.rows[at.min(table.rows.len())..])).count();
    let preamble = header.map_or_else(titles, |at| at + 1);
    let has_columns = header.is_some_and(|at| table.rows[at].cells.len() > 1);
    if choices.lines.is_some() || !has_columns && choices.column.is_none() && table.lines == Lines::OneWord {
        unfold(table, preamble, choices.lines)?;
    }
    let mut layout = columns(table, header.filter(|_| table.lines != Lines::ManyWords), preamble, choices.column);

    let body = table.rows[preamble..].iter().zip(headings::among(&table.rows, preamble, layout.word));
    layout.no_entries =
        (0..preamble).map(|at| Some(if header == Some(at) { Reason::Header } else { Reason::Title })).collect();
    layout.no_entries.extend(body.map(|(row, is_heading)| {
        let repeats_header = has_columns && header.is_some_and(|at| table.rows[at].cells == row.cells);
        repeats_header.then_some(Reason::Header).or(is_heading.then_some(Reason::Title))
    }));
    Ok(layout)
}

/// Which columns hold what, by the header or else by what is in them.
fn columns(table: &mut Table, header: Option<usize>, preamble: usize, chosen: Option<usize>) -> Layout {
    let (headed_word, headed_clue) = header.map(|at| headed_columns(&table.rows[at])).unwrap_or_default();
    let is_entry = |row: &&Row| row.filled().count() > 1 || !row.filled().all(headings::is_marked);
    let sample = &table.rows[preamble..].iter().filter(is_entry).take(SAMPLE_ROWS).collect::<Vec<_>>()[..];
    if let [first, rest @ ..] = sample
        && header.is_none()
        && first.filled().count() == 1
        && rest.len() > 1
        && rest.iter().all(|row| row.filled().count() > 1)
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
    let headed_other = [headed_clue, headed_clue.and(headed_word)].into_iter().flatten().find(|&other| other != word);
    let is_prose = table.is_prose && header.is_none() && texts.first().is_some_and(|first| first.index == word);
    let clue = headed_other.or(is_prose.then_some(word + 1)).or_else(|| wordiest().map(|column| column.index));
    let clue_runs_on = clue.is_some_and(|clue| {
        let longer_rows = sample.iter().filter(|row| row.cells.len() > clue + 1).count();
        clue > word
            && header.map_or(is_prose || longer_rows < sample.len(), |at| table.rows[at].cells.len() == clue + 1)
    });
    table.language = header.and_then(|at| language_named(table.rows[at].cell(word))).map(String::from);
    Layout { no_entries: Vec::new(), word, clue, clue_runs_on, columns }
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
    fn measure(rows: &[&Row], index: usize) -> Option<Self> {
        let cells = rows.iter().filter_map(|row| row.cells.get(index)).filter(|cell| !cell.is_empty());
        let is_text = |cell: &&String| {
            cell.chars().filter(|&c| is_letter(c)).count() * 2
                >= cell.chars().filter(char::is_ascii_digit).count().max(1)
                && !headings::is_numbered(cell)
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

/// The columns of the words and of the clues, as far as a header names them. Of two languages, the first has the words.
fn headed_columns(row: &Row) -> (Option<usize>, Option<usize>) {
    let named = |is_it: fn(&str) -> bool| row.cells.iter().take(MOST_COLUMNS).position(|cell| is_it(cell));
    let (word, clue) = (named(names_words), named(names_clues));
    let mut languages = language_columns(row).filter(|&column| row.cell(column).to_lowercase() != "question");
    (word.or_else(|| languages.next()), clue.or_else(|| languages.next()))
}

fn language_columns(row: &Row) -> impl Iterator<Item = usize> {
    let named = |column| language_named(row.cell(column));
    let columns = (0..row.cells.len().min(MOST_COLUMNS)).filter(move |&column| named(column).is_some());
    // Beside full names, "No." and "ID" are not Norwegian and Indonesian.
    let is_tag = |column| row.cell(column).trim_end_matches('.').len() == 2;
    let skip = columns.clone().filter(|&column| is_tag(column)).count().saturating_sub(2);
    let has_names = columns.clone().any(|column| !is_tag(column));
    columns.filter(move |&column| !has_names || !is_tag(column)).skip(skip)
}

/// "word" may also be one of the words, so a header has to name a clue too, or stand above all that could be words.
fn is_header(rows: &[Row], at: usize) -> bool {
    let (above, row) = (&rows[..at], &rows[at]);
    let names_word = row.filled().take(MOST_COLUMNS).any(names_words);
    let clue = row.cells.iter().take(MOST_COLUMNS).position(|cell| names_clues(cell));
    // A list of languages, or of little words such as "is" and "it", has more rows like the first.
    let names_languages = language_columns(row).count() > 1
        && rows.get(at + 1).is_some_and(|next| language_columns(next).count() == 0)
        && row.filled().all(|cell| cell.starts_with(char::is_uppercase) || language_named(cell) != Some(""))
        && (row.filled().count() < 4 || row.filled().any(|cell| cell.len() > 4));
    let is_title =
        |row: &Row| row.filled().count() == 1 && (names_languages || row.filled().all(|it| it.contains([' ', ':'])));
    let holds_prose = row.filled().any(|cell| cell.split_whitespace().count() > 3);
    let could_be_one = above.iter().all(is_title) && !holds_prose && at + 1 < rows.len();
    names_word && clue.is_some() || could_be_one && (names_word || names_languages || clue.is_some_and(|at| at > 0))
}

/// Whether the first of `rows` reads as a title above the rest.
fn is_title(rows: &[Row]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let (Some(next), [text]) = (rest.first(), &first.filled().collect::<Vec<_>>()[..]) else { return false };
    let text = without_marker(text, false);
    let is_heading = |row: &Row| headings::is_marked(row.cell(0));
    let others = || rest.iter().take(SAMPLE_ROWS).skip(usize::from(rest.len() > 2)).filter(|row| !is_heading(row));
    let is_phrase = |cell: &str| without_marker(cell, true).contains(' ');
    let stands_apart = next.line > first.line + 1 && rest.get(1).is_none_or(|after| after.line <= next.line + 2);
    let unlike_the_rest = others().all(|row| row.filled().count() > 1) || !others().any(|row| is_phrase(&row.cells[0]));
    let has_number = text.contains(|c: char| c.is_ascii_digit());
    text.ends_with(':')
        || text.starts_with(['#', '`'])
        || is_phrase(text) && unlike_the_rest && (stands_apart || has_number)
        || is_phrase(text) && first.line == 1 && is_heading(next)
}
