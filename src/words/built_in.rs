//! The word lists that come with Parlour: one file of `word<tab>clue` lines for each language and topic.

use crate::rules::hangman::{Entry, WordList};
use crate::rules::lists::Source;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// Every language has this one.
    #[default]
    Animals,
    BirdsAndBugs,
    Sea,
    Food,
    Home,
    School,
    Body,
    Clothes,
    Nature,
    Space,
    Travel,
    Play,
}

/// Each list's language, subject, file name and text.
macro_rules! lists {
    ($($subject:ident, $name:literal: [$($language:literal),+];)+) => {
        &[$($(($language, Subject::$subject, $name, include_str!(concat!("lists/", $language, "/", $name, ".tsv"))),)+)+]
    };
}

const LISTS: &[(&str, Subject, &str, &str)] = lists! {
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

impl Subject {
    /// What its files, its control and the records call it.
    pub fn id(self) -> &'static str {
        LISTS.iter().find(|list| list.1 == self).map_or("", |list| list.2)
    }
}

/// The subjects that `language` has lists for.
pub fn subjects(language: &str) -> impl Iterator<Item = Subject> {
    LISTS.iter().filter(move |list| list.0 == language).map(|list| list.1)
}

pub fn built_in(language: &str, subject: Subject) -> Option<WordList> {
    let (.., text) = LISTS.iter().find(|list| (list.0, list.1) == (language, subject))?;
    Some(WordList::built_in(Entry::from_lines(text), language))
}

/// The list that the records know as `source`.
pub fn built_in_of(source: &Source) -> Option<WordList> {
    let &(language, subject, ..) = LISTS.iter().find(|list| Source::built_in(list.2, list.0) == *source)?;
    built_in(language, subject)
}
