//! What a player or a pair has of their own in a game, and the key that it is filed under.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Game;
use super::players::{Player, Robot, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    One(Player),
    /// In the order of their seats. They are the same pair the other way round.
    Pair([Player; 2]),
    /// All pupils play what was last chosen outside pupil mode.
    Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The game in progress.
    Play,
    Scores,
    Choices,
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub game: Game,
    pub part: Part,
    pub owner: Owner,
}

impl Key {
    /// The key under which a pair has the same thing from when they sat the other way round.
    pub fn swapped(self) -> Option<Self> {
        match self.owner {
            Owner::Pair([first, second]) if first != second => {
                Some(Self { owner: Owner::Pair([second, first]), ..self })
            }
            _ => None,
        }
    }
}

/// A belonging as it is filed. It is parsed only when its owner sits down, so a large class costs little.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    pub json: String,
    pub is_begun: bool,
}

impl Kept {
    pub fn of(belonging: &impl Belonging) -> Self {
        // Only a path that is not Unicode has no JSON, and that reads back as nothing kept.
        Self { json: serde_json::to_string(belonging).unwrap_or_default(), is_begun: belonging.is_begun() }
    }
}

pub trait Belonging: Serialize + DeserializeOwned {
    const PART: Part;

    /// Whether play has gone into it.
    fn is_begun(&self) -> bool {
        false
    }

    fn is_over(&self) -> bool {
        false
    }

    fn is_in_progress(&self) -> bool {
        self.is_begun() && !self.is_over()
    }

    /// As it stands once its pair have changed seats.
    fn swapped(self) -> Self {
        self
    }
}

/// A player's choice of opponent in a game for two: the robot, if any, that has each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Robots(pub [Option<Robot>; 2]);

impl Robots {
    pub const fn at(self, seat: Seat) -> Option<Robot> {
        self.0[seat.index()]
    }

    pub const fn with(mut self, seat: Seat, robot: Option<Robot>) -> Self {
        self.0[seat.index()] = robot;
        self
    }

    /// From two people to `usual` in the second seat, or from any robot back to two people.
    pub fn switched(self, usual: Robot) -> Self {
        if self == Self::default() { Self([None, Some(usual)]) } else { Self::default() }
    }

    /// `robot` plays a person. It has the first seat if a robot has that now, and otherwise the second.
    pub fn against(self, robot: Robot) -> Self {
        let seat = if matches!(self.0, [Some(_), None]) { Seat::First } else { Seat::Second };
        Self::default().with(seat, Some(robot))
    }
}

impl Belonging for Robots {
    const PART: Part = Part::Choices;
}
