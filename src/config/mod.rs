//! The settings file. Each key is read by itself, so that every fault is found in one go.

mod keys;
mod languages;
mod logo;
mod values;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::launch::Launch;
use crate::words::{LeftOut, Warning};

pub const SAMPLE: &str = include_str!("sample.toml");
const MOST_BYTES: u64 = 1_000_000;
const MOST_FAULTS: usize = 100;
const SECTIONS: [&str; 4] = ["theme", "puzzle", "hangman", "tictactoe"];

#[derive(Debug, Default)]
pub struct Config {
    pub launch: Launch,
    /// 0 is never.
    pub idle_seconds: Option<u32>,
    /// The file leaves hangman no words of its own.
    pub fault_without_kept_lists: Option<String>,
    /// One for each text or list that is missing in a language.
    pub notes: Vec<String>,
    /// What the lists' reader had to guess or leave out.
    pub remarks: Vec<(PathBuf, Vec<Warning>, Vec<LeftOut>)>,
}

/// How much of each of the puzzle's pictures is read. Each is read again when its deal comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Headers,
    Whole,
}

/// Reads the file, and every picture and list that it names. The error has a line for each fault.
pub fn read(path: &Path, depth: Depth) -> Result<Config, Vec<String>> {
    let text = load(path).map_err(|error| vec![format!("{}: it cannot be read: {error}", path.display())])?;
    let line = |at: usize| text.as_bytes()[..at.min(text.len())].split(|&byte| byte == b'\n').count();
    let mut reader = keys::Reader { folder: path.parent().unwrap_or(path), depth, config: Config::default() };
    let mut faults = Vec::new();
    match DeTable::parse(&text) {
        Ok(table) => {
            // In the file's own order, which has the languages before the lists.
            let mut entries = entries(table.into_inner(), "");
            entries.sort_by_key(|entry| entry.1);
            for (key, place, value) in entries {
                faults.extend(
                    reader.take(&key, value).into_iter().map(|(at, cause)| (at.unwrap_or(place), key.clone(), cause)),
                );
            }
        }
        Err(error) => {
            let at = error.span().map_or(0, |span| span.start);
            let start = text.lines().nth(line(at) - 1).and_then(|line| line.split('=').next()).unwrap_or_default();
            faults.push((at, start.trim().chars().take(40).collect(), error.message().to_owned()));
        }
    }
    let worded = |at: usize, key: &str, cause: &str| format!("{}, line {}, `{key}`: {cause}", path.display(), line(at));
    if reader.config.launch.hangman.without_built_in
        && let Some(language) = languages::without_list(&reader.config.launch).first()
    {
        let cause = &format!("it leaves no words, since there are no `lists` for `{language}` and none has been kept");
        reader.config.fault_without_kept_lists =
            Some(worded(text.rfind("built-in").unwrap_or(0), "hangman.built-in", cause));
    }
    reader.config.notes = languages::settle_texts(&mut reader.config.launch);
    let mut lines: Vec<_> = faults.iter().take(MOST_FAULTS).map(|(at, key, cause)| worded(*at, key, cause)).collect();
    if faults.len() > MOST_FAULTS {
        lines.push(format!("{}: it has {} more faults", path.display(), faults.len() - MOST_FAULTS));
    }
    if lines.is_empty() { Ok(reader.config) } else { Err(lines) }
}

/// TOML is UTF-8, but Notepad may save it as UTF-16, with a byte order mark that says so.
fn load(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(io::Error::other("it is larger than 1 MB"));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(io::Error::other("it is not in UTF-8; save it as that")),
    }
}

/// Each key with its section in front, where it stands in the text, and its value.
fn entries<'text>(table: DeTable<'text>, section: &str) -> Vec<(String, usize, Spanned<DeValue<'text>>)> {
    let entry = |(key, value): (Spanned<DeString<'text>>, Spanned<DeValue<'text>>)| match value.get_ref() {
        DeValue::Table(inner) if section.is_empty() && SECTIONS.contains(&key.get_ref().as_ref()) => {
            entries(inner.clone(), &format!("{key}."))
        }
        _ => vec![(format!("{section}{key}"), key.span().start, value)],
    };
    table.into_iter().flat_map(entry).collect()
}
