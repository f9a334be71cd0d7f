//! How the computer chooses a square, and why a hint is a good one.

use rand::seq::IndexedRandom;

use super::{Board, Ending};
use crate::rules::Random;
use crate::rules::players::{Seat, Skill};

/// Centre, corners, sides: the order in which a hint prefers equally good squares.
const BY_STRENGTH: [usize; 9] = [4, 0, 2, 6, 8, 1, 3, 5, 7];
const BEYOND_ANY_VALUE: i8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Wins,
    Blocks,
    /// It makes two threats at once.
    Forks,
    LeadsToWin,
    /// The other player was about to fork.
    StopsFork,
    HoldsDraw,
    /// Nothing saves the round against best play, and this holds out the longest.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub square: usize,
    pub reason: Reason,
}

/// The move that lost a round, and a square that would have held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// As it was before that move.
    pub board: Board,
    pub lost_by: usize,
    pub held_by: usize,
}

impl Skill {
    /// The squares that this skill thinks equally good. Easy takes a win that is there, Medium also blocks but sees no
    /// fork coming, and Perfect never loses.
    pub fn candidates(self, board: Board) -> Vec<usize> {
        let wins = completing_squares(board, board.turn());
        let blocks = completing_squares(board, board.turn().other());
        match self {
            Self::Perfect => best_squares(board).1,
            _ if !wins.is_empty() => wins,
            Self::Medium if !blocks.is_empty() => blocks,
            _ => board.free_squares().collect(),
        }
    }

    pub(super) fn choose(self, board: Board, random: &mut Random) -> Option<usize> {
        self.candidates(board).choose(random).copied()
    }
}

pub(super) fn hint(board: Board) -> Option<Hint> {
    let (value, best) = best_squares(board);
    let seat = board.turn();
    let blocks = completing_squares(board, seat.other());
    let square = *best.iter().find(|square| blocks.contains(square)).or(best.first())?;
    let forks = |seat, square| completing_squares(board.marked(square, seat), seat).len() > 1;
    let reason = match value {
        ..0 => Reason::Lost,
        _ if completing_squares(board, seat).contains(&square) => Reason::Wins,
        _ if blocks.contains(&square) => Reason::Blocks,
        _ if forks(seat, square) => Reason::Forks,
        1.. => Reason::LeadsToWin,
        0 if board.free_squares().any(|square| forks(seat.other(), square)) => Reason::StopsFork,
        0 => Reason::HoldsDraw,
    };
    Some(Hint { square, reason })
}

/// The loser's last move from a position that could still be held. `turns` are theirs, each with the square played.
pub(super) fn lesson(mut turns: impl DoubleEndedIterator<Item = (Board, usize)>) -> Option<Lesson> {
    let (board, lost_by) = turns.rfind(|&(board, _)| best_squares(board).0 >= 0)?;
    Some(Lesson { board, lost_by, held_by: hint(board)?.square })
}

fn completing_squares(board: Board, seat: Seat) -> Vec<usize> {
    board.free_squares().filter(|&square| board.marked(square, seat).ending() == Some(Ending::Win(seat))).collect()
}

/// The best value that the player to move can get, and the squares that get it.
fn best_squares(board: Board) -> (i8, Vec<usize>) {
    let legal = BY_STRENGTH.into_iter().filter_map(|square| Some((square, board.play(square).ok()?)));
    let valued: Vec<_> =
        legal.map(|(square, next)| (square, -value(next, -BEYOND_ANY_VALUE, BEYOND_ANY_VALUE))).collect();
    let best = valued.iter().map(|&(_, value)| value).max().unwrap_or(0);
    (best, valued.into_iter().filter(|&(_, value)| value == best).map(|(square, _)| square).collect())
}

/// Negamax with alpha-beta pruning, for the player to move. An earlier win is worth more.
fn value(board: Board, mut alpha: i8, beta: i8) -> i8 {
    match board.ending() {
        Some(Ending::Win(_)) => return -1 - board.free_squares().count() as i8,
        Some(Ending::Draw) => return 0,
        None => {}
    }
    for square in BY_STRENGTH.into_iter().filter(|&square| board.mark(square).is_none()) {
        alpha = alpha.max(-value(board.marked(square, board.turn()), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
