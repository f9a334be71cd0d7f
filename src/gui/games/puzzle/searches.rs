//! Runs the solver off the UI thread, for exactly the boards whose answer is wanted.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use async_channel::Sender;

use crate::channel::send_if_wanted;
use crate::gui::tasks::Task;
use crate::rules::puzzle::{Board, Size};
use crate::rules::solver::{self, Plan};
use crate::store::SolverCache;

/// After this, a good plan is sought beside the best one, so that some answer is there within a second.
const PATIENCE: Duration = Duration::from_millis(750);

pub enum Finding {
    /// The share of the solver's tables that is made, as the search for this board tells it.
    Progress(Board, f32),
    Plan(Plan),
}

pub struct Searches {
    tables: Arc<SolverCache>,
    running: Vec<(Board, Task)>,
}

impl Searches {
    pub fn new(cache_folder: &Path) -> Self {
        Self { tables: Arc::new(SolverCache::new(cache_folder)), running: Vec::new() }
    }

    /// Starts a search for each board that has none, and cancels all others.
    pub fn want(&mut self, boards: &[Board], on_answer: &(impl Fn(Finding) + Clone + 'static)) {
        self.running.retain(|(board, _)| boards.contains(board));
        for &board in boards {
            if self.running.iter().all(|running| running.0 != board) {
                let tables = Arc::clone(&self.tables);
                let task = Task::start(
                    move |findings, cancelled| search(board, &tables, findings, cancelled),
                    on_answer.clone(),
                );
                self.running.push((board, task));
            }
        }
    }
}

fn search(board: Board, tables: &SolverCache, findings: &Sender<Finding>, cancelled: &AtomicBool) {
    let report = |plan: Option<Plan>| {
        if let Some(plan) = plan {
            send_if_wanted(findings, Finding::Plan(plan));
        }
    };
    let (finished, has_finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if board.size() == Size::Four && has_finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                report(solver::good_plan(board, cancelled));
            }
        });
        report(solver::solve(
            board,
            || tables.patterns(&|share| send_if_wanted(findings, Finding::Progress(board, share))),
            cancelled,
        ));
        drop(finished);
    });
}
