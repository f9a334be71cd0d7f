//! Looking back at a solved puzzle, for the first move that left a shortest way.

use super::{Board, Puzzle};
use crate::rules::solver::{self, Plan};

/// No move leads back on to a shortest way, so the one that left it can be found by halving.
#[derive(Clone, Debug)]
pub struct Review {
    /// The deal, and the board after each move.
    boards: Vec<Board>,
    tiles: Vec<u8>,
    par: usize,
    /// After this many moves the player was still on a shortest way, and after `off` no longer.
    on: usize,
    off: usize,
}

/// A move, counted from 1, and the tile that it slid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detour {
    pub number: usize,
    pub tile: u8,
}

impl Review {
    /// None unless the puzzle was solved in more moves than an exact par.
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let par = puzzle.saved.par.filter(|par| puzzle.solved() && par.exact && puzzle.moves() > par.moves)?.moves;
        let tiles = puzzle.saved.moves.played().to_vec();
        let mut next = tiles.iter();
        let boards = std::iter::successors(Some(puzzle.deal), |board| board.slide(*next.next()?)).collect();
        let mut review = Self { boards, tiles, par, on: 0, off: par };
        review.look_nearby();
        Some(review)
    }

    pub fn detour(&self) -> Option<Detour> {
        Some(Detour { number: self.off, tile: *self.tiles.get(self.on)? }).filter(|_| self.board_to_solve().is_none())
    }

    pub(super) fn board_to_solve(&self) -> Option<Board> {
        (self.on + 1 < self.off).then(|| self.boards[self.middle()])
    }

    pub(super) fn learn(&mut self, plan: &Plan) {
        if plan.is_shortest() && Some(plan.start()) == self.board_to_solve() {
            self.narrow(Some(plan.length()));
            self.look_nearby();
        }
    }

    fn look_nearby(&mut self) {
        while let Some(board) = self.board_to_solve().filter(|_| self.par - self.middle() <= solver::NEARBY) {
            self.narrow(solver::nearby(board).map(|plan| plan.length()));
        }
    }

    /// Takes in how far the middle board is from the goal.
    fn narrow(&mut self, distance: Option<usize>) {
        let middle = self.middle();
        *(if distance == Some(self.par - middle) { &mut self.on } else { &mut self.off }) = middle;
    }

    const fn middle(&self) -> usize {
        self.on.midpoint(self.off)
    }
}
