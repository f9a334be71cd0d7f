//! One exchange: take in what the folder has, and then replace those of this computer's files that are out of date.

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use serde_json::{Map, Value};

use super::adopt::Adoption;
use super::files::{self, Body, Found, Header};
use super::own_rounds::OwnRounds;
use super::register::Register;
use super::trouble::Trouble;
use super::{Step, corrections};
use crate::rules::permissions::Role;
use crate::store::connection::Database;
use crate::store::exchange::records::RecordIndex;
use crate::store::tables::membership::{Concern, Membership};
use crate::store::tables::state::{self, Edit};

/// With nothing new to send, a computer writes its file again after this many milliseconds.
const SIGN_OF_LIFE: u64 = 3_600_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exchanged {
    /// `parlour.db` has changed.
    pub has_news: bool,
    /// Why other computers' files were passed over. The next exchange tries them again.
    pub passed_over: Vec<Trouble>,
}

/// A computer's intact file, with its rounds unless they have all been taken in before.
struct Report {
    header: Header,
    rounds: Option<OwnRounds>,
}

pub struct Exchange<'a> {
    pub host: &'a str,
    pub data_folder: &'a Path,
    pub step: &'a Step,
    pub id: String,
    /// As `parlour.db` had it when the exchange began, and as it is to be.
    pub stored: Option<Membership>,
    pub membership: Membership,
    pub teachers: Option<Found>,
    pub now: i64,
}

impl Exchange<'_> {
    pub fn run(mut self, database: &mut Database) -> Result<Exchanged, Trouble> {
        let mut passed_over = Vec::new();
        let mut reports = self.read_reports(&mut passed_over)?;

        let transaction = database.begin()?;
        // The class may have been left while the folder was being read.
        if Membership::read(&transaction)? != self.stored {
            return Err(Trouble::NoClass);
        }
        self.take_in_register(&transaction)?;
        let waiting = self.take_in_reports(&transaction, &mut reports)?;
        let register = self.register_to_send(&transaction, &reports)?;
        let own_file = reports.iter().map(|report| &report.header).find(|header| header.computer == self.id);
        let rounds = self.rounds_to_send(&transaction, own_file, waiting)?;
        let has_news = self.stored.as_ref() != Some(&self.membership);
        if has_news {
            self.membership.write(&transaction)?;
        }
        transaction.commit()?;
        database.sweep_if_possible();

        for (name, file) in [(files::TEACHERS.into(), register), (files::name_of(&self.id), rounds)] {
            if let Some((header, body)) = file {
                files::replace(&self.membership.folder, &name, &header, &body)?;
            }
        }
        Ok(Exchanged { has_news, passed_over })
    }

    fn teachers_header(&self) -> Option<&Header> {
        self.teachers.as_ref()?.header.as_ref()
    }

    fn header(&self, written: i64, body: &Body) -> Header {
        let Membership { class, .. } = self.membership;
        let computer = self.id.clone();
        Header {
            class,
            computer,
            host: self.host.into(),
            written,
            checksum: body.checksum,
            ahead: None,
            has_more: false,
        }
    }

    fn read_reports(&mut self, passed_over: &mut Vec<Trouble>) -> Result<Vec<Report>, Trouble> {
        let mut reports = Vec::new();
        let mut has_a_file_of_class = self.teachers_header().is_some();
        for id in files::computers(&self.membership.folder)? {
            has_a_file_of_class |= self.membership.heard.contains_key(&id);
            match self.read_report(&id) {
                Ok(report) => reports.extend(report),
                // Its own file is about to be replaced, which mends a damaged one but would lose any other.
                Err(Trouble::Damaged(_)) if id == self.id => {}
                Err(trouble) if id == self.id => return Err(trouble),
                Err(trouble) => {
                    self.membership.heard.entry(id).and_modify(|heard| heard.concern = Some(Concern::Unreadable));
                    passed_over.push(trouble);
                }
            }
        }
        let is_shared_afresh = matches!(self.step, Step::Share { .. });
        if has_a_file_of_class || !reports.is_empty() || is_shared_afresh {
            Ok(reports)
        } else {
            Err(Trouble::NoFileOfClass)
        }
    }

    /// None for a file that has gone, or is another class's.
    fn read_report(&self, id: &str) -> Result<Option<Report>, Trouble> {
        let name = files::name_of(id);
        let heard = self.membership.heard.get(id).cloned().unwrap_or_default();
        let is_known = |header: &Header| heard.checksum == Some(header.checksum);
        let is_own = id == self.id;
        let found = files::read(&self.membership.folder, &name, |header| is_own || !is_known(header))?;
        let Some(Found { seal, header, body }) = found else { return Ok(None) };
        let has_other_seal = seal.zip(heard.seal).is_some_and(|(found, own)| found != own);
        match (header, body) {
            (Some(header), _) if header.class != self.membership.class => Ok(None),
            (Some(header), body) if is_known(&header) && (body.is_some() || !is_own) => {
                Ok(Some(Report { header, rounds: None }))
            }
            (Some(header), Some(body)) => {
                Ok(Some(Report { header, rounds: Some(body.parse().ok_or(Trouble::Damaged(name))?) }))
            }
            // This computer has been restored from a backup, or a clone has written the file.
            (header, _) if is_own && has_other_seal && !header.as_ref().is_some_and(is_known) => {
                Err(Trouble::OwnFileInDoubt(name))
            }
            _ => Err(Trouble::Damaged(name)),
        }
    }

    /// Does nothing unless the teacher's file is later than the one that was last taken in or written.
    fn take_in_register(&mut self, connection: &Connection) -> Result<(), Trouble> {
        let Some(Found { header: Some(header), body, .. }) = &self.teachers else { return Ok(()) };
        let membership = &mut self.membership;
        let is_another = header.written == membership.edition && header.checksum != membership.checksums.whole;
        if header.written <= membership.edition && !is_another {
            return Ok(());
        }
        let mut register: Register = match body {
            Some(body) => body.parse().ok_or_else(|| Trouble::Damaged(files::TEACHERS.into()))?,
            None if is_another || matches!(self.step, Step::Share { take_over: true, .. }) => return Ok(()),
            None => return Err(Trouble::OwnFileInDoubt(files::TEACHERS.into())),
        };
        let is_joining = membership.edition == 0;
        if membership.role == Role::Pupils {
            membership.corrections = corrections::make(connection, &mut register, &membership.checksums)?;
        } else if !is_joining {
            register.keep_changes(Register::gather(connection)?, &membership.checksums);
        }
        Adoption { connection, data_folder: self.data_folder, register: &register, is_joining }.run()?;
        if membership.role == Role::Pupils {
            membership.has_more = corrections::has_more(connection, &register, &membership.checksums)?;
        } else {
            set_language(connection, register.work.language.as_deref())?;
        }
        register.add_to(&mut membership.checksums);
        membership.checksums.whole = header.checksum;
        membership.edition = header.written;
        membership.language = register.work.language;
        Ok(())
    }

    /// Returns the rounds of this computer's own file that cannot be placed yet, and so have to stay in it.
    fn take_in_reports(&mut self, connection: &Connection, reports: &mut [Report]) -> Result<OwnRounds, Trouble> {
        let has_rounds = reports.iter().any(|report| report.rounds.is_some());
        let mut index = if has_rounds { RecordIndex::of_rounds(connection)? } else { RecordIndex::default() };
        let mut waiting = OwnRounds::default();
        for Report { header, rounds } in reports {
            let is_own = header.computer == self.id;
            let mut is_taken_in = true;
            if let Some(mut rounds) = rounds.take() {
                if self.membership.role == Role::Teacher {
                    corrections::apply(connection, &rounds.corrections, self.data_folder)?;
                }
                rounds.take_in(connection, &mut index, (!is_own).then_some(&header.computer))?;
                is_taken_in = rounds.is_empty();
                if is_own {
                    waiting = rounds;
                }
            }
            self.note(header, is_taken_in);
        }
        Ok(waiting)
    }

    /// None unless this is the teacher's computer, and the folder does not have its register as that is now.
    fn register_to_send(
        &mut self,
        connection: &Connection,
        reports: &[Report],
    ) -> Result<Option<(Header, Body)>, Trouble> {
        if self.membership.role == Role::Pupils {
            return Ok(None);
        }
        let register = Register::gather(connection)?;
        let body = Body::of(&register);
        let edition = self.membership.edition;
        let elsewhere = reports.iter().filter_map(|report| report.header.ahead);
        let latest = elsewhere.chain(self.teachers_header().map(|header| header.written)).fold(edition, i64::max);
        let is_in_folder = |file: &Found| file.body.is_some() && file.seal == Some(self.header(edition, &body).seal());
        if latest == edition && self.teachers.as_ref().is_some_and(is_in_folder) {
            return Ok(None);
        }
        self.membership.checksums = register.checksums();
        self.membership.checksums.whole = body.checksum;
        // The time is for the computers that go by it alone.
        self.membership.edition = self.now.max(latest.saturating_add(1));
        Ok(Some((self.header(self.membership.edition, &body), body)))
    }

    /// None if its own file is as it should be, and no sign of life is due.
    fn rounds_to_send(
        &mut self,
        connection: &Connection,
        in_folder: Option<&Header>,
        waiting: OwnRounds,
    ) -> Result<Option<(Header, Body)>, Trouble> {
        let Membership { role, edition, has_more, .. } = self.membership;
        let is_all_here = waiting.is_empty();
        let body = Body::of(&OwnRounds::gather(connection, &self.membership, waiting)?);
        let is_ahead = role == Role::Pupils && self.teachers_header().is_some_and(|header| header.written < edition);
        let header = Header { ahead: is_ahead.then_some(edition), has_more, ..self.header(self.now, &body) };
        let will_do = |old: &Header| {
            let is_the_same = (old.checksum, old.ahead, old.has_more) == (header.checksum, header.ahead, has_more);
            is_the_same && old.written.abs_diff(self.now) < SIGN_OF_LIFE
        };
        if *self.step == Step::Sync && in_folder.is_some_and(will_do) {
            return Ok(None);
        }
        self.note(&header, is_all_here);
        Ok(Some((header, body)))
    }

    fn note(&mut self, header: &Header, is_taken_in: bool) {
        let heard = self.membership.heard.entry(header.computer.clone()).or_default();
        if heard.seal.replace(header.seal()) != Some(header.seal()) {
            heard.time = header.written.min(self.now) / 1000;
        }
        heard.host.clone_from(&header.host);
        heard.checksum = is_taken_in.then_some(header.checksum);
        let has_more = header.has_more || !is_taken_in && self.membership.role == Role::Teacher;
        heard.concern = has_more.then_some(Concern::HasMore);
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
