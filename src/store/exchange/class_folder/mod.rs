//! The class folder, through which a teacher's computer and the pupils' keep in step. docs/classroom.md has its rules.
//!
//! The folder may be slow, so it is never read or written while `parlour.db` is locked.

mod adopt;
mod exchange;
mod files;
mod own_rounds;
mod register;
mod trouble;

use std::fs::File;
use std::path::{Path, PathBuf};

pub use self::exchange::Exchanged;
use self::exchange::{Exchange, TeachersFile};
pub use self::trouble::Trouble;
use crate::rules::permissions::Role;
use crate::store::connection::{Access, Database, Fault};
use crate::store::tables::membership::Membership;

/// A host name and a data folder. A copy of `parlour.db` differs in the one or the other.
#[derive(Clone, Debug)]
pub struct Computer {
    pub host: String,
    pub data_folder: PathBuf,
}

/// What an exchange starts with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Share { folder: PathBuf, take_over: bool },
    Join(PathBuf),
    Sync,
}

impl Computer {
    pub fn id(&self) -> String {
        let folder = std::fs::canonicalize(&self.data_folder).unwrap_or_else(|_| self.data_folder.clone());
        let host = crc32fast::hash(self.host.to_lowercase().as_bytes());
        format!("{host:08x}{:08x}", crc32fast::hash(folder.as_os_str().as_encoded_bytes()))
    }

    /// `now` is in milliseconds since 1970. A step that is refused changes nothing.
    pub fn exchange(&self, step: &Step, now: i64) -> Result<Exchanged, Trouble> {
        let folder = match step {
            Step::Share { folder, .. } | Step::Join(folder) => {
                std::path::absolute(folder).map_err(|error| Trouble::unreachable(&error))?
            }
            Step::Sync => self.own(Database::open_existing(&self.data_folder)?.membership()?)?.folder,
        };
        files::of_computers(&folder)?;
        let mut database = Database::open(&self.data_folder, Access::Write)?;
        let _alone = self.lock()?;
        let teachers = TeachersFile::read(&folder)?;
        let stored = database.membership()?;
        let known = self.own(stored.clone());
        let membership = match step {
            Step::Sync => Self::go_on(known?, &teachers)?,
            Step::Join(_) => self.join(known.ok(), &folder, &teachers)?,
            Step::Share { take_over, .. } => self.share(known.ok(), &folder, &teachers, *take_over)?,
        };
        let membership = Membership { folder, ..membership };
        Exchange { host: &self.host, data_folder: &self.data_folder, stored, membership, now }
            .run(&mut database, &teachers)
    }

    fn own(&self, stored: Option<Membership>) -> Result<Membership, Trouble> {
        let membership = stored.ok_or(Trouble::NoClass)?;
        if membership.computer == self.id() { Ok(membership) } else { Err(Trouble::Outside) }
    }

    /// Two windows, or a window and a command, must not write this computer's files at once.
    fn lock(&self) -> Result<File, Fault> {
        let file = File::create(self.data_folder.join("class-folder.lock"))?;
        file.lock()?;
        Ok(file)
    }

    fn go_on(membership: Membership, teachers: &TeachersFile) -> Result<Membership, Trouble> {
        if membership.role == Role::Pupils {
            teachers.intact()?;
        }
        let Some(header) = teachers.header() else { return Ok(membership) };
        let has_new_teacher = header.computer != membership.computer && header.written > membership.edition;
        if header.class != membership.class {
            Err(Trouble::OtherClass)
        } else if membership.role == Role::Teacher && has_new_teacher {
            Err(Trouble::TakenOver(header.host.clone()))
        } else {
            Ok(membership)
        }
    }

    fn join(&self, known: Option<Membership>, folder: &Path, teachers: &TeachersFile) -> Result<Membership, Trouble> {
        let header = teachers.intact()?;
        if header.computer == self.id() {
            return Err(Trouble::IsTeacher);
        }
        let known = known.filter(|known| known.role == Role::Pupils && known.class == header.class);
        Ok(known.unwrap_or_else(|| Membership::new(folder.into(), Role::Pupils, self.id(), header.class)))
    }

    fn share(
        &self,
        known: Option<Membership>,
        folder: &Path,
        teachers: &TeachersFile,
        take_over: bool,
    ) -> Result<Membership, Trouble> {
        let fresh = |class| Membership::new(folder.into(), Role::Teacher, self.id(), class);
        if let Some(header) = teachers.header() {
            let is_own_file = header.computer == self.id();
            if !is_own_file && !take_over {
                return Err(Trouble::HasTeacher(header.host.clone()));
            }
            if let Some(known) = known.clone().filter(|known| is_own_file && known.class == header.class) {
                return Ok(known);
            }
        }
        let unreadable = match teachers.intact() {
            Ok(header) => return Ok(fresh(header.class)),
            Err(trouble) => trouble,
        };
        match known {
            Some(known) if known.role == Role::Teacher && teachers.is_missing() => Ok(known),
            // A computer of the class has the register, and can stand in for a file that is lost.
            Some(known) if take_over && known.folder == folder => Ok(fresh(known.class)),
            _ if teachers.is_missing() => Ok(fresh(rand::random())),
            _ => Err(unreadable),
        }
    }
}
