//! Additive 6-6-3 pattern databases for the 4×4 board (Korf and Felner, 2002), which also know where the gap is
//! (Clausecker and Reinefeld, 2019).
//!
//! A group's distance is the fewest moves of its own tiles that bring them home. Each such move changes it by exactly
//! one, so one bit for each place of the gap is enough to follow it: whether the detour, the pairs of moves beyond
//! Manhattan distance, is odd. A table's index is the tiles' places, four bits each.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::board::Size;

/// The tiles in the order of their four-bit fields: two groups of six, then one of three.
pub(super) const FIELD_ORDER: [u8; 15] = [1, 5, 6, 9, 10, 13, 7, 8, 11, 12, 14, 15, 2, 3, 4];
const GROUP: usize = 6;
const LARGE: usize = 1 << (4 * GROUP);
const SMALL: usize = 1 << 12;
/// 16 × 15 × 14 × 13 × 12 × 11 placings for each large table.
const LARGE_PLACINGS: usize = 2 * 5_765_760;

/// For each field and place, the steps from there to the home of that field's tile.
const STEPS_HOME: [[u8; 16]; 16] = {
    let mut steps = [[0; 16]; 16];
    let mut pair = 0;
    while pair < 16 * FIELD_ORDER.len() {
        steps[pair / 16][pair % 16] = Size::Four.steps(FIELD_ORDER[pair / 16] as usize - 1, pair % 16) as u8;
        pair += 1;
    }
    steps
};

/// Follows one group through the tables: its entry, and in the lowest bit the table bit that was last read.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor(u32);

/// What one move does to the group of the tile that moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    change: u32,
    pub group: u8,
    gap: u8,
    /// 1 if it adds to the Manhattan distance.
    outward: u8,
}

impl Step {
    /// The tile in `field` slides `from` one place `to` the gap.
    pub fn new(field: usize, from: usize, to: usize) -> Self {
        Self {
            change: ((from ^ to) as u32) << (4 * (field % GROUP) + 1),
            group: (field / GROUP) as u8,
            gap: from as u8,
            outward: u8::from(STEPS_HOME[field][to] > STEPS_HOME[field][from]),
        }
    }

    /// The cursor after the step, given its [`Patterns::entry`]; and 1 if the group is further from home, 0 if nearer.
    #[inline(always)]
    pub fn apply(self, cursor: Cursor, entry: u16) -> (Cursor, u8) {
        let flipped = (u32::from(entry) >> self.gap ^ cursor.0) & 1;
        (Cursor(cursor.0 ^ self.change ^ flipped), self.outward ^ flipped as u8)
    }
}

pub struct Patterns(Box<[u8; Self::BYTES]>);

impl Patterns {
    pub const BYTES: usize = 2 * (2 * LARGE + SMALL);

    /// Makes the tables, calling `progress` with the share that is done.
    pub fn build(progress: &(dyn Fn(f32) + Sync)) -> Self {
        let mut tables = vec![0; Self::BYTES];
        let (first, rest) = tables.as_chunks_mut().0.split_at_mut(LARGE);
        let (second, third) = rest.split_at_mut(LARGE);
        let done = AtomicUsize::new(0);
        let report = |placings| {
            progress((done.fetch_add(placings, Ordering::Relaxed) + placings) as f32 / LARGE_PLACINGS as f32);
        };
        fill(third, 2, &|_| ());
        thread::scope(|scope| {
            scope.spawn(|| fill(first, 0, &report));
            fill(second, 1, &report);
        });
        Self::from_bytes(tables).expect("the tables were given their own size")
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        bytes.into_boxed_slice().try_into().ok().map(Self)
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_slice()
    }

    /// A group's cursor, and its distance, which is found by walking it home. `places` has a place for each field.
    pub(super) fn locate(&self, places: u64, group: usize, gap: u8) -> (Cursor, u8) {
        let even = Cursor(2 * (group * LARGE + (places >> (4 * GROUP * group)) as usize % LARGE) as u32);
        let start = Cursor(even.0 | u32::from(self.entry(even, Step::default()) >> gap & 1));
        let nearer = |&(cursor, gap): &(Cursor, u8)| {
            let index = cursor.0 as usize / 2 % LARGE;
            moves(group, index, region(group, index, 1 << gap)).find_map(|(field, from, to)| {
                let step = Step::new(field, from, to);
                let (next, further) = step.apply(cursor, self.entry(cursor, step));
                (further == 0).then_some((next, step.gap))
            })
        };
        (start, std::iter::successors(Some((start, gap)), nearer).skip(1).count() as u8)
    }

    /// The entry that `step` leads to. Reading it usually misses the CPU's cache.
    #[inline(always)]
    pub(super) fn entry(&self, cursor: Cursor, step: Step) -> u16 {
        u16::from_le_bytes(self.0.as_chunks().0[(cursor.0 ^ step.change) as usize / 2])
    }
}

/// Each field of a group, with its tile's place.
#[inline]
fn fields(group: usize, index: usize) -> impl Iterator<Item = (usize, usize)> {
    (GROUP * group..FIELD_ORDER.len().min(GROUP * (group + 1)))
        .zip(0..)
        .map(move |(field, n)| (field, index >> (4 * n) & 15))
}

/// Where the gap can wander from `gaps` without moving any of the group's tiles, one bit each.
#[inline]
fn region(group: usize, index: usize, mut gaps: u16) -> u16 {
    let free = !fields(group, index).fold(0, |taken, (_, place)| taken | 1 << place);
    loop {
        let wider = gaps | around(gaps) & free;
        if wider == gaps {
            return gaps;
        }
        gaps = wider;
    }
}

/// Each move of one of the group's tiles into the gap's region: its field, from where, and to where.
#[inline]
fn moves(group: usize, index: usize, region: u16) -> impl Iterator<Item = (usize, usize, usize)> {
    fields(group, index)
        .flat_map(move |(field, from)| ones((around(1 << from) & region).into()).map(move |to| (field, from, to)))
}

/// A breadth-first search back from the goal. Each layer is swept in index order, which keeps memory access close.
fn fill(table: &mut [[u8; 2]], group: usize, report: &dyn Fn(usize)) {
    let goal =
        fields(group, 0).map(|(field, _)| usize::from(FIELD_ORDER[field] - 1) << (4 * (field % GROUP))).sum::<usize>();
    // For each placing, a bit for each place of the gap.
    let mut expanded = vec![0_u16; table.len()];
    let mut reached = vec![0_u16; table.len()];
    let mut layer = vec![0_u64; table.len() / 64];
    let mut next_layer = layer.clone();
    reached[goal] = 1 << 15;
    layer[goal / 64] = 1 << (goal % 64);
    for distance in 0..u8::MAX {
        let mut placings = 0;
        for (word, bits) in layer.iter_mut().enumerate() {
            for index in ones(std::mem::take(bits)).map(|bit| word * 64 + bit) {
                let fresh = reached[index] & !expanded[index];
                if fresh == 0 {
                    continue;
                }
                placings += usize::from(expanded[index] == 0);
                let region = region(group, index, fresh);
                expanded[index] |= region;
                let manhattan: u8 = fields(group, index).map(|(field, place)| STEPS_HOME[field][place]).sum();
                let is_odd = u16::from((distance - manhattan) / 2 % 2);
                table[index] = (u16::from_le_bytes(table[index]) | (region * is_odd)).to_le_bytes();
                moves(group, index, region).for_each(|(field, from, to)| {
                    // A move flips the parity of the placing, so `next` is never in the layer being swept.
                    let next = index ^ (from ^ to) << (4 * (field - GROUP * group));
                    reached[next] |= 1 << from;
                    next_layer[next / 64] |= 1 << (next % 64);
                });
            }
        }
        report(placings);
        std::mem::swap(&mut layer, &mut next_layer);
        if layer.iter().all(|&bits| bits == 0) {
            break;
        }
    }
}

/// The positions of the bits that are set.
#[inline]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The places next to any of `places`, one bit each.
pub(super) const fn around(places: u16) -> u16 {
    places << 4 | places >> 4 | (places & 0x7777) << 1 | (places & 0xeeee) >> 1
}
