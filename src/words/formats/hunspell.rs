//! A spelling checker's dictionary: a count, and then words with their flags after a slash and their fields after those.

use crate::words::report::ReadError;
use crate::words::table::{Origin, Table};

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    let (first, words) = text.split_once('\n')?;
    let has_flags = |line: &str| line.split_once('/').is_some_and(|(_, flags)| !flags.starts_with(char::is_lowercase));
    let most_have_slashes = || words.matches('/').count() * 2 > words.lines().count();
    let is_count = first.split('#').next()?.trim().parse::<u32>().is_ok();
    (is_count && (words.lines().any(has_flags) || most_have_slashes())).then(|| {
        let mut table = Table::of(Origin::Program);
        for (number, line) in (2..).zip(words.lines()).filter(|(_, line)| !line.starts_with(['#', ' '])) {
            // A field is a space, two letters and a colon.
            let field = line.as_bytes().windows(4).position(|it| it[0] == b' ' && it[3] == b':');
            let line = line[..field.unwrap_or(line.len())].replace("\\/", "\0");
            let word = line.split(['/', '\t']).next().unwrap_or_default();
            table.push(number, [word.trim_matches('"').replace('\0', "/").as_str()])?;
        }
        Ok(table)
    })
}
