//! A spelling checker's dictionary: a count, and then words with their flags after a slash and their fields after those.

use encoding_rs::Encoding;

use crate::words::report::ReadError;
use crate::words::table::{Origin, Table};

/// The `.aff` file names a flag for each. A word that has one is a misspelling, or is no word by itself.
const NOT_WORDS: [&str; 4] = ["FORBIDDENWORD", "NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND"];

/// What follows each line of the `.aff` file that starts with `key`.
fn settings<'a>(affixes: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    affixes.lines().filter_map(move |line| {
        let mut parts = line.trim_start_matches('\u{feff}').split_whitespace();
        if parts.next() == Some(key) { parts.next() } else { None }
    })
}

pub(super) fn encoding(affixes: &[u8]) -> Option<&'static Encoding> {
    let affixes = String::from_utf8_lossy(affixes);
    Encoding::for_label_no_replacement(settings(&affixes, "SET").next()?.trim_start_matches("microsoft-").as_bytes())
}

/// How a dictionary writes its flags, and which of them leave a word out.
struct Flags<'a> {
    kind: &'a str,
    /// Where there are any, a word has the number of one of these sets. The first is their count.
    sets: Vec<&'a str>,
    unwanted: Vec<&'a str>,
}

impl Flags<'_> {
    fn forbid(&self, flags: &str) -> bool {
        let flags = flags.parse().ok().and_then(|number: usize| self.sets.get(number)).copied().unwrap_or(flags);
        let has = |wanted: &&str| match self.kind {
            "num" => flags.split(',').any(|flag| flag == *wanted),
            "long" => flags.chars().collect::<Vec<_>>().chunks(2).any(|flag| flag.iter().copied().eq(wanted.chars())),
            _ => flags.contains(wanted),
        };
        self.unwanted.iter().any(has)
    }
}

pub(super) fn read(text: &str, affixes: &str) -> Result<Table, ReadError> {
    let flags = Flags {
        kind: settings(affixes, "FLAG").next().unwrap_or_default(),
        sets: settings(affixes, "AF").collect(),
        unwanted: NOT_WORDS.iter().flat_map(|key| settings(affixes, key)).collect(),
    };
    let mut table = Table::of(Origin::Dictionary);
    for (number, line) in (1..).zip(text.lines()) {
        let is_the_count = number == 1 && line.starts_with(|first: char| first.is_ascii_digit());
        if is_the_count || line.is_empty() || line.starts_with(['#', ' ', '\t']) {
            continue;
        }
        // A field is a space, two letters and a colon.
        let field = line.as_bytes().windows(4).position(|it| it[0] == b' ' && it[3] == b':');
        let line = line[..field.unwrap_or(line.len())].replace("\\/", "\0");
        let entry = line.split('\t').next().unwrap_or_default();
        let (word, its_flags) = entry.split_once('/').unwrap_or((entry, ""));
        if !flags.forbid(its_flags.split(' ').next().unwrap_or_default()) {
            table.push(number, [word.trim_matches('"').replace('\0', "/").as_str()])?;
        }
    }
    Ok(table)
}
