//! Sliding-puzzle boards, and ways to solve them: exact for 3×3 and 4×4, and short for 5×5.
//!
//! It is a crate of its own so that it is optimised in every build. It is not a stable interface.

#![expect(clippy::inline_always, reason = "the search's inner loop")]

mod beam;
mod board;
mod distances;
mod nearby;
mod node;
mod notation;
mod patterns;
mod routes;
mod search;

use std::sync::atomic::AtomicBool;

pub use beam::good_plan;
pub use board::{Board, BoardError, Direction, GAP, Size};
pub use distances::Distances;
pub use nearby::{NEARBY, nearby};
pub use patterns::Patterns;

/// The tiles to move, in order, to take a board to its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    start: Board,
    tiles: Vec<u8>,
    shortest: bool,
}

impl Plan {
    pub const fn start(&self) -> Board {
        self.start
    }

    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    pub const fn length(&self) -> usize {
        self.tiles.len()
    }

    /// False if a shorter plan may exist.
    pub const fn is_shortest(&self) -> bool {
        self.shortest
    }

    /// The rest of the plan, if it passes through `board`.
    pub fn onward_from(&self, board: Board) -> Option<Self> {
        let mut at = self.start;
        let mut rest = self.tiles.as_slice();
        while at != board {
            let (&tile, later) = rest.split_first()?;
            (at, rest) = (at.slide(tile)?, later);
        }
        Some(Self { start: board, tiles: rest.to_vec(), shortest: self.shortest })
    }
}

/// The best plan that can be had for `board`, or none if `cancelled` was set first.
///
/// `patterns` is called only for a 4×4 board that is too far from its goal to do without them.
pub fn solve<'a>(board: Board, patterns: impl FnOnce() -> &'a Patterns, cancelled: &AtomicBool) -> Option<Plan> {
    match board.size() {
        Size::Three => Some(Distances::shared().plan(board)),
        Size::Four => nearby(board).or_else(|| search::shortest(board, patterns(), cancelled)),
        Size::Five => nearby(board).or_else(|| good_plan(board, cancelled)),
    }
}
