//! Making this computer's pupils, lists and work what the teacher's file says. What that does not name stays as it is.

use std::collections::HashSet;
use std::path::Path;

use rusqlite::{Connection, OptionalExtension};

use super::register::{Content, List, Pupil, Register};
use crate::rules::hangman::HangmanChoices;
use crate::rules::lists::{ListId, Source, Topic};
use crate::rules::players::{Person, PlayerId, numbered};
use crate::store::connection::{Fault, queries, run};
use crate::store::exchange::matcher::{Match, Matcher};
use crate::store::tables::{class_work, lists, players};

pub struct Adoption<'a> {
    pub connection: &'a Connection,
    pub data_folder: &'a Path,
    pub register: &'a Register,
    /// On joining, a player or a list of this computer's becomes the teacher's of the same name. Later it gets a number.
    pub is_joining: bool,
}

impl Adoption<'_> {
    pub fn run(&self) -> Result<(), Fault> {
        self.take_pupils()?;
        self.take_lists()?;
        let topic = match &self.register.work.topic {
            Topic::Kept(uid) => lists::with_uid(self.connection, uid.0)?.map(Topic::Kept).unwrap_or_default(),
            other => other.clone(),
        };
        Ok(class_work::adopt(self.connection, HangmanChoices { topic, rules: self.register.work.rules })?)
    }

    /// Names come last, since two pupils may have swapped theirs.
    fn take_pupils(&self) -> Result<(), Fault> {
        let class: HashSet<_> = self.register.pupils.iter().map(|pupil| pupil.id).collect();
        self.delete_pupils(&class)?;
        let mut own = Matcher::of_players(self.connection)?;
        own.leave_out(|row| class.contains(&row));
        for pupil in &self.register.pupils {
            self.make_row(pupil)?;
            self.merge_by_id(pupil, &mut own)?;
        }
        for pupil in &self.register.pupils {
            self.name(pupil, &mut own)?;
        }
        Ok(())
    }

    fn delete_pupils(&self, class: &HashSet<i64>) -> Result<(), Fault> {
        let roster = players::roster(self.connection)?;
        for &id in &self.register.deleted {
            let is_meant = |person: &&Person| person.stand_in.is_none() && !class.contains(&person.id.0);
            if let Some(person) = roster.get(PlayerId(id)).filter(is_meant) {
                players::delete(self.connection, person, Some(self.data_folder))?;
            }
            run(self.connection, "INSERT OR IGNORE INTO deleted_players VALUES (?)", [id])?;
        }
        Ok(())
    }

    /// Gives the pupil a row under the teacher's id. One whose name is new has for now a name that nobody can type.
    fn make_row(&self, pupil: &Pupil) -> rusqlite::Result<()> {
        for id in pupil.ids() {
            self.free_from_stand_in(id)?;
            run(self.connection, "DELETE FROM deleted_players WHERE id = ?", [id])?;
        }
        let insert = "INSERT INTO players VALUES (?1, char(10) || ?1, ?2, NULL)
                      ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE name != ?3";
        run(self.connection, insert, (pupil.id, pupil.face, &pupil.name))
    }

    /// The teacher may have given a name to a seat that had none in a file of which this is a copy. What was played
    /// under no name here is not that pupil's.
    fn free_from_stand_in(&self, id: i64) -> rusqlite::Result<()> {
        let query = "SELECT name, stand_in FROM players WHERE id = ? AND stand_in NOT NULL";
        let found: Option<(String, String)> =
            self.connection.query_row(query, [id], |row| row.try_into()).optional()?;
        let Some((name, stand_in)) = found else { return Ok(()) };
        run(self.connection, "UPDATE players SET name = char(10) || id, stand_in = NULL WHERE id = ?", [id])?;
        let insert = "INSERT INTO players VALUES (abs(random() / 2), ?, 0, ?) RETURNING id";
        players::merge(self.connection, id, self.connection.query_row(insert, (name, stand_in), |row| row.get(0))?)?;
        run(self.connection, "DELETE FROM aliases WHERE id = ?", [id])
    }

    /// Whoever has one of the pupil's ids here is that pupil.
    fn merge_by_id(&self, pupil: &Pupil, own: &mut Matcher) -> rusqlite::Result<()> {
        while let Some(Match::Row(row)) = own.find(&pupil.ids(), None, None) {
            players::merge(self.connection, row, pupil.id)?;
            own.leave_out(|other| other == row);
        }
        run(self.connection, "DELETE FROM aliases WHERE id = ?", [pupil.id])?;
        pupil
            .aliases
            .iter()
            .try_for_each(|id| run(self.connection, "REPLACE INTO aliases VALUES (?, ?)", (id, pupil.id)))
    }

    fn name(&self, pupil: &Pupil, own: &mut Matcher) -> rusqlite::Result<()> {
        for (row, name) in own.namesakes(&pupil.name) {
            if self.is_joining {
                players::merge(self.connection, row, pupil.id)?;
            } else {
                self.number("players", row, &name)?;
            }
            own.leave_out(|other| other == row);
        }
        run(self.connection, "UPDATE players SET name = ? WHERE id = ?", (&pupil.name, pupil.id))
    }

    fn number(&self, table: &str, id: i64, name: &str) -> rusqlite::Result<()> {
        let pupils = self.register.pupils.iter().map(|pupil| &pupil.name);
        let teachers: Vec<_> = pupils.chain(self.register.lists.iter().map(|list| &list.name)).collect();
        let mut rename = self.connection.prepare(&format!("UPDATE OR IGNORE {table} SET name = ? WHERE id = ?"))?;
        for numbered in numbered(name) {
            if !teachers.contains(&&numbered) && rename.execute((numbered, id))? > 0 {
                break;
            }
        }
        Ok(())
    }

    /// Words and names come last, since two lists may have swapped theirs.
    fn take_lists(&self) -> rusqlite::Result<()> {
        let mut known = Vec::new();
        for list in &self.register.lists {
            known.push(queries::first(self.connection, "SELECT id FROM lists WHERE uid = ?", [list.uid])?);
        }
        let mut own = Matcher::of_lists(self.connection)?;
        own.leave_out(|row| known.contains(&Some(row)));
        let mut rows = Vec::new();
        for (list, known) in self.register.lists.iter().zip(known) {
            let found = known.or_else(|| self.match_list(list, &mut own));
            let row = self.row_for(list, found.map(ListId))?;
            self.give_uids(list, row)?;
            rows.push(row);
        }
        let others = Matcher::of_lists(self.connection)?;
        self.register.lists.iter().zip(rows).try_for_each(|(list, row)| self.fill_list(list, row, &others))
    }

    fn match_list(&self, list: &List, own: &mut Matcher) -> Option<i64> {
        let goes_by_name = self.is_joining && matches!(list.content, Content::Kept { .. });
        let Match::Row(row) = own.find(&list.uids(), None, goes_by_name.then_some(&list.name))? else { return None };
        own.leave_out(|other| other == row);
        Some(row)
    }

    /// The row that is to hold the list. Until it is filled it counts as removed, which frees its name.
    fn row_for(&self, list: &List, found: Option<ListId>) -> rusqlite::Result<ListId> {
        if matches!(list.content, Content::Given) {
            return found.map_or_else(|| lists::enrol(self.connection, &Source::Given(list.name.clone())), Ok);
        }
        if let Some(row) = found.filter(|row| !row.has_only_a_name()) {
            run(self.connection, "UPDATE lists SET kind = 'removed' WHERE id = ?", [row.0])?;
            return Ok(row);
        }
        let insert = "INSERT INTO lists (uid, kind, name) VALUES (abs(random() / 2), 'removed', '') RETURNING id";
        let row: i64 = self.connection.query_row(insert, [], |row| row.get(0))?;
        // A list that has only a name gives up its rounds, and goes on standing for a file of that name.
        if let Some(ListId(old)) = found {
            run(self.connection, "UPDATE rounds SET list = ? WHERE list = ?", (row, old))?;
            run(self.connection, "UPDATE list_aliases SET list = ? WHERE list = ?", (row, old))?;
            run(self.connection, "UPDATE lists SET uid = abs(random() / 2) WHERE id = ?", [old])?;
        }
        Ok(ListId(row))
    }

    /// The row takes the teacher's uid, and keeps its own as an alias.
    fn give_uids(&self, list: &List, row: ListId) -> rusqlite::Result<()> {
        let old = self.connection.query_row("SELECT uid FROM lists WHERE id = ?", [row.0], |row| row.get(0))?;
        run(self.connection, "DELETE FROM list_aliases WHERE uid = ?", [list.uid])?;
        run(self.connection, "UPDATE lists SET uid = ? WHERE id = ?", (list.uid, row.0))?;
        list.aliases.iter().chain(&[old]).try_for_each(|&alias| lists::add_alias(self.connection, alias, row))
    }

    fn fill_list(&self, list: &List, row: ListId, others: &Matcher) -> rusqlite::Result<()> {
        match &list.content {
            Content::Given => Ok(()),
            Content::Removed => {
                run(self.connection, "UPDATE lists SET name = ? WHERE id = ?", (&list.name, row.0))?;
                lists::remove(self.connection, row)
            }
            Content::Kept { language, words, entries } => {
                for (namesake, name) in others.namesakes(&list.name) {
                    if !ListId(namesake).has_only_a_name() {
                        self.number("lists", namesake, &name)?;
                    }
                }
                let update =
                    "UPDATE lists SET (kind, name, language, words, entries) = ('kept', ?, ?, ?, ?) WHERE id = ?";
                run(self.connection, update, (&list.name, language, words, entries, row.0))
            }
        }
    }
}
