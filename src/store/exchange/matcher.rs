//! Which player or list here is the one that another computer means, for an import and the class folder alike.

use std::collections::HashMap;

use rusqlite::Connection;

use crate::rules::players::name_key;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match {
    Row(i64),
    /// A player who has been deleted here.
    Deleted,
}

/// The players that have a name, or the lists, as they stood when it was made.
pub struct Matcher {
    /// By every id that each has had in any file.
    by_id: HashMap<i64, Match>,
    /// By the key of their names.
    by_name: HashMap<String, Vec<Named>>,
}

struct Named {
    row: i64,
    name: String,
    /// A list that has only a name here comes after one that has words.
    comes_last: bool,
}

impl Matcher {
    pub fn of_players(connection: &Connection) -> rusqlite::Result<Self> {
        let ids = "SELECT id, NULL FROM deleted_players
                   UNION ALL SELECT id, id FROM players WHERE stand_in IS NULL
                   UNION ALL SELECT aliases.id, player FROM aliases JOIN players ON players.id = player
                             WHERE stand_in IS NULL";
        Self::read(connection, ids, "SELECT id, name, false FROM players WHERE stand_in IS NULL")
    }

    pub fn of_lists(connection: &Connection) -> rusqlite::Result<Self> {
        let ids = "SELECT uid, list FROM list_aliases UNION ALL SELECT uid, id FROM lists";
        Self::read(connection, ids, "SELECT id, name, kind = 'given' FROM lists WHERE kind IN ('kept', 'given')")
    }

    fn read(connection: &Connection, ids: &str, names: &str) -> rusqlite::Result<Self> {
        let mut matcher = Self { by_id: HashMap::new(), by_name: HashMap::new() };
        for found in connection.prepare(ids)?.query_map([], |row| row.try_into())? {
            let (id, row): (i64, Option<i64>) = found?;
            matcher.by_id.insert(id, row.map_or(Match::Deleted, Match::Row));
        }
        for found in connection.prepare(names)?.query_map([], |row| row.try_into())? {
            let (row, name, comes_last): (i64, String, bool) = found?;
            matcher.by_name.entry(name_key(&name)).or_default().push(Named { row, name, comes_last });
        }
        Ok(matcher)
    }

    /// Matches by id, then by the records that both files have, and only then by name.
    pub fn find(&self, ids: &[i64], by_records: Option<Match>, name: Option<&str>) -> Option<Match> {
        let by_id = ids.iter().find_map(|id| self.by_id.get(id).copied());
        by_id.or(by_records).or_else(|| self.namesakes(name?).first().map(|&(row, _)| Match::Row(row)))
    }

    /// The row and the spelling of each that has a like name, the likeliest first.
    pub fn namesakes(&self, name: &str) -> Vec<(i64, String)> {
        let mut found: Vec<_> = self.by_name.get(&name_key(name)).into_iter().flatten().collect();
        found.sort_by_key(|named| (named.comes_last, named.name != name));
        found.into_iter().map(|named| (named.row, named.name.clone())).collect()
    }

    /// Leaves out rows that are spoken for.
    pub fn leave_out(&mut self, is_taken: impl Fn(i64) -> bool) {
        self.by_id.retain(|_, found| matches!(*found, Match::Row(row) if !is_taken(row)));
        for namesakes in self.by_name.values_mut() {
            namesakes.retain(|named| !is_taken(named.row));
        }
    }
}
