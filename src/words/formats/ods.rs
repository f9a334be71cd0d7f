//! Workbooks in `.ods` files. calamine would lay out every repeated and empty cell before any limit could apply.

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};

use super::xml::{attribute, resolve};
use crate::words::report::{ReadError, damaged};
use crate::words::table::Table;

struct Cell {
    column: usize,
    repeats: usize,
    text: String,
    /// Its paragraphs are what it shows. A formula's error, such as `#N/A`, has letters but is no word.
    takes_text: bool,
}

#[derive(Default)]
struct Parser {
    sheets: Vec<(String, Table)>,
    is_workbook: bool,
    style: String,
    hidden_styles: HashSet<String>,
    is_hidden: bool,
    lines_before: usize,
    row_repeats: usize,
    row: Vec<Cell>,
    next_column: usize,
    in_paragraph: bool,
}

/// Each visible sheet of `content.xml`, with its name.
pub(super) fn read(content: impl BufRead) -> Result<Vec<(String, Table)>, ReadError> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut parser, mut buffer) = (Parser::default(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(note) if note.name().as_ref() == "office:annotation" => {
                reader.read_to_end_into(note.name(), &mut Vec::new()).map_err(damaged)?;
            }
            Event::Start(element) => parser.open(&element),
            Event::End(element) => parser.close(element.name().as_ref())?,
            Event::Text(text) => parser.add_text(&text),
            Event::GeneralRef(reference) => parser.add_text(&resolve(&reference)),
            Event::Eof if !parser.is_workbook => return Err(ReadError::UnknownFormat),
            Event::Eof if parser.row_repeats > 0 => return Err(damaged("it stops short")),
            Event::Eof => return Ok(parser.sheets),
            _ => {}
        }
    }
}

impl Parser {
    fn open(&mut self, element: &BytesStart<'_>) {
        let get = |name| attribute(element, name);
        let repeats = |name| get(name).and_then(|count| count.parse().ok()).unwrap_or(1);
        match element.name().as_ref() {
            "office:spreadsheet" => self.is_workbook = true,
            "style:style" => self.style = get("style:name").unwrap_or_default(),
            "style:table-properties" if get("table:display").as_deref() == Some("false") => {
                self.hidden_styles.insert(self.style.clone());
            }
            "table:table" => {
                self.is_hidden = get("table:style-name").is_some_and(|style| self.hidden_styles.contains(&style));
                // Only a sheet that holds something is worth its memory.
                let spent = self.sheets.last().map(|last| last.1.spent).unwrap_or_default();
                self.sheets.pop_if(|last| last.1.rows.is_empty());
                self.sheets.push((get("table:name").unwrap_or_default(), Table { spent, ..Table::default() }));
                self.lines_before = 0;
            }
            "table:table-row" => (self.row_repeats, self.next_column) = (repeats("table:number-rows-repeated"), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                let value = get("calcext:value-type").filter(|kind| kind == "error").map(|_| "\u{fffd}".to_owned());
                let (column, repeats) = (self.next_column, repeats("table:number-columns-repeated"));
                self.next_column = column.saturating_add(repeats);
                self.row.pop_if(|cell| cell.text.trim().is_empty());
                self.row.push(Cell { column, repeats, takes_text: value.is_none(), text: value.unwrap_or_default() });
            }
            "text:p" => {
                self.in_paragraph = true;
                self.add_text("\n");
            }
            "text:s" | "text:tab" | "text:line-break" => self.add_text(" "),
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(cell) = self.row.last_mut().filter(|cell| cell.takes_text && self.in_paragraph) {
            cell.text.push_str(text);
        }
    }

    fn close(&mut self, name: &str) -> Result<(), ReadError> {
        match name {
            "text:p" => self.in_paragraph = false,
            "table:table-row" => return self.end_row(),
            _ => {}
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        let (mut row, first) = (std::mem::take(&mut self.row), self.lines_before);
        self.lines_before = first.saturating_add(std::mem::take(&mut self.row_repeats));
        row.retain(|cell| !cell.text.trim().is_empty() && !self.is_hidden);
        let Some((_, table)) = self.sheets.last_mut() else { return Ok(()) };
        for line in first..self.lines_before {
            let (before, width) = (table.rows.len(), Table::width(table.rows.len()));
            for cell in row.iter().take_while(|cell| cell.column < width) {
                (cell.column..width)
                    .take(cell.repeats)
                    .try_for_each(|column| table.put(line + 1, column, &cell.text))?;
            }
            // Its repeats would add nothing either.
            if table.rows.len() == before {
                break;
            }
        }
        Ok(())
    }
}
