//! Which words are meant: a topic that a player chooses, and the list that it stands for.

use serde::{Deserialize, Serialize};

/// A list's id is never used again, even after its list is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ListId(pub i64);

impl ListId {
    /// Whether its words are not kept: they are built in, or came from a file or were on another computer.
    pub const fn has_only_a_name(self) -> bool {
        self.0 < 0
    }
}

/// What a built-in list is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// Each clue is a picture.
    FirstWords,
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

impl Subject {
    /// In the order in which they are offered, each with what its files, its control and the records call it.
    pub const ALL: [(Self, &str); 13] = [
        (Self::FirstWords, "first-words"),
        (Self::Animals, "animals"),
        (Self::BirdsAndBugs, "birds-and-bugs"),
        (Self::Sea, "sea"),
        (Self::Food, "food"),
        (Self::Home, "home"),
        (Self::School, "school"),
        (Self::Body, "body"),
        (Self::Clothes, "clothes"),
        (Self::Nature, "nature"),
        (Self::Space, "space"),
        (Self::Travel, "travel"),
        (Self::Play, "play"),
    ];

    pub const fn id(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

impl Default for Topic {
    fn default() -> Self {
        Self::BuiltIn(Subject::default())
    }
}

/// The list that a word comes from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Kept(ListId),
    BuiltIn {
        subject: Subject,
        language: String,
    },
    /// From the settings file, by its name.
    Given(String),
    /// From `--words`, by its name. Its rounds are recorded, but no progress through it is kept.
    File(String),
}

impl Source {
    pub fn topic(&self) -> Topic {
        match self {
            Self::Kept(id) => Topic::Kept(*id),
            Self::BuiltIn { subject, .. } => Topic::BuiltIn(*subject),
            Self::Given(name) => Topic::Given(name.clone()),
            Self::File(_) => Topic::File,
        }
    }

    pub const fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }
}
