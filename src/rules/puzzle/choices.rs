//! What a player chooses for their puzzle: its size and level, and the picture on its tiles.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::rules::belongings::{Belonging, Part};
use crate::rules::results::Level;
use crate::rules::solver::Size;

/// What New Game deals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub size: Size,
    pub level: Level,
}

impl Belonging for Choices {
    const PART: Part = Part::Choices;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

    pub const fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// What the tiles show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tiles {
    pub picture: Picture,
    pub photo: PathBuf,
    /// Where the square lies along the photo's longer side, in percent.
    pub crop: Option<u8>,
    pub hide_numbers: bool,
}

impl Belonging for Tiles {
    const PART: Part = Part::Picture;
}
