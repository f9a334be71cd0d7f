//! Which 4×4 moves are worth trying next. Of all the short routes that shuffle the tiles alike only the first is
//! taken, and a small automaton tells the others as the search goes (Taylor and Korf, 1993).

use std::collections::HashSet;
use std::iter;

use super::patterns::{around, ones};

/// The longest routes that are compared.
const LONGEST: usize = 10;

/// A tile's slide, and the automaton's state after it.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Move {
    /// The place that the tile leaves and the place that it takes, four bits each.
    pub places: u8,
    /// How many moves can follow.
    pub choices: u8,
    state: u16,
}

impl Move {
    #[inline(always)]
    pub const fn from(self) -> usize {
        self.places as usize >> 4
    }

    #[inline(always)]
    pub const fn to(self) -> usize {
        self.places as usize & 15
    }
}

pub(super) struct Routes {
    starts: [Move; 16],
    onward: Vec<[Move; 4]>,
}

impl Routes {
    pub fn new() -> Self {
        let routes = explore();
        let states: Vec<_> = (0..routes.len()).filter(|&index| routes[index].is_state).collect();
        let move_to = |index: usize| {
            let mut endings = iter::successors(Some(index), |&index| Some(routes[index].ending));
            let state = endings.find_map(|index| states.binary_search(&index).ok()).unwrap_or(0);
            let route = &routes[states[state]];
            Move { places: route.places, choices: route.onward().count() as u8, state: state as u16 }
        };
        let onward = |&index: &usize| {
            let mut moves = routes[index].onward().map(move_to);
            std::array::from_fn(|_| moves.next().unwrap_or_default())
        };
        Self { starts: std::array::from_fn(move_to), onward: states.iter().map(onward).collect() }
    }

    /// Stands in for the last move, before any is made.
    pub const fn start(&self, gap: usize) -> Move {
        self.starts[gap]
    }

    /// The first `last.choices` of these can follow `last`.
    #[inline(always)]
    pub fn after(&self, last: Move) -> &[Move; 4] {
        &self.onward[usize::from(last.state)]
    }
}

/// Some moves in a row. Routes refer to each other by index.
#[derive(Clone, Copy, Default)]
struct Route {
    first_gap: u8,
    /// The last move's places, as in [`Move`].
    places: u8,
    /// For each place, where its tile started, four bits each.
    shuffle: u64,
    /// This route without its last move.
    beginning: usize,
    /// This route without its first move.
    ending: usize,
    /// The route after each of the gap's moves, unless it is a repeat.
    longer: [Option<u32>; 4],
    /// It begins some repeat, so the automaton must remember it.
    is_state: bool,
}

impl Route {
    fn onward(&self) -> impl Iterator<Item = usize> {
        self.longer.iter().flatten().map(|&index| index as usize)
    }
}

/// Every route that has no repeat within it, shortest first. The first sixteen are empty, one for each gap.
fn explore() -> Vec<Route> {
    let empty = |gap| Route { first_gap: gap, places: gap * 17, shuffle: 0xfedc_ba98_7654_3210, ..Route::default() };
    let mut routes: Vec<_> = (0..16).map(empty).collect();
    let mut seen: HashSet<_> = routes.iter().map(|route| (route.first_gap, route.shuffle)).collect();
    let mut layer = 0..routes.len();
    for length in 0..LONGEST {
        for index in layer.clone() {
            let route = routes[index];
            let gap = usize::from(route.places >> 4);
            for (choice, from) in ones(around(1 << gap).into()).enumerate() {
                let ending = if length == 0 { Some(from as u32) } else { routes[route.ending].longer[choice] };
                let Some(ending) = ending.map(|ending| ending as usize) else { continue };
                let swap = (route.shuffle >> (4 * from) ^ route.shuffle >> (4 * gap)) & 15;
                let shuffle = route.shuffle ^ swap << (4 * from) ^ swap << (4 * gap);
                if seen.insert((route.first_gap, shuffle)) {
                    routes[index].longer[choice] = Some(routes.len() as u32);
                    let first_gap = route.first_gap;
                    let places = (from << 4 | gap) as u8;
                    routes.push(Route { first_gap, places, shuffle, beginning: index, ending, ..Route::default() });
                } else {
                    let mut at = index;
                    while !std::mem::replace(&mut routes[at].is_state, true) {
                        at = routes[at].beginning;
                    }
                }
            }
        }
        layer = layer.end..routes.len();
    }
    routes
}
