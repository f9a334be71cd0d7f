//! The class view as a workbook: a row for each pupil, and a column for each word.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::fault::Fault;
use crate::rules::class::Class;

/// Pale green, yellow and red, in the order of the marks.
const FILLS: [u32; 3] = [0x00c9_efcf, 0x00ff_f1b0, 0x00ff_d2cc];

/// `title` goes in the corner. `names` are those of the three marks, in the reader's language.
pub fn markbook(class: &Class, title: &str, names: &[String]) -> Result<Vec<u8>, Fault> {
    write(class, title, names).map_err(|error| Fault::Other(error.to_string()))
}

fn write(class: &Class, title: &str, names: &[String]) -> Result<Vec<u8>, XlsxError> {
    let (mut book, bold) = (Workbook::new(), Format::new().set_bold());
    let fills = FILLS.map(|fill| Format::new().set_background_color(fill));
    let sheet = book.add_worksheet();
    sheet.write_string_with_format(0, 0, title, &bold)?;
    for (row, pupil) in (1..).zip(&class.pupils) {
        sheet.write_string_with_format(row, 0, &pupil.name, &bold)?;
    }
    for (column, word) in (1..).zip(&class.words) {
        sheet.write_string_with_format(0, column, word, &bold)?;
        for (row, mark) in (1..).zip(class.marks(word)) {
            if let Some(mark) = mark {
                sheet.write_string_with_format(row, column, &names[mark as usize], &fills[mark as usize])?;
            }
        }
    }
    sheet.set_freeze_panes(1, 1)?.autofit();
    book.save_to_buffer()
}
