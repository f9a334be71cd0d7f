//! Word's documents (ECMA-376), as lines: one for each paragraph, and one for each row of a table, with tabs between its cells.

use std::collections::HashMap;

use super::xml::{Node, walk};
use crate::words::cut::separators;
use crate::words::decode::NO_BREAK_SPACES;
use crate::words::looks::is_prose;
use crate::words::report::{ReadError, damaged};
use crate::words::table::{HEADER_MARK, MOST_COLUMNS};

/// A copy of a text box for older readers, what was deleted or changed while changes were tracked, ruby, and tab stops.
const UNSEEN: [&str; 7] = ["Fallback", "del", "moveFrom", "pPrChange", "rPrChange", "rt", "tabs"];
/// A table for the pupil's name and the date has no more rows.
const MOST_ROWS_OF_A_FORM: usize = 3;

/// What a style, a paragraph or a run says of its text.
#[derive(Clone, Copy, Default)]
struct Look {
    is_heading: bool,
    is_item: bool,
    is_hidden: bool,
}

impl Look {
    fn take_in(&mut self, element: &str, value: Option<&str>, styles: &HashMap<String, Self>) {
        let is_a_headings =
            |name: &str| ["heading", "title", "subtitle"].iter().any(|it| name.to_lowercase().starts_with(it));
        match (element, value) {
            ("pStyle" | "rStyle" | "basedOn", Some(id)) => {
                let style = styles.get(id).copied().unwrap_or_else(|| Self { is_heading: is_a_headings(id), ..*self });
                *self = Self { is_heading: self.is_heading || style.is_heading, ..style };
            }
            ("name", Some(name)) => self.is_heading |= is_a_headings(name),
            ("outlineLvl", level) => self.is_heading = level != Some("9"),
            ("numPr" | "numId", id) => self.is_item = id != Some("0"),
            ("vanish", on) => self.is_hidden = !matches!(on, Some("0" | "false" | "off")),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Line {
    text: String,
    look: Look,
    is_row: bool,
}

/// A part of the document that is still open. It hands its lines on to the one round it.
#[derive(Default)]
struct Part {
    /// A paragraph's own text, which comes before that of its text boxes.
    own: Line,
    lines: Vec<Line>,
    /// A row's cells, and for a cell the columns that it spans besides its own.
    cells: Vec<Part>,
    more_columns: usize,
}

pub(super) fn read(document: &str, styles: &str) -> Result<String, ReadError> {
    let styles = read_styles(styles)?;
    let mut part = Part::default();
    let mut outer = Vec::new();
    let mut run = None::<Look>;
    let mut in_text = false;
    let mut has_body = false;
    walk(document, &UNSEEN, |node| {
        match node {
            Node::Open("p" | "tr" | "tc", _) => {
                outer.push(std::mem::take(&mut part));
                run = None;
            }
            Node::Close(name @ ("p" | "tr" | "tc")) => {
                let closed = std::mem::replace(&mut part, outer.pop().unwrap_or_default());
                part.take_in(name, closed);
            }
            Node::Close("body") => has_body = true,
            Node::Open("r", _) => run = Some(Look::default()),
            Node::Open("t", _) => in_text = true,
            Node::Close("t") => in_text = false,
            Node::Open(name, element) => {
                let value = element.attribute("val");
                match name {
                    "tab" | "br" | "cr" | "noBreakHyphen" if run.is_some_and(|run| run.is_hidden) => {}
                    "tab" => part.own.text.push('\t'),
                    "br" | "cr" => part.own.text.push('\n'),
                    "noBreakHyphen" => part.own.text.push('-'),
                    "tblHeader" => part.own.text.push(HEADER_MARK),
                    "gridSpan" => {
                        part.more_columns =
                            value.and_then(|it| it.parse().ok()).unwrap_or(1).clamp(1, MOST_COLUMNS) - 1;
                    }
                    _ => run.as_mut().unwrap_or(&mut part.own.look).take_in(name, value.as_deref(), &styles),
                }
            }
            Node::Text(text) if in_text && run.is_some_and(|run| !run.is_hidden) => part.own.text += text,
            _ => {}
        }
        Ok(())
    })?;
    has_body.then(|| to_text(&part.lines)).ok_or_else(|| damaged("it has no body of text"))
}

/// A style comes after the one that it is based on, in what Word and Writer write.
fn read_styles(xml: &str) -> Result<HashMap<String, Look>, ReadError> {
    let mut styles = HashMap::new();
    let mut id = None;
    let mut look = Look::default();
    walk(xml, &UNSEEN, |node| {
        match node {
            Node::Open("style", element) => (id, look) = (element.attribute("styleId"), Look::default()),
            Node::Close("style") => styles.extend(id.take().map(|id| (id, look))),
            Node::Open(name, element) => look.take_in(name, element.attribute("val").as_deref(), &styles),
            _ => {}
        }
        Ok(())
    })?;
    Ok(styles)
}

impl Part {
    fn take_in(&mut self, name: &str, mut closed: Self) {
        match name {
            "tc" => return self.cells.push(closed),
            "tr" => closed.lines = closed.row(),
            _ => {
                let Line { text, look, .. } = &closed.own;
                self.lines.extend(text.split('\n').map(|text| Line { text: text.into(), look: *look, is_row: false }));
            }
        }
        self.lines.append(&mut closed.lines);
    }

    fn row(&mut self) -> Vec<Line> {
        self.cells.iter_mut().for_each(|cell| cell.lines.retain(|line| !line.text.trim().is_empty()));
        let filled = self.cells.iter().filter(|cell| !cell.lines.is_empty()).count();
        let long = self.cells.iter().filter(|cell| cell.lines.len() > if filled == 1 { 1 } else { 2 }).count();
        // Cells that hold tables, or each many paragraphs, only lay the page out.
        if long >= filled.clamp(1, 2) || self.cells.iter().flat_map(|cell| &cell.lines).any(|line| line.is_row) {
            return self.cells.drain(..).flat_map(|cell| cell.lines).collect();
        }
        let is_heading = matches!(&self.cells[..], [only] if only.more_columns > 0);
        let mut text = std::mem::take(&mut self.own.text);
        for cell in &self.cells {
            text += &cell.lines.iter().map(|line| line.text.replace('\t', " ")).collect::<Vec<_>>().join(" ");
            text.extend(std::iter::repeat_n('\t', cell.more_columns + 1));
        }
        vec![Line { text, look: Look { is_heading, ..Look::default() }, is_row: true }]
    }
}

/// Beside a table or a list, a sentence is a remark. So is a line to write one's name on, or a small table for that.
fn to_text(lines: &[Line]) -> String {
    let count = |is_one: fn(&Line) -> bool| lines.iter().filter(|it| is_one(it) && !it.text.trim().is_empty()).count();
    let rows = count(|line| line.is_row);
    let items = count(|line| line.look.is_item);
    let others = count(|line| {
        !line.is_row && (!is_prose(&line.text) || line.text.contains('\t') || !separators(&line.text).is_empty())
    });
    let is_a_form = rows <= MOST_ROWS_OF_A_FORM && others > 2 * rows;
    let has_list = items > 0 || rows > 0 && !is_a_form;
    let mut text = String::new();
    for Line { text: words, look, is_row } in lines {
        let is_aside = !look.is_item && (has_list && is_prose(words) || words.contains("__"));
        let is_blank = words.trim().is_empty();
        let is_remark =
            look.is_heading || if *is_row { is_a_form || words.trim_end().ends_with(':') } else { is_aside };
        if is_remark && !is_blank {
            text.extend(["# ", &words.replace('\t', " "), "\n"]);
        } else {
            text.extend([words, "\n"]);
        }
    }
    text.replace(NO_BREAK_SPACES, " ")
}
