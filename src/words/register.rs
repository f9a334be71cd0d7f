//! A class's register, as it is pasted from a spreadsheet, a school's system or an e-mail. Only names become names.

use std::collections::HashSet;

use super::choices::Cut;
use super::cut::{self, Cutter};
use super::decode::decode;
use super::layout::{heads_figures, spans_the_next};
use super::looks::is_too_long_for_a_name;
use super::markers::without_marker;
use super::report::ReadError;
use super::table::{MOST_COLUMNS, PREAMBLE_ROWS, Row};
use crate::rules::players::{name_key, tidy_name};

pub const MOST_NAMES: usize = 2000;

// What a heading may call each of them, in small letters and with no spaces.
const FIRST_NAMES: &str = "first firstname firstnames forename forenames givenname preferredname preferredforename \
    legalforename christianname vorname vornamen rufname prénom prenom prénoms";
const SURNAMES: &str = "last lastname surname familyname legalsurname preferredsurname nachname familienname \
    apellido apellidos nomdefamille";
const NAMES: &str = "name names fullname pupil pupils pupilname student students studentname child children childsname \
    namen schüler schülerin schülerinnen kind nombre nombres nombrecompleto alumno alumnos alumna nom noms élève élèves";
/// A line that starts with one of these says something about the class.
const REMARKS: &str = "class year form grade group teacher total totals count date printed page room register boys girls \
    hi hello dear thanks thank regards kind best cheers sent klasse lehrer lehrerin lehrkraft gesamt summe anzahl datum jungen \
    mädchen hallo liebe lieber danke viele clase curso grupo fecha hola gracias saludos classe effectif bonjour merci cordialement wishes";
/// These are people's names too.
const ALSO_NAMES: &str = "child kind last first page merci best count";

fn is_among(list: &str, text: &str) -> bool {
    let key: String = name_key(text).chars().filter(|it| it.is_alphanumeric()).collect();
    list.split_whitespace().any(|known| known == key)
}

/// Where the names are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Places {
    /// Each row has one, whose parts are in these columns, in this order.
    Columns(Vec<usize>),
    EachCell,
}

pub struct Register {
    /// Those below any heading, and the titles and remarks.
    rows: Vec<Row>,
    remarks: Vec<Row>,
    pub places: Places,
    /// Whether the user has to say where the names are.
    pub is_unclear: bool,
}

impl Register {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let text = without_addresses(&decode(text.as_bytes(), Some(encoding_rs::UTF_8))?.0);
        let mut best: Option<(f32, Self)> = None;
        let mut cuts = cut::learn(&cut::sample(&text));
        // Of cuts that do equally well, none at all is best: a comma may part a surname from a first name.
        cuts.sort_by_key(|cut| *cut != Cut::None);
        for cut in cuts {
            let rows = Cutter { cut, is_once: false }.apply(&text)?.rows;
            if rows.iter().map(|row| row.width.min(2)).sum::<usize>() > 2 * MOST_NAMES {
                return Err(ReadError::TooManyEntries);
            }
            let (merit, register) = Self::of(rows);
            if best.as_ref().is_none_or(|(most, _)| merit > *most) {
                best = Some((merit, register));
            }
        }
        let register = best.map(|(_, register)| register).ok_or(ReadError::UnknownFormat)?;
        if register.names().len() > MOST_NAMES { Err(ReadError::TooManyEntries) } else { Ok(register) }
    }

    /// With the share of its rows that give a name, and a little more if a heading says where they are.
    fn of(mut rows: Vec<Row>) -> (f32, Self) {
        let headed = heading(&rows);
        let mut remarks: Vec<_> = rows.drain(..headed.as_ref().map_or(0, |(place, _)| place + 1)).collect();
        let top = remarks.pop();
        rows.retain(|row| top.as_ref().is_none_or(|top| !top.cells().eq(row.cells())));
        remarks.extend(top.filter(|top| top.alone().is_some_and(|text| is_among(ALSO_NAMES, text))));
        let is_set_apart =
            |place: usize| place + 2 >= rows.len() && place > 2 && rows[place].line > rows[place - 1].line + 1;
        let is_spaced = rows.len() > 2 && rows[2].line > rows[1].line + 1;
        let last = (0..rows.len()).find(|&it| is_set_apart(it));
        let farewell = last.filter(|_| !is_spaced).map(|place| rows[place].line);
        remarks.extend(rows.extract_if(.., |row| is_remark(row, farewell == Some(row.line))));
        let bonus = headed.as_ref().map_or(0.0, |(_, columns)| columns.len() as f32);
        let (places, is_unclear) =
            headed.map_or_else(|| guess(&rows), |(_, columns)| (Places::Columns(columns), false));
        let register = Self { rows, remarks, places, is_unclear };
        let giving = register.rows.iter().filter(|row| !register.names_in(row).is_empty()).count();
        (giving as f32 / register.rows.len().max(1) as f32 + bonus, register)
    }

    fn names_in(&self, row: &Row) -> Vec<String> {
        let mut names = match &self.places {
            Places::EachCell => row.filled().map(bare).map(String::from).collect(),
            Places::Columns(columns) => {
                vec![columns.iter().map(|&column| bare(row.cell(column))).collect::<Vec<_>>().join(" ")]
            }
        };
        names.retain(|name| could_be_a_name(name.trim()));
        names.iter().map(|name| tidy_name(name)).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.rows.iter().flat_map(|row| self.names_in(row)).collect()
    }

    /// The lines that gave no name, though they are no heading.
    pub fn left_out(&self) -> impl Iterator<Item = &str> {
        let without = self.rows.iter().filter(|row| self.names_in(row).is_empty());
        without.chain(&self.remarks).filter_map(|row| row.filled().find(|cell| cell.contains(char::is_alphabetic)))
    }

    /// Each column that holds any text, with its first cells.
    pub fn columns(&self) -> Vec<(usize, Vec<&str>)> {
        let first_cells =
            |column| self.rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).take(3).collect();
        let columns = (0..width(&self.rows)).map(|column| (column, first_cells(column)));
        columns
            .filter(|(_, cells): &(_, Vec<&str>)| cells.iter().any(|cell| cell.contains(char::is_alphabetic)))
            .collect()
    }
}

/// An e-mail program pastes "Ann Lee <ann@example.org>".
fn without_addresses(text: &str) -> String {
    let mut parts = text.split('<');
    let before = parts.next().into_iter();
    before
        .chain(parts.map(|part| part.split_once('>').filter(|it| it.0.contains('@')).map_or(part, |it| it.1)))
        .collect()
}

fn width(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.width).max().unwrap_or(0).min(MOST_COLUMNS)
}

/// The first row below any title or merged cells, if it says where the names are: its place, and their columns.
fn heading(rows: &[Row]) -> Option<(usize, Vec<usize>)> {
    let is_a_heading = |place: usize, columns: &[usize]| {
        let row = &rows[place];
        let word = row.cell(columns[0]);
        let is_a_role = rows.get(place + 1).is_some_and(|next| next.cell(columns[0]) == word);
        let is_a_headings = |cell| [NAMES, FIRST_NAMES, SURNAMES, REMARKS].iter().any(|list| is_among(list, cell));
        let has_company = columns.len() > 1 || row.filled().any(|it| is_a_headings(it) && !is_among(ALSO_NAMES, it));
        let is_first = row.alone().is_some() && rows[..place].iter().all(|above| is_remark(above, false));
        !is_a_role && (!is_among(ALSO_NAMES, word) || has_company || is_first || heads_figures(&rows[place..]))
    };
    let titles =
        rows.iter().take(PREAMBLE_ROWS).take_while(|row| row.alone().is_some() || is_remark(row, false)).count();
    let heading_at = |place| Some((place, named(rows.get(place)?).filter(|columns| is_a_heading(place, columns))?));
    let first = (0..=titles).find_map(heading_at);
    let top = first.as_ref().map_or(titles, |(place, _)| *place);
    let is_spanned = |(place, columns): &(usize, Vec<usize>)| {
        let says_more = first.is_none() || columns.len() > 1;
        says_more && spans_the_next(&rows[top..]) && could_be_a_name(rows[place + 1].cell(columns[0]))
    };
    heading_at(top + 1).filter(is_spanned).or(first)
}

/// The columns of the name, if this row is a heading.
fn named(row: &Row) -> Option<Vec<usize>> {
    let column = |list| row.cells().take(MOST_COLUMNS).position(|cell| is_among(list, cell));
    match (column(FIRST_NAMES), column(SURNAMES), column(NAMES)) {
        // Beside one part of it, "Name" is the other.
        (Some(first), Some(last), _) | (Some(first), None, Some(last)) | (None, Some(last), Some(first)) => {
            Some(vec![first, last])
        }
        (first, last, whole) => whole.or(first).or(last).map(|column| vec![column]),
    }
}

/// A word that is also a name makes a remark only with more that is none, or as an e-mail's farewell.
fn is_remark(row: &Row, is_farewell: bool) -> bool {
    let Some(text) =
        row.filled().map(|cell| without_marker(cell, true)).find(|cell| cell.contains(char::is_alphabetic))
    else {
        return true;
    };
    let first = text.split([' ', ':', ',']).next().unwrap_or_default();
    // "Best" and "Page" are surnames too.
    let is_a_surname = row.alone().is_none()
        && !text.contains([' ', ':'])
        && row.filled().filter(|it| could_be_a_name(it)).count() > 1;
    let is_before_a_name = text.split_once(", ").is_some_and(|(before, rest)| before == first && could_be_a_name(rest));
    let is_of_a_name = |word: &str| {
        let is_spelt_so =
            !word.starts_with(char::is_lowercase) && word.ends_with(|it: char| it.is_alphabetic() || it == '.');
        is_spelt_so && (is_among(ALSO_NAMES, word) || !is_among(REMARKS, word))
    };
    let is_a_name = !is_farewell && is_among(ALSO_NAMES, first) && text.split(' ').all(is_of_a_name);
    text.ends_with(':')
        || text.starts_with('#')
        || (is_among(REMARKS, first) || is_among(NAMES, text)) && !is_a_surname && !is_before_a_name && !is_a_name
}

/// Without its number or bullet, and without a date or a number that follows it.
fn bare(cell: &str) -> &str {
    let text = without_marker(cell, true);
    let is_a_figure = |part: &&str| part.matches(|it: char| it.is_ascii_digit()).count() > 3;
    let end = text.split(' ').find(is_a_figure).and_then(|figure| text.find(figure)).unwrap_or(text.len());
    text[..end].trim_matches([' ', ',', ';', '"', '“', '”', '(', '-'])
}

fn could_be_a_name(text: &str) -> bool {
    let has_a_separator = text.contains(['@', ':', ';', '/', '|', '=']) || text.contains("  ") || text.contains(" - ");
    let is_a_list = text
        .split_once(',')
        .is_some_and(|(one, other)| other.contains(',') || one.contains(' ') && other.trim().contains(' '));
    text.contains(char::is_alphabetic) && !is_too_long_for_a_name(text) && !has_a_separator && !is_a_list
}

/// With no heading, the columns that hold names and not codes, genders or addresses.
fn guess(rows: &[Row]) -> (Places, bool) {
    let is_name_like = |cell: &&str| {
        let is_a_code = cell.chars().count() <= 4 && !cell.contains(char::is_lowercase) && cell.is_ascii();
        could_be_a_name(cell) && !is_a_code && !cell.contains(|it: char| it.is_ascii_digit())
    };
    let holds_names = |&column: &usize| {
        let cells = rows.iter().map(|row| without_marker(row.cell(column), column == 0));
        cells.filter(is_name_like).collect::<HashSet<_>>().len() * 2 > rows.len()
    };
    let columns: Vec<_> = (0..width(rows)).filter(holds_names).collect();
    let has_text = |&column: &usize| rows.iter().any(|row| could_be_a_name(bare(row.cell(column))));
    let has_whole_names =
        |&column: &usize| rows.iter().filter(|row| bare(row.cell(column)).contains(' ')).count() * 2 > rows.len();
    match columns[..] {
        [] => (Places::Columns((0..width(rows)).find(has_text).into_iter().collect()), false),
        [_] => (Places::Columns(columns), false),
        [one, other] if other == one + 1 && !columns.iter().any(has_whole_names) => (Places::Columns(columns), false),
        _ if rows.len() == 1 => (Places::EachCell, false),
        _ => (Places::Columns(columns[..1].to_vec()), true),
    }
}
