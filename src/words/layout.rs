//! Which rows of a grid are its header and its titles, and which columns the header names.

use super::headings::{is_heading, is_marked, language_named, names_clues, names_words};
use super::looks::{is_prose, is_text};
use super::report::Reason;
use super::table::{MOST_COLUMNS, Origin, PREAMBLE_ROWS, Row, Table};

/// The top of a grid.
#[derive(Clone, Copy)]
pub(super) struct Top {
    pub header: Option<usize>,
    /// The number of rows above the entries.
    pub rows: usize,
}

impl Top {
    /// `has_header` is what the user says, if anything.
    pub fn of(table: &Table, has_header: Option<bool>) -> Self {
        let rows = &table.rows;
        let is_typed = table.origin == Origin::Person;
        let may_be_named = table.origin != Origin::Parlour;
        let header = match has_header {
            Some(false) => None,
            Some(true) => header(rows).or_else(|| first_with_columns(rows)),
            None if is_typed => header(rows),
            None => rows.first().filter(|row| row.is_header || may_be_named && is_plainly_a_header(rows)).map(|_| 0),
        };
        let titles = if is_typed { titles(rows) } else { 0 };
        Self { header, rows: header.map_or(titles, |header| header + 1) }
    }

    /// Why the row at `place` is no entry, if it is none.
    pub fn reason(self, table: &Table, place: usize) -> Option<Reason> {
        let row = &table.rows[place];
        let is_typed = table.origin == Origin::Person;
        let is_repeated = |header: usize| row.width > 1 && table.rows[header].cells().eq(row.cells());
        if self.header.is_some_and(|header| place == header || is_typed && (row.is_header || is_repeated(header))) {
            Some(Reason::Header)
        } else if place < self.rows || is_typed && (is_heading(row) || is_underlined(&table.rows[place..])) {
            Some(Reason::Title)
        } else {
            None
        }
    }
}

/// The row that names the columns. "word" may also be one of the words, so all above it has to be fit for a title.
pub(super) fn header(rows: &[Row]) -> Option<usize> {
    let is_a_title = |row: &&Row| row.alone().is_some() || row.filled().any(is_marked);
    let top = rows.iter().take(PREAMBLE_ROWS).take_while(is_a_title).count();
    let places = || 0..rows.len().min(top + 1);
    let names_columns = |&place: &usize| {
        let row = &rows[place];
        let is_under_phrases = rows[..place].iter().all(|above| above.cell(0).contains(' ') || is_heading(above));
        !is_heading(row)
            && (is_plainly_a_header(&rows[place..]) || is_under_phrases && could_be_a_header(&rows[place..]))
    };
    let with_columns = places().find(|&place| rows[place].is_header || rows[place].width > 1 && names_columns(&place));
    let is_spanned = spans_the_next(&rows[top..]) && matches!(named_columns(&rows[top + 1]), (Some(_), Some(_)));
    with_columns.or(is_spanned.then_some(top + 1)).or_else(|| places().find(names_columns))
}

/// Whether the first row could be one of merged cells, which group the headings below them.
pub(super) fn spans_the_next(rows: &[Row]) -> bool {
    matches!(rows, [first, next, _, ..] if first.filled().count() < next.filled().count())
}

fn is_plainly_a_header(rows: &[Row]) -> bool {
    let row = &rows[0];
    let names_both = column_named(row, names_words).is_some() && column_named(row, names_clues).is_some();
    let languages = language_columns(row);
    let is_written_out =
        |&column: &usize| row.cell(column).len() > 3 && row.cell(column).starts_with(char::is_uppercase);
    // "front,back" may be a word and its opposite, and a list of languages has more rows like the first.
    let are_tags = languages.len() == 2 && row.width <= 3 && languages.iter().all(|&it| row.cell(it).len() == 2);
    let tag =
        |place: usize| languages.get(place).and_then(|&it| language_named(row.cell(it))).filter(|it| !it.is_empty());
    let are_two = tag(0).zip(tag(1)).is_some_and(|(one, other)| one != other);
    let names_languages = row.width > 1
        && (are_two && row.cell(languages[0]).len() > 3 || are_tags || languages.iter().any(is_written_out))
        && rows.get(1).is_some_and(|next| language_columns(next).is_empty());
    names_both || names_languages || heads_figures(rows)
}

/// Whether the first row has only words, and one of them stands above a column of numbers or of sounds.
pub(super) fn heads_figures(rows: &[Row]) -> bool {
    let [first, below @ ..] = rows else { return false };
    let is_figure = |cell: &str| !cell.is_empty() && !is_text(cell);
    let has_figures = |column| below.iter().take(PREAMBLE_ROWS).all(|row| is_figure(row.cell(column)));
    let has_words = first.width > 1 && first.cells().all(|cell| is_text(cell) && !is_prose(cell));
    has_words && below.len() > 2 && (0..first.width.min(MOST_COLUMNS)).any(has_figures)
}

fn could_be_a_header(rows: &[Row]) -> bool {
    let row = &rows[0];
    let holds_prose = row.filled().take(MOST_COLUMNS).any(is_prose);
    let names_one = column_named(row, names_words).is_some() || column_named(row, names_clues) > Some(0);
    names_one && !holds_prose && rows.len() > 1
}

/// For a header that the user vouches for.
fn first_with_columns(rows: &[Row]) -> Option<usize> {
    let mut top = (0..rows.len().min(PREAMBLE_ROWS)).filter(|&place| !is_heading(&rows[place]));
    top.clone().find(|&place| rows[place].alone().is_none()).or_else(|| top.next())
}

/// How many rows at the top are titles though they are not marked as such: they stand above a heading or an empty line,
/// or lack the clue that all others have.
fn titles(rows: &[Row]) -> usize {
    let is_a_phrase = |row: &&Row| !is_heading(row) && row.alone().is_some_and(|text| text.contains(' '));
    let phrases = rows.iter().take(2).take_while(is_a_phrase).count();
    let [first, second, third, ..] = rows else { return 0 };
    let is_capital = |row: &Row| row.cell(0).starts_with(char::is_uppercase);
    if first.alone().is_none() || !is_capital(first) {
        return 0;
    }
    if rows.get(phrases).is_some_and(is_heading) {
        return phrases;
    }
    let is_set_apart = second.line > first.line + 1 && third.line == second.line + 1;
    let lacks_a_clue = rows[1..].iter().take(PREAMBLE_ROWS).all(|row| row.alone().is_none());
    usize::from((is_set_apart || lacks_a_clue) && (phrases > 0 || !is_capital(second)))
}

fn is_underlined(rows: &[Row]) -> bool {
    let [row, rule, ..] = rows else { return false };
    let is_rule = |text: &str| text.len() > 2 && text.bytes().all(|byte| byte == b'=' || byte == b'-');
    is_rule(rule.cell(0))
        && rule.line == row.line + 1
        && row.alone().is_some_and(|it| it.starts_with(char::is_uppercase))
}

fn column_named(row: &Row, is_named: fn(&str) -> bool) -> Option<usize> {
    row.cells().take(MOST_COLUMNS).position(is_named)
}

/// Beside a name that is written out, "No." and "ID" are not Norwegian and Indonesian.
fn language_columns(row: &Row) -> Vec<usize> {
    let mut columns: Vec<_> =
        (0..row.width.min(MOST_COLUMNS)).filter(|&it| language_named(row.cell(it)).is_some()).collect();
    let is_a_tag = |column: &usize| row.cell(*column).trim_end_matches('.').len() == 2;
    if !columns.iter().all(is_a_tag) {
        columns.retain(|column| !is_a_tag(column));
    } else if columns.len() > 2 {
        columns.remove(0);
    }
    columns
}

/// The columns of the words and of the clues, as far as a header names them. One language alone names neither.
pub(super) fn named_columns(header: &Row) -> (Option<usize>, Option<usize>) {
    let named = (column_named(header, names_words), column_named(header, names_clues));
    match (named, &language_columns(header)[..]) {
        ((None, None), &[first, second, ..]) if header.cell(first).eq_ignore_ascii_case("question") => {
            (Some(second), Some(first))
        }
        ((None, None), &[first, second, ..]) => (Some(first), Some(second)),
        _ => named,
    }
}

/// Where tables stand side by side, the width of each: the header comes again, or an empty column parts equal halves.
pub(super) fn period(header: Option<&Row>, rows: &[Row]) -> Option<usize> {
    if let Some(header) = header.filter(|header| header.width <= MOST_COLUMNS) {
        let cells: Vec<_> = header.cells().collect();
        let repeats = |&width: &usize| cells[width..].iter().zip(&cells).all(|(cell, first)| cell == first);
        return (1..cells.len()).find(repeats);
    }
    let widest = rows.iter().take(PREAMBLE_ROWS).map(|row| row.width).max()?;
    let is_parted = (5..MOST_COLUMNS).contains(&widest) && rows.iter().all(|row| row.cell(widest / 2).is_empty());
    (is_parted && widest % 2 == 1).then_some(widest / 2 + 1)
}
