//! Where hangman's words come from: a built-in topic, a kept list, or a file that this run was given.

use std::sync::Arc;

use crate::gui::models::{int, mirror};
use crate::gui::ui::{self, TopicKind};
use crate::launch::HangmanLaunch;
use crate::rules::hangman::{Practice, WordList};
use crate::rules::lists::{ListId, Source};
use crate::store::KeptList;
use crate::words::{self, Subject};

mirror!(@one Subject, TopicKind: Animals, BirdsAndBugs, Sea, Food, Home, School, Body, Clothes, Nature, Space, Travel, Play);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Its words follow the language.
    BuiltIn(Subject),
    Kept(ListId),
    /// From the settings file, by its name.
    Given(String),
    /// From `--words`.
    File,
    /// The player's own words to practise, from any list.
    Practice,
}

impl Topic {
    /// What its control and the stored settings call it.
    pub fn id(&self) -> String {
        match self {
            Self::BuiltIn(subject) => subject.id().into(),
            Self::Kept(id) => format!("list-{}", id.0),
            Self::Given(name) => format!("given-{}", name.replace('@', "-")),
            Self::File => "file".into(),
            Self::Practice => "practice".into(),
        }
    }
}

pub struct Topics {
    /// The topic in play. It stands in for the stored one where that cannot be had.
    pub current: Topic,
    pub language: &'static str,
    pub kept: Vec<KeptList>,
    pub practice: Vec<Practice>,
    launch: HangmanLaunch,
}

impl Topics {
    pub fn new(launch: HangmanLaunch, language: &'static str, stored: &str) -> Self {
        let mut topics = Self { current: Topic::File, language, kept: Vec::new(), practice: Vec::new(), launch };
        topics.current = topics.first(stored);
        topics
    }

    /// What this run was given goes before the `stored` topic, unless that is one of the owner's lists too.
    pub fn first(&self, stored: &str) -> Topic {
        match (self.stored(stored), self.given().next()) {
            _ if self.launch.list.is_some() => Topic::File,
            (stored @ Topic::Given(_), _) => stored,
            (_, Some(given)) => given,
            // No list has this id, so the kept ones are read, and the first of them stands in.
            (Topic::BuiltIn(_), _) if self.launch.without_built_in => Topic::Kept(ListId::default()),
            (stored, _) => stored,
        }
    }

    /// The topic that the settings name, if it is on offer.
    pub fn stored(&self, id: &str) -> Topic {
        // The kept lists may not have been read yet.
        let kept = id.strip_prefix("list-").and_then(|id| id.parse().ok()).map(|id| Topic::Kept(ListId(id)));
        kept.or_else(|| self.all().into_iter().find(|topic| topic.id() == id)).unwrap_or_else(|| self.fallback())
    }

    /// For when the chosen topic cannot be had.
    pub fn fallback(&self) -> Topic {
        let own = self.all().into_iter().find(|topic| self.launch.without_built_in && *topic != self.current);
        own.unwrap_or(Topic::BuiltIn(Subject::default()))
    }

    /// The owner's lists for this language, and then those for any.
    fn given(&self) -> impl Iterator<Item = Topic> {
        let of = move |language| {
            self.launch.lists.iter().filter(move |list| self.launch.list_languages.get(&list.0).copied() == language)
        };
        of(Some(self.language)).chain(of(None)).map(|list| Topic::Given(list.0.clone()))
    }

    /// The user's own lists come first.
    pub fn all(&self) -> Vec<Topic> {
        let file = self.launch.list.iter().map(|_| Topic::File);
        let kept = self.kept.iter().map(|list| Topic::Kept(list.id));
        let built_in = words::subjects(self.language).filter(|_| !self.launch.without_built_in).map(Topic::BuiltIn);
        file.chain(self.given()).chain(kept).chain(built_in).collect()
    }

    pub fn name(&self, topic: &Topic) -> String {
        match topic {
            Topic::BuiltIn(_) | Topic::Practice => None,
            Topic::Kept(id) => self.kept.iter().find(|list| list.id == *id).map(|list| list.name.clone()),
            Topic::Given(name) => Some(name.clone()),
            Topic::File => self.launch.list.as_ref().map(|list| list.0.clone()),
        }
        .unwrap_or_default()
    }

    pub fn source(&self) -> Source {
        match &self.current {
            Topic::BuiltIn(subject) => Source::built_in(subject.id(), self.language),
            Topic::Kept(id) => Source::Kept(*id),
            Topic::Given(name) => Source::Given(name.clone()),
            Topic::File | Topic::Practice => Source::File(self.name(&Topic::File)),
        }
    }

    /// The words of the topic in play. A kept list has to be read from the store instead.
    pub fn words(&self) -> Option<Arc<WordList>> {
        match &self.current {
            Topic::BuiltIn(subject) => words::built_in(self.language, *subject).map(Arc::new),
            Topic::Kept(_) | Topic::Practice => None,
            Topic::Given(name) => self.launch.lists.iter().find(|list| list.0 == *name).map(|list| Arc::clone(&list.1)),
            Topic::File => self.launch.list.as_ref().map(|list| Arc::clone(&list.1)),
        }
    }

    /// The player's own words come before all the lists.
    pub fn offered(&self) -> Vec<Topic> {
        (!self.practice.is_empty()).then_some(Topic::Practice).into_iter().chain(self.all()).collect()
    }

    /// `place` is among those that are offered.
    pub fn shown(&self, place: usize, topic: &Topic, chosen: &Topic) -> ui::Topic {
        let kind = match topic {
            Topic::BuiltIn(subject) => (*subject).into(),
            Topic::Kept(_) => TopicKind::Kept,
            Topic::Given(_) | Topic::File => TopicKind::Given,
            Topic::Practice => TopicKind::Practice,
        };
        ui::Topic {
            place: int(place),
            id: topic.id().into(),
            name: self.name(topic).into(),
            kind,
            chosen: topic == chosen,
        }
    }
}
