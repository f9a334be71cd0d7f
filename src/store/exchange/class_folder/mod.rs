//! The class folder, through which a teacher's computer and the pupils' keep in step. docs/classroom.md has its rules.
//!
//! The folder may be slow, so it is never read or written while `parlour.db` is locked.

mod adopt;
mod corrections;
mod exchange;
mod files;
mod own_rounds;
mod register;
mod trouble;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use self::exchange::Exchange;
pub use self::exchange::Exchanged;
use self::files::{Found, Header};
pub use self::trouble::Trouble;
use crate::rules::permissions::Role;
use crate::store::connection::{Access, Database, Fault};
use crate::store::tables::membership::{Home, Membership};

#[derive(Clone, Debug)]
pub struct Computer {
    pub host: String,
    pub data_folder: PathBuf,
}

/// What an exchange starts with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Share {
        folder: PathBuf,
        take_over: bool,
    },
    Join(PathBuf),
    /// A window has opened. It gives a sign of life, even with nothing new to send.
    Start,
    Sync,
}

impl Computer {
    pub fn home(&self) -> Home {
        let folder = fs::canonicalize(&self.data_folder).unwrap_or_else(|_| self.data_folder.clone());
        Home {
            host: crc32fast::hash(self.host.to_lowercase().as_bytes()),
            data_folder: crc32fast::hash(folder.as_os_str().as_encoded_bytes()),
        }
    }

    /// `now` is in milliseconds since 1970. A step that is refused changes nothing.
    pub fn exchange(&self, step: &Step, now: i64) -> Result<Exchanged, Trouble> {
        let stored = Database::open_existing(&self.data_folder)?.membership()?;
        match step {
            Step::Start | Step::Sync => self.own(stored)?,
            Step::Share { .. } | Step::Join(_) => self.decide(step, stored)?.0,
        };
        let mut database = Database::open(&self.data_folder, Access::Write)?;
        let _alone = self.lock()?;
        // Another exchange may have had the lock meanwhile.
        let stored = database.membership()?;
        let (membership, teachers) = self.decide(step, stored.clone())?;
        let id = membership.id_at(self.home());
        Exchange { host: &self.host, data_folder: &self.data_folder, step, id, stored, membership, teachers, now }
            .run(&mut database)
    }

    /// What this computer is to be in the class, and the teacher's file by which that was decided.
    fn decide(&self, step: &Step, stored: Option<Membership>) -> Result<(Membership, Option<Found>), Trouble> {
        let known = self.own(stored);
        let folder = match step {
            Step::Share { folder, .. } | Step::Join(folder) => {
                std::path::absolute(folder).map_err(|error| Trouble::unreachable(&error))?
            }
            Step::Start | Step::Sync => known.clone()?.folder,
        };
        folder.metadata().map_err(|error| Trouble::unreachable(&error))?;
        let teachers = files::read(&folder, files::TEACHERS, |_| true)?;
        let membership = match step {
            Step::Start | Step::Sync => self.go_on(known?, teachers.as_ref())?,
            Step::Join(_) => self.join(known.ok(), &folder, intact(teachers.as_ref())?)?,
            Step::Share { take_over, .. } => self.share(known.ok(), &folder, teachers.as_ref(), *take_over)?,
        };
        Ok((Membership { folder, ..membership }, teachers))
    }

    fn own(&self, stored: Option<Membership>) -> Result<Membership, Trouble> {
        let membership = stored.ok_or(Trouble::NoClass)?;
        if membership.home.data_folder == self.home().data_folder { Ok(membership) } else { Err(Trouble::Outside) }
    }

    /// Two windows, or a window and a command, must not write this computer's files at once.
    fn lock(&self) -> Result<File, Fault> {
        let path = self.data_folder.join("class-folder.lock");
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        Ok(file)
    }

    fn go_on(&self, membership: Membership, teachers: Option<&Found>) -> Result<Membership, Trouble> {
        let is_teacher = membership.role == Role::Teacher;
        let header = if is_teacher { teachers.and_then(|file| file.header.as_ref()) } else { Some(intact(teachers)?) };
        match header {
            Some(header) if header.class != membership.class => Err(Trouble::OtherClass),
            Some(header) if is_teacher && is_a_successors(header, &membership) => {
                Err(Trouble::TakenOver(header.host.clone()))
            }
            _ if is_teacher && membership.home != self.home() => Err(Trouble::Renamed),
            _ => Ok(membership),
        }
    }

    fn join(&self, known: Option<Membership>, folder: &Path, header: &Header) -> Result<Membership, Trouble> {
        match known {
            Some(known) if known.id_at(self.home()) == header.computer => Err(Trouble::IsTeacher),
            Some(known) if known.role == Role::Pupils && known.class == header.class => Ok(known),
            _ => Ok(Membership::new(folder.into(), Role::Pupils, self.home(), header.class)),
        }
    }

    fn share(
        &self,
        known: Option<Membership>,
        folder: &Path,
        teachers: Option<&Found>,
        take_over: bool,
    ) -> Result<Membership, Trouble> {
        let header = teachers.and_then(|file| file.header.as_ref());
        let is_own_class = |known: &Membership| match header {
            Some(header) => header.computer == known.computer && header.class == known.class,
            None => teachers.is_none() || known.folder == folder,
        };
        if let Some(own) = known.clone().filter(|known| known.role == Role::Teacher && is_own_class(known)) {
            return self.go_on_sharing(own, take_over);
        }
        if let Some(header) = header.filter(|_| !take_over) {
            return Err(Trouble::HasTeacher(header.host.clone()));
        }
        let class = match (intact(teachers), known) {
            (Ok(header), _) => header.class,
            // A computer of the class has the register, and can stand in for a file that is lost.
            (Err(_), Some(known)) if take_over && known.folder == folder => known.class,
            (Err(Trouble::NoTeacher), _) => rand::random(),
            (Err(damaged), _) => return Err(damaged),
        };
        let predecessor = header.map(|header| header.computer.clone());
        Ok(Membership { predecessor, ..Membership::new(folder.into(), Role::Teacher, self.home(), class) })
    }

    /// Under another host name it may be a clone, so it takes a new id, by which the other learns that it has to stop.
    fn go_on_sharing(&self, own: Membership, take_over: bool) -> Result<Membership, Trouble> {
        if own.home == self.home() {
            Ok(own)
        } else if take_over {
            let predecessor = Some(own.computer.clone());
            Ok(Membership { computer: Membership::new_id(), home: self.home(), predecessor, ..own })
        } else {
            Err(Trouble::Renamed)
        }
    }
}

/// The header of a teacher's file that is there, and whole.
fn intact(teachers: Option<&Found>) -> Result<&Header, Trouble> {
    let file = teachers.ok_or(Trouble::NoTeacher)?;
    file.header.as_ref().filter(|_| file.body.is_some()).ok_or_else(|| Trouble::Damaged(files::TEACHERS.into()))
}

/// A program that keeps folders in step may still show the file of the teacher whom this one took over from.
fn is_a_successors(header: &Header, teacher: &Membership) -> bool {
    let is_left_over = teacher.predecessor.as_ref() == Some(&header.computer) && header.written <= teacher.edition;
    header.computer != teacher.computer && !is_left_over
}
