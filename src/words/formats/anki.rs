//! Anki's "Notes in Plain Text": `#key:value` lines that describe the file, and then a note on each row.

use super::delimited;
use crate::words::report::ReadError;
use crate::words::table::{Origin, Table};

const KEYS: [&str; 7] = ["separator", "html", "tags", "columns", "notetype", "deck", "if matches"];
const SEPARATORS: [(&str, u8); 6] =
    [("tab", b'\t'), ("comma", b','), ("semicolon", b';'), ("space", b' '), ("pipe", b'|'), ("colon", b':')];

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    let header = text.lines().take_while(|line| line.is_empty() || line.starts_with('#'));
    let header: Vec<_> = header.map(|line| line.trim_start_matches('#').split_once(':').unwrap_or_default()).collect();
    let is_ankis = header.iter().any(|(key, _)| KEYS.contains(key) || key.ends_with(" column"));
    is_ankis.then(|| read_notes(text.splitn(header.len() + 1, '\n').nth(header.len()).unwrap_or_default(), &header))
}

fn read_notes(text: &str, header: &[(&str, &str)]) -> Result<Table, ReadError> {
    let value = |wanted| header.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value.to_lowercase());
    let named = value("separator").unwrap_or_default();
    let is_meant = |&(name, byte): &(&str, u8)| match named.as_bytes() {
        [] => text.contains(char::from(byte)),
        given => named.trim() == name || given == [byte],
    };
    let delimiter = SEPARATORS.into_iter().find(is_meant).map_or(b'\t', |(_, byte)| byte);
    let is_html = value("html").is_none_or(|html| html.trim() != "false");
    let columns = header.iter().filter(|(key, _)| key.ends_with(" column"));
    let no_fields: Vec<usize> = columns.filter_map(|(_, number)| number.trim().parse().ok()).collect();

    let (mut notes, mut table) = (Table::default(), Table::of(Origin::Program));
    delimited::read(text, delimiter, &mut notes)?;
    for note in notes.rows {
        let fields = (1..).zip(note.cells()).filter(|(number, _)| !no_fields.contains(number));
        let fields: Vec<_> = fields.map(|(_, field)| plain(field, is_html)).collect();
        table.push(header.len() + note.line, fields.iter().map(String::as_str))?;
    }
    Ok(table)
}

fn plain(field: &str, is_html: bool) -> String {
    let mut parts = field.split("[sound:");
    let before = parts.next().into_iter();
    let silent: String = before.chain(parts.map(|part| part.split_once(']').map_or(part, |(_, rest)| rest))).collect();
    // The library would spell out where each link leads.
    if is_html { nanohtml2text::html2text(&silent.replace("<a ", "<span ").replace("</a>", "</span>")) } else { silent }
}
