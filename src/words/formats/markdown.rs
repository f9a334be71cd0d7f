//! Markdown, as the plain list that it shows. Each entry stays on its line, and headings and remarks start with `# `.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::typed;
use crate::words::Lines;
use crate::words::report::{ReadError, Warning};
use crate::words::table::Table;

const SAMPLE_LINES: usize = 200;

pub(super) fn read(text: &str, lines: Option<Lines>) -> Option<Result<Table, ReadError>> {
    let is_markdown = |line: &str| {
        line.trim_start_matches('#').starts_with(' ') && line.starts_with('#')
            || line.matches("**").count() > 1
            || line.contains('|') && line.contains("--")
    };
    text.lines().take(SAMPLE_LINES).any(is_markdown).then(|| {
        let (plain, headers, html) = convert(text);
        let mut table = typed::read(&plain, lines)?;
        for row in &mut table.rows {
            row.is_header = headers.binary_search(&row.line).is_ok();
        }
        table.warnings.extend(html.map(|line| Warning::HtmlLeftOut { line }));
        Ok(table)
    })
}

/// The text, the lines of its tables' headers, and the first line of HTML that is more than a comment.
fn convert(text: &str) -> (String, Vec<usize>, Option<usize>) {
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let events = || Parser::new_ext(text, options).into_offset_iter();
    let has_list = events().any(|(event, _)| matches!(event, Event::Start(Tag::Item | Tag::Table(_))));
    let (mut plain, mut reached, mut lists, mut is_remark) = (String::new(), 0, 0, false);
    let (mut headers, mut html, ends) = (Vec::new(), None, text.match_indices('\n').collect::<Vec<_>>());
    let line_of = |place: usize| ends.partition_point(|end| end.0 < place) + 1;
    for (event, place) in events() {
        let source = &text[place.clone()];
        match event {
            Event::Start(Tag::List(_)) => lists += 1,
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Start(Tag::Heading { .. } | Tag::MetadataBlock(_)) => is_remark = true,
            Event::Start(Tag::Paragraph) => {
                is_remark =
                    has_list && lists == 0 && (source.split_whitespace().count() > 3 || source.starts_with('*'));
            }
            Event::Start(Tag::TableHead) => headers.push(line_of(place.start)),
            Event::Html(_) if !source.starts_with("<!--") => html = html.or(Some(line_of(place.start))),
            Event::InlineHtml(tag) if tag.starts_with("<br") => plain.push(' '),
            Event::End(TagEnd::Heading(_) | TagEnd::MetadataBlock(_) | TagEnd::Paragraph) => {
                is_remark = false;
            }
            Event::End(TagEnd::TableCell) => plain.push('\t'),
            // In "**word** its clue" the bold type is the only separator.
            Event::End(TagEnd::Strong) if !is_remark && !plain.ends_with(':') => {
                let after = text[place.end..].strip_prefix(' ').unwrap_or_default();
                let opens_line = plain.rsplit('\n').next() == Some(source.trim_matches(['*', '_']));
                plain.extend((opens_line && after.starts_with(char::is_alphabetic)).then_some(':'));
            }
            Event::Text(words) | Event::Code(words) => {
                plain.extend(text.get(reached..place.start).unwrap_or_default().matches('\n'));
                reached = place.end;
                for line in words.split_inclusive('\n') {
                    plain.extend((is_remark && (plain.is_empty() || plain.ends_with('\n'))).then_some("# "));
                    plain += line;
                }
            }
            _ => {}
        }
    }
    (plain, headers, html)
}
