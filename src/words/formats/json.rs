//! JSON: lists of words, of pairs or of objects, whose keys are the header; or one object of words and their clues.

use serde_json::Value;

use crate::words::headings::{language_named, names_words};
use crate::words::report::{ReadError, damaged};
use crate::words::table::{MOST_COLUMNS, Origin, Row, Table};

/// How far on a word is looked for, to tell its line.
const REACH: usize = 1000;

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    // People put a comment above it, though JSON has none.
    let text = if text.starts_with("//") { &text[text.find('\n')?..] } else { text };
    let inside = text.trim_start().strip_prefix(['[', '{'])?;
    inside.trim_start().starts_with(['"', '[', '{']).then(|| {
        let mut walk = Walk { table: Table::of(Origin::Program), keys: Vec::new(), rest: text, line: 1 };
        for value in serde_json::Deserializer::from_str(text).into_iter() {
            walk.visit(&value.map_err(damaged)?, false)?;
        }
        if !walk.keys.is_empty() {
            let keys: Vec<_> = walk.keys.iter().map(String::as_str).collect();
            walk.table.rows.insert(0, Row::new(0, &keys));
            walk.table.rows[0].is_header = true;
        }
        Ok(walk.table)
    })
}

struct Walk<'a> {
    table: Table,
    keys: Vec<String>,
    rest: &'a str,
    line: usize,
}

impl Walk<'_> {
    fn visit(&mut self, value: &Value, in_list: bool) -> Result<(), ReadError> {
        match value {
            Value::String(word) if in_list => self.add(&[word]),
            Value::Array(items) => match &items[..] {
                [Value::String(word), Value::String(clue)] if in_list => self.add(&[word, clue]),
                _ => items.iter().try_for_each(|item| self.visit(item, true)),
            },
            Value::Object(members) => {
                let texts = members.iter().filter_map(|(key, value)| Some((key.to_lowercase(), value.as_str()?)));
                let is_named =
                    |key: &str| names_words(key) || in_list && key.len() > 2 && language_named(key).is_some();
                let has_parts = members.values().any(|value| value.is_array() || value.is_object());
                if members.len() <= MOST_COLUMNS && texts.clone().any(|(key, _)| is_named(&key))
                    || in_list && !has_parts
                {
                    let mut cells = [""; MOST_COLUMNS];
                    for (key, text) in texts {
                        let column = self.keys.iter().position(|known| *known == key).unwrap_or(self.keys.len());
                        if column < MOST_COLUMNS {
                            self.keys.extend((column == self.keys.len()).then_some(key));
                            cells[column] = text;
                        }
                    }
                    self.add(&cells)
                } else if has_parts {
                    members.values().try_for_each(|value| self.visit(value, false))
                } else {
                    members.iter().try_for_each(|(word, clue)| self.add(&[word, clue.as_str().unwrap_or_default()]))
                }
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, cells: &[&str]) -> Result<(), ReadError> {
        let near = &self.rest[..self.rest.floor_char_boundary(REACH)];
        let (passed, rest) = self.rest.split_at(near.find(&format!("\"{}\"", cells[0])).map_or(0, |at| at + 1));
        (self.line, self.rest) = (self.line + passed.matches('\n').count(), rest);
        self.table.push(self.line, cells.iter().copied())
    }
}
