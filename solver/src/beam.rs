//! Short plans for boards too hard to solve exactly in time: a beam search on distance plus linear conflicts.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Plan;
use super::board::{Board, GAP};

const FIRST_WIDTH: usize = 3000;
/// Far past any plan worth having. A beam that gets here is lost, and a wider one is tried.
const DEEPEST: usize = 400;

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    estimate: u16,
    step: Step,
}

/// How a board was reached from the layer before.
#[derive(Clone, Copy)]
struct Step {
    parent: u32,
    tile: u8,
}

/// A plan that need not be the shortest, for a board whose goal is in rows. None if cancelled.
pub fn good_plan(start: Board, cancelled: &AtomicBool) -> Option<Plan> {
    let widths = std::iter::successors(Some(FIRST_WIDTH), |width| width.checked_mul(2));
    let mut wanted = widths.take_while(|_| !cancelled.load(Ordering::Relaxed));
    let tiles = wanted.find_map(|width| search(start, width, cancelled))?;
    Some(Plan { start, shortest: tiles.len() == usize::from(estimate(&start)), tiles })
}

fn search(start: Board, width: usize, cancelled: &AtomicBool) -> Option<Vec<u8>> {
    let mut layer = vec![Node { board: start, estimate: estimate(&start), step: Step { parent: 0, tile: GAP } }];
    let mut layers: Vec<Vec<Step>> = Vec::new();
    let mut seen = HashSet::new();
    while layer.first()?.estimate > 0 {
        if layers.len() == DEEPEST || cancelled.load(Ordering::Relaxed) {
            return None;
        }
        let mut children = Vec::with_capacity(layer.len() * 3);
        for (parent, node) in (0..).zip(&layer) {
            for (tile, board) in node.board.moves().filter(|&(tile, _)| tile != node.step.tile) {
                children.push(Node { board, estimate: estimate_after(node, &board), step: Step { parent, tile } });
            }
        }
        children.sort_by_key(|child| child.estimate);
        seen.clear();
        layer = children.into_iter().filter(|child| seen.insert(child.board)).take(width).collect();
        layers.push(layer.iter().map(|node| node.step).collect());
    }
    let mut tiles = Vec::new();
    let mut at = 0;
    for steps in layers.iter().rev() {
        tiles.push(steps[at].tile);
        at = steps[at].parent as usize;
    }
    tiles.reverse();
    Some(tiles)
}

#[derive(Clone, Copy)]
enum Axis {
    Row,
    Column,
}

fn estimate(board: &Board) -> u16 {
    (0..board.size().side()).map(|line| line_cost(board, Axis::Row, line) + line_cost(board, Axis::Column, line)).sum()
}

/// A move changes the cost of only the line that the tile leaves and the one that it enters.
fn estimate_after(parent: &Node, child: &Board) -> u16 {
    let side = child.size().side();
    let from = child.gap();
    let to = parent.board.gap();
    let (axis, lines) = if from.abs_diff(to) == 1 {
        (Axis::Column, [from % side, to % side])
    } else {
        (Axis::Row, [from / side, to / side])
    };
    let cost = |board| lines.iter().map(|&line| line_cost(board, axis, line)).sum::<u16>();
    parent.estimate + cost(child) - cost(&parent.board)
}

/// The moves across this line that its tiles need: to reach their own line, or to step aside for each other.
fn line_cost(board: &Board, axis: Axis, line: usize) -> u16 {
    let side = board.size().side() as u8;
    let line = line as u8;
    let mut cost = 0;
    let mut at_home = 0;
    // A bit for the end of the best rising run of each length, as in patience sorting.
    let mut run_ends = 0_u8;
    for along in 0..side {
        let place = match axis {
            Axis::Row => line * side + along,
            Axis::Column => along * side + line,
        };
        let Some(home) = board.tiles()[usize::from(place)].checked_sub(1) else { continue };
        let (home_line, home_along) = match axis {
            Axis::Row => (home / side, home % side),
            Axis::Column => (home % side, home / side),
        };
        cost += u16::from(home_line.abs_diff(line));
        if home_line == line {
            let higher = run_ends >> home_along << home_along;
            run_ends = run_ends ^ (higher & higher.wrapping_neg()) | 1 << home_along;
            at_home += 1;
        }
    }
    cost + 2 * (at_home - run_ends.count_ones() as u16)
}
