//! Shortest plans for the 4×4 board: IDA* on the pattern databases and their reflection, on all cores.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{iter, thread};

use super::board::Board;
use super::node::{MOVES, Node};
use super::routes::Move;
use super::{Patterns, Plan};

/// The depth at which the tree is cut into branches for the threads to share.
const BRANCH_DEPTH: usize = 10;
/// With fewer branches than this, starting threads costs more than it saves.
const BRANCHES_WORTH_THREADS: usize = 200;
/// How many boards have their table entries read together.
const BATCH: usize = 64;

/// For a board more than [`BRANCH_DEPTH`] moves from its goal. None if cancelled.
pub(super) fn shortest(start: Board, patterns: &Patterns, cancelled: &AtomicBool) -> Option<Plan> {
    let roots = iter::successors(Some(Node::new(start, patterns)), |root| Some(root.loosened()));
    let mut path =
        roots.take_while(|_| !cancelled.load(Relaxed)).find_map(|root| opening(root, patterns, cancelled))?;
    while let Some(node) = path.last().filter(|node| !node.is_goal()) {
        let mut children = Vec::new();
        node.push_children(patterns, &mut children);
        path.push(children[first_solvable(&children, patterns, cancelled)?]);
    }
    Some(Plan { start, tiles: path[1..].iter().map(Node::last_tile).collect(), shortest: true })
}

/// The way from the root to a branch that can be solved within the root's bound.
fn opening(root: Node, patterns: &Patterns, cancelled: &AtomicBool) -> Option<Vec<Node>> {
    // In these layers, a node's `branch` is the index of its parent.
    let mut layers = vec![vec![root]];
    for depth in 0..BRANCH_DEPTH {
        let mut layer = Vec::new();
        for (branch, node) in (0..).zip(&layers[depth]) {
            node.in_branch(branch).push_children(patterns, &mut layer);
        }
        layers.push(layer);
    }
    // The most promising first, so that the last round tends to end early.
    layers[BRANCH_DEPTH].sort_by_key(|node| -node.slack());
    let mut index = first_solvable(&layers[BRANCH_DEPTH], patterns, cancelled)?;
    let back = |layer: &Vec<Node>| {
        let node = layer[index];
        index = node.branch as usize;
        node
    };
    let mut path: Vec<_> = layers.iter().rev().map(back).collect();
    path.reverse();
    Some(path)
}

/// The solution is always the first, so that the answer does not depend on the threads.
fn first_solvable(branches: &[Node], patterns: &Patterns, cancelled: &AtomicBool) -> Option<usize> {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    let next = AtomicUsize::new(0);
    let end = AtomicUsize::new(branches.len());
    let sweep = Sweep { branches, patterns, cancelled, next, end };
    thread::scope(|scope| {
        if branches.len() >= BRANCHES_WORTH_THREADS {
            (1..*CORES).for_each(|_| drop(scope.spawn(|| sweep.run())));
        }
        sweep.run();
    });
    Some(sweep.end.into_inner()).filter(|&found| found < branches.len() && !cancelled.load(Relaxed))
}

/// What the threads share.
struct Sweep<'a> {
    branches: &'a [Node],
    patterns: &'a Patterns,
    cancelled: &'a AtomicBool,
    /// The first branch that no thread has taken.
    next: AtomicUsize,
    /// The first branch that is known to be solvable.
    end: AtomicUsize,
}

impl Sweep<'_> {
    /// Searches depth first, but a batch of boards at a time. The table reads of a batch do not wait on each other, so
    /// their cache misses overlap. The loops write and then count, where a branch would often be mispredicted.
    fn run(&self) {
        let moves = &*MOVES;
        let mut stack = Vec::new();
        let mut height = 0;
        let mut end = self.branches.len();
        let mut parents = [Node::default(); BATCH];
        let mut onward = [Move::default(); 4 * BATCH];
        let mut parent_of = [0_u8; 4 * BATCH];
        let mut entries = [[0; 2]; 4 * BATCH];
        while !self.cancelled.load(Relaxed) {
            if self.end.load(Relaxed) < end {
                end = self.end.load(Relaxed);
                stack.truncate(height);
                stack.retain(|node: &Node| (node.branch as usize) < end);
                height = stack.len();
            }
            stack.resize(stack.len().max(height + 4 * BATCH), Node::default());
            if height < BATCH / 2 && self.next.load(Relaxed) < end {
                let index = self.next.fetch_add(1, Relaxed);
                if index < end {
                    stack[height] = self.branches[index].in_branch(index as u16);
                    height += 1;
                }
            }
            if height == 0 {
                return;
            }

            let count = height.min(BATCH);
            height -= count;
            parents[..count].copy_from_slice(&stack[height..height + count]);
            let mut children = 0;
            for (index, parent) in (0..).zip(&parents[..count]) {
                if parent.is_goal() {
                    self.end.fetch_min(parent.branch as usize, Relaxed);
                }
                let (all, real) = parent.onward(moves);
                onward[children..children + 4].as_chunks_mut().0[0] = all;
                parent_of[children..children + 4].as_chunks_mut().0[0] = [index; 4];
                children += usize::from(real);
            }
            let parent = |child: usize| &parents[usize::from(parent_of[child]) % BATCH];
            for child in 0..children {
                entries[child] = parent(child).entries(onward[child], moves, self.patterns);
            }
            for child in 0..children {
                let is_hopeful = parent(child).write_child(onward[child], moves, entries[child], &mut stack[height]);
                height += usize::from(is_hopeful);
            }
        }
    }
}
