//! Excel's workbooks.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};

use crate::words::report::{ReadError, damaged};
use crate::words::table::Table;

/// Each visible sheet, with its name. Cell by cell: one stray cell in a far corner would make a range enormous.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<(String, Table)>, ReadError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::<(String, Table)>::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if (sheet.visible, sheet.typ) == (SheetVisible::Visible, SheetType::WorkSheet) {
            let mut table =
                Table { spent: sheets.last().map(|last| last.1.spent).unwrap_or_default(), ..Table::default() };
            let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
            while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
                let (row, column) = cell.get_position();
                let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
                let is_plain =
                    format.is_none_or(|it| ["general", "@"].contains(&it.format_code.to_lowercase().as_str()));
                table.put(row as usize + 1, column as usize, &text(cell.get_value(), is_plain))?;
            }
            sheets.push((sheet.name, table));
        }
    }
    Ok(sheets)
}

/// The library does not apply number formats, so a date or a percentage is marked as unreadable. So is a formula's
/// error, such as `#N/A`, which has letters but is no word.
fn text<'a>(cell: &DataRef<'a>, is_plain: bool) -> Cow<'a, str> {
    match cell {
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(_) | DataRef::Float(_) if !is_plain => "\u{fffd}".into(),
        DataRef::Error(_) | DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            "\u{fffd}".into()
        }
        _ => Data::from(cell.clone()).to_string().into(),
    }
}
