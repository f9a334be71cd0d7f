//! The figures that are drawn from finished games.

use std::collections::{BTreeMap, VecDeque};

use super::players::PlayerId;
use super::results::{Level, Solve, Verdict};

const RECENT_GAMES: usize = 20;

/// One finished game from one player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub verdict: Verdict,
    pub opponent: Option<PlayerId>,
    pub assisted: bool,
    pub solve: Option<Solve>,
}

impl Played {
    /// How well it went, from 0 to 1: by the verdict or, for a board that was solved, by how near to par it was.
    pub fn merit(&self) -> f32 {
        match (self.solve, self.verdict) {
            (Some(Solve { par: Some(par), moves, .. }), _) => (par as f32 / moves.max(1) as f32).min(1.0),
            (_, Verdict::Won) => 1.0,
            (_, Verdict::Drawn) => 0.55,
            (_, Verdict::Lost) => 0.2,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Tally {
    pub const fn played(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    const fn add(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Won => self.won += 1,
            Verdict::Drawn => self.drawn += 1,
            Verdict::Lost => self.lost += 1,
        }
    }
}

/// The lowest and the mean of some figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spread {
    pub count: u32,
    best: Option<i64>,
    total: i64,
}

impl Spread {
    fn add(&mut self, figure: i64) {
        self.count += 1;
        self.total += figure;
        self.best = Some(self.best.map_or(figure, |best| best.min(figure)));
    }

    pub fn best_and_mean(self) -> Option<(i64, f64)> {
        self.best.map(|best| (best, self.total as f64 / f64::from(self.count)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SolveFigures {
    pub over_par: Spread,
    pub seconds: Spread,
}

/// One player's record at one game. Assisted games count only in `assisted` and `recent`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub unassisted: Tally,
    pub assisted: Tally,
    pub streak: u32,
    pub best_streak: u32,
    pub head_to_head: BTreeMap<PlayerId, Tally>,
    /// By the board's side and the level.
    pub solves: BTreeMap<(u8, Level), SolveFigures>,
    /// Oldest first.
    pub recent: VecDeque<Played>,
}

impl Summary {
    /// Games are added in the order in which they were played.
    pub fn add(&mut self, game: Played) {
        if self.recent.len() == RECENT_GAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(game);
        if game.assisted {
            return self.assisted.add(game.verdict);
        }
        self.unassisted.add(game.verdict);
        self.streak = if game.verdict == Verdict::Won { self.streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        if let Some(opponent) = game.opponent {
            self.head_to_head.entry(opponent).or_default().add(game.verdict);
        }
        if let Some(solve) = game.solve {
            let figures = self.solves.entry((solve.side, solve.level)).or_default();
            figures.seconds.add(solve.seconds.into());
            if let Some(over_par) = solve.over_par() {
                figures.over_par.add(over_par);
            }
        }
    }
}
