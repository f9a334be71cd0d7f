//! The thread that does all the work on `parlour.db` while a window is open.

mod changes;
mod worker;

use std::path::Path;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use async_channel::{Receiver, Sender};

pub use self::changes::{Change, Loss};
use self::worker::Worker;
pub use self::worker::{Health, Stored};
use crate::channel::send_if_wanted;
use crate::store::connection::{Access, Database, Fault};

const RETRY_AFTER: Duration = Duration::from_secs(1);

enum Job {
    Save(Vec<Change>, Sender<Health>),
    Ask(Box<dyn FnOnce(&mut Worker) + Send>),
}

/// Dropping it waits for one last try at whatever is unsaved.
pub struct StoreThread {
    jobs: Option<mpsc::Sender<Job>>,
    thread: Option<JoinHandle<Option<Loss>>>,
}

impl StoreThread {
    /// Reads what is stored. Under [`Access::Read`] nothing is ever written.
    pub fn open(folder: &Path, access: Access) -> (Self, Stored, Health) {
        let (worker, stored, health) = Worker::open(folder, access);
        let (jobs, queue) = mpsc::channel();
        (Self { jobs: Some(jobs), thread: Some(thread::spawn(move || run(worker, &queue))) }, stored, health)
    }

    /// Queues `changes`. The receiver is told how saving goes, and closes once they are on disk or a later save
    /// has taken them over.
    pub fn save(&self, changes: Vec<Change>) -> Receiver<Health> {
        let (listener, news) = async_channel::unbounded();
        self.send_unless_closed(Job::Save(changes, listener));
        news
    }

    /// Runs `question` after the saves that came before it. One that only reads sees them even if they have failed.
    pub fn ask<Answer: Send + 'static>(
        &self,
        access: Access,
        question: impl FnOnce(&mut Database) -> Result<Answer, Fault> + Send + 'static,
    ) -> Receiver<Result<Answer, Fault>> {
        let (asker, answer) = async_channel::unbounded();
        self.send_unless_closed(Job::Ask(Box::new(move |worker| {
            send_if_wanted(&asker, worker.answer(access, question));
        })));
        answer
    }

    /// Tries once more to save what is unsaved, and returns what is lost after that.
    pub fn close(&mut self) -> Option<Loss> {
        self.jobs = None;
        self.thread.take()?.join().ok()?
    }

    fn send_unless_closed(&self, job: Job) {
        if let Some(jobs) = &self.jobs {
            _ = jobs.send(job);
        }
    }
}

impl Drop for StoreThread {
    fn drop(&mut self) {
        self.close();
    }
}

fn run(mut worker: Worker, queue: &mpsc::Receiver<Job>) -> Option<Loss> {
    worker.finish_sweep();
    loop {
        let first = match queue.recv_timeout(if worker.has_unsaved() { RETRY_AFTER } else { Duration::MAX }) {
            Err(mpsc::RecvTimeoutError::Disconnected) => return worker.close(),
            first => first.ok(),
        };
        for job in first.into_iter().chain(queue.try_iter()) {
            match job {
                Job::Save(changes, listener) => worker.take_on(changes, listener),
                Job::Ask(question) => {
                    worker.flush();
                    question(&mut worker);
                }
            }
        }
        worker.flush();
    }
}
