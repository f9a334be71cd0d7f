//! Which word list is meant.

/// It is never used again, even after its list is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ListId(pub i64);

/// The list that a word comes from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Kept(ListId),
    /// By the name that the records give it, such as "animals (en)".
    BuiltIn(String),
    /// From the settings file, by its name.
    Given(String),
    /// From `--words`, by its name. Its rounds are recorded, but no progress through it is kept.
    File(String),
}

impl Source {
    pub fn built_in(topic: &str, language: &str) -> Self {
        Self::BuiltIn(format!("{topic} ({language})"))
    }

    pub const fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }
}
