//! Workbooks in `.ods` files. calamine would lay out every repeated and empty cell before any limit could apply.

use std::collections::HashSet;

use super::xml::{Element, Node, walk};
use crate::words::report::ReadError;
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
pub(super) fn read(content: &str) -> Result<Vec<(String, Table)>, ReadError> {
    let mut parser = Parser::default();
    walk(content, &["annotation"], |node| {
        match node {
            Node::Open(name, element) => parser.open(name, &element),
            Node::Close("p") => parser.in_paragraph = false,
            Node::Close("table-row") => parser.end_row()?,
            Node::Close(_) => {}
            Node::Text(text) => parser.add_text(text),
        }
        Ok(())
    })?;
    if parser.is_workbook { Ok(parser.sheets) } else { Err(ReadError::UnknownFormat) }
}

impl Parser {
    fn open(&mut self, name: &str, element: &Element<'_>) {
        let get = |name| element.attribute(name);
        let repeats = |name| get(name).and_then(|count| count.parse().ok()).unwrap_or(1);
        match name {
            "spreadsheet" => self.is_workbook = true,
            "style" => self.style = get("name").unwrap_or_default(),
            "table-properties" if get("display").as_deref() == Some("false") => {
                self.hidden_styles.insert(self.style.clone());
            }
            "table" => {
                self.is_hidden = get("style-name").is_some_and(|style| self.hidden_styles.contains(&style));
                // Only a sheet that holds something is worth its memory.
                let spent = self.sheets.last().map(|last| last.1.spent).unwrap_or_default();
                self.sheets.pop_if(|last| last.1.rows.is_empty());
                self.sheets.push((get("name").unwrap_or_default(), Table { spent, ..Table::default() }));
                self.lines_before = 0;
            }
            "table-row" => (self.row_repeats, self.next_column) = (repeats("number-rows-repeated"), 0),
            "table-cell" | "covered-table-cell" => {
                let value =
                    element.attributes("value-type").find(|kind| kind == "error").map(|_| "\u{fffd}".to_owned());
                let column = self.next_column;
                let repeats = repeats("number-columns-repeated");
                self.next_column = column.saturating_add(repeats);
                self.row.pop_if(|cell| cell.text.trim().is_empty());
                self.row.push(Cell { column, repeats, takes_text: value.is_none(), text: value.unwrap_or_default() });
            }
            "p" => {
                self.in_paragraph = true;
                self.add_text("\n");
            }
            "s" | "tab" | "line-break" => self.add_text(" "),
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(cell) = self.row.last_mut().filter(|cell| cell.takes_text && self.in_paragraph) {
            cell.text.push_str(text);
        }
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        let mut row = std::mem::take(&mut self.row);
        let first = self.lines_before;
        self.lines_before = first.saturating_add(std::mem::take(&mut self.row_repeats));
        row.retain(|cell| !cell.text.trim().is_empty() && !self.is_hidden);
        let Some((_, table)) = self.sheets.last_mut() else { return Ok(()) };
        for line in first..self.lines_before {
            let before = table.rows.len();
            let width = Table::width(table.rows.len());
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
