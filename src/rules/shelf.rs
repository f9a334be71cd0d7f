//! What a player has won. It is worked out from their records, and every screen that shows a star asks here.

use std::collections::{BTreeMap, BTreeSet};

use super::lists::Topic;
use super::players::{Robot, Skill};
use super::puzzle::{Picture, Size};
use super::results::{Level, Solve, Verdict};

/// So many different words win a topic's prize.
pub const WORDS_FOR_A_PRIZE: usize = 10;

/// What stars belong to: one picture at one size and level. The easiest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    pub side: u8,
    pub level: Level,
    pub picture: Picture,
}

impl Frame {
    pub const fn new(size: Size, level: Level, picture: Picture) -> Self {
        Self { side: size.side() as u8, level, picture }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prize {
    Picture(Frame),
    Robot(Skill),
    Guess,
    Topic(Topic),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shelf {
    stars: BTreeMap<Frame, u32>,
    robots: BTreeSet<Skill>,
    has_won_guess: bool,
    words: BTreeMap<Topic, BTreeSet<String>>,
}

impl Shelf {
    pub fn add_solve(&mut self, picture: Picture, solve: Solve) {
        if solve.stars() > 0 {
            let best = self.stars.entry(Frame { side: solve.side, level: solve.level, picture }).or_default();
            *best = solve.stars().max(*best);
        }
    }

    /// Perfect cannot be beaten, so a draw will do.
    pub fn add_round_against(&mut self, robot: Robot, verdict: Verdict, had_hint: bool) {
        let is_enough = verdict == Verdict::Won || verdict == Verdict::Drawn && robot == Robot::Perfect;
        if is_enough && !had_hint {
            self.robots.extend(robot.skill());
        }
    }

    pub const fn add_guessing_win(&mut self) {
        self.has_won_guess = true;
    }

    pub fn add_found_word(&mut self, topic: Topic, word: &str) {
        self.words.entry(topic).or_default().insert(word.to_lowercase());
    }

    pub fn stars(&self, frame: Frame) -> u32 {
        self.stars.get(&frame).copied().unwrap_or(0)
    }

    pub fn words_found(&self, topic: &Topic) -> usize {
        self.words.get(topic).map_or(0, BTreeSet::len)
    }

    pub fn won(&self) -> BTreeSet<Prize> {
        let topics = self.words.keys().filter(|topic| self.words_found(topic) >= WORDS_FOR_A_PRIZE);
        let mut won: BTreeSet<_> = self.stars.keys().copied().map(Prize::Picture).collect();
        won.extend(self.robots.iter().copied().map(Prize::Robot));
        won.extend(self.has_won_guess.then_some(Prize::Guess));
        won.extend(topics.cloned().map(Prize::Topic));
        won
    }

    /// All that is won, with what is still to win among it: of the pictures, those of the easiest board that has any left.
    pub fn laid_out(&self, topics: impl IntoIterator<Item = Topic>) -> BTreeSet<Prize> {
        let levels = |size| [Level::Beginner, Level::Advance].map(|level| (size, level));
        let frames = |(size, level)| Picture::drawings().map(move |picture| Frame::new(size, level, picture));
        let mut boards = [Size::Three, Size::Four, Size::Five].into_iter().flat_map(levels).map(frames);
        let unfinished = boards.find(|frames| frames.clone().any(|frame| self.stars(frame) == 0));
        let mut prizes = self.won();
        prizes.extend(unfinished.into_iter().flatten().map(Prize::Picture));
        prizes.extend([Skill::Easy, Skill::Medium, Skill::Perfect].map(Prize::Robot));
        prizes.insert(Prize::Guess);
        prizes.extend(topics.into_iter().map(Prize::Topic));
        prizes
    }

    /// The next picture that has no stars at this size and level or, if all have some, simply the next. Numbers stay.
    pub fn picture_after(&self, solved: Frame) -> Picture {
        if solved.picture == Picture::None {
            return Picture::None;
        }
        let later = Picture::drawings().filter(|&picture| picture > solved.picture);
        let mut in_turn = later.chain(Picture::drawings()).filter(|&picture| picture != solved.picture);
        let without_stars = in_turn.clone().find(|&picture| self.stars(Frame { picture, ..solved }) == 0);
        without_stars.or_else(|| in_turn.next()).unwrap_or_default()
    }
}
