//! Which list each one of another file is here: by uid, by the rounds that both files have, and only then by name.

use std::collections::HashMap;

use rusqlite::Connection;

use super::source::List;
use super::{Here, Import};
use crate::rules::lists::{ListId, Source};
use crate::rules::players::name_key;
use crate::store::fault::Fault;
use crate::store::lists;

pub struct Lists<'a> {
    connection: &'a Connection,
    theirs: &'a [List],
    /// By their id in the other file.
    rows: HashMap<i64, ListId>,
}

impl<'a> Lists<'a> {
    pub(super) fn matched(connection: &'a Connection, import: &'a Import, here: &Here) -> rusqlite::Result<Self> {
        let mut query = connection.prepare("SELECT name, id FROM lists WHERE kind = 'kept'")?;
        let kept: Vec<(String, i64)> = query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
        let by_name: HashMap<_, _> = kept.iter().cloned().collect();
        let by_like_name: HashMap<_, _> = kept.iter().map(|(name, id)| (name_key(name), *id)).collect();
        let mut by_rounds = HashMap::new();
        for round in &import.rounds {
            by_rounds.extend(here.rounds.twins(&round.head).map(|twin| (round.head.other, twin.head.other)));
        }

        let mut matched = Self { connection, theirs: &import.lists, rows: HashMap::new() };
        for list in import.lists.iter().filter(|list| !matches!(list.source, Source::BuiltIn { .. })) {
            let by_uid = list.uids.iter().find_map(|&uid| lists::with_uid(connection, uid).transpose()).transpose()?;
            let named = by_name.get(&list.name).or_else(|| by_like_name.get(&name_key(&list.name)));
            if let Some(row) = by_uid.or(by_rounds.get(&list.id).or(named).copied().map(ListId)) {
                matched.remember(list, row)?;
            }
        }
        Ok(matched)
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
