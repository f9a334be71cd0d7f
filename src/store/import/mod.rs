//! Adding the players, results and rounds of another `parlour.db`.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, params_from_iter};

use super::database::{Database, version};
use super::fault::Fault;
use super::{lists, players};
use crate::rules::lists::Source;
use crate::rules::players::{Person, PlayerId, Roster, name_key};

/// What is copied as it stands.
const RESULT: &str = "game, verdict, assisted, size, level, moves, par, seconds, shown, picture, misses";
const ROUND: &str = "word, verdict, misses, assisted, was_left, stamp";

/// A result or a round.
struct Record {
    uid: i64,
    finished: i64,
    player: i64,
    /// A result's opponent, or a round's list.
    other: Option<i64>,
    rest: Vec<Value>,
}

impl Record {
    /// Two copies of a folder may each finish the same round, so it is filed here under a second identity. A second
    /// import turns that back into the first, and so the pair is the same however often it has been passed on.
    fn uids(&self) -> [i64; 2] {
        [self.uid ^ i64::from(crc32fast::hash(&self.finished.to_le_bytes())), self.uid]
    }
}

/// All that another file has to give. It is read whole before anything is written.
pub struct Import {
    roster: Roster,
    /// Each with its name.
    lists: HashMap<i64, (Source, String)>,
    results: Vec<Record>,
    rounds: Vec<Record>,
}

/// How many of each were new.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Added {
    pub players: usize,
    pub results: usize,
    pub rounds: usize,
}

impl Import {
    pub fn read(file: &Path) -> Result<Self, Fault> {
        // SQLite gives no reason why it cannot open a file, and calls any other kind of file damaged.
        let mut opened = std::fs::File::open(file).map_err(|error| Fault::Other(error.to_string()))?;
        let other = Database::connect(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let mut start = [0; 6];
        let is_sqlite = std::io::Read::read_exact(&mut opened, &mut start).is_ok() && start == *b"SQLite";
        if !is_sqlite || version(&other.connection)? == 0 {
            return Err(Fault::Foreign);
        }
        other.check()?;
        let other = other.up_to_date()?;
        let mut lists = other.connection.prepare(&format!("SELECT {} FROM lists", lists::SOURCE))?;
        let lists = lists
            .query_map([], |row| Ok((row.get(0)?, (lists::source(row)?, row.get(2)?))))?
            .collect::<Result<_, _>>()?;
        let import = Self {
            roster: other.roster()?,
            lists,
            results: records(&other.connection, &format!("opponent, {RESULT} FROM results"))?,
            rounds: records(&other.connection, &format!("list, {ROUND} FROM rounds"))?,
        };
        if import.is_whole() { Ok(import) } else { Err(Fault::Damaged) }
    }

    /// Whether every player and list that its records name is there.
    fn is_whole(&self) -> bool {
        let people: HashSet<_> = self.roster.people.iter().map(|person| person.id.0).collect();
        let has_opponents = self.results.iter().filter_map(|result| result.other).all(|id| people.contains(&id));
        let has_players = self.results.iter().chain(&self.rounds).all(|record| people.contains(&record.player));
        let has_lists = self.rounds.iter().all(|round| round.other.is_some_and(|id| self.lists.contains_key(&id)));
        has_opponents && has_players && has_lists
    }
}

fn records(connection: &Connection, columns: &str) -> rusqlite::Result<Vec<Record>> {
    let mut query = connection.prepare(&format!("SELECT uid, finished, player, {columns} ORDER BY id"))?;
    let count = query.column_count();
    let rows = query.query_map([], |row| {
        let rest = (4..count).map(|column| row.get(column)).collect::<Result<_, _>>()?;
        Ok(Record { uid: row.get(0)?, finished: row.get(1)?, player: row.get(2)?, other: row.get(3)?, rest })
    })?;
    rows.collect()
}

impl Database {
    /// All of it is added, or none.
    pub fn import(&mut self, import: &Import) -> Result<Added, Fault> {
        let transaction = self.begin()?;
        let results = new_ones(&transaction, "results", &import.results)?;
        let rounds = new_ones(&transaction, "rounds", &import.rounds)?;

        // Somebody whose records are all here already may have been renamed since, and is not made again.
        let has_played: HashSet<_> = import.results.iter().chain(&import.rounds).map(|it| it.player).collect();
        let opponents = results.iter().filter_map(|result| result.other);
        let needed: HashSet<_> = results.iter().chain(&rounds).map(|it| it.player).chain(opponents).collect();
        let (known, mut ids) = (players::roster(&transaction)?, HashMap::new());
        for Person { id: PlayerId(id), name, face, stand_in } in &import.roster.people {
            if let Some(stand_in) = stand_in {
                ids.insert(*id, players::enrol(&transaction, *stand_in)?);
            } else if let Some(person) = known.find(name) {
                ids.insert(*id, person.id.0);
            } else if needed.contains(id) || !has_played.contains(id) {
                let insert = "INSERT INTO players VALUES (abs(random() / 2), ?, ?, NULL) RETURNING id";
                ids.insert(*id, transaction.query_row(insert, (name, face.0), |row| row.get(0))?);
            }
        }
        let player = |id| ids.get(&id).copied().ok_or(Fault::Damaged);
        for result in &results {
            let opponent = result.other.map(player).transpose()?;
            insert(
                &transaction,
                &format!("results (uid, finished, player, opponent, {RESULT})"),
                result,
                player(result.player)?,
                opponent,
            )?;
        }
        for round in &rounds {
            let (source, name) = round.other.and_then(|list| import.lists.get(&list)).ok_or(Fault::Damaged)?;
            let list = Some(list_named(&transaction, source, name)?);
            insert(
                &transaction,
                &format!("rounds (uid, finished, player, list, {ROUND})"),
                round,
                player(round.player)?,
                list,
            )?;
        }
        let players = players::roster(&transaction)?.named().count() - known.named().count();
        transaction.commit()?;
        Ok(Added { players, results: results.len(), rounds: rounds.len() })
    }
}

fn new_ones<'a>(connection: &Connection, table: &str, records: &'a [Record]) -> rusqlite::Result<Vec<&'a Record>> {
    let mut query = connection.prepare(&format!("SELECT 1 FROM {table} WHERE uid IN (?, ?) AND finished = ?"))?;
    let mut new = Vec::new();
    for record in records {
        let [first, second] = record.uids();
        new.extend((!query.exists((first, second, record.finished))?).then_some(record));
    }
    Ok(new)
}

fn insert(
    connection: &Connection,
    into: &str,
    record: &Record,
    player: i64,
    other: Option<i64>,
) -> rusqlite::Result<()> {
    let places = ", ?".repeat(record.rest.len());
    let mut insert =
        connection.prepare_cached(&format!("INSERT INTO {into} VALUES (?, ?, ?, ?{places}) ON CONFLICT DO NOTHING"))?;
    for uid in record.uids() {
        let known: [Value; 4] = [uid.into(), record.finished.into(), player.into(), other.into()];
        if insert.execute(params_from_iter(known.iter().chain(&record.rest)))? > 0 {
            break;
        }
    }
    Ok(())
}

/// A list that is not kept here gets only its name.
fn list_named(connection: &Connection, source: &Source, name: &str) -> rusqlite::Result<i64> {
    if let Source::BuiltIn { .. } = source {
        return Ok(lists::enrol(connection, source)?.0);
    }
    let mut kept = connection.prepare_cached("SELECT id, name FROM lists WHERE kind = 'kept' ORDER BY name != ?")?;
    for list in kept.query_map([name], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))? {
        let (id, other) = list?;
        if name_key(&other) == name_key(name) {
            return Ok(id);
        }
    }
    Ok(lists::enrol(connection, &Source::Given(name.into()))?.0)
}
