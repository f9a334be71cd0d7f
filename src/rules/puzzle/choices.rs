//! What a player chooses for their puzzle: its size and level, and the picture on its tiles.

use serde::{Deserialize, Serialize};

use crate::rules::results::Level;
use crate::rules::solver::Size;

/// What New Game deals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PuzzleChoices {
    pub size: Size,
    pub level: Level,
    pub picture: Picture,
    /// A picture's tiles have no numbers on them.
    pub hide_numbers: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Picture {
    #[default]
    None,
    Balloon,
    Fish,
    Rocket,
    Castle,
    Dinosaur,
    Train,
    Butterfly,
    Ship,
    NightOwl,
    House,
    Tractor,
    IceCream,
    Photo,
    /// One of the settings file's, by its place there.
    Given(usize),
}

impl Picture {
    /// In the album's order, each with what the records and its drawing's file call it.
    pub const ALL: [(Self, &str); 14] = [
        (Self::None, "none"),
        (Self::Balloon, "balloon"),
        (Self::Fish, "fish"),
        (Self::Rocket, "rocket"),
        (Self::Castle, "castle"),
        (Self::Dinosaur, "dinosaur"),
        (Self::Train, "train"),
        (Self::Butterfly, "butterfly"),
        (Self::Ship, "ship"),
        (Self::NightOwl, "night-owl"),
        (Self::House, "house"),
        (Self::Tractor, "tractor"),
        (Self::IceCream, "ice-cream"),
        (Self::Photo, "photo"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|known| known.0 == self).map_or("given", |known| known.1)
    }

    /// Parlour's own pictures: all but the numbers and the photo.
    pub fn drawings() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().map(|(picture, _)| picture).filter(|picture| !matches!(picture, Self::None | Self::Photo))
    }
}

/// A player's own picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Photo {
    /// Where it came from. Once the square has been cut, only moving that needs the file.
    pub file: String,
    /// Where the square lies along the photo's longer side, in percent. None if the photo is square itself.
    pub crop: Option<u8>,
    /// A JPEG file, in Base64. None until it has been cut.
    pub square: Option<String>,
}
