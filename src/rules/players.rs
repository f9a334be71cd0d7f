//! Who plays: the two seats, and players' names.

use icu_normalizer::ComposingNormalizerBorrowed;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

const LONGEST_NAME: usize = 60;

/// Player 1 or X, and Player 2 or O.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    #[default]
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    pub const fn index(self) -> usize {
        self as usize
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Easy,
    Medium,
    Perfect,
}

/// A typed name as it is shown and recorded. Empty means that the seat's default name applies.
pub fn tidy_name(typed: &str) -> String {
    let spaced = typed.replace(char::is_control, " ");
    let joined = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
    let composed = ComposingNormalizerBorrowed::new_nfc().normalize(&joined);
    composed.graphemes(true).take(LONGEST_NAME).collect::<String>().trim_end().to_owned()
}
