//! The marks as a workbook: each pupil's totals, and then a sheet for each list.

use std::collections::HashSet;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use crate::rules::class::Class;
use crate::rules::players::Person;
use crate::store::connection::Fault;

/// Pale green, yellow and red, in the order of the marks.
const FILLS: [u32; 3] = [0x00c9_efcf, 0x00ff_f1b0, 0x00ff_d2cc];
/// Excel allows 31 units of UTF-16, and a number may have to follow.
const LONGEST_SHEET_NAME: usize = 26;

/// What a markbook says, in its reader's language.
#[derive(Clone)]
pub struct MarkbookWords {
    pub totals: String,
    pub marks: Vec<String>,
}

/// Each list comes with its name.
pub fn markbook(pupils: &[Person], lists: &[(String, Class)], words: &MarkbookWords) -> Result<Vec<u8>, Fault> {
    write(pupils, lists, words).map_err(|error| Fault::Other(error.to_string()))
}

fn write(pupils: &[Person], lists: &[(String, Class)], words: &MarkbookWords) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    // Excel keeps this name for itself.
    let mut taken = HashSet::from(["history".to_owned()]);
    let sheet = book.add_worksheet().set_name(sheet_name(&words.totals, &mut taken))?;
    write_totals(sheet, pupils, lists, &words.marks)?;
    for (name, class) in lists {
        let sheet = book.add_worksheet().set_name(sheet_name(name, &mut taken))?;
        write_list(sheet, name, class, &words.marks)?;
    }
    book.save_to_buffer()
}

fn bold() -> Format {
    Format::new().set_bold()
}

fn write_totals(
    sheet: &mut Worksheet,
    pupils: &[Person],
    lists: &[(String, Class)],
    marks: &[String],
) -> Result<(), XlsxError> {
    let is_in_class =
        |pupil: &&Person| pupil.stand_in.is_none() || lists.iter().any(|list| list.1.pupils.contains(pupil));
    let rows: Vec<_> = (2..).zip(pupils.iter().filter(is_in_class)).collect();
    for (row, pupil) in &rows {
        sheet.write_string_with_format(*row, 0, &pupil.name, &bold())?;
    }
    for (first, (name, class)) in (1..=u16::MAX).step_by(FILLS.len()).zip(lists) {
        sheet.merge_range(0, first, 0, first + 2, name, &bold())?;
        for (column, (mark, fill)) in (first..).zip(marks.iter().zip(FILLS)) {
            sheet.write_string_with_format(1, column, mark, &Format::new().set_background_color(fill))?;
        }
        for (row, pupil) in &rows {
            sheet.write_row(*row, first, class.totals(pupil.id))?;
        }
    }
    sheet.set_freeze_panes(2, 1)?.autofit();
    Ok(())
}

fn write_list(sheet: &mut Worksheet, name: &str, class: &Class, marks: &[String]) -> Result<(), XlsxError> {
    let fills = FILLS.map(|fill| Format::new().set_background_color(fill));
    sheet.write_string_with_format(0, 0, name, &bold())?;
    for (row, pupil) in (1..).zip(&class.pupils) {
        sheet.write_string_with_format(row, 0, &pupil.name, &bold())?;
    }
    // A list with more words than a sheet has columns gives those that were played.
    let fits = class.words.len() < 16_384;
    let words = class.words.iter().filter(|word| fits || class.marks(word).any(|mark| mark.is_some()));
    for (column, word) in (1..).zip(words) {
        sheet.write_string_with_format(0, column, word, &bold())?;
        for (row, mark) in (1..).zip(class.marks(word)) {
            if let Some(mark) = mark {
                sheet.write_string_with_format(row, column, &marks[mark as usize], &fills[mark as usize])?;
            }
        }
    }
    sheet.set_freeze_panes(1, 1)?.autofit();
    Ok(())
}

/// The nearest name that Excel allows, and that is not yet `taken`.
fn sheet_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let allowed = wanted.replace(['[', ']', ':', '*', '?', '/', '\\', '\''], " ");
    let mut short: String = allowed.trim().chars().take(LONGEST_SHEET_NAME).collect();
    while short.encode_utf16().count() > LONGEST_SHEET_NAME {
        short.pop();
    }
    let mut name = short.clone();
    let mut number = 1;
    while name.is_empty() || !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{short} ({number})");
    }
    name
}
