//! The words that the tables have for the rules' types.

use rusqlite::Row;

use crate::rules::belongings::Part;
use crate::rules::hangman::Standing;
use crate::rules::players::{Robot, StandIn};
use crate::rules::results::{Level, Verdict};

pub const VERDICTS: [(Verdict, &str); 3] = [(Verdict::Won, "won"), (Verdict::Drawn, "drawn"), (Verdict::Lost, "lost")];
pub const LEVELS: [(Level, &str); 2] = [(Level::Beginner, "beginner"), (Level::Advance, "advance")];
pub const STANDINGS: [(Standing, &str); 3] =
    [(Standing::Found, "found"), (Standing::Missed, "missed"), (Standing::Again, "again")];
pub const PARTS: [(Part, &str); 4] =
    [(Part::Play, "play"), (Part::Scores, "scores"), (Part::Choices, "choices"), (Part::Picture, "picture")];
pub const STAND_INS: [(StandIn, &str); 8] = [
    (StandIn::One, "1"),
    (StandIn::Two, "2"),
    (StandIn::X, "x"),
    (StandIn::O, "o"),
    (StandIn::Robot(Robot::Easy), "easy"),
    (StandIn::Robot(Robot::Medium), "medium"),
    (StandIn::Robot(Robot::Perfect), "perfect"),
    (StandIn::Robot(Robot::Guesser), "guesser"),
];

pub fn encode<T: PartialEq>(codes: &[(T, &'static str)], value: &T) -> Option<&'static str> {
    codes.iter().find(|code| code.0 == *value).map(|code| code.1)
}

pub fn decode<T: Copy>(codes: &[(T, &str)], row: &Row<'_>, column: usize) -> Option<T> {
    let word = row.get_ref(column).ok()?.as_bytes().ok()?;
    codes.iter().find(|code| code.1.as_bytes() == word).map(|code| code.0)
}
