//! Shortest plans for boards of any size close to their goal: IDA* with no tables, quick enough for the UI thread.

use super::Plan;
use super::board::{Board, GAP};

/// The most moves that [`nearby`] looks ahead.
pub const NEARBY: usize = 16;

/// The shortest plan, if it has at most 16 moves.
pub fn nearby(start: Board) -> Option<Plan> {
    let homes = start.goal().places();
    let tiles = start.tiles().iter().enumerate().filter(|&(_, &tile)| tile != GAP);
    let estimate = tiles.map(|(place, &tile)| start.size().steps(place, homes[usize::from(tile)])).sum();
    let mut tiles = Vec::new();
    let found = (estimate..=NEARBY).step_by(2).any(|budget| descend(start, &homes, estimate, budget, &mut tiles));
    found.then_some(Plan { start, tiles, shortest: true })
}

fn descend(board: Board, homes: &[usize], estimate: usize, budget: usize, path: &mut Vec<u8>) -> bool {
    if estimate == 0 || estimate > budget {
        return estimate == 0;
    }
    let last = path.last().copied();
    for (tile, next) in board.moves().filter(|&(tile, _)| Some(tile) != last) {
        let from_home = |place| board.size().steps(place, homes[usize::from(tile)]);
        path.push(tile);
        if descend(next, homes, estimate + from_home(board.gap()) - from_home(next.gap()), budget - 1, path) {
            return true;
        }
        path.pop();
    }
    false
}
