//! What the readers of XML share.

use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesRef, BytesStart, Event};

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
