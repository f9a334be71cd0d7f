//! Markdown, as the lines that it shows. Each entry stays on its line, and headings and remarks start with `# `.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Content, Document};
use crate::words::cut;
use crate::words::looks::is_prose;
use crate::words::report::Warning;
use crate::words::table::{HEADER_MARK, STYLE_MARK};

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
struct Writer {
    plain: String,
    /// How far into the source the line ends have been copied.
    reached: usize,
    open_lists: usize,
    is_remark: bool,
    is_header: bool,
    /// Where a style has started or ended since the last text.
    has_changed_style: bool,
}

pub(super) fn read(text: &str) -> Document {
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let events = || Parser::new_ext(text, options).into_offset_iter();
    let has_list = events().any(|(event, _)| matches!(event, Event::Start(Tag::Item | Tag::Table(_))));
    let mut writer = Writer::default();
    let mut html = None;
    for (event, place) in events() {
        let source = &text[place.clone()];
        match event {
            Event::Start(Tag::List(_)) => writer.open_lists += 1,
            Event::End(TagEnd::List(_)) => writer.open_lists -= 1,
            Event::Start(Tag::Heading { .. } | Tag::MetadataBlock(_)) => writer.is_remark = true,
            Event::Start(Tag::Paragraph) => {
                let is_aside = is_prose(source) || source.starts_with('*');
                writer.is_remark = has_list && writer.open_lists == 0 && is_aside;
            }
            Event::End(TagEnd::Heading(_) | TagEnd::MetadataBlock(_) | TagEnd::Paragraph) => writer.is_remark = false,
            Event::Start(Tag::TableHead) => writer.is_header = true,
            Event::Start(Tag::TableCell) => writer.catch_up(text, place.start),
            Event::End(TagEnd::TableCell) => writer.plain.push('\t'),
            Event::Start(Tag::Strong | Tag::Emphasis) | Event::End(TagEnd::Strong | TagEnd::Emphasis) => {
                writer.has_changed_style = true;
            }
            Event::Html(_) if !source.starts_with("<!--") => html = html.or(Some(place.start)),
            Event::InlineHtml(tag) if tag.starts_with("<br") => writer.plain.push(' '),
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
    Document { warnings: warnings.into_iter().collect(), ..Content::Lines(writer.plain).into() }
}

impl Writer {
    fn catch_up(&mut self, source: &str, place: usize) {
        self.plain.extend(source.get(self.reached..place).unwrap_or_default().matches('\n'));
        self.reached = self.reached.max(place);
    }

    fn write(&mut self, words: &str) {
        for line in words.split_inclusive('\n') {
            let opens_line = self.plain.is_empty() || self.plain.ends_with('\n');
            if std::mem::take(&mut self.is_header) {
                self.plain.push(HEADER_MARK);
            } else if opens_line && self.is_remark {
                self.plain += "# ";
            } else if !opens_line && self.has_changed_style && self.is_between_words(line) {
                self.plain.push(STYLE_MARK);
            }
            self.plain += line;
        }
    }

    /// A spelling list may have part of a word in bold.
    fn is_between_words(&self, next: &str) -> bool {
        !self.plain.ends_with(char::is_alphabetic) || !next.starts_with(char::is_alphabetic)
    }
}
