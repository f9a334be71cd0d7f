//! A class's register as teachers paste it: a name on each line.

use super::players::{name_key, tidy_name};

/// What the top of a column of names may say, in the interface's languages.
#[rustfmt::skip]
const HEADINGS: [&str; 22] = [
    "name", "names", "first name", "last name", "surname", "pupil", "pupils", "student", "students", "no",
    "namen", "vorname", "nachname", "schüler", "nr",
    "nombre", "apellidos", "alumno",
    "nom", "prénom", "élève", "élèves",
];

/// This line, counted from 1, seems to hold several names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeveralNames(pub usize);

/// Numbering, bullets, empty lines and headings are dropped. A spreadsheet's cells are joined into one name.
pub fn read(text: &str) -> Result<Vec<String>, SeveralNames> {
    let text = text.replace("\r\n", "\n");
    let mut names = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let is_numbering = |it: char| !it.is_alphabetic() && !matches!(it, '\'' | '’');
        let name = line.trim_start_matches(is_numbering).trim_end().trim_end_matches([',', ';']);
        if name.ends_with(':') || line.starts_with("# ") || is_heading(name) {
            continue;
        }
        // One comma may part a surname from a first name.
        if name.matches(',').count() > 1 || name.contains(';') {
            return Err(SeveralNames(number));
        }
        names.push(tidy_name(name));
    }
    Ok(names)
}

fn is_heading(line: &str) -> bool {
    let mut cells = line.split(['\t', ',', ';']).map(|cell| name_key(cell.trim_end_matches('.')));
    cells.all(|cell| cell.is_empty() || HEADINGS.contains(&cell.as_str()))
}
