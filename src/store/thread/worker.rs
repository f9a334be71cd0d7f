//! A window's dealings with `parlour.db`: it keeps what cannot be written yet, and mends a damaged file.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use async_channel::Sender;

use super::changes::{Change, Loss};
use crate::channel::send_if_wanted;
use crate::rules::room::{Belongings, Room, RoomChange};
use crate::store::connection::salvage::{Salvage, salvage};
use crate::store::connection::traces::SWEEP_KEY;
use crate::store::connection::{Access, Database, FILE_NAME, Fault, database, traces};
use crate::store::tables::state::State;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Health {
    Saving,
    Failing(Fault),
    /// The file was damaged, and a new one has taken its place.
    Salvaged(Salvage),
    /// The file could not be read at the start.
    Unread(Fault),
}

/// What a window starts from.
#[derive(Default)]
pub struct Stored {
    pub state: State,
    pub room: Room,
}

impl Database {
    pub fn stored(&self) -> Result<Stored, Fault> {
        Ok(Stored { state: self.state()?, room: self.room()? })
    }
}

/// A file of an older version, brought up to date in memory. That is slow, so it lasts until the file changes.
struct Migrated {
    /// The file's length, and when it was written.
    of: Option<(u64, SystemTime)>,
    database: Database,
}

pub(super) struct Worker {
    folder: PathBuf,
    access: Access,
    /// These two are as they were last read or written, to make up for what a damaged file loses.
    state: State,
    belongings: Belongings,
    migrated: Option<Migrated>,
    unsaved: Vec<Change>,
    /// The newest speaks for all, so a long outage does not pile them up.
    listener: Option<Sender<Health>>,
    /// A question met damage that a write might never touch. The next save deals with it, and tells the player.
    found_damage: bool,
}

impl Worker {
    pub fn open(folder: &Path, access: Access) -> (Self, Stored, Health) {
        let mut worker = Self {
            folder: folder.to_owned(),
            access,
            state: State::new(),
            belongings: Belongings::new(),
            migrated: None,
            unsaved: Vec::new(),
            listener: None,
            found_damage: false,
        };
        if access == Access::Write {
            traces::remove_leftovers_if_possible(folder);
        }
        let loaded = match worker.load() {
            Err(Fault::Damaged) if access == Access::Write => {
                salvage(folder).and_then(|salvage| Ok((worker.load()?, Health::Salvaged(salvage))))
            }
            loaded => loaded.map(|stored| (stored, Health::Saving)),
        };
        let (stored, health) = loaded.unwrap_or_else(|fault| (Stored::default(), Health::Unread(fault)));
        worker.state.clone_from(&stored.state);
        worker.belongings.clone_from(stored.room.belongings());
        (worker, stored, health)
    }

    fn load(&mut self) -> Result<Stored, Fault> {
        if !database::exists(&self.folder)? {
            return Ok(Stored::default());
        }
        self.read(|database| database.stored())
    }

    /// A connection lasts for one job, so a folder that is mended or a file that is replaced is simply found.
    fn read<T>(&mut self, question: impl FnOnce(&mut Database) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut file = Database::as_it_is(&self.folder, self.access)?;
        let database = if file.is_up_to_date()? {
            self.migrated = None;
            &mut file
        } else {
            let metadata = fs::metadata(self.folder.join(FILE_NAME));
            let of = metadata.and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok();
            let migrated = match self.migrated.take() {
                Some(migrated) if migrated.of == of => migrated,
                _ => Migrated { of, database: file.up_to_date()? },
            };
            &mut self.migrated.insert(migrated).database
        };
        if self.unsaved.is_empty() {
            return question(database);
        }
        let mut copy = database.copy()?;
        copy.commit(&self.unsaved)?;
        question(&mut copy)
    }

    pub fn answer<T>(
        &mut self,
        access: Access,
        question: impl FnOnce(&mut Database) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let answer = match (self.access, access) {
            (Access::Write, Access::Write) => {
                Database::open(&self.folder, Access::Write).and_then(|mut database| question(&mut database))
            }
            _ => self.read(question),
        };
        // The damage may have been in another file, such as one that was to be imported.
        if matches!(answer, Err(Fault::Damaged)) {
            let checked = Database::as_it_is(&self.folder, self.access).and_then(|file| file.check());
            self.found_damage |= checked == Err(Fault::Damaged);
        }
        answer
    }

    /// Clears the last traces of a player who was deleted while the disk was too full for that.
    pub fn finish_sweep(&mut self) {
        if self.state.remove(SWEEP_KEY).is_some()
            && self.access == Access::Write
            && let Ok(database) = Database::open(&self.folder, Access::Write)
        {
            database.sweep_if_possible();
        }
    }

    pub const fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    pub fn take_on(&mut self, changes: Vec<Change>, listener: Sender<Health>) {
        if self.access == Access::Read {
            return;
        }
        for change in changes {
            self.unsaved.retain(|earlier| !change.outdates(earlier));
            self.unsaved.push(change);
        }
        self.listener = Some(listener);
    }

    /// Returns why it could not all be saved.
    pub fn flush(&mut self) -> Option<Fault> {
        if self.has_unsaved() {
            let mut written = self.write();
            if written == Err(Fault::Damaged) {
                written = self.mend().and_then(|()| self.write());
            }
            if let Err(fault) = written {
                self.tell(Health::Failing(fault.clone()));
                return Some(fault);
            }
            self.tell(Health::Saving);
        }
        self.listener = None;
        None
    }

    pub fn close(mut self) -> Option<Loss> {
        let fault = self.flush()?;
        Some(Loss::of(&self.unsaved, fault))
    }

    fn write(&mut self) -> Result<(), Fault> {
        if self.found_damage {
            return Err(Fault::Damaged);
        }
        Database::open(&self.folder, Access::Write)?.commit(&self.unsaved)?;
        for change in std::mem::take(&mut self.unsaved) {
            match change {
                Change::State(key, edit) => {
                    let value = edit(self.state.get(&key).map(String::as_str));
                    self.state.insert(key, value);
                }
                Change::Room(change) => change.apply_to(&mut self.belongings),
                Change::Finish(..) => {}
            }
        }
        Ok(())
    }

    fn mend(&mut self) -> Result<(), Fault> {
        let salvage = salvage(&self.folder)?;
        self.found_damage = false;
        let mut known = Vec::new();
        for (key, value) in self.state.clone() {
            known.push(Change::State(key, Arc::new(move |salvaged| salvaged.unwrap_or(&value).to_owned())));
        }
        for (key, kept) in self.belongings.clone() {
            known.push(Change::Room(RoomChange::KeepUnlessBegun(key, kept)));
        }
        self.unsaved.splice(..0, known);
        self.tell(Health::Salvaged(salvage));
        Ok(())
    }

    fn tell(&self, health: Health) {
        if let Some(listener) = &self.listener {
            send_if_wanted(listener, health);
        }
    }
}
