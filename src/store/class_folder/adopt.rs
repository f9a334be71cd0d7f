//! Making this computer's pupils, lists and work what the teacher's file says. What that does not name stays as it is.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension};

use super::register::{Content, List, Pupil, Register};
use crate::rules::hangman::Choices;
use crate::rules::lists::{ListId, Source, Topic};
use crate::rules::players::{Person, PlayerId, name_key};
use crate::store::fault::Fault;
use crate::store::membership::Facts;
use crate::store::{class_work, lists, players};

pub struct Adoption<'a> {
    pub connection: &'a Connection,
    pub data_folder: &'a Path,
    pub register: &'a Register,
    /// What was the class's already.
    pub before: &'a Facts,
    /// On joining, a list of this computer's gives way to the teacher's of the same name. Later it is kept beside it.
    pub is_joining: bool,
}

impl Adoption<'_> {
    pub fn run(&self) -> Result<(), Fault> {
        self.delete_pupils()?;
        for pupil in &self.register.pupils {
            self.take_pupil(pupil)?;
        }
        self.name_pupils()?;
        let rows = self.register.lists.iter().map(|list| self.take_list(list)).collect::<Result<Vec<_>, _>>()?;
        for (list, row) in self.register.lists.iter().zip(rows) {
            self.fill_list(list, row)?;
        }
        let topic = match &self.register.work.topic {
            Topic::Kept(uid) => lists::with_uid(self.connection, uid.0)?.map(Topic::Kept).unwrap_or_default(),
            other => other.clone(),
        };
        Ok(class_work::write(self.connection, &Choices { topic, rules: self.register.work.rules })?)
    }

    fn is_in_register(&self, id: i64) -> bool {
        self.register.pupils.iter().any(|pupil| pupil.id == id)
    }

    fn delete_pupils(&self) -> Result<(), Fault> {
        let roster = players::roster(self.connection)?;
        for &id in &self.register.deleted {
            let is_meant = |person: &&Person| person.stand_in.is_none() && !self.is_in_register(person.id.0);
            if let Some(person) = roster.get(PlayerId(id)).filter(is_meant) {
                players::delete(self.connection, person, Some(self.data_folder))?;
            }
            self.connection.execute("INSERT OR IGNORE INTO deleted_players VALUES (?)", [id])?;
        }
        Ok(())
    }

    /// Gives the pupil a row under the teacher's id, with all that is theirs here. Names come later, since two pupils
    /// may have swapped theirs.
    fn take_pupil(&self, pupil: &Pupil) -> rusqlite::Result<()> {
        let connection = self.connection;
        let mut holders = Vec::new();
        for &id in [pupil.id].iter().chain(&pupil.aliases) {
            self.free_from_stand_in(id)?;
            holders.extend(players::resolve(connection, PlayerId(id))?);
            connection.execute("DELETE FROM deleted_players WHERE id = ?", [id])?;
        }
        let insert = "INSERT INTO players VALUES (?1, char(10) || ?1, ?2, NULL)
                      ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE name != ?3";
        connection.execute(insert, (pupil.id, pupil.face, &pupil.name))?;
        for holder in holders.into_iter().filter(|&holder| !self.is_in_register(holder)) {
            players::merge(connection, holder, pupil.id)?;
        }
        connection.execute("DELETE FROM aliases WHERE id = ?", [pupil.id])?;
        for alias in &pupil.aliases {
            connection.execute("REPLACE INTO aliases VALUES (?, ?)", (alias, pupil.id))?;
        }
        Ok(())
    }

    /// The teacher may have given a name to a seat that had none in a file of which this is a copy. What was played
    /// under no name here is not that pupil's.
    fn free_from_stand_in(&self, id: i64) -> rusqlite::Result<()> {
        let query = "SELECT name, stand_in FROM players WHERE id = ? AND stand_in NOT NULL";
        let found: Option<(String, String)> =
            self.connection.query_row(query, [id], |row| row.try_into()).optional()?;
        let Some((name, stand_in)) = found else { return Ok(()) };
        self.connection.execute("UPDATE players SET name = char(10) || id, stand_in = NULL WHERE id = ?", [id])?;
        let insert = "INSERT INTO players VALUES (abs(random() / 2), ?, 0, ?) RETURNING id";
        players::merge(self.connection, id, self.connection.query_row(insert, (name, stand_in), |row| row.get(0))?)?;
        self.connection.execute("DELETE FROM aliases WHERE id = ?", [id]).map(drop)
    }

    /// A player of this computer's own becomes a new pupil of the same name. One whose name a pupil is given later
    /// is someone else, and gets a number.
    fn name_pupils(&self) -> rusqlite::Result<()> {
        let roster = players::roster(self.connection)?;
        let mut own: Vec<_> = roster.named().filter(|person| !self.is_in_register(person.id.0)).collect();
        for pupil in &self.register.pupils {
            for namesake in own.extract_if(.., |person| name_key(&person.name) == name_key(&pupil.name)) {
                let is_known = [pupil.id, namesake.id.0].iter().any(|id| self.before.pupils.contains_key(id));
                if is_known {
                    self.number("players", namesake.id.0, &namesake.name)?;
                } else {
                    players::merge(self.connection, namesake.id.0, pupil.id)?;
                }
            }
            self.connection.execute("UPDATE players SET name = ? WHERE id = ?", (&pupil.name, pupil.id))?;
        }
        Ok(())
    }

    fn number(&self, table: &str, id: i64, name: &str) -> rusqlite::Result<()> {
        let pupils = self.register.pupils.iter().map(|pupil| &pupil.name);
        let teachers: Vec<_> = pupils.chain(self.register.lists.iter().map(|list| &list.name)).collect();
        let mut rename = self.connection.prepare(&format!("UPDATE OR IGNORE {table} SET name = ? WHERE id = ?"))?;
        for numbered in (2..).map(|number: u32| format!("{name} ({number})")) {
            if !teachers.contains(&&numbered) && rename.execute((numbered, id))? > 0 {
                break;
            }
        }
        Ok(())
    }

    /// This computer's own lists of that name, and of that kind.
    fn own_lists(&self, kind: &str, name: &str) -> rusqlite::Result<Vec<(ListId, String)>> {
        let mut query = self.connection.prepare_cached("SELECT id, uid, name FROM lists WHERE kind = ?")?;
        let mut rows = query.query([kind])?;
        let key = name_key(name);
        let mut found = Vec::new();
        while let Some(row) = rows.next()? {
            let (id, uid, other): (i64, i64, String) = row.try_into()?;
            if !self.register.lists.iter().any(|list| list.uid == uid) && name_key(&other) == key {
                found.push((ListId(id), other));
            }
        }
        Ok(found)
    }

    /// Gives the list a row under the teacher's uid, with the rounds that are its own here.
    fn take_list(&self, list: &List) -> rusqlite::Result<ListId> {
        let connection = self.connection;
        let mut uids = [list.uid].into_iter().chain(list.aliases.iter().copied());
        let mut found = uids.find_map(|uid| lists::with_uid(connection, uid).transpose()).transpose()?;
        if let Some(row) = found {
            let uid: i64 = connection.query_row("SELECT uid FROM lists WHERE id = ?", [row.0], |row| row.get(0))?;
            found = found.filter(|_| uid == list.uid || !self.register.lists.iter().any(|other| other.uid == uid));
        } else if matches!(list.content, Content::Kept { .. }) && self.is_joining {
            let namesakes = [self.own_lists("kept", &list.name)?, self.own_lists("given", &list.name)?].concat();
            found = namesakes.first().map(|namesake| namesake.0);
        }
        let row = match (found, &list.content) {
            (Some(row), Content::Given) => row,
            (None, Content::Given) => lists::enrol(connection, &Source::Given(list.name.clone()))?,
            // A list that has only a name has a negative id, and goes on standing for a file of that name.
            (Some(row), _) if row.0 > 0 => row,
            (name_only, _) => self.new_list(name_only)?,
        };
        let old_uid = connection.query_row("SELECT uid FROM lists WHERE id = ?", [row.0], |row| row.get(0))?;
        connection.execute("DELETE FROM list_aliases WHERE uid = ?", [list.uid])?;
        connection.execute("UPDATE lists SET uid = ? WHERE id = ?", (list.uid, row.0))?;
        for &alias in list.aliases.iter().chain(&[old_uid]) {
            lists::add_alias(connection, alias, row)?;
        }
        if !matches!(list.content, Content::Given) {
            // This frees its name until `fill_list`, since two lists may have swapped theirs.
            connection.execute("UPDATE lists SET kind = 'removed' WHERE id = ?", [row.0])?;
        }
        Ok(row)
    }

    fn new_list(&self, with_rounds_of: Option<ListId>) -> rusqlite::Result<ListId> {
        let insert = "INSERT INTO lists (uid, kind, name) VALUES (abs(random() / 2), 'removed', '') RETURNING id";
        let row: i64 = self.connection.query_row(insert, [], |row| row.get(0))?;
        if let Some(ListId(old)) = with_rounds_of {
            self.connection.execute("UPDATE rounds SET list = ? WHERE list = ?", (row, old))?;
            self.connection.execute("UPDATE list_aliases SET list = ? WHERE list = ?", (row, old))?;
            self.connection.execute("UPDATE lists SET uid = abs(random() / 2) WHERE id = ?", [old])?;
        }
        Ok(ListId(row))
    }

    fn fill_list(&self, list: &List, row: ListId) -> rusqlite::Result<()> {
        match &list.content {
            Content::Given => Ok(()),
            Content::Removed => {
                self.connection.execute("UPDATE lists SET name = ? WHERE id = ?", (&list.name, row.0))?;
                lists::remove(self.connection, row)
            }
            Content::Kept { language, words, entries } => {
                for (namesake, name) in self.own_lists("kept", &list.name)? {
                    self.number("lists", namesake.0, &name)?;
                }
                let update =
                    "UPDATE lists SET (kind, name, language, words, entries) = ('kept', ?, ?, ?, ?) WHERE id = ?";
                self.connection.execute(update, (&list.name, language, words, entries, row.0)).map(drop)
            }
        }
    }
}
