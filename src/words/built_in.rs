//! The word lists that come with Parlour: one file of `word<tab>clue` lines for each language and topic.

use crate::rules::hangman::{Entry, WordList};
use crate::rules::lists::Subject;

/// Each list's language, subject and text.
macro_rules! lists {
    ($($subject:ident, $name:literal: [$($language:literal),+];)+) => {
        &[$($(($language, Subject::$subject, include_str!(concat!("lists/", $language, "/", $name, ".tsv"))),)+)+]
    };
}

const LISTS: &[(&str, Subject, &str)] = lists! {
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

pub fn built_in(language: &str, subject: Subject) -> Option<WordList> {
    let (.., text) = LISTS.iter().find(|list| (list.0, list.1) == (language, subject))?;
    Some(WordList::built_in(Entry::from_lines(text), language))
}
