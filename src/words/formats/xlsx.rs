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
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                let (row, column) = cell.get_position();
                table.put(row as usize + 1, column as usize, &text(cell.get_value()))?;
            }
            sheets.push((sheet.name, table));
        }
    }
    Ok(sheets)
}

fn text<'a>(cell: &DataRef<'a>) -> Cow<'a, str> {
    match cell {
        DataRef::SharedString(text) => (*text).into(),
        // A formula's error, such as `#N/A`, has letters but is no word.
        DataRef::Error(_) => "\u{fffd}".into(),
        _ => Data::from(cell.clone()).to_string().into(),
    }
}
