//! Archives: telling .docx, .xlsx and .ods apart, and choosing the sheet.

use std::io::{self, BufReader, Cursor, Read};

use zip::ZipArchive;

use super::{Content, Document, docx, ods, xlsx};
use crate::words::report::{ReadError, Warning, damaged};
use crate::words::table::Table;
use crate::words::{MOST_BYTES, layout};

pub(super) fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Document, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if is_writers(&mut archive) {
        return Err(ReadError::Document);
    }
    check_unpacked_size(&mut archive)?;
    if let Ok(document) = archive.by_name("word/document.xml") {
        return Ok(Content::Lines(docx::read(BufReader::new(document))?).into());
    }
    let sheets = if archive.index_for_name("xl/workbook.xml").is_some() {
        // calamine can panic on a malformed workbook.
        std::panic::catch_unwind(|| xlsx::read(bytes)).unwrap_or(Err(ReadError::UnknownFormat))?
    } else {
        ods::read(BufReader::new(archive.by_name("content.xml").map_err(|_| ReadError::UnknownFormat)?))?
    };
    choose(sheets, wanted)
}

fn is_writers(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let media_type = archive.by_name("mimetype").ok().and_then(|part| io::read_to_string(part.take(100)).ok());
    media_type.is_some_and(|it| it.contains("opendocument.text"))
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

/// Unless one is `wanted`, it is the first that has a header or, failing that, holds anything.
fn choose(mut sheets: Vec<(String, Table)>, wanted: Option<&str>) -> Result<Document, ReadError> {
    sheets.retain(|(_, table)| !table.rows.is_empty());
    let names: Vec<_> = sheets.iter().map(|sheet| sheet.0.clone()).collect();
    let place = match wanted {
        Some(wanted) => names.iter().position(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase()),
        None => sheets.iter().position(|(_, table)| layout::header(&table.rows).is_some()).or(Some(0)),
    };
    let Some(place) = place else { return Err(ReadError::NoSuchSheet(names)) };
    let (name, mut table) = sheets.into_iter().nth(place).unwrap_or_default();
    table.warnings.extend((names.len() > 1 && wanted.is_none()).then_some(Warning::OtherSheets { read: name }));
    Ok(Document { sheets: (names, place), ..table.into() })
}
