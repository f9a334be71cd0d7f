//! The exact distance of every 3×3 arrangement from the goal that it can reach.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::Plan;
use super::board::{Board, Size};

const ARRANGEMENTS: usize = 362_880;
const UNSEEN: u8 = u8::MAX;

pub struct Distances(Vec<u8>);

impl Distances {
    /// Made on first use.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Distances> = LazyLock::new(Distances::build);
        &SHARED
    }

    /// One breadth-first search from both goals: no arrangement reaches both.
    fn build() -> Self {
        let mut table = vec![UNSEEN; ARRANGEMENTS];
        let mut queue = VecDeque::from([(Board::in_rows(Size::Three), 0), (Board::ring(), 0)]);
        for (goal, _) in &queue {
            table[rank(goal)] = 0;
        }
        while let Some((board, distance)) = queue.pop_front() {
            for (_, next) in board.moves() {
                let known = &mut table[rank(&next)];
                if *known == UNSEEN {
                    *known = distance + 1;
                    queue.push_back((next, distance + 1));
                }
            }
        }
        Self(table)
    }

    /// For a 3×3 board only.
    pub fn of(&self, board: &Board) -> u8 {
        self.0[rank(board)]
    }

    pub(super) fn plan(&self, start: Board) -> Plan {
        let mut board = start;
        let mut tiles = Vec::new();
        while let Some((tile, nearer)) = board.moves().find(|(_, next)| self.of(next) < self.of(&board)) {
            tiles.push(tile);
            board = nearer;
        }
        Plan { start, tiles, shortest: true }
    }
}

/// The arrangement's place in dictionary order.
fn rank(board: &Board) -> usize {
    let mut rank = 0;
    let mut unused = 0x1ff_u32;
    for &tile in board.tiles() {
        rank = rank * unused.count_ones() + (unused & ((1 << tile) - 1)).count_ones();
        unused ^= 1 << tile;
    }
    rank as usize
}
