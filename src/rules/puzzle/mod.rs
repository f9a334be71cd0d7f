//! The sliding puzzle: a deal, the moves made on it, and the help that was given.

mod choices;
mod coach;
mod deal;
mod review;

use serde::{Deserialize, Serialize};

pub use choices::{Choices, Picture, Tiles};
pub use coach::{Coach, Help, News};
pub use deal::read_deal;
pub use solver::{Board, BoardError, Direction, GAP, Size};

use super::belongings::{Belonging, Part};
use super::history::History;
use super::players::Player;
pub use super::results::Level;
use super::results::{Finish, Solve, Uid, Verdict};
use super::solver::{self, Plan};
use super::{Game, Random};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TheGap,
    NotNextToGap(u8),
    NoTileThere,
    NothingToUndo,
    NothingToRedo,
    Solved,
}

/// How many moves the deal needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Par {
    pub moves: usize,
    /// False if a shorter way may exist.
    pub exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    deal: Board,
    level: Level,
    board: Board,
    history: History<u8>,
    seconds: u32,
    assisted: bool,
    shown: bool,
    par: Option<Par>,
    /// Kept while the player follows it, so that hints never lead in a circle.
    plan: Option<Plan>,
    uid: Option<Uid>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    deal: String,
    level: Level,
    moves: History<u8>,
    seconds: u32,
    assisted: bool,
    shown: bool,
    par: Option<Par>,
    uid: Option<Uid>,
}

impl Belonging for Saved {
    const PART: Part = Part::Play;

    fn is_begun(&self) -> bool {
        self.assisted || self.moves.whole_line().next().is_some()
    }

    fn is_over(&self) -> bool {
        Puzzle::from_saved(self.clone()).is_some_and(|puzzle| puzzle.solved())
    }
}

impl Saved {
    pub fn differs_only_in_time(&self, other: &Self) -> bool {
        *self == Self { seconds: self.seconds, ..other.clone() }
    }
}

impl Puzzle {
    pub fn new_game(size: Size, level: Level, random: &mut Random) -> Self {
        Self::dealt(deal::deal(size, level, random), level)
    }

    pub fn from_board(deal: Board) -> Self {
        Self::dealt(deal, Level::of(deal))
    }

    fn dealt(deal: Board, level: Level) -> Self {
        let history = History::default();
        let mut puzzle = Self {
            deal,
            level,
            board: deal,
            history,
            seconds: 0,
            assisted: false,
            shown: false,
            par: None,
            plan: None,
            uid: None,
        };
        puzzle.look_nearby();
        puzzle
    }

    pub const fn deal(&self) -> Board {
        self.deal
    }

    pub const fn level(&self) -> Level {
        self.level
    }

    pub const fn board(&self) -> Board {
        self.board
    }

    pub fn moves(&self) -> usize {
        self.history.played().len()
    }

    pub const fn seconds(&self) -> u32 {
        self.seconds
    }

    pub const fn assisted(&self) -> bool {
        self.assisted
    }

    pub const fn par(&self) -> Option<Par> {
        self.par
    }

    pub fn solved(&self) -> bool {
        self.board.solved()
    }

    pub fn can_undo(&self) -> bool {
        self.moves() > 0 && !self.solved()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo() && !self.solved()
    }

    /// The clock runs from the first move to the last.
    pub fn is_timed(&self) -> bool {
        self.can_undo() || self.can_redo()
    }

    pub fn count_second(&mut self) {
        self.seconds = self.seconds.saturating_add(self.is_timed().into());
    }

    pub fn slide(&mut self, tile: u8) -> Result<u8, Refusal> {
        if self.solved() {
            return Err(Refusal::Solved);
        }
        if tile == GAP {
            return Err(Refusal::TheGap);
        }
        self.board = self.board.slide(tile).ok_or(Refusal::NotNextToGap(tile))?;
        self.history.push(tile);
        Ok(tile)
    }

    pub fn slide_from(&mut self, place: usize) -> Result<u8, Refusal> {
        self.slide(*self.board.tiles().get(place).ok_or(Refusal::NoTileThere)?)
    }

    /// Slides the tile that would travel in `direction`.
    pub fn slide_towards(&mut self, direction: Direction) -> Result<u8, Refusal> {
        let behind_gap = self.board.size().next_to(self.board.gap(), direction.opposite());
        self.slide_from(behind_gap.ok_or(Refusal::NoTileThere)?)
    }

    pub fn undo(&mut self) -> Result<u8, Refusal> {
        self.retrace(History::undo, Refusal::NothingToUndo)
    }

    pub fn redo(&mut self) -> Result<u8, Refusal> {
        self.retrace(History::redo, Refusal::NothingToRedo)
    }

    /// Sliding a tile a second time puts it back, so undo and redo are the same step.
    fn retrace(&mut self, step: fn(&mut History<u8>) -> Option<u8>, at_end: Refusal) -> Result<u8, Refusal> {
        if self.solved() {
            return Err(Refusal::Solved);
        }
        let tile = step(&mut self.history).ok_or(at_end)?;
        self.board = self.board.slide(tile).ok_or(at_end)?;
        Ok(tile)
    }

    /// Takes in a solver's answer for the deal, for the board as it stands, or for one on the way to it.
    pub fn learn(&mut self, plan: Plan) {
        if plan.start() == self.deal && !self.par.is_some_and(|par| par.exact) {
            self.par = Some(Par { moves: plan.length(), exact: plan.is_shortest() });
        }
        let better = self.way_home().is_none_or(|known| !known.is_shortest() && plan.is_shortest());
        if better && plan.onward_from(self.board).is_some() {
            self.plan = Some(plan);
        }
    }

    /// Finds the way from here at once, if it is a short one.
    pub fn look_nearby(&mut self) {
        if let Some(plan) = solver::nearby(self.board) {
            self.learn(plan);
        }
    }

    /// The boards that a solver could still tell us more about: the deal for par, and this one for help.
    pub fn boards_to_solve(&self, help_wanted: bool) -> Vec<Board> {
        let open = |exact: Option<bool>| exact.is_none_or(|exact| !exact && self.deal.size() != Size::Five);
        let for_par = open(self.par.map(|par| par.exact)).then_some(self.deal);
        let for_help = (help_wanted && open(self.way_home().map(|plan| plan.is_shortest()))).then_some(self.board);
        for_par.into_iter().chain(for_help).collect()
    }

    /// The known way from here, if the board lies on one.
    pub fn way_home(&self) -> Option<Plan> {
        self.plan.as_ref()?.onward_from(self.board)
    }

    /// The way from here, given to the player. From then on the game counts as assisted.
    pub fn take_help(&mut self) -> Option<Plan> {
        self.way_home().filter(|plan| plan.length() > 0).inspect(|_| self.assisted = true)
    }

    /// The same deal from its start. Having been seen, it counts as assisted.
    pub fn again(&self) -> Self {
        let assisted = self.assisted || self.moves() > 0 || self.can_redo();
        Self { assisted, par: self.par, plan: self.plan.clone(), ..Self::dealt(self.deal, self.level) }
    }

    pub fn figures(&self) -> Solve {
        let (side, par) = (self.deal.size().side() as u8, self.par.map(|par| par.moves as u32));
        Solve { side, level: self.level, moves: self.moves() as u32, par, seconds: self.seconds, shown: self.shown }
    }

    /// None until it is solved.
    pub fn finish(&self, player: Player, picture: Picture) -> Option<Finish> {
        self.solved().then(|| Finish {
            uid: self.uid,
            assisted: self.assisted,
            solve: Some(self.figures()),
            picture: Some(picture.name().into()),
            ..Finish::new(Game::Puzzle, [(player, Verdict::Won)])
        })
    }

    pub fn save(&self) -> Saved {
        let Self { level, seconds, assisted, shown, par, uid, .. } = *self;
        Saved { deal: self.deal.to_string(), level, moves: self.history.clone(), seconds, assisted, shown, par, uid }
    }

    /// Replays a saved game, unless it could not have been played.
    pub fn from_saved(saved: Saved) -> Option<Self> {
        let Saved { deal, level, moves, seconds, assisted, shown, par, uid } = saved;
        let mut puzzle = Self::dealt(read_deal(&deal).ok()?, level);
        for tile in moves.whole_line() {
            puzzle.slide(tile).ok()?;
        }
        let board = moves.played().iter().try_fold(puzzle.deal, |board, &tile| board.slide(tile))?;
        Some(Self { board, history: moves, seconds, assisted, shown, par: puzzle.par.or(par), uid, ..puzzle })
    }
}
