//! Which rows of a grid are its header and its titles. What is merely doubtful is kept, with a note.

use super::columns::{self, Columns, language_columns};
use super::headings::{is_heading, is_marked, language_named, names_clues, names_words};
use super::report::{ReadError, Reason, Warning};
use super::table::{MOST_COLUMNS, Origin, PREAMBLE_ROWS, Row, SAMPLE_ROWS, Table};
use super::unfold::unfold;
use super::{Choices, Clues, Lines};

const MOST_DOUBTS: usize = 5;

/// The columns, and for each row what it is if it is no entry.
pub(super) fn find(table: &mut Table, choices: &Choices) -> Result<(Columns, Vec<Option<Reason>>), ReadError> {
    let is_typed = table.origin == Origin::Person;
    let header = match choices.header {
        Some(false) => None,
        Some(true) => header(&table.rows).or_else(|| widest(&table.rows)),
        None if is_typed => header(&table.rows),
        None => table.rows.first().filter(|row| row.is_header).map(|_| 0),
    };
    let preamble = header.map_or_else(|| if is_typed { titles(&table.rows) } else { 0 }, |at| at + 1);
    let has_columns = header.is_some_and(|at| table.rows[at].width > 1);
    let is_open = !has_columns && choices.column.is_none() && choices.clues == Clues::Guessed;
    if is_typed && (choices.lines.is_some() || is_open && table.lines == Lines::OneWord) {
        unfold(table, preamble, choices.lines)?;
    }
    let rows = &table.rows;
    let reason = |(at, row): (usize, &Row)| {
        let repeats = |first: usize| row.is_header || has_columns && rows[first].cells().eq(row.cells());
        if header.is_some_and(|first| at == first || is_typed && repeats(first)) {
            Some(Reason::Header)
        } else {
            (at < preamble || is_typed && (is_heading(row) || is_underlined(&rows[at..]))).then_some(Reason::Title)
        }
    };
    let reasons: Vec<_> = rows.iter().enumerate().map(reason).collect();
    let entries = || rows.iter().zip(&reasons).enumerate().filter(|(_, (_, reason))| reason.is_none());
    let sample: Vec<_> = entries().map(|(_, (row, _))| row).take(SAMPLE_ROWS).collect();
    let have_clues = sample.len() > 2 && sample[1..].iter().all(|row| row.alone().is_none());
    let doubtful = entries().take(SAMPLE_ROWS).filter(|&(at, _)| {
        is_typed && choices.header.is_none() && !choices.ticks.contains_key(&at) && is_doubtful(rows, at, have_clues)
    });
    table.warnings.extend(doubtful.take(MOST_DOUBTS).map(|(_, (row, _))| Warning::MaybeTitle { line: row.line }));

    let header = header.filter(|_| !matches!(table.lines, Lines::ManyWords | Lines::TwoLines)).map(|at| &rows[at]);
    let (columns, doubts) = columns::choose(table, header, &sample, choices)?;
    table.language =
        header.and_then(|row| language_named(row.cell(columns.word))).map(Into::into).or(table.language.take());
    table.warnings.extend(doubts);
    Ok((columns, reasons))
}

/// The row that names the columns.
pub(super) fn header(rows: &[Row]) -> Option<usize> {
    let top = || 0..rows.len().min(PREAMBLE_ROWS);
    let is_at_top = |at: &usize| rows[..*at].iter().all(|row| row.alone().is_some() || is_heading(row));
    top().filter(is_at_top).find(|&at| rows[at].is_header).or_else(|| top().find(|&at| is_header(rows, at)))
}

/// For a header that the user vouches for.
fn widest(rows: &[Row]) -> Option<usize> {
    let top = (0..rows.len().min(PREAMBLE_ROWS)).filter(|&at| !is_heading(&rows[at]));
    top.rev().max_by_key(|&at| rows[at].filled().count().min(2))
}

/// "word" may also be one of the words, so all above a header has to be fit for a title.
fn is_header(rows: &[Row], at: usize) -> bool {
    let (above, row) = (&rows[..at], &rows[at]);
    let names_word = row.filled().take(MOST_COLUMNS).any(names_words);
    let clue = row.cells().take(MOST_COLUMNS).position(names_clues);
    // A list of languages, or of little words such as "is" and "it", has more rows like the first.
    let names_languages = language_columns(row).count() > 1
        && rows.get(at + 1).is_some_and(|next| language_columns(next).count() == 0)
        && row.filled().all(|cell| cell.starts_with(char::is_uppercase) || language_named(cell) != Some(""))
        && (row.filled().count() < 4 || row.filled().any(|cell| cell.len() > 4));
    let is_plain = names_languages || names_word && clue.is_some();
    let is_title =
        |it: &Row| it.alone().is_some_and(|text| is_plain || text.contains(' ')) || it.filled().any(is_marked);
    let holds_prose = row.filled().any(|cell| cell.split_whitespace().count() > 3);
    let could_be_one = !holds_prose && at + 1 < rows.len() && (names_word || clue.is_some_and(|at| at > 0));
    above.iter().all(is_title) && !is_heading(row) && (is_plain || could_be_one)
}

/// How many phrases stand at the top, above a heading that is marked as one.
fn titles(rows: &[Row]) -> usize {
    let is_phrase = |row: &&Row| !is_heading(row) && row.alone().is_some_and(|text| text.contains(' '));
    let count = rows.iter().take(2).take_while(is_phrase).count();
    if rows.get(count).is_some_and(is_heading) && rows[0].cell(0).starts_with(char::is_uppercase) { count } else { 0 }
}

fn is_underlined(rows: &[Row]) -> bool {
    let [row, rule, ..] = rows else { return false };
    let is_rule = |text: &str| text.len() > 2 && text.bytes().all(|byte| byte == b'=' || byte == b'-');
    is_rule(rule.cell(0))
        && rule.line == row.line + 1
        && row.alone().is_some_and(|it| it.starts_with(char::is_uppercase))
}

/// It reads like a header or a heading, or it opens a block and is unlike the row below it.
fn is_doubtful(rows: &[Row], at: usize, have_clues: bool) -> bool {
    let (row, Some(next)) = (&rows[at], rows.get(at + 1)) else { return false };
    let is_capital = |row: &Row| row.cell(0).starts_with(char::is_uppercase);
    let opens_block = at == 0 || row.line > rows[at - 1].line + 1;
    let stands_out = have_clues
        || is_capital(row) && !is_capital(next)
        || at == 0 && row.cell(0).contains(' ') && !next.cell(0).contains(' ');
    let names_language = |row: &Row| {
        language_columns(row).map(|it| row.cell(it)).any(|name| name.len() > 3 && name.starts_with(char::is_uppercase))
    };
    row.filled().take(MOST_COLUMNS).any(names_words) && row.filled().take(MOST_COLUMNS).any(names_clues)
        || at == 0 && names_language(row) && !names_language(next)
        || is_marked(row.cell(0)) && !is_marked(next.cell(0))
        || row.alone().is_some() && opens_block && stands_out
}
