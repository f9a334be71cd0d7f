//! One small reader for each format. Each gives a [`Table`].

mod anki;
mod delimited;
pub mod exported;
mod hunspell;
mod json;
mod kvtml;
mod markdown;
mod ods;
mod quizlet;
mod sheet;
mod typed;
mod xlsx;
mod xml;

use encoding_rs::{Encoding, UTF_8};

use super::decode::decode;
use super::report::{ReadError, Warning};
use super::table::Table;
use super::{Choices, Lines};

/// PDF, RTF, the container of old Word and Excel files, PNG and JPEG.
const OTHER_FORMATS: [&[u8]; 5] = [b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff"];

/// The bytes tell which format it is; a file's name often does not.
pub(super) fn read(bytes: &[u8], choices: &Choices) -> Result<Table, ReadError> {
    if bytes.starts_with(b"PK\x03\x04") {
        return sheet::read(bytes, choices.sheet.as_deref());
    }
    if OTHER_FORMATS.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(ReadError::UnknownFormat);
    }
    let named = choices.encoding.or_else(|| xml::declared_encoding(bytes));
    let (text, encoding) = decode(bytes, named)?;
    let mut table = read_text(&text, choices.lines)?;
    if named.is_none() && encoding != UTF_8 && Encoding::for_bom(bytes).is_none() {
        table.warnings.insert(0, Warning::EncodingGuessed(encoding.name()));
    }
    Ok(Table { encoding: Some(encoding), ..table })
}

/// A reader gives None for a text that is not in its format.
fn read_text(text: &str, lines: Option<Lines>) -> Result<Table, ReadError> {
    // Text that was copied from a web page or a chat may still have its code fence.
    let fenced = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let text = fenced.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text);
    kvtml::read(text)
        .or_else(|| exported::read(text))
        .or_else(|| anki::read(text))
        .or_else(|| json::read(text))
        .or_else(|| hunspell::read(text))
        .or_else(|| markdown::read(text, lines))
        .or_else(|| lines.is_none().then(|| quizlet::read(text))?)
        .unwrap_or_else(|| typed::read(text, lines))
}
