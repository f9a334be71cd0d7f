//! Workbooks: telling .xlsx from .ods, and choosing the sheet.

use std::io::{self, BufReader, Cursor, Read};

use zip::ZipArchive;

use super::{ods, xlsx};
use crate::words::report::{ReadError, Warning, damaged};
use crate::words::table::Table;
use crate::words::{MOST_BYTES, layout};

pub(super) fn read(bytes: &[u8]) -> Result<Table, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if is_document(&mut archive) {
        return Err(ReadError::Document);
    }
    check_unpacked_size(&mut archive)?;
    let sheets = if archive.index_for_name("xl/workbook.xml").is_some() {
        // calamine can panic on a malformed workbook.
        std::panic::catch_unwind(|| xlsx::read(bytes)).unwrap_or(Err(ReadError::UnknownFormat))?
    } else {
        ods::read(BufReader::new(archive.by_name("content.xml").map_err(|_| ReadError::UnknownFormat)?))?
    };
    Ok(likeliest(sheets))
}

/// Word's or Writer's.
fn is_document(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let media_type = archive.by_name("mimetype").ok().and_then(|part| io::read_to_string(part.take(100)).ok());
    media_type.is_some_and(|it| it.contains("opendocument.text"))
        || archive.index_for_name("word/document.xml").is_some()
}

/// Unpacks to count, since the sizes that an archive states need not be true.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), ReadError> {
    let mut room = MOST_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(ReadError::TooLarge)?;
    }
    Ok(())
}

/// The first sheet that has a header or, failing that, holds anything.
fn likeliest(mut sheets: Vec<(String, Table)>) -> Table {
    sheets.retain(|(_, table)| !table.rows.is_empty());
    let has_others = sheets.len() > 1;
    let best = sheets.into_iter().min_by_key(|(_, table)| layout::header(&table.rows).is_none());
    let (name, mut table) = best.unwrap_or_default();
    table.warnings.extend(has_others.then_some(Warning::OtherSheets { read: name }));
    table
}
