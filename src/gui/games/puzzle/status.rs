//! From the puzzle's news and faults to the markup's names for them.

use crate::gui::ui::{DealFault, PuzzleStatus as Status};
use crate::rules::puzzle::{BoardError, News, Refusal};

/// The status, and the tile or the percentage that it speaks of.
pub const fn status(news: News) -> (Status, u8) {
    match news {
        News::Dealt => (Status::Dealt, 0),
        News::Moved(tile) => (Status::Moved, tile),
        News::Undone(tile) => (Status::Undone, tile),
        News::Redone(tile) => (Status::Redone, tile),
        News::Thinking => (Status::Thinking, 0),
        News::MakingTables { percent } => (Status::MakingTables, percent),
        News::Hint { tile, shortest: true } => (Status::Hint, tile),
        News::Hint { tile, shortest: false } => (Status::HintUnproven, tile),
        News::Shown(tile) => (Status::Showing, tile),
        News::Stepped(tile) => (Status::Stepped, tile),
        News::LastMove(tile) => (Status::LastMove, tile),
        News::Solved | News::Refused(Refusal::Solved) => (Status::Solved, 0),
        News::Refused(Refusal::NotNextToGap(tile)) => (Status::NotNextToGap, tile),
        News::Refused(Refusal::TheGap) => (Status::TheGap, 0),
        News::Refused(Refusal::NoTileThere) => (Status::NoTileThere, 0),
        News::Refused(Refusal::NothingToUndo) => (Status::NothingToUndo, 0),
        News::Refused(Refusal::NothingToRedo) => (Status::NothingToRedo, 0),
    }
}

pub fn deal_fault(error: BoardError) -> (DealFault, String) {
    match error {
        BoardError::NotANumber(text) => (DealFault::NotANumber, text),
        BoardError::WrongCount(count) => (DealFault::WrongCount, count.to_string()),
        BoardError::UnevenRows => (DealFault::UnevenRows, String::new()),
        BoardError::TooHigh { tile, .. } => (DealFault::TooHigh, tile.to_string()),
        BoardError::Repeated(tile) => (DealFault::Repeated, tile.to_string()),
        BoardError::Unsolvable => (DealFault::Unsolvable, String::new()),
        BoardError::AlreadySolved => (DealFault::AlreadySolved, String::new()),
    }
}
