//! The thread that does all the work on `parlour.db` while a window is open.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use async_channel::{Receiver, Sender};

use super::salvage::salvage;
use super::{Access, Changes, Database, Edit, Fault, Salvage, State, database};

const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Health {
    Saving,
    Failing(Fault),
    /// The file was damaged, and a new one has taken its place.
    Salvaged(Salvage),
    /// The stored games could not be read at the start. This window never replaces them, and so keeps none of its own.
    Unread(Fault),
}

type Question = Box<dyn FnOnce(&mut Worker) + Send>;

enum Job {
    Save(Changes, Sender<Health>),
    Ask(Question),
}

/// Dropping it waits for one last try at whatever is unsaved.
pub struct StoreThread {
    jobs: Option<mpsc::Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl StoreThread {
    /// Reads the stored state. Under [`Access::Read`] nothing is ever written.
    pub fn open(folder: &Path, access: Access) -> (Self, State, Health) {
        let mut worker = Worker::new(folder, access);
        let health = worker.load();
        let state = worker.state.clone();
        let (jobs, queue) = mpsc::channel();
        (Self { jobs: Some(jobs), thread: Some(thread::spawn(move || worker.run(&queue))) }, state, health)
    }

    /// Queues `changes`. The receiver is told how saving goes, and closes once they are on disk or a later save
    /// has taken them over.
    pub fn save(&self, changes: Changes) -> Receiver<Health> {
        let (listener, news) = async_channel::unbounded();
        self.send(Job::Save(changes, listener));
        news
    }

    /// Runs `question` after the saves that came before it.
    pub fn ask<Answer: Send + 'static>(
        &self,
        access: Access,
        question: impl FnOnce(&mut Database) -> Result<Answer, Fault> + Send + 'static,
    ) -> Receiver<Result<Answer, Fault>> {
        let (asker, answer) = async_channel::unbounded();
        self.send(Job::Ask(Box::new(move |worker| {
            let answer = worker.connect(access).and_then(|mut database| question(&mut database));
            worker.found_damage |= matches!(answer, Err(Fault::Damaged));
            drop(asker.try_send(answer));
        })));
        answer
    }

    fn send(&self, job: Job) {
        if let Some(jobs) = &self.jobs {
            drop(jobs.send(job));
        }
    }
}

impl Drop for StoreThread {
    fn drop(&mut self) {
        self.jobs = None;
        drop(self.thread.take().map(JoinHandle::join));
    }
}

struct Worker {
    folder: PathBuf,
    access: Access,
    /// As it was last read or written, to make up for what a damaged file loses.
    state: State,
    /// Why the state could not be read at the start.
    unread: Option<Fault>,
    unsaved: Changes,
    /// The newest speaks for all, so a long outage does not pile them up.
    listener: Option<Sender<Health>>,
    /// A question met damage that a write might never touch. The next save deals with it, and tells the player.
    found_damage: bool,
}

impl Worker {
    fn new(folder: &Path, access: Access) -> Self {
        let (state, unsaved, listener) = Default::default();
        Self { folder: folder.to_owned(), access, state, unread: None, unsaved, listener, found_damage: false }
    }

    /// A connection lasts for one job, so a folder that is mended or a file that is replaced is simply found.
    fn connect(&self, wanted: Access) -> Result<Database, Fault> {
        match (self.access, wanted) {
            (Access::Read, _) => Database::open(&self.folder, Access::Read),
            (Access::Write, Access::Read) => Database::open_existing(&self.folder),
            (Access::Write, Access::Write) => Database::open(&self.folder, Access::Write),
        }
    }

    fn load(&mut self) -> Health {
        let loaded = match self.read_state() {
            Err(Fault::Damaged) if self.access == Access::Write => {
                salvage(&self.folder).and_then(|salvage| self.read_state().map(|()| Health::Salvaged(salvage)))
            }
            read => read.map(|()| Health::Saving),
        };
        self.unread = loaded.as_ref().err().cloned();
        loaded.unwrap_or_else(Health::Unread)
    }

    fn read_state(&mut self) -> Result<(), Fault> {
        if database::exists(&self.folder)? {
            self.state = self.connect(Access::Read)?.state()?;
        }
        Ok(())
    }

    fn run(mut self, queue: &mpsc::Receiver<Job>) {
        loop {
            let first = match queue.recv_timeout(if self.unsaved.is_empty() { Duration::MAX } else { RETRY_AFTER }) {
                Err(mpsc::RecvTimeoutError::Disconnected) => return self.flush(),
                first => first.ok(),
            };
            for job in first.into_iter().chain(queue.try_iter()) {
                match job {
                    Job::Save(changes, listener) => self.take_on(changes, listener),
                    Job::Ask(question) => {
                        self.flush();
                        question(&mut self);
                    }
                }
            }
            self.flush();
        }
    }

    fn take_on(&mut self, mut changes: Changes, listener: Sender<Health>) {
        if self.unread.is_some() {
            changes.edits.retain(|(_, edit)| matches!(edit, Edit::Amend(_)));
        }
        if self.access == Access::Write {
            self.unsaved.append(changes);
            self.listener = Some(listener);
        }
    }

    fn flush(&mut self) {
        if !self.unsaved.is_empty() {
            let mut written = self.write();
            if written == Err(Fault::Damaged) {
                written = self.mend().and_then(|()| self.write());
            }
            match written {
                Ok(()) => self.tell(self.unread.clone().map_or(Health::Saving, Health::Unread)),
                Err(fault) => return self.tell(Health::Failing(fault)),
            }
        }
        self.listener = None;
    }

    fn write(&mut self) -> Result<(), Fault> {
        if self.found_damage {
            return Err(Fault::Damaged);
        }
        self.connect(Access::Write)?.commit(&self.unsaved)?;
        for (key, edit) in std::mem::take(&mut self.unsaved).edits {
            let value = edit.apply(self.state.get(&key).map(String::as_str));
            self.state.insert(key, value);
        }
        Ok(())
    }

    fn mend(&mut self) -> Result<(), Fault> {
        self.found_damage = false;
        let salvage = salvage(&self.folder)?;
        let unless_salvaged = |known: String| Edit::Amend(Arc::new(move |stored| stored.unwrap_or(&known).to_owned()));
        self.unsaved
            .edits
            .splice(..0, self.state.clone().into_iter().map(|(key, known)| (key, unless_salvaged(known))));
        self.tell(Health::Salvaged(salvage));
        Ok(())
    }

    fn tell(&self, health: Health) {
        drop(self.listener.as_ref().map(|listener| listener.try_send(health)));
    }
}
