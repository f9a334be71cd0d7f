//! What a window asks to have written, and what is lost if that cannot be done.

use std::fmt;

use crate::rules::hangman::WordChange;
use crate::rules::results::Finish;
use crate::rules::room::RoomChange;
use crate::store::connection::{Database, Fault};
use crate::store::tables::state::Edit;
use crate::store::tables::{results, room, state};

/// A finished game goes into one transaction with the state that follows it, so it is never counted twice.
#[derive(Clone)]
pub enum Change {
    State(String, Edit),
    Room(RoomChange),
    /// With its time, in seconds since 1970.
    Finish(Finish, i64),
}

impl Change {
    /// Whether other computers of a class may have to hear of it.
    pub fn concerns_a_class(&self) -> bool {
        match self {
            Self::Finish(finish, _) => finish.round().is_some(),
            Self::State(..) => true,
            Self::Room(change) => matches!(
                change,
                RoomChange::ClassTopic(_)
                    | RoomChange::ClassRules(_)
                    | RoomChange::NewPlayer(_)
                    | RoomChange::Word(WordChange::LeftForGood(_))
            ),
        }
    }

    /// Whether it makes an `earlier` one needless. That keeps what waits for a full disk small.
    pub(super) fn outdates(&self, earlier: &Self) -> bool {
        use RoomChange::{Keep, KeepUnlessBegun, Word};
        use WordChange::{DropTurn, SaveTurn};
        let (Self::Room(change), Self::Room(earlier)) = (self, earlier) else { return false };
        match (change, earlier) {
            (Keep(key, _), Keep(other, _) | KeepUnlessBegun(other, _)) => key == other,
            (Word(SaveTurn(_, turn)), Word(SaveTurn(_, other))) => turn.uid == other.uid,
            (Word(DropTurn(uid)), Word(SaveTurn(_, other))) => *uid == other.uid,
            _ => false,
        }
    }
}

impl Database {
    /// Writes all of `changes`, or none.
    pub fn commit(&mut self, changes: &[Change]) -> Result<(), Fault> {
        let transaction = self.begin()?;
        for change in changes {
            match change {
                Change::State(key, edit) => state::write(&transaction, key, edit)?,
                Change::Room(change) => room::write(&transaction, change)?,
                Change::Finish(finish, time) => results::write(&transaction, finish, *time)?,
            }
        }
        Ok(transaction.commit()?)
    }
}

/// What was still unsaved when a window closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    pub fault: Fault,
    pub finished_games: usize,
    pub new_players: usize,
    pub has_moves: bool,
    pub has_settings: bool,
}

impl Loss {
    pub(super) fn of(changes: &[Change], fault: Fault) -> Self {
        let mut loss = Self { fault, finished_games: 0, new_players: 0, has_moves: false, has_settings: false };
        for change in changes {
            match change {
                Change::Finish(finish, _) if finish.is_result() => loss.finished_games += 1,
                Change::Room(RoomChange::NewPlayer(_)) => loss.new_players += 1,
                Change::Room(RoomChange::Keep(_, kept) | RoomChange::KeepUnlessBegun(_, kept)) if kept.is_begun() => {
                    loss.has_moves = true;
                }
                Change::Finish(..) | Change::Room(RoomChange::Word(_)) => loss.has_moves = true,
                Change::State(..) | Change::Room(_) => loss.has_settings = true,
            }
        }
        loss
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: usize, thing: &str| match count {
            0 => None,
            1 => Some(format!("1 {thing}")),
            _ => Some(format!("{count} {thing}s")),
        };
        let parts = [
            counted(self.finished_games, "finished game"),
            counted(self.new_players, "new player"),
            self.has_moves.then(|| "the latest moves".to_owned()),
            self.has_settings.then(|| "the latest settings".to_owned()),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        write!(formatter, "{}, so this was not saved: {}", self.fault, parts.join(", "))
    }
}
