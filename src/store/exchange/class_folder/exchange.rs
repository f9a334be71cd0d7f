//! One exchange: take in what the folder has, and then replace this computer's files in it.

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use serde_json::{Map, Value};

use super::adopt::Adoption;
use super::files::{self, Body, Header, Opened};
use super::own_rounds::OwnRounds;
use super::register::Register;
use super::trouble::Trouble;
use crate::rules::permissions::Role;
use crate::store::connection::Database;
use crate::store::exchange::records::RecordIndex;
use crate::store::tables::membership::{LastContact, Membership};
use crate::store::tables::state::{self, Edit};

pub enum TeachersFile {
    Missing,
    /// With its header, if that much can be read.
    Damaged(Option<Header>),
    Intact(Opened, Body),
}

impl TeachersFile {
    pub fn read(folder: &Path) -> Result<Self, Trouble> {
        match files::open(folder, files::TEACHERS) {
            Ok(None) => Ok(Self::Missing),
            Ok(Some(mut file)) => match file.body() {
                Ok(body) => Ok(Self::Intact(file, body)),
                Err(Trouble::Damaged(_)) => Ok(Self::Damaged(Some(file.header))),
                Err(trouble) => Err(trouble),
            },
            Err(Trouble::Damaged(_)) => Ok(Self::Damaged(None)),
            Err(trouble) => Err(trouble),
        }
    }

    pub const fn is_missing(&self) -> bool {
        matches!(self, Self::Missing)
    }

    pub const fn header(&self) -> Option<&Header> {
        match self {
            Self::Missing => None,
            Self::Damaged(header) => header.as_ref(),
            Self::Intact(file, _) => Some(&file.header),
        }
    }

    pub fn intact(&self) -> Result<&Header, Trouble> {
        match self {
            Self::Missing => Err(Trouble::NoTeacher),
            Self::Damaged(_) => Err(Trouble::Damaged(files::TEACHERS.into())),
            Self::Intact(file, _) => Ok(&file.header),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exchanged {
    /// The teacher's file had changed, and has been taken in.
    pub has_news: bool,
    /// Why other computers' files were passed over. The next exchange tries them again.
    pub passed_over: Vec<Trouble>,
}

/// A computer's file, with its rounds unless they have all been taken in before.
struct Report {
    header: Header,
    played: Option<OwnRounds>,
}

pub struct Exchange<'a> {
    pub host: &'a str,
    pub data_folder: &'a Path,
    /// As `parlour.db` had it when the exchange began, and as it is to be.
    pub stored: Option<Membership>,
    pub membership: Membership,
    pub now: i64,
}

impl Exchange<'_> {
    pub fn run(mut self, database: &mut Database, teachers: &TeachersFile) -> Result<Exchanged, Trouble> {
        let mut exchanged = Exchanged::default();
        let reports = self.read_reports(&mut exchanged.passed_over)?;

        let transaction = database.begin()?;
        // The class may have been left while the folder was being read.
        if Membership::read(&transaction)? != self.stored {
            return Err(Trouble::NoClass);
        }
        if let TeachersFile::Intact(file, body) = teachers
            && file.header.written > self.membership.edition
        {
            self.take_in_register(&transaction, file.parse(body)?)?;
            self.membership.edition = file.header.written;
            exchanged.has_news = true;
        }
        let register = self.register_to_send(&transaction, teachers)?;
        let waiting = self.take_in_reports(&transaction, reports)?;
        let mut played = OwnRounds::gather(&transaction, &self.membership.checksums)?;
        let is_all_here = waiting.rounds.is_empty();
        played.extend(waiting);
        let played = Body::of(&played);
        self.note(&self.header(self.now, &played), is_all_here);
        self.membership.write(&transaction)?;
        transaction.commit()?;
        database.sweep_if_possible();

        let folder = &self.membership.folder;
        if let Some(register) = register {
            files::replace(folder, files::TEACHERS, &self.header(self.membership.edition, &register), &register)?;
        }
        files::replace(folder, &files::name_of(&self.membership.computer), &self.header(self.now, &played), &played)?;
        Ok(exchanged)
    }

    fn header(&self, written: i64, body: &Body) -> Header {
        let computer = self.membership.computer.clone();
        Header { class: self.membership.class, computer, host: self.host.into(), written, checksum: body.checksum }
    }

    fn read_reports(&self, passed_over: &mut Vec<Trouble>) -> Result<Vec<Report>, Trouble> {
        let own = files::name_of(&self.membership.computer);
        let mut reports = Vec::new();
        for name in files::of_computers(&self.membership.folder)? {
            match self.read_report(&name) {
                Ok(report) => reports.extend(report),
                // Its own file is about to be replaced, which mends a damaged one but would lose any other.
                Err(Trouble::Damaged(_)) if name == own => {}
                Err(trouble) if name == own => return Err(trouble),
                Err(trouble) => passed_over.push(trouble),
            }
        }
        Ok(reports)
    }

    fn read_report(&self, name: &str) -> Result<Option<Report>, Trouble> {
        let file = files::open(&self.membership.folder, name)?;
        let Some(mut file) = file.filter(|file| file.header.class == self.membership.class) else { return Ok(None) };
        let heard = self.membership.heard.get(&file.header.computer);
        if heard.is_some_and(|heard| heard.checksum == Some(file.header.checksum)) {
            return Ok(Some(Report { header: file.header, played: None }));
        }
        let body = file.body()?;
        Ok(Some(Report { played: Some(file.parse(&body)?), header: file.header }))
    }

    fn take_in_register(&mut self, connection: &Connection, mut register: Register) -> Result<(), Trouble> {
        let membership = &mut self.membership;
        let is_joining = membership.edition == 0;
        if membership.role == Role::Teacher && !is_joining {
            register.keep_changes(Register::gather(connection)?, &membership.checksums);
        }
        let before = &membership.checksums;
        Adoption { connection, data_folder: self.data_folder, register: &register, before, is_joining }.run()?;
        let checksums = register.checksums();
        membership.checksums.pupils.extend(checksums.pupils);
        membership.checksums.lists.extend(checksums.lists);
        membership.language = register.work.language;
        if membership.role == Role::Teacher {
            set_language(connection, membership.language.as_deref())?;
        }
        Ok(())
    }

    /// None unless this is the teacher's computer, and the folder does not have its register as that is now.
    fn register_to_send(&mut self, connection: &Connection, file: &TeachersFile) -> Result<Option<Body>, Trouble> {
        let membership = &mut self.membership;
        if membership.role == Role::Pupils {
            return Ok(None);
        }
        let register = Register::gather(connection)?;
        let body = Body::of(&register);
        membership.checksums = register.checksums();
        let is_current = |header: &Header| {
            (&header.computer, header.checksum, header.written)
                == (&membership.computer, body.checksum, membership.edition)
        };
        if file.intact().is_ok_and(is_current) {
            return Ok(None);
        }
        membership.edition = self.now.max(membership.edition + 1);
        Ok(Some(body))
    }

    /// Returns the rounds of this computer's own file that cannot be placed yet, and so have to stay in it.
    fn take_in_reports(&mut self, connection: &Connection, reports: Vec<Report>) -> Result<OwnRounds, Trouble> {
        let has_rounds = reports.iter().any(|report| report.played.is_some());
        let mut index = if has_rounds { RecordIndex::of_rounds(connection)? } else { RecordIndex::default() };
        let mut waiting = OwnRounds::default();
        for Report { header, played } in reports {
            let is_own = header.computer == self.membership.computer;
            let mut played = played.unwrap_or_default();
            played.take_in(connection, &mut index, is_own)?;
            self.note(&header, played.rounds.is_empty());
            if is_own {
                waiting = played;
            }
        }
        Ok(waiting)
    }

    fn note(&mut self, header: &Header, is_taken_in: bool) {
        let checksum = is_taken_in.then_some(header.checksum);
        let heard = LastContact { host: header.host.clone(), time: header.written.min(self.now) / 1000, checksum };
        self.membership.heard.insert(header.computer.clone(), heard);
    }
}

/// On the teacher's computer, the class's language is the window's own.
fn set_language(connection: &Connection, language: Option<&str>) -> rusqlite::Result<()> {
    let Some(language) = language.map(String::from) else { return Ok(()) };
    let edit: Edit = Arc::new(move |stored| {
        let mut settings: Map<_, _> = stored.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
        settings.insert("language".into(), language.clone().into());
        Value::from(settings).to_string()
    });
    state::write(connection, "settings", &edit)
}
