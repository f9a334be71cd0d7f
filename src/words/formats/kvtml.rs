//! KDE's vocabulary files, versions 1 and 2.

use super::xml::{Element, Node, walk};
use crate::words::report::ReadError;
use crate::words::table::{Origin, Table};

#[derive(Default)]
struct Parser {
    table: Table,
    /// The names of the open elements, as `/kvtml/entries/entry`.
    path: String,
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
    let mut parser = Parser { table: Table::of(Origin::Dictionary), ..Parser::default() };
    walk(text, &[], |node| {
        match node {
            Node::Open(name, _) if parser.path.is_empty() && name != "kvtml" => return Err(ReadError::UnknownFormat),
            Node::Open(name, element) => parser.open(name, &element),
            Node::Close(_) => parser.close()?,
            Node::Text(text) => parser.add_text(text),
        }
        Ok(())
    })?;
    Ok(parser.table)
}

impl Parser {
    fn open(&mut self, name: &str, element: &Element<'_>) {
        self.path.push('/');
        self.path.extend(name.chars().filter(|&c| c != '/'));
        match self.path.as_str() {
            "/kvtml/e" | "/kvtml/entries/entry" => (self.entry_line, self.translations) = (element.line, 0),
            "/kvtml/identifiers/identifier" => self.identifiers += 1,
            // An entry may lack its first language, and a later one must not stand in for it.
            "/kvtml/entries/entry/translation" => {
                let is_later = element.attribute("id").is_some_and(|id| id.trim() != "0");
                self.translations = if is_later { self.translations.max(1) + 1 } else { 1 };
            }
            "/kvtml/e/o" => {
                self.clue = element.attribute("r").unwrap_or_default();
                self.table.language = self.table.language.take().or_else(|| element.attribute("l"));
            }
            _ => {}
        }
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
            let word = std::mem::take(&mut self.word);
            let clue = std::mem::take(&mut self.clue);
            // A dash keeps an entry with no word in the table, so that it is reported.
            self.table.push(self.entry_line, [if word.trim().is_empty() { "-" } else { &word }, &clue])?;
        }
        self.path.truncate(self.path.rfind('/').unwrap_or(0));
        Ok(())
    }
}
