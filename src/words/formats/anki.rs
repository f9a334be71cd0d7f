//! Anki's "Notes in Plain Text": `#key:value` lines that describe the file, and then a note on each row.

use crate::words::delimited;
use crate::words::report::ReadError;
use crate::words::table::{Origin, PREAMBLE_ROWS, Table};

const KEYS: [&str; 7] = ["separator", "html", "tags", "columns", "notetype", "deck", "if matches"];
const SEPARATORS: [(&str, u8); 6] =
    [("tab", b'\t'), ("comma", b','), ("semicolon", b';'), ("space", b' '), ("pipe", b'|'), ("colon", b':')];

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    let header = text.lines().take_while(|line| line.is_empty() || line.starts_with('#')).take(PREAMBLE_ROWS * 3);
    let header: Vec<_> = header.map(|line| line.trim_start_matches('#').split_once(':').unwrap_or_default()).collect();
    let notes = text.splitn(header.len() + 1, '\n').nth(header.len()).unwrap_or_default();
    let has_keys = header.iter().any(|(key, _)| KEYS.contains(key) || key.ends_with(" column"));
    // Older versions write no header, and are known by their fields.
    let is_a_note = |line: &str| line.contains('\t') && ["[sound:", "</", "<img"].iter().any(|it| line.contains(it));
    (has_keys || notes.lines().take(PREAMBLE_ROWS).any(is_a_note)).then(|| read_notes(notes, &header))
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

    let mut notes = Table::default();
    let mut table = Table::of(Origin::Program);
    delimited::read(text, delimiter, &mut notes)?;
    for note in notes.rows {
        let fields = (1..).zip(note.cells()).filter(|(number, _)| !no_fields.contains(number));
        let fields: Vec<_> = fields.map(|(_, field)| plain(field, is_html)).collect();
        table.push(header.len() + note.line, fields.iter().map(String::as_str))?;
    }
    Ok(table)
}

fn plain(field: &str, is_html: bool) -> String {
    let silent = without(field, "[sound:", "]");
    if !is_html {
        return silent;
    }
    // Ruby says how a word is read. The library would also spell out where each link leads.
    let bare = without(&without(&silent, "<rt", "</rt>"), "<rp", "</rp>");
    nanohtml2text::html2text(&bare.replace("<a ", "<span ").replace("</a>", "</span>"))
}

fn without(text: &str, opening: &str, closing: &str) -> String {
    let mut parts = text.split(opening);
    let before = parts.next().into_iter();
    before.chain(parts.map(|part| part.split_once(closing).map_or(part, |(_, rest)| rest))).collect()
}
