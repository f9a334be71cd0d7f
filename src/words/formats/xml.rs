//! What the readers of XML share.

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
pub(super) fn resolve(reference: &BytesRef<'_>) -> String {
    let numbered = reference.resolve_char_ref().ok().flatten().unwrap_or(char::REPLACEMENT_CHARACTER);
    resolve_predefined_entity(reference).map_or_else(|| numbered.to_string(), str::to_owned)
}

pub(super) fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let raw = element.try_get_attribute(name).ok()??.value;
    Some(unescape(&raw).unwrap_or_else(|_| "\u{fffd}".into()).into_owned())
}

pub(super) struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    /// By its name without a prefix.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let found = self.0.attributes().flatten().find(|it| it.key.local_name().as_ref() == name)?;
        attribute(self.0, found.key.as_ref())
    }
}

/// Elements go by their names without a prefix.
pub(super) enum Node<'a> {
    Open(&'a str, Element<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// Visits all but the `unseen` elements and what is in them.
pub(super) fn walk(xml: &str, unseen: &[&str], mut visit: impl FnMut(Node<'_>)) -> Result<(), ReadError> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(element) if unseen.contains(&element.local_name().as_ref()) => {
                reader.read_to_end(element.name()).map_err(damaged)?;
            }
            Event::Start(_) if depth == DEEPEST => return Err(damaged("it is nested too deeply")),
            Event::Start(element) => {
                depth += 1;
                visit(Node::Open(element.local_name().as_ref(), Element(&element)));
            }
            Event::End(element) => {
                depth -= 1;
                visit(Node::Close(element.local_name().as_ref()));
            }
            Event::Text(text) => visit(Node::Text(&text)),
            Event::GeneralRef(reference) => visit(Node::Text(&resolve(&reference))),
            Event::Eof => return if depth == 0 { Ok(()) } else { Err(damaged("it stops short")) },
            _ => {}
        }
    }
}
