//! A spelling checker's dictionary: a count, and then words with their flags after a slash.

use crate::words::report::ReadError;
use crate::words::table::Table;

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    let (count, words) = text.split_once('\n')?;
    let has_flags = |line: &str| line.split_once('/').is_some_and(|(_, flags)| !flags.starts_with(char::is_lowercase));
    let most_have_slashes = || words.matches('/').count() * 2 > words.lines().count();
    (count.trim().parse::<u32>().is_ok() && (words.lines().any(has_flags) || most_have_slashes())).then(|| {
        let mut table = Table { fields: Some(1), ..Table::default() };
        for (number, line) in (2..).zip(words.lines()).filter(|(_, line)| !line.starts_with(['#', ' '])) {
            table.push(number, line.split(['/', '\t']).take(1))?;
        }
        Ok(table)
    })
}
