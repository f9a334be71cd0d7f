//! Reading the file that is to be imported.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use rusqlite::{OpenFlags, Row};

use crate::rules::lists::{ListId, Source};
use crate::rules::players::Roster;
use crate::store::connection::database::version;
use crate::store::connection::{Database, Fault, queries};
use crate::store::exchange::records::{RESULT_HEAD, ROUND_BODY, ROUND_HEAD, RecordHead, RoundRecord};
use crate::store::migrations::VERSION;
use crate::store::tables::lists;

pub(super) struct List {
    pub id: i64,
    pub source: Source,
    pub name: String,
    /// Its own uid, and then those that it has had in other files.
    pub uids: Vec<i64>,
}

/// All that another file has to give. It is read whole before anything is written.
pub struct Import {
    /// The file, in memory and up to date.
    pub(super) copy: Database,
    pub(super) roster: Roster,
    pub(super) lists: Vec<List>,
    pub(super) results: Vec<RecordHead>,
    pub(super) rounds: Vec<RoundRecord>,
}

impl Import {
    pub fn read(file: &Path) -> Result<Self, Fault> {
        // It takes a write to roll back one that was cut short, and the file is only ever read.
        let copy =
            copy_of(file).map_err(|fault| if fault == Fault::Unwritable { Fault::HalfWritten } else { fault })?;
        let connection = &copy.connection;
        let list = |row: &Row<'_>| {
            let id = row.get(0)?;
            let uids = [vec![row.get(5)?], lists::aliases(connection, ListId(id))?].concat();
            Ok(List { id, source: lists::source(row)?, name: row.get(2)?, uids })
        };
        let rounds = format!("SELECT {ROUND_HEAD}, {ROUND_BODY} FROM rounds ORDER BY id");
        let import = Self {
            roster: copy.roster()?,
            lists: queries::rows(connection, &format!("SELECT {}, uid FROM lists", lists::SOURCE), [], list)?,
            results: queries::rows(connection, &format!("SELECT {RESULT_HEAD} FROM results"), [], RecordHead::read)?,
            rounds: queries::rows(connection, &rounds, [], RoundRecord::read)?,
            copy,
        };
        if import.is_whole() { Ok(import) } else { Err(Fault::Damaged) }
    }

    /// Whether every player and list that its records name is there.
    fn is_whole(&self) -> bool {
        let people: HashSet<_> = self.roster.people.iter().map(|person| person.id.0).collect();
        let lists: HashSet<_> = self.lists.iter().map(|list| list.id).collect();
        let is_whole_result =
            |head: &RecordHead| people.contains(&head.player) && (head.other == 0 || people.contains(&head.other));
        let is_whole_round =
            |round: &RoundRecord| people.contains(&round.head.player) && lists.contains(&round.head.other);
        self.results.iter().all(is_whole_result) && self.rounds.iter().all(is_whole_round)
    }
}

fn copy_of(file: &Path) -> Result<Database, Fault> {
    // The library gives no reason why it cannot open a file, and calls any other kind of file damaged.
    let mut opened = File::open(file).map_err(|error| Fault::Other(error.to_string()))?;
    let mut start = [0; 6];
    if opened.read_exact(&mut start).is_err() || start != *b"SQLite" {
        return Err(Fault::Foreign);
    }
    let other = Database::connect(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    if version(&other.connection)? == 0 {
        return Err(Fault::Foreign);
    }
    let verdict: String = other.connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { other.copy()?.migrated(VERSION) } else { Err(Fault::Damaged) }
}
