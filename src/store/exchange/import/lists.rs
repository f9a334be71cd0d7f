//! Which list each one of another file is here.

use std::collections::HashMap;

use rusqlite::Connection;

use super::other_file::List;
use super::{Here, Import};
use crate::rules::lists::{ListId, Source};
use crate::store::connection::Fault;
use crate::store::exchange::matcher::{Match, Matcher};
use crate::store::tables::lists;

pub struct Lists<'a> {
    connection: &'a Connection,
    theirs: &'a [List],
    /// By their id in the other file.
    rows: HashMap<i64, ListId>,
}

impl<'a> Lists<'a> {
    pub(super) fn matched(connection: &'a Connection, import: &'a Import, here: &Here) -> rusqlite::Result<Self> {
        let matcher = Matcher::of_lists(connection)?;
        let mut by_records = HashMap::new();
        for round in &import.rounds {
            for twin in here.rounds.twins(&round.head) {
                by_records.insert(round.head.other, Match::Row(twin.head.other));
            }
        }

        let mut lists = Self { connection, theirs: &import.lists, rows: HashMap::new() };
        for list in import.lists.iter().filter(|list| !matches!(list.source, Source::BuiltIn { .. })) {
            let found = matcher.find(&list.uids, by_records.get(&list.id).copied(), Some(&list.name));
            if let Some(Match::Row(row)) = found {
                lists.remember(list, ListId(row))?;
            }
        }
        Ok(lists)
    }

    fn remember(&mut self, list: &List, row: ListId) -> rusqlite::Result<()> {
        self.rows.insert(list.id, row);
        list.uids.iter().try_for_each(|&uid| lists::add_alias(self.connection, uid, row))
    }

    /// A list that is not kept here gets only its name.
    pub fn row(&mut self, theirs: i64) -> Result<i64, Fault> {
        if let Some(row) = self.rows.get(&theirs) {
            return Ok(row.0);
        }
        let list = self.theirs.iter().find(|list| list.id == theirs).ok_or(Fault::Damaged)?;
        let row = match &list.source {
            Source::BuiltIn { .. } => lists::enrol(self.connection, &list.source)?,
            _ => lists::enrol(self.connection, &Source::Given(list.name.clone()))?,
        };
        self.remember(list, row)?;
        Ok(row.0)
    }
}
