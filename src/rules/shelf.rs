//! What a player has won. It is worked out from their records, and every screen that shows a star asks here.

use std::collections::{BTreeMap, BTreeSet};

use super::lists::Topic;
use super::players::{Robot, Skill};
use super::puzzle::{Picture, Puzzle, Size};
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

    /// Whether solving that puzzle is still to come, and would win this frame's stars.
    pub fn is_played_for_in(self, puzzle: &Puzzle) -> bool {
        !puzzle.solved() && self == Self::new(puzzle.deal().size(), puzzle.level(), puzzle.picture())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prize {
    Picture(Frame),
    Robot(Skill),
    Guess,
    Topic(Topic),
}

/// A game that goes towards a prize, or would have with no help.
#[derive(Clone, Debug)]
pub enum Feat {
    Solved(Picture, Solve),
    BeatRobot { skill: Skill, had_hint: bool },
    WonGuess,
    FoundWord(Topic, String),
}

impl Feat {
    /// Perfect cannot be beaten, so a draw will do.
    pub fn against(robot: Robot, verdict: Verdict, had_hint: bool) -> Option<Self> {
        let is_enough = verdict == Verdict::Won || verdict == Verdict::Drawn && robot == Robot::Perfect;
        if is_enough { Some(Self::BeatRobot { skill: robot.skill()?, had_hint }) } else { None }
    }

    pub fn prize(&self) -> Prize {
        match self {
            Self::Solved(picture, Solve { side, level, .. }) => {
                Prize::Picture(Frame { side: *side, level: *level, picture: *picture })
            }
            Self::BeatRobot { skill, .. } => Prize::Robot(*skill),
            Self::WonGuess => Prize::Guess,
            Self::FoundWord(topic, _) => Prize::Topic(topic.clone()),
        }
    }

    pub const fn is_lost_to_help(&self) -> bool {
        match self {
            Self::Solved(_, solve) => solve.stars() == 0,
            Self::BeatRobot { had_hint, .. } => *had_hint,
            Self::WonGuess | Self::FoundWord(..) => false,
        }
    }
}

/// What a game has done for a prize that was not on the shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrizeNews {
    None,
    Won,
    LostToHelp,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shelf {
    won: BTreeSet<Prize>,
    stars: BTreeMap<Frame, u32>,
    words: BTreeMap<Topic, BTreeSet<String>>,
}

impl Shelf {
    pub fn add(&mut self, feat: &Feat) -> PrizeNews {
        let prize = feat.prize();
        if feat.is_lost_to_help() {
            return if self.won.contains(&prize) { PrizeNews::None } else { PrizeNews::LostToHelp };
        }
        if let (Feat::Solved(_, solve), Prize::Picture(frame)) = (feat, &prize) {
            self.stars.insert(*frame, solve.stars().max(self.stars(*frame)));
        }
        if let Feat::FoundWord(topic, word) = feat {
            self.words.entry(topic.clone()).or_default().insert(word.to_lowercase());
            if self.words_found(topic) < WORDS_FOR_A_PRIZE {
                return PrizeNews::None;
            }
        }
        if self.won.insert(prize) { PrizeNews::Won } else { PrizeNews::None }
    }

    pub fn stars(&self, frame: Frame) -> u32 {
        self.stars.get(&frame).copied().unwrap_or(0)
    }

    pub fn words_found(&self, topic: &Topic) -> usize {
        self.words.get(topic).map_or(0, BTreeSet::len)
    }

    pub const fn won(&self) -> &BTreeSet<Prize> {
        &self.won
    }

    /// All that is won, with what is still to win among it: of the pictures, those of the easiest board that has any left.
    pub fn laid_out(&self, topics: impl IntoIterator<Item = Topic>) -> BTreeSet<Prize> {
        let levels = |size| [Level::Beginner, Level::Advance].map(|level| (size, level));
        let frames = |(size, level)| Picture::drawings().map(move |picture| Frame::new(size, level, picture));
        let mut boards = [Size::Three, Size::Four, Size::Five].into_iter().flat_map(levels).map(frames);
        let unfinished = boards.find(|frames| frames.clone().any(|frame| self.stars(frame) == 0));
        let mut prizes = self.won.clone();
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
