//! A puzzle and what goes on round it: a hint, the solution being shown, and the review of a win.

use super::review::{Detour, Review};
use super::{Board, Picture, Puzzle, Refusal};
use crate::rules::Cue;
use crate::rules::bin::Bin;
use crate::rules::results::Uid;
use crate::rules::solver::Plan;

/// A dragged tile that travels this many tiles a second when it is let go has been flicked.
const FLICK: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    None,
    Hint,
    /// The solution plays by itself.
    Showing,
    /// The solution is shown one move at a time, and one is `due` as soon as it is known.
    Stepping {
        due: bool,
    },
}

/// What has just happened, with the tile that it concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Dealt,
    Moved(u8),
    Undone(u8),
    Redone(u8),
    Refused(Refusal),
    Thinking,
    MakingTables {
        percent: u8,
    },
    Hint {
        tile: u8,
        shortest: bool,
    },
    Shown(u8),
    Stepped(u8),
    /// The solution has stopped one move short, and this tile is the player's to slide.
    LastMove(u8),
    Solved,
}

impl News {
    pub const fn cue(self) -> Option<Cue> {
        match self {
            Self::Moved(_)
            | Self::Undone(_)
            | Self::Redone(_)
            | Self::Shown(_)
            | Self::Stepped(_)
            | Self::LastMove(_) => Some(Cue::Move),
            Self::Refused(_) => Some(Cue::Refused),
            Self::Solved => Some(Cue::Win),
            _ => None,
        }
    }
}

/// Whatever may move a tile gives the news of that, or of its refusal.
#[derive(Clone, Debug)]
pub struct Coach {
    puzzle: Puzzle,
    help: Help,
    news: News,
    /// How far the solver's tables are made, as heard from a search for this board.
    progress: Option<(Board, u8)>,
    review: Option<Review>,
    bin: Bin<Puzzle>,
}

impl Coach {
    pub fn new(puzzle: Puzzle) -> Self {
        let review = Review::of(&puzzle);
        Self { puzzle, help: Help::None, news: News::Dealt, progress: None, review, bin: Bin::default() }
    }

    pub fn start(&mut self, puzzle: Puzzle) {
        let Self { puzzle: old, mut bin, .. } = std::mem::replace(self, Self::new(puzzle));
        let was_in_play = old.is_timed();
        bin.throw_in(old, was_in_play);
        self.bin = bin;
    }

    /// The puzzle takes the identity `unused`, unless it has one.
    pub fn identify(&mut self, unused: Uid) {
        self.puzzle.saved.uid.get_or_insert(unused);
    }

    /// For when the deal's own picture cannot be had.
    pub const fn replace_picture(&mut self, picture: Picture) {
        self.puzzle.saved.picture = picture;
    }

    pub const fn can_bring_back(&self) -> bool {
        self.bin.holds_a_game()
    }

    pub fn bring_back(&mut self) {
        if let Some(puzzle) = self.bin.take_back() {
            *self = Self::new(puzzle);
        }
    }

    pub fn detour(&self) -> Option<Detour> {
        self.review.as_ref()?.detour()
    }

    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub const fn help(&self) -> Help {
        self.help
    }

    pub const fn is_showing(&self) -> bool {
        matches!(self.help, Help::Showing | Help::Stepping { .. })
    }

    pub fn news(&self) -> News {
        match (self.news, self.progress) {
            _ if self.puzzle.solved() => News::Solved,
            (News::Thinking | News::Dealt, Some((board, percent))) if self.boards_to_solve().contains(&board) => {
                News::MakingTables { percent }
            }
            (news, _) => news,
        }
    }

    pub fn hinted(&self) -> Option<u8> {
        self.puzzle.way_home().filter(|_| self.help == Help::Hint)?.tiles().first().copied()
    }

    pub fn boards_to_solve(&self) -> Vec<Board> {
        let for_review = self.review.as_ref().and_then(Review::board_to_solve);
        self.puzzle.boards_to_solve(self.help != Help::None).into_iter().chain(for_review).collect()
    }

    /// The player's own move, which ends any help. `news` tells what kind it is.
    pub fn attempt(
        &mut self,
        change: impl FnOnce(&mut Puzzle) -> Result<u8, Refusal>,
        news: fn(u8) -> News,
    ) -> Option<News> {
        match change(&mut self.puzzle) {
            Ok(tile) => Some(self.moved(news(tile), Help::None)),
            Err(Refusal::Solved) => None,
            Err(refusal) => {
                self.news = News::Refused(refusal);
                Some(self.news)
            }
        }
    }

    /// A tile was let go `share` of the way to the gap, at `speed` tiles a second. It moves, or falls back.
    pub fn let_go(&mut self, place: usize, share: f32, speed: f32) -> Option<News> {
        let moves = share > 0.5 || share > 0.0 && speed >= FLICK;
        moves.then(|| self.attempt(|puzzle| puzzle.slide_from(place), News::Moved))?
    }

    fn moved(&mut self, news: News, help: Help) -> News {
        (self.news, self.help) = (news, if self.puzzle.solved() { Help::None } else { help });
        self.review = Review::of(&self.puzzle);
        self.bin.empty();
        self.news()
    }

    pub fn ask_for(&mut self, help: Help) -> Option<News> {
        if self.puzzle.solved() {
            return None;
        }
        // Help with a deal is help with the earlier try at it too, which could still be brought back.
        if let Some(earlier) = self.bin.game_mut().filter(|earlier| earlier.deal == self.puzzle.deal) {
            earlier.saved.assisted = true;
        }
        (self.help, self.news) = (help, News::Thinking);
        self.puzzle.look_nearby();
        self.give_help()
    }

    /// Ends the help, and forgets the searches that were running for it.
    pub const fn stop(&mut self) {
        (self.help, self.news, self.progress) = (Help::None, News::Dealt, None);
    }

    /// For when nobody is watching: a hint that was given stays, and all that was still going on ends.
    pub fn pause(&mut self) {
        if self.is_showing() || self.news == News::Thinking {
            self.stop();
        }
        self.progress = None;
    }

    pub fn learn(&mut self, plan: Plan) -> Option<News> {
        if let Some(review) = &mut self.review {
            review.learn(&plan);
        }
        self.puzzle.learn(plan);
        self.review = self.review.take().or_else(|| Review::of(&self.puzzle));
        self.give_help()
    }

    /// `share` of the solver's tables is made, says the search for `board`.
    pub fn note_progress(&mut self, board: Board, share: f32) {
        let mut tenths = (0..10).rev().filter(|_| share < 1.0);
        self.progress = tenths.find(|&tenth| f32::from(tenth) <= share * 10.0).map(|tenth| (board, 10 * tenth));
    }

    pub fn count_second(&mut self) {
        self.puzzle.count_second();
    }

    /// While the solution plays by itself, makes its next move.
    pub fn show_next(&mut self) -> Option<News> {
        self.puzzle.look_nearby();
        (self.help == Help::Showing).then(|| self.follow_plan(News::Shown, Help::Showing))?
    }

    fn give_help(&mut self) -> Option<News> {
        if self.help == Help::Hint
            && !matches!(self.news, News::LastMove(_))
            && let Some(plan) = self.puzzle.take_help()
        {
            self.news = News::Hint { tile: plan.tiles()[0], shortest: plan.is_shortest() };
        }
        (self.help == Help::Stepping { due: true })
            .then(|| self.follow_plan(News::Stepped, Help::Stepping { due: false }))?
    }

    /// Plays the solution's next move, if it is known yet. The last is left to the player, with its tile marked.
    fn follow_plan(&mut self, news: fn(u8) -> News, then: Help) -> Option<News> {
        let plan = self.puzzle.take_help()?;
        self.puzzle.saved.shown = true;
        let (&last, before) = plan.tiles().split_last()?;
        if let Some(&next) = before.first() {
            self.puzzle.slide(next).ok()?;
        }
        Some(match *before {
            [next, _, ..] => self.moved(news(next), then),
            _ => self.moved(News::LastMove(last), Help::Hint),
        })
    }
}
