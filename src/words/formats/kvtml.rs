//! KDE's vocabulary files, versions 1 and 2. No DOCTYPE is fetched and no entity of the file's own is expanded.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::xml::{attribute, resolve};
use crate::words::report::ReadError;
use crate::words::table::{Origin, Table};

#[derive(Default)]
struct Parser {
    table: Table,
    /// The names of the open elements, as `/kvtml/entries/entry`.
    path: String,
    line: usize,
    entry_line: usize,
    /// How many languages the current entry has shown, and how many the file has.
    translations: usize,
    identifiers: usize,
    word: String,
    clue: String,
}

/// Any other XML or HTML is refused here.
pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    ["<?xml", "<!", "<kvtml", "<html"].iter().any(|start| text.trim_start().starts_with(start)).then(|| parse(text))
}

fn parse(text: &str) -> Result<Table, ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut parser = Parser { line: 1, table: Table::of(Origin::Dictionary), ..Parser::default() };
    let mut counted = 0;
    loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        parser.line += text.as_bytes()[counted..position].split(|&byte| byte == b'\n').count() - 1;
        counted = position;
        match event.map_err(|error| ReadError::Damaged(format!("line {}: {error}", parser.line)))? {
            Event::Start(element) => parser.open(&element)?,
            Event::End(_) => parser.close()?,
            Event::Text(content) => parser.add_text(&content),
            Event::CData(content) => parser.add_text(&content),
            Event::GeneralRef(reference) => parser.add_text(&resolve(&reference)),
            Event::Eof if parser.path.is_empty() => return Ok(parser.table),
            Event::Eof => return Err(ReadError::Damaged(format!("it stops short at line {}", parser.line))),
            _ => {}
        }
    }
}

impl Parser {
    fn open(&mut self, element: &BytesStart<'_>) -> Result<(), ReadError> {
        let name = element.local_name();
        if self.path.is_empty() && name.as_ref() != "kvtml" {
            return Err(ReadError::UnknownFormat);
        }
        self.path.push('/');
        self.path.extend(name.as_ref().chars().filter(|&c| c != '/'));
        match self.path.as_str() {
            "/kvtml/e" | "/kvtml/entries/entry" => (self.entry_line, self.translations) = (self.line, 0),
            "/kvtml/identifiers/identifier" => self.identifiers += 1,
            // An entry may lack its first language, and a later one must not stand in for it.
            "/kvtml/entries/entry/translation" => {
                let is_later = attribute(element, "id").is_some_and(|id| id.trim() != "0");
                self.translations = if is_later { self.translations.max(1) + 1 } else { 1 };
            }
            "/kvtml/e/o" => {
                self.clue = attribute(element, "r").unwrap_or_default();
                self.table.language = self.table.language.take().or_else(|| attribute(element, "l"));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        let target = match (self.path.as_str(), self.translations) {
            ("/kvtml/e/o", _) | ("/kvtml/entries/entry/translation/text", 1) => &mut self.word,
            ("/kvtml/entries/entry/translation/comment", 1) => &mut self.clue,
            ("/kvtml/identifiers/identifier/locale", _) if self.identifiers == 1 => {
                self.table.language.get_or_insert_default()
            }
            _ => return,
        };
        target.push_str(text);
    }

    fn close(&mut self) -> Result<(), ReadError> {
        if matches!(self.path.as_str(), "/kvtml/e" | "/kvtml/entries/entry") {
            let (word, clue) = (std::mem::take(&mut self.word), std::mem::take(&mut self.clue));
            // A dash keeps an entry with no word in the table, so that it is reported.
            self.table.push(self.entry_line, [if word.trim().is_empty() { "-" } else { &word }, &clue])?;
        }
        self.path.truncate(self.path.rfind('/').unwrap_or(0));
        Ok(())
    }
}
