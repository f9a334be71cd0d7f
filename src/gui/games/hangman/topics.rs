//! The topics on offer: built-in ones, kept lists, and the files that this run was given.

use std::sync::Arc;

use crate::gui::context::Context;
use crate::gui::models::{int, mirror};
use crate::gui::ui::{self, TopicKind};
use crate::launch::{GivenList, HangmanLaunch};
use crate::rules::hangman::{Practice, Words};
use crate::rules::lists::{Source, Subject, Topic};
use crate::rules::shelf::WORDS_FOR_A_PRIZE;
use crate::store::{Database, Fault, KeptList};
use crate::words;

mirror!(@one Subject, TopicKind:
    FirstWords, Animals, BirdsAndBugs, Sea, Food, Home, School, Body, Clothes, Nature, Space, Travel, Play);

#[derive(Clone)]
pub struct Topics {
    pub language: &'static str,
    pub kept: Vec<KeptList>,
    pub practice: Vec<Practice>,
    /// Where the teacher keeps lists, the built-in ones are left out.
    pub are_teachers_only: bool,
    launch: HangmanLaunch,
}

impl Topics {
    pub fn of(context: &Context) -> Self {
        Self {
            language: context.now().language,
            kept: Vec::new(),
            practice: Vec::new(),
            are_teachers_only: !context.may().play_any_topic,
            launch: context.launch.hangman.clone(),
        }
    }

    /// The lists that this run was given: its one file, the owner's lists for this language, and those for any.
    pub fn given(&self) -> Vec<Topic> {
        let mut given = Vec::from_iter(self.launch.list.as_ref().map(|_| Topic::File));
        for language in [Some(self.language), None] {
            let in_language = self.launch.lists.iter().filter(|list| list.language == language);
            given.extend(in_language.map(|list| Topic::Given(list.name.clone())));
        }
        given
    }

    const fn offers_built_in(&self) -> bool {
        !self.launch.without_built_in && (self.kept.is_empty() || !self.are_teachers_only)
    }

    /// The user's own lists come first.
    pub fn all(&self) -> Vec<Topic> {
        let mut all = self.given();
        all.extend(self.kept.iter().map(|list| Topic::Kept(list.id)));
        if self.offers_built_in() {
            all.extend(words::subjects(self.language).map(Topic::BuiltIn));
        }
        all
    }

    /// Those in which a prize can be won. A file that is played for one run has none.
    pub fn with_words_for_a_prize(&self) -> Vec<Topic> {
        let words = |topic: &Topic| match topic {
            Topic::BuiltIn(_) => WORDS_FOR_A_PRIZE,
            Topic::Kept(id) => self.kept.iter().find(|list| list.id == *id).map_or(0, |list| list.words as usize),
            Topic::Given(_) => self.at_hand(topic).map_or(0, |words| words.list.entries().len()),
            Topic::File | Topic::Practice => 0,
        };
        self.all().into_iter().filter(|topic| words(topic) >= WORDS_FOR_A_PRIZE).collect()
    }

    /// The player's own words come before all the lists.
    pub fn offered(&self) -> Vec<Topic> {
        (!self.practice.is_empty()).then_some(Topic::Practice).into_iter().chain(self.all()).collect()
    }

    /// The words of a topic that is on offer, unless they have to be read from the store.
    pub fn at_hand(&self, topic: &Topic) -> Option<Words> {
        let (source, list) = match topic {
            _ if !self.all().contains(topic) => return None,
            Topic::BuiltIn(subject) => return self.built_in(*subject),
            Topic::Given(name) => (Source::Given(name.clone()), self.owners(name)?),
            Topic::File => self.launch.list.as_ref().map(|list| (Source::File(list.name.clone()), list))?,
            Topic::Kept(_) | Topic::Practice => return None,
        };
        Some(Words { source, list: Arc::clone(&list.words) })
    }

    fn owners(&self, name: &str) -> Option<&GivenList> {
        self.launch.lists.iter().find(|list| list.name == name)
    }

    fn built_in(&self, subject: Subject) -> Option<Words> {
        let list = Arc::new(words::built_in(self.language, subject)?);
        Some(Words { source: Source::BuiltIn { subject, language: self.language.into() }, list })
    }

    /// The words of the `wanted` topic, or of one that stands in for it. It runs on the store's thread.
    pub fn read(&mut self, wanted: &Topic, database: &Database) -> Result<Option<Words>, Fault> {
        self.kept = database.lists()?;
        let stand_ins = if self.offers_built_in() { Vec::new() } else { self.all() };
        for topic in [wanted].into_iter().chain(&stand_ins) {
            let words = match topic {
                Topic::Kept(id) => {
                    database.list(*id)?.map(|list| Words { source: Source::Kept(*id), list: list.into() })
                }
                _ => self.at_hand(topic),
            };
            if words.as_ref().is_some_and(|words| !words.list.entries().is_empty()) {
                return Ok(words);
            }
        }
        Ok(None)
    }

    /// For when no other words can be had.
    pub fn last_resort(&self) -> Option<Words> {
        self.given().iter().find_map(|topic| self.at_hand(topic)).or_else(|| self.built_in(Subject::default()))
    }

    /// `place` is among those that are offered.
    pub fn shown(&self, place: usize, topic: &Topic, chosen: &Topic) -> ui::Topic {
        let (kind, id, name) = match topic {
            Topic::BuiltIn(subject) => ((*subject).into(), subject.id().into(), None),
            Topic::Kept(id) => {
                let name = self.kept.iter().find(|list| list.id == *id).map(|list| list.name.as_str());
                (TopicKind::Kept, slint::format!("list-{}", id.0), name)
            }
            Topic::Given(file) => {
                let title = self.owners(file).and_then(|list| list.title.as_ref());
                let name = title.map_or(file.as_str(), |title| title.get(self.language));
                (TopicKind::Given, slint::format!("given-{}", file.replace('@', "-")), Some(name))
            }
            Topic::File => (TopicKind::Given, "file".into(), self.launch.list.as_ref().map(|list| list.name.as_str())),
            Topic::Practice => (TopicKind::Practice, "practice".into(), None),
        };
        ui::Topic {
            place: int(place),
            id,
            name: name.map(Into::into).unwrap_or_default(),
            kind,
            chosen: topic == chosen,
            is_teachers: self.kept.iter().any(|list| list.is_teachers && *topic == Topic::Kept(list.id)),
        }
    }
}
