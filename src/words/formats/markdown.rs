//! Markdown, as the lines that it shows. Each entry stays on its line, and headings and remarks start with `# `.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::outline::{self, ITEM, Line};
use super::{Content, Document};
use crate::words::looks::is_prose;
use crate::words::report::{ReadError, Warning};
use crate::words::table::{HEADER_MARK, PREAMBLE_ROWS, STYLE_MARK};
use crate::words::{MOST_ENTRIES, cut};

/// The parser makes a tree of the whole text, with a node or two for each mark.
const MOST_MARKS: usize = 8 * MOST_ENTRIES;

/// For text that has no ending: the rule under a table's header, or a line that opens in bold type.
pub(super) fn has_signature(text: &str) -> bool {
    let is_a_rule = |line: &str| line.contains("-|") || line.contains("- |");
    let opens_in_bold = |line: &str| {
        line.split_once("**").is_some_and(|(before, rest)| !before.contains(char::is_alphabetic) && rest.contains("**"))
    };
    let is_signed = |line: &str| is_a_rule(line) && line.chars().all(|it| "|-: ".contains(it)) || opens_in_bold(line);
    cut::sample(text).lines().any(is_signed)
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each follows a tag of its own")]
struct Writer {
    lines: Vec<Line>,
    /// How far into the source the line ends have been counted, and the number of that line, from 0.
    reached: usize,
    number: usize,
    /// The lists and quotes that are open, a quote counting twice.
    depth: usize,
    heading: Option<usize>,
    opens_item: bool,
    is_aside: bool,
    is_header: bool,
    /// Where a style has started or ended since the last text.
    has_changed_style: bool,
}

pub(super) fn read(text: &str) -> Result<Document, ReadError> {
    let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
    if lines > MOST_ENTRIES + PREAMBLE_ROWS || text.bytes().filter(u8::is_ascii_punctuation).count() > MOST_MARKS {
        return Err(ReadError::TooManyEntries);
    }
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut writer = Writer::default();
    let mut html = None;
    let mut has_list = false;
    for (event, place) in Parser::new_ext(text, options).into_offset_iter() {
        let source = &text[place.clone()];
        has_list |= matches!(event, Event::Start(Tag::Item | Tag::Table(_)));
        match event {
            Event::Start(Tag::List(_)) => writer.depth += 1,
            Event::End(TagEnd::List(_)) => writer.depth -= 1,
            Event::Start(Tag::BlockQuote(_)) => writer.depth += 2,
            Event::End(TagEnd::BlockQuote(_)) => writer.depth -= 2,
            Event::Start(Tag::Item) => writer.opens_item = true,
            Event::Start(Tag::Heading { level, .. }) => writer.heading = Some(level as usize),
            Event::Start(Tag::MetadataBlock(_)) => writer.heading = Some(0),
            Event::Start(Tag::Paragraph) => {
                writer.is_aside = !writer.opens_item && (is_prose(source) || source.starts_with('*'));
            }
            Event::End(TagEnd::Heading(_) | TagEnd::MetadataBlock(_)) => writer.heading = None,
            Event::End(TagEnd::Paragraph) => writer.is_aside = false,
            Event::Start(Tag::TableHead) => writer.is_header = true,
            Event::Start(Tag::TableCell) => writer.catch_up(text, place.start),
            Event::End(TagEnd::TableCell) => writer.line().text.push('\t'),
            Event::Start(Tag::Strong | Tag::Emphasis) | Event::End(TagEnd::Strong | TagEnd::Emphasis) => {
                writer.has_changed_style = true;
            }
            Event::Html(_) if !source.starts_with("<!--") => html = html.or(Some(place.start)),
            Event::InlineHtml(tag) if tag.starts_with("<br") => writer.line().text.push(' '),
            Event::Text(ref words) | Event::Code(ref words) => {
                let is_code = matches!(event, Event::Code(_));
                writer.catch_up(text, place.start);
                writer.reached = place.end;
                writer.has_changed_style |= is_code;
                writer.write(words);
                writer.has_changed_style = is_code;
            }
            _ => {}
        }
    }
    let warnings = html.map(|start| Warning::HtmlLeftOut { line: text[..start].matches('\n').count() + 1 });
    let plain = outline::to_text(writer.lines, has_list);
    Ok(Document { warnings: warnings.into_iter().collect(), ..Content::Lines(plain).into() })
}

impl Writer {
    fn catch_up(&mut self, source: &str, place: usize) {
        self.number += source.get(self.reached..place).unwrap_or_default().matches('\n').count();
        self.reached = self.reached.max(place);
    }

    /// An item's further lines lie under its first.
    fn line(&mut self) -> &mut Line {
        if self.lines.last().is_none_or(|line| line.number != self.number) {
            let rank = self.heading.unwrap_or(ITEM + self.depth - usize::from(self.opens_item && self.depth > 0));
            self.lines.push(Line { number: self.number, rank, is_aside: self.is_aside, text: String::new() });
            self.opens_item = false;
        }
        let last = self.lines.len() - 1;
        &mut self.lines[last]
    }

    fn write(&mut self, words: &str) {
        for part in words.split_inclusive('\n') {
            let is_header = std::mem::take(&mut self.is_header);
            let has_changed_style = self.has_changed_style;
            let text = &mut self.line().text;
            // A spelling list may have part of a word in bold.
            let is_between_words = !text.ends_with(char::is_alphabetic) || !part.starts_with(char::is_alphabetic);
            if is_header {
                text.push(HEADER_MARK);
            } else if !text.is_empty() && has_changed_style && is_between_words {
                text.push(STYLE_MARK);
            }
            text.push_str(part.trim_end_matches('\n'));
            self.number += usize::from(part.ends_with('\n'));
        }
    }
}
