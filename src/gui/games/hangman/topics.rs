//! Where hangman's words come from: a built-in topic, a kept list, or a file named on the command line.

use std::sync::Arc;

use crate::gui::ui::Topic;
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

#[derive(Default)]
pub struct Topics {
    /// The topic in play. It stands in for the stored one where that cannot be had.
    pub current: String,
    pub language: String,
    pub kept: Vec<KeptList>,
    pub file: Option<(String, Arc<WordList>)>,
}

impl Topics {
    /// Takes up `topic`, or the first built-in one if there is no such topic. A kept list is left to be read.
    pub fn take_up(&mut self, topic: &str) -> Option<Arc<WordList>> {
        topic.clone_into(&mut self.current);
        match &self.file {
            Some((_, list)) if topic == FILE => Some(Arc::clone(list)),
            _ if kept_id(topic).is_some() => None,
            _ => {
                let mut known = words::topics(&self.language);
                known.find(|&known| known == topic).unwrap_or(words::FIRST_TOPIC).clone_into(&mut self.current);
                words::built_in(&self.language, &self.current).map(Arc::new)
            }
        }
    }

    /// A built-in topic has a deck for each language.
    pub fn deck(&self) -> String {
        let is_own = self.current == FILE || kept_id(&self.current).is_some();
        if is_own { self.current.clone() } else { format!("{}/{}", self.language, self.current) }
    }

    /// What the records call the list of a deck. The store names a kept one.
    pub fn filed_name(&self, deck: &str) -> String {
        match (&self.file, deck.split_once('/')) {
            (Some((name, _)), _) if deck == FILE => name.clone(),
            (_, Some((language, topic))) => format!("{topic} ({language})"),
            _ => deck.to_owned(),
        }
    }

    /// The user's own lists come first.
    pub fn all(&self) -> Vec<Topic> {
        let file = self.file.iter().map(|(name, _)| Topic { id: FILE.into(), name: name.into(), kept: false });
        let kept = self.kept.iter().map(|list| Topic {
            id: kept_topic(list.id).into(),
            name: (&list.name).into(),
            kept: true,
        });
        let built_in = words::topics(&self.language).map(|id| Topic { id: id.into(), ..Topic::default() });
        file.chain(kept).chain(built_in).collect()
    }
}
