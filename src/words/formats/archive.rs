//! Archives: telling .docx, .xlsx and .ods apart, and choosing the sheet.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::xml::{Node, walk};
use super::{Content, Document, docx, ods, xlsx};
use crate::words::report::{ReadError, Warning, damaged};
use crate::words::table::Table;
use crate::words::{MOST_BYTES, layout};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Document, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if part(&mut archive, "mimetype").is_some_and(|it| it.contains("opendocument.text")) {
        return Err(ReadError::Document);
    }
    check_unpacked_size(&mut archive)?;
    let main = related(&mut archive, "", "/officeDocument")?.unwrap_or_else(|| "word/document.xml".into());
    let is_a_workbook = archive.index_for_name("xl/workbook.xml").is_some();
    if !is_a_workbook && let Some(document) = part(&mut archive, &main) {
        let styles = related(&mut archive, &main, "/styles")?.and_then(|name| part(&mut archive, &name));
        return Ok(Content::Lines(docx::read(&document, &styles.unwrap_or_default())?).into());
    }
    let sheets = if is_a_workbook {
        // calamine can panic on a malformed workbook.
        std::panic::catch_unwind(|| xlsx::read(bytes)).unwrap_or(Err(ReadError::UnknownFormat))?
    } else {
        ods::read(&part(&mut archive, "content.xml").ok_or(ReadError::UnknownFormat)?)?
    };
    choose(sheets, wanted)
}

fn part(archive: &mut Archive<'_>, name: &str) -> Option<String> {
    let mut bytes = Vec::new();
    archive.by_name(name).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The name of the part that another, or with no name the whole package, has a relationship of that kind to.
fn related(archive: &mut Archive<'_>, from: &str, kind: &str) -> Result<Option<String>, ReadError> {
    let (folder, name) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
    let mut target = None;
    walk(&part(archive, &format!("{folder}_rels/{name}.rels")).unwrap_or_default(), &[], |node| {
        if let Node::Open(_, element) = node
            && element.attribute("Type").is_some_and(|it| it.ends_with(kind))
        {
            target = element.attribute("Target");
        }
        Ok(())
    })?;
    Ok(target.map(|it| {
        it.strip_prefix('/').map_or_else(|| format!("{folder}{}", it.trim_start_matches("./")), String::from)
    }))
}

/// Unpacks to count, since the sizes that an archive states need not be true.
fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<(), ReadError> {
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
