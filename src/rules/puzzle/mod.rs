//! The sliding puzzle: a deal, the moves made on it, and the help that was given.

mod choices;
mod coach;
mod deal;
mod gallery;
mod review;

use serde::{Deserialize, Serialize};

pub use choices::{Photo, Picture, PuzzleChoices};
pub use coach::{Coach, Help, News};
pub use deal::read_deal;
pub use gallery::Gallery;
pub use solver::{Board, BoardError, Direction, GAP, Size};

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
    saved: Saved,
    deal: Board,
    board: Board,
    /// Kept while the player follows it, so that hints never lead in a circle.
    plan: Option<Plan>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    deal: String,
    level: Level,
    /// It belongs to the deal, so that no other can be given the deal's stars.
    picture: Picture,
    moves: History<u8>,
    seconds: u32,
    assisted: bool,
    shown: bool,
    is_second_try: bool,
    par: Option<Par>,
    uid: Option<Uid>,
}

impl Saved {
    pub fn is_begun(&self) -> bool {
        self.assisted || self.moves.whole_line().next().is_some()
    }

    pub fn is_over(&self) -> bool {
        Puzzle::from_saved(self.clone()).is_some_and(|puzzle| puzzle.solved())
    }

    pub fn differs_only_in_time(&self, other: &Self) -> bool {
        *self == Self { seconds: self.seconds, ..other.clone() }
    }
}

impl Puzzle {
    pub fn new_game(size: Size, level: Level, picture: Picture, random: &mut Random) -> Self {
        Self::dealt(deal::deal(size, level, picture, random), level, picture)
    }

    pub fn from_board(deal: Board) -> Self {
        Self::dealt(deal, Level::of(deal), Picture::None)
    }

    /// The same deal from its start with `picture` on it, unless its goal is the ring.
    pub fn with_picture(&self, picture: Picture) -> Self {
        Self::dealt(self.deal, self.saved.level, if deal::suits(picture, self.deal) { picture } else { Picture::None })
    }

    fn dealt(deal: Board, level: Level, picture: Picture) -> Self {
        let saved = Saved { deal: deal.to_string(), level, picture, ..Saved::default() };
        let mut puzzle = Self { saved, deal, board: deal, plan: None };
        puzzle.look_nearby();
        puzzle
    }

    pub const fn deal(&self) -> Board {
        self.deal
    }

    pub const fn level(&self) -> Level {
        self.saved.level
    }

    pub const fn picture(&self) -> Picture {
        self.saved.picture
    }

    pub const fn is_second_try(&self) -> bool {
        self.saved.is_second_try
    }

    pub const fn board(&self) -> Board {
        self.board
    }

    pub fn moves(&self) -> usize {
        self.saved.moves.played().len()
    }

    pub const fn seconds(&self) -> u32 {
        self.saved.seconds
    }

    pub const fn assisted(&self) -> bool {
        self.saved.assisted
    }

    pub const fn par(&self) -> Option<Par> {
        self.saved.par
    }

    pub fn solved(&self) -> bool {
        self.board.solved()
    }

    pub fn can_undo(&self) -> bool {
        self.moves() > 0 && !self.solved()
    }

    pub fn can_redo(&self) -> bool {
        self.saved.moves.can_redo() && !self.solved()
    }

    /// The clock runs from the first move to the last.
    pub fn is_timed(&self) -> bool {
        self.can_undo() || self.can_redo()
    }

    pub fn count_second(&mut self) {
        self.saved.seconds = self.saved.seconds.saturating_add(self.is_timed().into());
    }

    pub fn slide(&mut self, tile: u8) -> Result<u8, Refusal> {
        if self.solved() {
            return Err(Refusal::Solved);
        }
        if tile == GAP {
            return Err(Refusal::TheGap);
        }
        self.board = self.board.slide(tile).ok_or(Refusal::NotNextToGap(tile))?;
        self.saved.moves.push(tile);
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
        let tile = step(&mut self.saved.moves).ok_or(at_end)?;
        self.board = self.board.slide(tile).ok_or(at_end)?;
        Ok(tile)
    }

    /// Takes in a solver's answer for the deal, for the board as it stands, or for one on the way to it.
    pub fn learn(&mut self, plan: Plan) {
        if plan.start() == self.deal && !self.saved.par.is_some_and(|par| par.exact) {
            self.saved.par = Some(Par { moves: plan.length(), exact: plan.is_shortest() });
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
        let for_par = open(self.saved.par.map(|par| par.exact)).then_some(self.deal);
        let for_help = (help_wanted && open(self.way_home().map(|plan| plan.is_shortest()))).then_some(self.board);
        for_par.into_iter().chain(for_help).collect()
    }

    /// The known way from here, if the board lies on one.
    pub fn way_home(&self) -> Option<Plan> {
        self.plan.as_ref()?.onward_from(self.board)
    }

    /// The way from here, given to the player. From then on the game counts as assisted.
    pub fn take_help(&mut self) -> Option<Plan> {
        self.way_home().filter(|plan| plan.length() > 0).inspect(|_| self.saved.assisted = true)
    }

    /// The same deal from its start. The help that it has had still counts.
    pub fn again(&self) -> Self {
        let is_second_try = self.saved.is_second_try || self.moves() > 0 || self.can_redo();
        let saved = Saved { moves: History::default(), seconds: 0, is_second_try, uid: None, ..self.save() };
        Self { saved, deal: self.deal, board: self.deal, plan: self.plan.clone() }
    }

    pub fn figures(&self) -> Solve {
        Solve {
            side: self.deal.size().side() as u8,
            level: self.saved.level,
            moves: self.moves() as u32,
            par: self.saved.par.map(|par| par.moves as u32),
            seconds: self.saved.seconds,
            hinted: self.saved.assisted,
            shown: self.saved.shown,
        }
    }

    /// None until it is solved.
    pub fn finish(&self, player: Player) -> Option<Finish> {
        self.solved().then(|| Finish {
            uid: self.saved.uid,
            assisted: self.saved.assisted,
            solve: Some(self.figures()),
            picture: Some(self.saved.picture.name().into()),
            ..Finish::new(Game::Puzzle, [(player, Verdict::Won)])
        })
    }

    pub fn save(&self) -> Saved {
        self.saved.clone()
    }

    /// Replays a saved game, unless it could not have been played.
    pub fn from_saved(saved: Saved) -> Option<Self> {
        let mut puzzle = Self::dealt(read_deal(&saved.deal).ok()?, saved.level, saved.picture);
        for tile in saved.moves.whole_line() {
            puzzle.slide(tile).ok()?;
        }
        puzzle.board = saved.moves.played().iter().try_fold(puzzle.deal, |board, &tile| board.slide(tile))?;
        puzzle.saved = Saved { deal: puzzle.deal.to_string(), par: puzzle.par().or(saved.par), ..saved };
        Some(puzzle)
    }
}
