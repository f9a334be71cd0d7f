//! Word's documents, as lines: one for each paragraph, and one for each row of a table, with tabs between its cells.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};

use super::xml::{attribute, resolve};
use crate::words::looks::is_prose;
use crate::words::report::{ReadError, damaged};

/// A copy of a text box for older readers, and text that was moved while changes were tracked.
const UNSEEN: [&str; 3] = ["mc:Fallback", "w:moveFrom", "w:tabs"];

#[derive(Default)]
struct Line {
    text: String,
    is_heading: bool,
    /// It is a row of a table, or an item of a list.
    is_listed: bool,
}

#[derive(Default)]
struct Parser {
    lines: Vec<Line>,
    line: Line,
    open_tables: usize,
    in_text: bool,
}

pub(super) fn read(content: impl BufRead) -> Result<String, ReadError> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut parser = Parser::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) if UNSEEN.contains(&element.name().as_ref()) => {
                reader.read_to_end_into(element.name(), &mut Vec::new()).map_err(damaged)?;
            }
            Event::Start(element) => parser.open(&element),
            Event::End(element) if element.name().as_ref() == "w:body" => return Ok(parser.finish()),
            Event::End(element) => parser.close(element.name().as_ref()),
            Event::Text(text) if parser.in_text => parser.line.text += &text,
            Event::GeneralRef(reference) if parser.in_text => parser.line.text += &resolve(&reference),
            Event::Eof => return Err(damaged("it stops short")),
            _ => {}
        }
    }
}

impl Parser {
    fn open(&mut self, element: &BytesStart<'_>) {
        let in_table = self.open_tables > 0;
        match element.name().as_ref() {
            "w:t" => self.in_text = true,
            "w:tbl" => self.open_tables += 1,
            "w:numPr" | "w:tr" => self.line.is_listed = true,
            "w:pStyle" if !in_table => {
                let style = attribute(element, "w:val").unwrap_or_default().to_lowercase();
                self.line.is_heading =
                    ["head", "tit", "subtit", "berschrift", "ttulo"].iter().any(|it| style.starts_with(it));
            }
            "w:tab" | "w:br" if in_table => self.line.text.push(' '),
            "w:tab" => self.line.text.push('\t'),
            "w:br" => self.line.text.push('\n'),
            "w:noBreakHyphen" => self.line.text.push('-'),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "w:t" => self.in_text = false,
            "w:tbl" => self.open_tables = self.open_tables.saturating_sub(1),
            "w:p" if self.open_tables > 0 => self.line.text.push('\n'),
            "w:tc" => self.line.text.push('\t'),
            "w:p" => self.lines.push(std::mem::take(&mut self.line)),
            "w:tr" => {
                let row = std::mem::take(&mut self.line);
                // Cells that each hold many paragraphs only set a list out in columns.
                let is_columns = row.text.split('\t').filter(|cell| cell.trim().matches('\n').count() > 1).count() > 1;
                let text = if is_columns { row.text.replace('\t', "") } else { row.text.replace('\n', " ") };
                self.lines.push(Line { text, ..row });
            }
            _ => {}
        }
    }

    /// Beside a table or a list, a sentence is a remark. So is a line to write one's name on.
    fn finish(self) -> String {
        let has_list = self.lines.iter().any(|line| line.is_listed);
        let mut text = String::new();
        for line in self.lines {
            let is_remark = !line.is_listed && (has_list && is_prose(&line.text) || line.text.contains("__"));
            text += if (line.is_heading || is_remark) && !line.text.is_empty() { "# " } else { "" };
            text += &line.text;
            text.push('\n');
        }
        text.replace(crate::words::decode::NO_BREAK_SPACES, " ")
    }
}
