//! JSON: lists of words, of pairs or of objects, whose keys are the header; or one object of words and their clues.
//!
//! It is read a level at a time, since a tree of all its values would take twenty times the file's size.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::words::MOST_ENTRIES;
use crate::words::headings::{language_named, names_words};
use crate::words::report::{ReadError, damaged};
use crate::words::table::{MOST_COLUMNS, Origin, PREAMBLE_ROWS, Row, Table};

const DEEPEST: usize = 16;

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    // People put a comment above it, though JSON has none.
    let text = if text.starts_with("//") { &text[text.find('\n')?..] } else { text };
    let inside = text.trim_start().strip_prefix(['[', '{'])?;
    inside.trim_start().starts_with(['"', '[', '{']).then(|| {
        let mut walk = Walk { table: Table::of(Origin::Program), keys: Vec::new(), rest: text, line: 1 };
        for value in serde_json::Deserializer::from_str(text).into_iter() {
            walk.visit(value.map_err(damaged)?, false, 0)?;
        }
        if !walk.keys.is_empty() {
            let keys: Vec<_> = walk.keys.iter().map(String::as_str).collect();
            walk.table.rows.insert(0, Row::new(0, &keys));
            walk.table.rows[0].is_header = true;
        }
        Ok(walk.table)
    })
}

fn string(value: &RawValue) -> Option<String> {
    value.get().starts_with('"').then(|| serde_json::from_str(value.get()).unwrap_or_else(|_| "\u{fffd}".into()))
}

struct Walk<'a> {
    table: Table,
    keys: Vec<String>,
    /// The text from the start of the last entry on, and the number of its line.
    rest: &'a str,
    line: usize,
}

impl Walk<'_> {
    fn visit(&mut self, value: &RawValue, in_list: bool, depth: usize) -> Result<(), ReadError> {
        if depth > DEEPEST {
            Err(damaged("it is nested too deeply"))
        } else if value.get().starts_with('{') {
            self.visit_object(value, in_list, depth)
        } else if value.get().starts_with('[') {
            let items: Vec<&RawValue> = serde_json::from_str(value.get()).map_err(damaged)?;
            match items[..] {
                _ if items.len() > MOST_ENTRIES + PREAMBLE_ROWS => Err(ReadError::TooManyEntries),
                [word, clue] if in_list && string(word).and(string(clue)).is_some() => {
                    self.add(word, &[word, clue].map(string))
                }
                _ => items.iter().try_for_each(|item| self.visit(item, true, depth + 1)),
            }
        } else {
            self.add(value, &[string(value).filter(|_| in_list)])
        }
    }

    fn visit_object(&mut self, object: &RawValue, in_list: bool, depth: usize) -> Result<(), ReadError> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(object.get()).map_err(damaged)?;
        let mut members: Vec<_> = members.into_iter().collect();
        members.sort_by_key(|(_, value)| value.get().as_ptr());
        let texts = members.iter().filter_map(|(key, value)| Some((key.to_lowercase(), string(value)?)));
        let is_named = |key: &str| names_words(key) || in_list && key.len() > 2 && language_named(key).is_some();
        let has_parts = members.iter().any(|(_, value)| value.get().starts_with(['[', '{']));
        if in_list && !has_parts || members.len() <= MOST_COLUMNS && texts.clone().any(|(key, _)| is_named(&key)) {
            let mut cells = [const { None }; MOST_COLUMNS];
            for (key, text) in texts {
                let column = self.keys.iter().position(|known| *known == key).unwrap_or(self.keys.len());
                if column < MOST_COLUMNS {
                    self.keys.extend((column == self.keys.len()).then_some(key));
                    cells[column] = Some(text);
                }
            }
            self.add(members.first().map_or(object, |(_, value)| value), &cells)
        } else if has_parts {
            members.iter().try_for_each(|(_, value)| self.visit(value, false, depth + 1))
        } else {
            members.into_iter().try_for_each(|(word, clue)| self.add(clue, &[Some(word), string(clue)]))
        }
    }

    fn add(&mut self, at: &RawValue, cells: &[Option<String>]) -> Result<(), ReadError> {
        let (passed, rest) = self.rest.split_at(at.get().as_ptr().addr() - self.rest.as_ptr().addr());
        (self.line, self.rest) = (self.line + passed.matches('\n').count(), rest);
        self.table.push(self.line, cells.iter().map(|cell| cell.as_deref().unwrap_or_default()))
    }
}
