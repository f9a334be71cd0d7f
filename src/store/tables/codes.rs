//! The words that the tables have for the rules' enums.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use crate::rules::belongings::Part;
use crate::rules::hangman::Standing;
use crate::rules::lists::Subject;
use crate::rules::players::{Robot, StandIn};
use crate::rules::puzzle::Picture;
use crate::rules::results::{Level, Verdict};

/// An enum as a column has it.
#[derive(Clone, Copy)]
pub struct Code<T>(pub T);

pub trait Coded: Copy + PartialEq + 'static {
    const CODES: &[(Self, &str)];
}

impl<T: Coded> ToSql for Code<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        let code = T::CODES.iter().find(|(value, _)| *value == self.0);
        code.map(|(_, word)| *word).to_sql(column)
    }
}

impl<T: Coded> FromSql for Code<T> {
    fn column_result(column: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = column.as_str()?;
        let code = T::CODES.iter().find(|(_, word)| *word == text);
        code.map(|(value, _)| Self(*value)).ok_or(FromSqlError::InvalidType)
    }
}

impl Coded for Subject {
    const CODES: &[(Self, &str)] = &Self::ALL;
}

impl Coded for Picture {
    const CODES: &[(Self, &str)] = &Self::ALL;
}

impl Coded for Verdict {
    const CODES: &[(Self, &str)] = &[(Self::Won, "won"), (Self::Drawn, "drawn"), (Self::Lost, "lost")];
}

impl Coded for Level {
    const CODES: &[(Self, &str)] = &[(Self::Beginner, "beginner"), (Self::Advance, "advance")];
}

impl Coded for Standing {
    const CODES: &[(Self, &str)] = &[(Self::Found, "found"), (Self::Missed, "missed"), (Self::Again, "again")];
}

impl Coded for Part {
    const CODES: &[(Self, &str)] =
        &[(Self::Play, "play"), (Self::Scores, "scores"), (Self::Choices, "choices"), (Self::Picture, "picture")];
}

impl Coded for StandIn {
    const CODES: &[(Self, &str)] = &[
        (Self::One, "1"),
        (Self::Two, "2"),
        (Self::X, "x"),
        (Self::O, "o"),
        (Self::Robot(Robot::Easy), "easy"),
        (Self::Robot(Robot::Medium), "medium"),
        (Self::Robot(Robot::Perfect), "perfect"),
        (Self::Robot(Robot::Guesser), "guesser"),
    ];
}
