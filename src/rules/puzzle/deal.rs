//! Dealing a board at random, or taking one that was typed.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Board, BoardError, Level, Picture, Size};
use crate::rules::{Random, solver};

const BEGINNER_DISTANCE: RangeInclusive<usize> = 6..=12;

impl Level {
    /// The level that would deal a board like this one.
    pub(super) fn of(board: Board) -> Self {
        let near = solver::nearby(board).is_some_and(|plan| plan.length() <= *BEGINNER_DISTANCE.end());
        if near { Self::Beginner } else { Self::Advance }
    }
}

/// A board that a player typed, if there is a game in it.
pub fn read_deal(text: &str) -> Result<Board, BoardError> {
    let board: Board = text.parse()?;
    if board.solved() { Err(BoardError::AlreadySolved) } else { Ok(board) }
}

pub(super) fn deal(size: Size, level: Level, picture: Picture, random: &mut Random) -> Board {
    loop {
        let board = match level {
            Level::Beginner => near_a_goal(size, random),
            Level::Advance => anywhere(size, random),
        };
        if suits(picture, board) {
            return board;
        }
    }
}

/// The ring would cut out a picture's centre.
pub(super) fn suits(picture: Picture, deal: Board) -> bool {
    picture == Picture::None || deal.goal() == Board::in_rows(deal.size())
}

fn near_a_goal(size: Size, random: &mut Random) -> Board {
    let goal = if size == Size::Three && random.random() { Board::ring() } else { Board::in_rows(size) };
    let distance = random.random_range(BEGINNER_DISTANCE);
    loop {
        let board = wander(goal, distance, random);
        if solver::nearby(board).is_some_and(|plan| plan.length() == distance) {
            return board;
        }
    }
}

fn wander(mut board: Board, steps: usize, random: &mut Random) -> Board {
    let mut last = None;
    for _ in 0..steps {
        let onward: Vec<_> = board.moves().filter(|&(tile, _)| Some(tile) != last).collect();
        if let Some(&(tile, next)) = onward.choose(random) {
            (last, board) = (Some(tile), next);
        }
    }
    board
}

fn anywhere(size: Size, random: &mut Random) -> Board {
    let mut tiles: Vec<u32> = (0..size.places() as u32).collect();
    loop {
        tiles.shuffle(random);
        if let Some(board) = Board::new(&tiles).ok().filter(|board| !board.solved()) {
            return board;
        }
    }
}
