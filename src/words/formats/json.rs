//! JSON: lists of words, of pairs or of objects that name a word, or one object of words and their clues.

use serde_json::Value;

use crate::words::headings::{names_clues, names_words};
use crate::words::report::{ReadError, damaged};
use crate::words::table::Table;

/// How far on a word is looked for, to tell its line.
const REACH: usize = 1000;

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    let inside = text.trim_start().strip_prefix(['[', '{'])?;
    inside.trim_start().starts_with(['"', '[', '{']).then(|| {
        let mut walk = Walk { table: Table { fields: Some(2), ..Table::default() }, rest: text, line: 1 };
        for value in serde_json::Deserializer::from_str(text).into_iter() {
            walk.visit(&value.map_err(damaged)?, false)?;
        }
        Ok(walk.table)
    })
}

struct Walk<'a> {
    table: Table,
    rest: &'a str,
    line: usize,
}

impl Walk<'_> {
    fn visit(&mut self, value: &Value, in_list: bool) -> Result<(), ReadError> {
        match value {
            Value::String(word) if in_list => self.add(word, ""),
            Value::Array(items) => match &items[..] {
                [Value::String(word), Value::String(clue)] if in_list => self.add(word, clue),
                _ => items.iter().try_for_each(|item| self.visit(item, true)),
            },
            Value::Object(members) => {
                let texts = members.iter().filter_map(|(key, value)| Some((key, value.as_str()?)));
                let named = |is_it: fn(&str) -> bool| texts.clone().find(|(key, _)| is_it(key)).map(|(_, text)| text);
                if let Some(word) = named(names_words) {
                    self.add(word, named(names_clues).unwrap_or_default())
                } else if members.values().any(|value| value.is_array() || value.is_object()) {
                    members.values().try_for_each(|value| self.visit(value, false))
                } else if in_list || named(names_clues).is_some() {
                    Err(ReadError::NoWordKey)
                } else {
                    members.iter().try_for_each(|(word, clue)| self.add(word, clue.as_str().unwrap_or_default()))
                }
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, word: &str, clue: &str) -> Result<(), ReadError> {
        let near = &self.rest[..self.rest.floor_char_boundary(REACH)];
        let (passed, rest) = self.rest.split_at(near.find(&format!("\"{word}\"")).map_or(0, |at| at + 1));
        (self.line, self.rest) = (self.line + passed.matches('\n').count(), rest);
        self.table.push(self.line, [word, clue])
    }
}
