//! Adding the players, results and rounds of another `parlour.db`.

mod lists;
mod other_file;
mod people;

use std::collections::HashSet;

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use self::lists::Lists;
pub use self::other_file::Import;
use self::people::People;
use crate::store::connection::{Database, Fault, queries};
use crate::store::exchange::records::{RESULT_HEAD, RecordHead, RecordIndex};

/// What is copied of a result as it stands.
const RESULT_BODY: &str = "game, verdict, assisted, size, level, moves, par, seconds, shown, picture, misses";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub players: usize,
    pub results: usize,
    pub rounds: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: Counts,
    /// What had been deleted here.
    pub left_out: Counts,
}

/// The records that are here, and the uids of those that were deleted.
struct Here {
    results: RecordIndex,
    rounds: RecordIndex,
    deleted: HashSet<i64>,
}

impl Here {
    fn read(connection: &Connection) -> rusqlite::Result<Self> {
        let deleted = queries::column(connection, "SELECT id FROM deletions", [])?.into_iter().collect();
        Ok(Self { results: RecordIndex::of_results(connection)?, rounds: RecordIndex::of_rounds(connection)?, deleted })
    }

    fn has_deleted(&self, head: &RecordHead) -> bool {
        head.uids().iter().any(|uid| self.deleted.contains(uid))
    }
}

impl Database {
    /// All of it is added, or none.
    pub fn import(&mut self, import: &Import) -> Result<Imported, Fault> {
        // With less, a large import would read and write each page of the indexes many times.
        self.connection.pragma_update(None, "cache_size", -16_000)?;
        let transaction = self.begin()?;
        let mut imported = Imported::default();
        let mut here = Here::read(&transaction)?;
        let mut people = People::matched(&transaction, import, &here, &mut imported)?;
        let mut lists = Lists::matched(&transaction, import, &here)?;
        add_results(&transaction, import, &here, &mut people, &mut imported)?;
        for round in &import.rounds {
            let twin = people.twin(&here.rounds, &round.head);
            if people.is_deleted(round.head.player) || twin.is_none() && here.has_deleted(&round.head) {
                imported.left_out.rounds += 1;
                continue;
            }
            let head = if let Some(twin) = twin {
                RecordHead { player: twin.head.player, other: twin.head.other, ..round.head }
            } else {
                imported.added.rounds += 1;
                let player = people.row(round.head.player)?;
                RecordHead { player, other: lists.row(round.head.other)?, ..round.head }
            };
            here.rounds.add_round(&transaction, round, head, twin, true)?;
        }
        transaction.commit()?;
        Ok(imported)
    }
}

fn add_results(
    connection: &Connection,
    import: &Import,
    here: &Here,
    people: &mut People<'_>,
    imported: &mut Imported,
) -> Result<(), Fault> {
    let mut read =
        import.copy.connection.prepare(&format!("SELECT {RESULT_HEAD}, {RESULT_BODY} FROM results ORDER BY id"))?;
    let body = 6..read.column_count();
    let places = ", ?".repeat(body.len());
    let insert =
        format!("INSERT INTO results (uid, finished, player, opponent, {RESULT_BODY}) VALUES (?, ?, ?, ?{places})");
    let mut insert = connection.prepare(&insert)?;
    let mut rows = read.query([])?;
    while let Some(row) = rows.next()? {
        let head = RecordHead::read(row)?;
        if people.is_deleted(head.player) || here.has_deleted(&head) {
            imported.left_out.results += 1;
        } else if people.twin(&here.results, &head).is_none() {
            let has_opponent = head.other != 0 && !people.is_deleted(head.other);
            let opponent = if has_opponent { Some(people.row(head.other)?) } else { None };
            let mut values: Vec<Value> =
                vec![head.uid.into(), head.finished.into(), people.row(head.player)?.into(), opponent.into()];
            for column in body.clone() {
                values.push(row.get(column)?);
            }
            insert.execute(params_from_iter(values))?;
            imported.added.results += 1;
        }
    }
    Ok(())
}
