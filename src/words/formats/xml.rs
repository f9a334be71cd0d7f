//! The one walk through XML, for every format that is made of it.

use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesRef, BytesStart, Event};

use crate::words::report::{ReadError, damaged};

const DEEPEST: usize = 200;

pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut reader = Reader::from_reader(bytes.starts_with(b"<?xml").then_some(bytes)?);
    let Ok(Event::Decl(declaration)) = reader.read_event() else { return None };
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

/// An unknown entity becomes the mark of unreadable text, so that its entry is reported and not misread.
fn resolve(reference: &BytesRef<'_>) -> String {
    let numbered = reference.resolve_char_ref().ok().flatten().unwrap_or(char::REPLACEMENT_CHARACTER);
    resolve_predefined_entity(reference).map_or_else(|| numbered.to_string(), str::to_owned)
}

pub(super) struct Element<'a> {
    start: &'a BytesStart<'a>,
    pub line: usize,
}

impl Element<'_> {
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.attributes(name).next()
    }

    /// Those of that name, under any prefix.
    pub fn attributes(&self, name: &str) -> impl Iterator<Item = String> {
        let mut all = self.start.attributes();
        all.with_checks(false);
        let found = all.flatten().filter(move |it| it.key.local_name().as_ref() == name);
        found.map(|it| unescape(&it.value).map_or_else(|_| "\u{fffd}".into(), String::from))
    }
}

/// Elements go by their names without a prefix.
pub(super) enum Node<'a> {
    Open(&'a str, Element<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// Visits all but the `unseen` elements and what is in them. No DOCTYPE is fetched, and no entity of the file's own is expanded.
pub(super) fn walk(
    xml: &str,
    unseen: &[&str],
    mut visit: impl FnMut(Node<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut depth = 0;
    let mut line = 1;
    let mut counted = 0;
    loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted, xml.len());
        line += xml.as_bytes()[counted..position].split(|&byte| byte == b'\n').count() - 1;
        counted = position;
        match event.map_err(|error| damaged(format!("line {line}: {error}")))? {
            Event::Start(start) if unseen.contains(&start.local_name().as_ref()) => {
                reader.read_to_end(start.name()).map_err(damaged)?;
            }
            Event::Start(_) if depth == DEEPEST => return Err(damaged("it is nested too deeply")),
            Event::Start(start) => {
                depth += 1;
                visit(Node::Open(start.local_name().as_ref(), Element { start: &start, line }))?;
            }
            Event::End(end) => {
                depth -= 1;
                visit(Node::Close(end.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Node::Text(&text))?,
            Event::CData(text) => visit(Node::Text(&text))?,
            Event::GeneralRef(reference) => visit(Node::Text(&resolve(&reference)))?,
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(damaged(format!("it stops short at line {line}"))),
            _ => {}
        }
    }
}
