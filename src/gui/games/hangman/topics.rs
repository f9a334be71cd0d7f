//! Where hangman's words come from: a built-in topic, a kept list, or a file that this run was given.

use std::sync::Arc;

use crate::gui::ui::Topic;
use crate::launch::{HangmanLaunch, NamedList};
use crate::rules::hangman::WordList;
use crate::store::KeptList;
use crate::words;

/// The id of the list that `--words` gave.
pub const FILE: &str = "file";

pub fn kept_topic(id: i64) -> String {
    format!("list-{id}")
}

pub fn kept_id(topic: &str) -> Option<i64> {
    topic.strip_prefix("list-")?.parse().ok()
}

pub struct Topics {
    /// The topic in play. It stands in for the stored one where that cannot be had.
    pub current: String,
    pub language: String,
    pub kept: Vec<KeptList>,
    /// From the command line and the settings file, with their ids.
    given: Vec<(String, NamedList)>,
    has_built_in: bool,
}

impl Topics {
    pub fn new(launch: &HangmanLaunch, language: String) -> Self {
        let owners = launch.lists.iter().map(|list| (format!("given-{}", list.0.replace('@', "-")), list.clone()));
        let given = launch.list.iter().map(|list| (FILE.to_owned(), list.clone())).chain(owners).collect();
        Self { current: String::new(), language, kept: Vec::new(), given, has_built_in: !launch.without_built_in }
    }

    fn given(&self, topic: &str) -> Option<&NamedList> {
        self.given.iter().find(|given| given.0 == topic).map(|given| &given.1)
    }

    /// What this run was given goes before the `stored` topic, unless that is one of the owner's lists too.
    pub fn opening(&self, stored: &str) -> String {
        let first = self.given.first().filter(|first| first.0 == FILE || self.given(stored).is_none());
        first.map_or(stored, |first| &first.0).to_owned()
    }

    pub fn is_given(&self) -> bool {
        self.given(&self.current).is_some()
    }

    /// Takes up `topic`, or the first one if there is no such topic. A kept list is left to be read.
    pub fn take_up(&mut self, topic: &str) -> Option<Arc<WordList>> {
        let is_own = self.given(topic).is_some() || kept_id(topic).is_some();
        let built_in =
            self.built_in().find(|&known| known == topic).or(self.has_built_in.then_some(words::FIRST_TOPIC));
        self.current = if is_own { topic.to_owned() } else { built_in.map_or_else(|| self.opening(""), String::from) };
        let given = self.given(&self.current).map(|list| Arc::clone(&list.1));
        given.or_else(|| words::built_in(&self.language, &self.current).map(Arc::new))
    }

    fn built_in(&self) -> impl Iterator<Item = &'static str> {
        words::topics(&self.language).filter(|_| self.has_built_in)
    }

    /// A built-in topic has a deck for each language.
    pub fn deck(&self) -> String {
        let is_own = self.is_given() || kept_id(&self.current).is_some();
        if is_own { self.current.clone() } else { format!("{}/{}", self.language, self.current) }
    }

    /// What the records call the list of a deck. The store names a kept one.
    pub fn filed_name(&self, deck: &str) -> String {
        match (self.given(deck), deck.split_once('/')) {
            (Some((name, _)), _) => name.clone(),
            (_, Some((language, topic))) => format!("{topic} ({language})"),
            _ => deck.to_owned(),
        }
    }

    /// The user's own lists come first.
    pub fn all(&self) -> Vec<Topic> {
        let given = self.given.iter().map(|(id, (name, _))| Topic { id: id.into(), name: name.into(), kept: false });
        let kept = self.kept.iter().map(|list| Topic {
            id: kept_topic(list.id).into(),
            name: (&list.name).into(),
            kept: true,
        });
        given.chain(kept).chain(self.built_in().map(|id| Topic { id: id.into(), ..Topic::default() })).collect()
    }
}
