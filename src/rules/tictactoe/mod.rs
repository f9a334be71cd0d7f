//! Tic-tac-toe: a run of rounds between two seats, either of which may be the computer.

mod board;
mod strategy;

use serde::{Deserialize, Serialize};

pub use board::{Board, Ending, Refusal};
pub use strategy::{Hint, Lesson, Reason};

use super::bin::Bin;
use super::history::History;
use super::players::{Player, Seat, Skill};
use super::results::{Finish, Uid};
use super::{Cue, Game, Random};

const CENTRE: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Scores {
    pub const fn swapped(self) -> Self {
        Self { wins: [self.wins[1], self.wins[0]], ..self }
    }
}

/// A round as its start and its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRound {
    starter: Seat,
    moves: History<usize>,
    assisted: bool,
    uid: Option<Uid>,
}

impl SavedRound {
    pub fn is_begun(&self) -> bool {
        self.assisted || self.moves.whole_line().next().is_some()
    }

    pub fn is_over(&self) -> bool {
        let board = self.moves.played().iter().copied().try_fold(Board::new(self.starter), Board::play);
        board.is_ok_and(|board| board.ending().is_some())
    }

    /// Each keeps the squares that they took.
    pub fn swapped(self) -> Self {
        if self.is_begun() { Self { starter: self.starter.other(), ..self } } else { self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Match {
    computers: [Option<Skill>; 2],
    scores: Scores,
    round: SavedRound,
    bin: Bin<(Scores, SavedRound)>,
}

impl Match {
    /// A round that could not have been played is dropped, and the scores are kept.
    pub fn from_saved(computers: [Option<Skill>; 2], scores: Scores, round: SavedRound) -> Self {
        let replays = round.moves.whole_line().try_fold(Board::new(round.starter), Board::play).is_ok();
        let round = if replays { round } else { SavedRound::default() };
        Self { computers, scores, round, bin: Bin::default() }
    }

    pub fn board(&self) -> Board {
        self.board_after(self.moves().len())
    }

    fn board_after(&self, count: usize) -> Board {
        let moves = self.moves()[..count].iter();
        moves.fold(Board::new(self.round.starter), |board, &square| board.marked(square, board.turn()))
    }

    pub fn save(&self) -> SavedRound {
        self.round.clone()
    }

    /// A round that has been begun takes the identity `unused`, unless it has one.
    pub fn identify(&mut self, unused: Uid) {
        if self.round.is_begun() {
            self.round.uid.get_or_insert(unused);
        }
    }

    pub const fn scores(&self) -> Scores {
        self.scores
    }

    pub const fn computers(&self) -> [Option<Skill>; 2] {
        self.computers
    }

    /// None until the round is over.
    pub fn finish(&self, players: [Player; 2]) -> Option<Finish> {
        let finish = Finish::between(Game::TicTacToe, players, self.board().ending()?.winner());
        Some(Finish { uid: self.round.uid, assisted: self.round.assisted, ..finish })
    }

    /// The seat that has just moved.
    pub fn last_mover(&self) -> Seat {
        self.board().turn().other()
    }

    pub fn person_won(&self) -> bool {
        self.board().ending().and_then(Ending::winner).is_some_and(|seat| self.computers[seat.index()].is_none())
    }

    /// What a person who has lost the round to the computer can learn from it.
    pub fn lesson(&self) -> Option<Lesson> {
        let loser = self.board().ending()?.winner().filter(|_| !self.person_won())?.other();
        let turns = self.moves().iter().enumerate().map(|(count, &square)| (self.board_after(count), square));
        strategy::lesson(turns.filter(|(board, _)| board.turn() == loser && self.computers[loser.index()].is_none()))
    }

    /// The sound of the move that was just made.
    pub fn cue(&self) -> Cue {
        match self.board().ending() {
            Some(_) if self.person_won() => Cue::Win,
            Some(_) => Cue::Draw,
            None => Cue::Move,
        }
    }

    /// The squares played so far, in order.
    pub fn moves(&self) -> &[usize] {
        self.round.moves.played()
    }

    pub fn is_over(&self) -> bool {
        self.board().ending().is_some()
    }

    /// The skill of the computer, if the next move is its own.
    pub fn computer_to_move(&self) -> Option<Skill> {
        self.computers[self.board().turn().index()].filter(|_| !self.is_over())
    }

    pub fn has_person(&self) -> bool {
        self.computers.contains(&None)
    }

    pub fn person_to_move(&self) -> bool {
        !self.is_over() && self.computer_to_move().is_none()
    }

    /// Where the focus belongs: the next free square after the last one played.
    pub fn focus_square(&self) -> Option<usize> {
        let board = self.board();
        let from = self.moves().last().copied().unwrap_or(CENTRE);
        (from..9).chain(0..from).find(|&square| board.mark(square).is_none())
    }

    /// A person's move.
    pub fn play(&mut self, square: usize) -> Result<(), Refusal> {
        if self.computer_to_move().is_some() {
            return Err(Refusal::ComputersTurn);
        }
        self.place(square).map(|()| self.bin.empty())
    }

    /// Lets the computer move, if it is its turn, and says whether it did.
    pub fn play_computer(&mut self, random: &mut Random) -> bool {
        let square = self.computer_to_move().and_then(|skill| skill.choose(self.board(), random));
        square.is_some_and(|square| self.place(square).is_ok())
    }

    fn place(&mut self, square: usize) -> Result<(), Refusal> {
        self.board().play(square)?;
        self.round.moves.push(square);
        self.score_if_over();
        Ok(())
    }

    fn score_if_over(&mut self) {
        let score = match self.board().ending() {
            Some(Ending::Win(seat)) => &mut self.scores.wins[seat.index()],
            Some(Ending::Draw) => &mut self.scores.draws,
            None => return,
        };
        *score = score.saturating_add(1);
        self.bin.empty();
    }

    /// A best square for the person to move. From then on the round counts as assisted.
    pub fn hint(&mut self) -> Option<Hint> {
        let hint = self.person_to_move().then(|| strategy::hint(self.board()))?;
        hint.inspect(|_| self.round.assisted = true)
    }

    /// Whether a person has a move to take back.
    pub fn can_undo(&self) -> bool {
        let movers = [self.round.starter, self.round.starter.other()];
        !self.is_over() && movers.iter().take(self.moves().len()).any(|seat| self.computers[seat.index()].is_none())
    }

    pub fn can_redo(&self) -> bool {
        self.round.moves.can_redo()
    }

    /// Goes back to a person's turn, so against the computer it takes back both moves.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        if !self.can_undo() {
            return Err(Refusal::NothingToUndo);
        }
        while self.round.moves.undo().is_some() && self.computer_to_move().is_some() {}
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        if !self.can_redo() {
            return Err(Refusal::NothingToRedo);
        }
        while self.round.moves.redo().is_some() && self.computer_to_move().is_some() {}
        self.score_if_over();
        Ok(())
    }

    /// Clears the board. The other player starts if the round was played to its end.
    pub fn next_round(&mut self) {
        let starter = if self.is_over() { self.round.starter.other() } else { self.round.starter };
        self.bin.throw_in((self.scores, self.round.clone()), self.can_undo());
        self.round = SavedRound { starter, ..SavedRound::default() };
    }

    pub fn reset(&mut self) {
        self.bin.throw_in((self.scores, self.round.clone()), self.can_undo() || self.scores != Scores::default());
        (self.scores, self.round) = Default::default();
    }

    pub const fn can_bring_back(&self) -> bool {
        self.bin.holds_a_game()
    }

    /// Brings back what [`Self::next_round`] or [`Self::reset`] threw away.
    pub fn bring_back(&mut self) {
        if let Some(game) = self.bin.take_back() {
            (self.scores, self.round) = game;
        }
    }
}
