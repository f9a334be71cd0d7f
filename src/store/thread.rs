//! The thread that does all the work on `parlour.db` while a window is open.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use async_channel::{Receiver, Sender};

use super::salvage::salvage;
use super::{Access, Change, Database, Edit, Fault, Salvage, State, database};
use crate::rules::players::Roster;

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

/// What a window starts from.
pub struct Stored {
    pub state: State,
    pub roster: Roster,
}

type Question = Box<dyn FnOnce(&mut Worker) + Send>;

enum Job {
    Save(Vec<Change>, Sender<Health>),
    Ask(Question),
}

/// Dropping it waits for one last try at whatever is unsaved.
pub struct StoreThread {
    jobs: Option<mpsc::Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl StoreThread {
    /// Reads the stored state. Under [`Access::Read`] nothing is ever written.
    pub fn open(folder: &Path, access: Access) -> (Self, Stored, Health) {
        let mut worker = Worker::new(folder, access);
        let health = worker.load();
        let stored = Stored { state: worker.state.clone(), roster: std::mem::take(&mut worker.roster) };
        let (jobs, queue) = mpsc::channel();
        (Self { jobs: Some(jobs), thread: Some(thread::spawn(move || worker.run(&queue))) }, stored, health)
    }

    /// Queues `changes`. The receiver is told how saving goes, and closes once they are on disk or a later save
    /// has taken them over.
    pub fn save(&self, changes: Vec<Change>) -> Receiver<Health> {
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
            let answer = worker.connect(access).and_then(|mut database| {
                database.is_behind = !worker.unsaved.is_empty();
                question(&mut database)
            });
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
    roster: Roster,
    /// Why the file could not be read at the start.
    unread: Option<Fault>,
    unsaved: Vec<Change>,
    /// The newest speaks for all, so a long outage does not pile them up.
    listener: Option<Sender<Health>>,
    /// A question met damage that a write might never touch. The next save deals with it, and tells the player.
    found_damage: bool,
}

impl Worker {
    fn new(folder: &Path, access: Access) -> Self {
        let (state, roster, unsaved, listener) = Default::default();
        Self { folder: folder.to_owned(), access, state, roster, unread: None, unsaved, listener, found_damage: false }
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
            let database = self.connect(Access::Read)?;
            self.state = database.state()?;
            // A kiosk knows nobody.
            if self.access == Access::Write {
                self.roster = database.roster()?;
            }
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

    fn take_on(&mut self, mut changes: Vec<Change>, listener: Sender<Health>) {
        if self.unread.is_some() {
            changes.retain(|change| !change.replaces_a_game());
        }
        if self.access == Access::Write {
            for change in changes {
                self.unsaved.retain(|earlier| !change.outdates(earlier));
                self.unsaved.push(change);
            }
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
        for change in std::mem::take(&mut self.unsaved) {
            let Change::State(key, edit) = change else { continue };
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
            .splice(..0, self.state.clone().into_iter().map(|(key, known)| Change::State(key, unless_salvaged(known))));
        self.tell(Health::Salvaged(salvage));
        Ok(())
    }

    fn tell(&self, health: Health) {
        drop(self.listener.as_ref().map(|listener| listener.try_send(health)));
    }
}
