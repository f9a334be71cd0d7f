//! The word lists that come with Parlour: one file of `word<tab>clue` lines for each language and topic.
//! Where the clue is a picture, a third column names its drawing.

use crate::rules::hangman::{Entry, WordList};
use crate::rules::lists::{Source, Subject};

/// Each list's language, subject and text.
macro_rules! lists {
    ($($subject:ident, $name:literal: [$($language:literal),+];)+) => {
        &[$($(($language, Subject::$subject, include_str!(concat!("lists/", $language, "/", $name, ".tsv"))),)+)+]
    };
}

const LISTS: &[(&str, Subject, &str)] = lists! {
    FirstWords, "first-words": ["en", "de", "es", "fr"];
    Animals, "animals": ["en", "de", "es", "fr"];
    BirdsAndBugs, "birds-and-bugs": ["en"];
    Sea, "sea": ["en"];
    Food, "food": ["en", "de", "es", "fr"];
    Home, "home": ["en", "de", "es", "fr"];
    School, "school": ["en"];
    Body, "body": ["en"];
    Clothes, "clothes": ["en"];
    Nature, "nature": ["en"];
    Space, "space": ["en"];
    Travel, "travel": ["en"];
    Play, "play": ["en"];
};

/// The subjects that `language` has lists for.
pub fn subjects(language: &str) -> impl Iterator<Item = Subject> {
    LISTS.iter().filter(move |list| list.0 == language).map(|list| list.1)
}

/// The cells of each line.
fn rows(language: &str, subject: Subject) -> Option<impl Iterator<Item = Vec<&'static str>>> {
    let (.., text) = LISTS.iter().find(|list| (list.0, list.1) == (language, subject))?;
    Some(text.lines().map(|line| line.split('\t').collect()))
}

pub fn built_in(language: &str, subject: Subject) -> Option<WordList> {
    let entries = rows(language, subject)?.filter_map(|cells| Entry::new(cells[0], cells.get(1)?).ok());
    Some(WordList::built_in(entries.collect(), language))
}

/// The name of the drawing that is the clue, if one is. A secret word has no clue, and so no drawing.
pub fn drawing_for(source: &Source, entry: &Entry) -> Option<&'static str> {
    let Source::BuiltIn { subject, language } = source else { return None };
    rows(language, *subject)?.find(|cells| cells.starts_with(&[entry.word(), entry.clue()]))?.get(2).copied()
}
