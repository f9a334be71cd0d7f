//! The solvers, against published counts and against each other.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use parlour::internals::rules::puzzle::{Board, Level, Picture, Puzzle, Size};
use parlour::internals::rules::solver::{Distances, Patterns, Plan, good_plan, solve};
use parlour::internals::store::SolverCache;
use rand::seq::IteratorRandom;

use crate::support::random;

/// OEIS A089473 and A089474: the 3×3 arrangements at each distance from each goal.
const FROM_ROWS: [usize; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878, 16993, 17110,
    23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];
const FROM_RING: [usize; 31] = [
    1, 4, 8, 8, 16, 32, 60, 72, 136, 200, 376, 512, 964, 1296, 2368, 3084, 5482, 6736, 11132, 12208, 18612, 18444,
    24968, 19632, 22289, 13600, 11842, 4340, 2398, 472, 148,
];

fn solves(plan: &Plan) -> bool {
    plan.tiles().iter().try_fold(plan.start(), |board, &tile| board.slide(tile)).is_some_and(|end| end.solved())
}

fn without_tables(board: Board) -> Plan {
    solve(board, || panic!("{board} needs no tables"), &AtomicBool::new(false)).unwrap()
}

#[test]
fn both_distance_tables_match_the_published_counts() {
    for (goal, published) in [(Board::in_rows(Size::Three), &FROM_ROWS[..]), (Board::ring(), &FROM_RING[..])] {
        let (mut layer, mut seen, mut counts) = (vec![goal], HashSet::from([goal]), Vec::new());
        while !layer.is_empty() {
            assert!(
                layer
                    .iter()
                    .all(|board| usize::from(Distances::shared().of(board)) == counts.len() && board.goal() == goal)
            );
            counts.push(layer.len());
            layer =
                layer.into_iter().flat_map(Board::moves).map(|step| step.1).filter(|&next| seen.insert(next)).collect();
        }
        assert_eq!(counts, published);
    }
    let plan = without_tables("726548103".parse().unwrap());
    assert!(plan.length() == 21 && plan.is_shortest() && solves(&plan));
}

/// IDA* on Manhattan distance alone: slow, and too simple to be wrong.
fn plain_shortest(start: Board) -> usize {
    fn within(board: Board, budget: usize, last: u8) -> bool {
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let estimate: usize = tiles.map(|(place, &tile)| board.size().steps(place, usize::from(tile) - 1)).sum();
        estimate == 0
            || estimate <= budget && board.moves().any(|(tile, next)| tile != last && within(next, budget - 1, tile))
    }
    (0..100).find(|&budget| within(start, budget, 0)).unwrap()
}

/// One test, because making the tables is slow in an unoptimised build.
#[test]
fn the_tables_give_shortest_plans_and_their_cache_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, progress) = (SolverCache::new(folder.path()), Mutex::new(Vec::new()));
    let patterns: &Patterns = cache.patterns(&|share| progress.lock().unwrap().push(share));
    assert!(progress.lock().unwrap().iter().any(|&share| (share - 1.0).abs() < 1e-6), "every placing is reached");

    let mut source = random(4);
    for _ in 0..40 {
        let wander = |(board, last): (Board, u8), _| {
            let (tile, next) = board.moves().filter(|step| step.0 != last).choose(&mut source).unwrap();
            (next, tile)
        };
        let board = (0..28).fold((Board::in_rows(Size::Four), 0), wander).0;
        let plan = solve(board, || patterns, &AtomicBool::new(false)).unwrap();
        assert!(solves(&plan) && plan.is_shortest());
        assert_eq!(plan.length(), plain_shortest(board), "{board}");
    }
    let far = Puzzle::new_game(Size::Four, Level::Advance, Picture::None, &mut source).board();
    assert_eq!(solve(far, || patterns, &AtomicBool::new(true)), None);
    // Each board on a shortest way is one move nearer, and no move gains more than that.
    let length = |board| solve(board, || patterns, &AtomicBool::new(false)).unwrap().length();
    let plan = solve(far, || patterns, &AtomicBool::new(false)).unwrap();
    assert!(solves(&plan));
    let mut board = far;
    for (left, &tile) in (0..plan.length()).rev().zip(plan.tiles()) {
        assert!(left > 40 || board.moves().all(|(_, next)| [left, left + 2].contains(&length(next))), "{board}");
        board = board.slide(tile).unwrap();
    }

    let file = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let whole = std::fs::read(&file).unwrap();
    assert!(SolverCache::new(folder.path()).cached().unwrap().bytes() == patterns.bytes());
    let mut flipped = whole.clone();
    flipped[1_000_000] ^= 1;
    for damaged in [&flipped[..], &whole[..whole.len() - 1], &[]] {
        std::fs::write(&file, damaged).unwrap();
        assert!(SolverCache::new(folder.path()).cached().is_none());
    }
}

#[test]
fn following_hints_finishes_a_5x5_in_few_moves() {
    let (mut source, mut total) = (random(5), 0);
    for _ in 0..3 {
        let mut game = Puzzle::new_game(Size::Five, Level::Advance, Picture::None, &mut source);
        game.learn(without_tables(game.board()));
        assert!(!game.par().unwrap().exact);
        while let Some(plan) = game.take_help() {
            game.slide(plan.tiles()[0]).unwrap();
        }
        assert!(game.solved());
        total += game.moves();
    }
    assert!(total <= 3 * 160, "{total}");
}

#[test]
fn a_good_plan_can_be_cancelled() {
    let board = Puzzle::new_game(Size::Four, Level::Advance, Picture::None, &mut random(6)).board();
    assert_eq!(good_plan(board, &AtomicBool::new(true)), None);
    assert!(solves(&good_plan(board, &AtomicBool::new(false)).unwrap()));
}
