//! A 4×4 board as the search holds it, so that a move costs a few exclusive ors and two table reads.

use std::array;
use std::sync::LazyLock;

use super::Patterns;
use super::board::{Board, GAP};
use super::patterns::{Cursor, FIELD_ORDER, Step};
use super::routes::{Move, Routes};

const GOAL: u64 = 0x0fed_cba9_8765_4321;

/// A place's image in the diagonal that runs through the goal's gap.
const fn reflect(place: usize) -> usize {
    place >> 2 | (place & 3) << 2
}

/// The field and the place of a tile, in the board itself and in its reflection.
fn in_views(tile: u8, place: usize) -> [(usize, usize); 2] {
    let field = |home: usize| FIELD_ORDER.iter().position(|&tile| usize::from(tile) == home + 1).unwrap_or(0);
    let home = usize::from(tile.saturating_sub(1));
    [(field(home), place), (field(reflect(home)), reflect(place))]
}

/// All that can be worked out about a move beforehand.
pub(super) struct Moves {
    routes: Routes,
    /// For each move's places and each tile, the step in each view.
    steps: Box<[[[Step; 2]; 16]; 256]>,
}

pub(super) static MOVES: LazyLock<Moves> = LazyLock::new(|| {
    let steps = |places: usize, tile: u8| {
        let from = in_views(tile, places >> 4);
        let to = in_views(tile, places & 15);
        array::from_fn(|view| Step::new(from[view].0, from[view].1, to[view].1))
    };
    let steps = array::from_fn(|places| array::from_fn(|tile| steps(places, tile as u8)));
    Moves { routes: Routes::new(), steps: Box::new(steps) }
});

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The tile at each place, four bits each.
    tile_at: u64,
    /// For the board and for its reflection, each group's cursor.
    cursors: [[Cursor; 3]; 2],
    /// For each view, the pairs of moves that can yet be wasted within the search's bound. Below 0, it is hopeless.
    slack: [i8; 2],
    last: Move,
    /// Which part of the search it belongs to.
    pub branch: u16,
}

impl Node {
    /// The node, with the bound at the fewest moves that the tables allow.
    pub fn new(board: Board, patterns: &Patterns) -> Self {
        let mut tile_at = 0;
        let mut places = [0; 2];
        let gap = board.gap();
        for (place, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != GAP) {
            tile_at |= u64::from(tile) << (4 * place);
            for (places, (field, place)) in places.iter_mut().zip(in_views(tile, place)) {
                *places |= (place as u64) << (4 * field);
            }
        }
        let views: [[_; 3]; 2] = [(places[0], gap), (places[1], reflect(gap))]
            .map(|(places, gap)| array::from_fn(|group| patterns.locate(places, group, gap as u8)));
        let estimates = views.map(|groups| groups.iter().map(|group| group.1).sum::<u8>());
        let bound = estimates[0].max(estimates[1]);
        let cursors = views.map(|groups| groups.map(|group| group.0));
        let slack = estimates.map(|estimate| ((bound - estimate) / 2).cast_signed());
        Self { tile_at, cursors, slack, last: MOVES.routes.start(gap), branch: 0 }
    }

    pub const fn in_branch(self, branch: u16) -> Self {
        Self { branch, ..self }
    }

    /// With the bound two moves further out.
    pub fn loosened(self) -> Self {
        Self { slack: self.slack.map(|slack| slack + 1), ..self }
    }

    #[inline(always)]
    pub fn slack(&self) -> i8 {
        self.slack[0].min(self.slack[1])
    }

    #[inline(always)]
    pub const fn is_goal(&self) -> bool {
        self.tile_at == GOAL
    }

    pub const fn last_tile(&self) -> u8 {
        self.tile(self.last.to())
    }

    #[inline(always)]
    const fn tile(&self, place: usize) -> u8 {
        (self.tile_at >> (4 * place) & 15) as u8
    }

    /// Room for four moves, and how many of them are real.
    #[inline(always)]
    pub fn onward(&self, moves: &Moves) -> ([Move; 4], u8) {
        (*moves.routes.after(self.last), self.last.choices)
    }

    #[inline(always)]
    fn steps<'a>(&self, it: Move, moves: &'a Moves) -> &'a [Step; 2] {
        &moves.steps[usize::from(it.places)][usize::from(self.tile(it.from()))]
    }

    /// The table entries that [`Self::write_child`] needs.
    #[inline(always)]
    pub fn entries(&self, it: Move, moves: &Moves, patterns: &Patterns) -> [u16; 2] {
        let [plain, reflected] = *self.steps(it, moves);
        [
            patterns.entry(self.cursors[0][usize::from(plain.group)], plain),
            patterns.entry(self.cursors[1][usize::from(reflected.group)], reflected),
        ]
    }

    /// Says whether the child is within the bound.
    #[inline(always)]
    pub fn write_child(&self, it: Move, moves: &Moves, entries: [u16; 2], child: &mut Self) -> bool {
        let tile = u64::from(self.tile(it.from()));
        let [plain, reflected] = *self.steps(it, moves);
        *child = *self;
        child.tile_at = self.tile_at ^ tile << (4 * it.from()) ^ tile << (4 * it.to());
        child.last = it;
        (self.write_view(0, plain, entries[0], child) | self.write_view(1, reflected, entries[1], child)) >= 0
    }

    #[inline(always)]
    fn write_view(&self, view: usize, step: Step, entry: u16, child: &mut Self) -> i8 {
        let (cursor, further) = step.apply(self.cursors[view][usize::from(step.group)], entry);
        child.cursors[view][usize::from(step.group)] = cursor;
        child.slack[view] = self.slack[view] - further.cast_signed();
        child.slack[view]
    }

    /// Adds the children that are within the bound.
    pub fn push_children(&self, patterns: &Patterns, children: &mut Vec<Self>) {
        let moves = &*MOVES;
        let mut child = *self;
        let (onward, count) = self.onward(moves);
        for &it in &onward[..count.into()] {
            if self.write_child(it, moves, self.entries(it, moves, patterns), &mut child) {
                children.push(child);
            }
        }
    }
}
