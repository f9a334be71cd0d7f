//! One small reader for each format. A file's kind comes from its ending or from its own signature, and from no guess.

mod anki;
mod archive;
mod docx;
pub mod exported;
mod hunspell;
mod json;
mod kvtml;
mod markdown;
mod ods;
mod outline;
mod quizlet;
mod xlsx;
mod xml;

use encoding_rs::{Encoding, UTF_8};

use super::MOST_BYTES;
use super::choices::{Cut, ReadingChoices};
use super::cut::Cutter;
use super::decode::decode;
use super::input::Input;
use super::report::{ReadError, Warning};
use super::table::Table;

/// PDF, RTF, the container of old Word and Excel files, PNG and JPEG.
const OTHER_FORMATS: [&[u8]; 5] = [b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff"];

pub(super) enum Content {
    Grid(Table),
    /// They have yet to be cut into cells.
    Lines(String),
}

pub(super) struct Document {
    pub content: Content,
    pub encoding: Option<&'static Encoding>,
    /// A workbook's sheets, and the place of the one that was read.
    pub sheets: (Vec<String>, usize),
    pub warnings: Vec<Warning>,
}

impl From<Content> for Document {
    fn from(content: Content) -> Self {
        Self { content, encoding: None, sheets: Default::default(), warnings: Vec::new() }
    }
}

impl From<Table> for Document {
    fn from(table: Table) -> Self {
        Content::Grid(table).into()
    }
}

pub(super) fn read(input: &Input, choices: &ReadingChoices) -> Result<Document, ReadError> {
    let bytes = &input.bytes;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(ReadError::TooLarge);
    } else if bytes.starts_with(b"PK\x03\x04") {
        return archive::read(bytes, choices.sheet.as_deref());
    } else if OTHER_FORMATS.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(ReadError::UnknownFormat);
    }
    let named =
        choices.encoding.or_else(|| xml::declared_encoding(bytes)).or_else(|| hunspell::encoding(&input.affixes));
    let (text, encoding) = decode(bytes, named)?;
    let mut document = read_text(without_fence(text), input, encoding, choices)?;
    if named.is_none() && encoding != UTF_8 && Encoding::for_bom(bytes).is_none() {
        document.warnings.insert(0, Warning::EncodingGuessed(encoding.name()));
    }
    Ok(Document { encoding: Some(encoding), ..document })
}

/// Text that was copied from a web page or a chat may still have its code fence.
fn without_fence(text: String) -> String {
    let fenced = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.and_then(|inside| Some(inside[inside.find('\n')?..].to_owned())).unwrap_or(text)
}

fn read_text(
    text: String,
    input: &Input,
    encoding: &'static Encoding,
    choices: &ReadingChoices,
) -> Result<Document, ReadError> {
    if input.ending == "dic" {
        return Ok(hunspell::read(&text, &encoding.decode(&input.affixes).0)?.into());
    }
    // Each of these gives None for a text that lacks its signature.
    let is_open = choices.cut.is_none() && choices.lines.is_none();
    let table = kvtml::read(&text)
        .or_else(|| exported::read(&text))
        .or_else(|| anki::read(&text))
        .or_else(|| json::read(&text))
        .or_else(|| excels(&text))
        .or_else(|| is_open.then(|| quizlet::read(&text))?);
    match table {
        Some(table) => Ok(table?.into()),
        None if ["md", "markdown"].contains(&input.ending.as_str()) || markdown::has_signature(&text) => {
            markdown::read(&text)
        }
        None => Ok(Content::Lines(text).into()),
    }
}

/// Excel may name its separator on the first line.
fn excels(text: &str) -> Option<Result<Table, ReadError>> {
    let (separator, rest) = text.strip_prefix("sep=")?.split_at_checked(1)?;
    Some(Cutter { cut: Cut::named(separator), is_once: false }.apply(rest))
}
