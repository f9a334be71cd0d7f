//! Who each player of another file is here.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;

use super::{Here, Import, Imported};
use crate::rules::players::{Person, PlayerId, StandIn};
use crate::store::connection::{Fault, run};
use crate::store::exchange::matcher::{Match, Matcher};
use crate::store::exchange::records::{RecordHead, RecordIndex, Twin};
use crate::store::exchange::version_3;
use crate::store::tables::players;

pub struct People<'a> {
    connection: &'a Connection,
    /// These two go by the ids in the other file. A stand-in's row is made only once a record needs it.
    matches: HashMap<i64, Match>,
    stand_ins: HashMap<i64, StandIn>,
    /// For each who has a name, everyone here who has their records. A merge in the other file makes that several.
    holders: HashMap<i64, HashSet<i64>>,
    named_here: HashSet<i64>,
}

impl<'a> People<'a> {
    /// Makes those who are new, and remembers the ids of those who are not.
    pub(super) fn matched(
        connection: &'a Connection,
        import: &Import,
        here: &Here,
        imported: &mut Imported,
    ) -> Result<Self, Fault> {
        let matcher = Matcher::of_players(connection)?;
        let mut people = Self {
            connection,
            matches: HashMap::new(),
            stand_ins: import.roster.people.iter().filter_map(|it| Some((it.id.0, it.stand_in?))).collect(),
            holders: HashMap::new(),
            named_here: players::roster(connection)?.named().map(|person| person.id.0).collect(),
        };
        let by_records = people.match_by_records(import, here);
        for person in import.roster.named() {
            let ids: Vec<_> = import.roster.ids_of(person.id).iter().map(|id| id.0).collect();
            let found = matcher.find(&ids, by_records.get(&person.id.0).copied(), Some(&person.name));
            imported.added.players += usize::from(found.is_none());
            imported.left_out.players += usize::from(found == Some(Match::Deleted));
            let found = found.map_or_else(|| add(connection, person), Ok)?;
            people.remember(person.id.0, &ids, found)?;
        }
        Ok(people)
    }

    /// An import used to give players new ids, so that only their records tell who they are.
    fn match_by_records(&self, import: &Import, here: &Here) -> HashMap<i64, Match> {
        let results = import.results.iter().map(|head| (head, &here.results));
        let rounds = import.rounds.iter().map(|round| (&round.head, &here.rounds));
        let mut matches = HashMap::new();
        // One shared record may be chance. This has the first that each two players were seen to share.
        let mut first_shared = HashMap::new();
        for (head, index) in results.chain(rounds) {
            if here.has_deleted(head) {
                matches.entry(head.player).or_insert(Match::Deleted);
            }
            for twin in index.twins(head).filter(|twin| self.named_here.contains(&twin.head.player)) {
                let first = *first_shared.entry((head.player, twin.head.player)).or_insert(head.uid);
                let share_several = first != head.uid;
                if share_several || is_sure(head, &twin) {
                    matches.insert(head.player, Match::Row(twin.head.player));
                }
            }
        }
        matches
    }

    fn remember(&mut self, theirs: i64, ids: &[i64], found: Match) -> rusqlite::Result<()> {
        let holders = self.holders.entry(theirs).or_default();
        for &id in ids {
            let holder = players::resolve(self.connection, PlayerId(id))?;
            holders.extend(holder);
            match found {
                _ if holder.is_some() || players::is_deleted(self.connection, id)? => {}
                Match::Row(row) => run(self.connection, "INSERT INTO aliases VALUES (?, ?)", (id, row))?,
                Match::Deleted => run(self.connection, "INSERT INTO deleted_players VALUES (?)", [id])?,
            }
        }
        if let Match::Row(row) = found {
            holders.insert(row);
        }
        self.matches.insert(theirs, found);
        Ok(())
    }

    pub fn is_deleted(&self, theirs: i64) -> bool {
        self.matches.get(&theirs) == Some(&Match::Deleted)
    }

    pub fn row(&mut self, theirs: i64) -> Result<i64, Fault> {
        if let Some(Match::Row(row)) = self.matches.get(&theirs) {
            return Ok(*row);
        }
        let stand_in = self.stand_ins.get(&theirs).ok_or(Fault::Damaged)?;
        let row = players::enrol(self.connection, *stand_in)?;
        self.matches.insert(theirs, Match::Row(row));
        Ok(row)
    }

    /// The same record here, if there is one. One that may be so only by chance has to be the same player's too.
    pub fn twin(&self, index: &RecordIndex, head: &RecordHead) -> Option<Twin> {
        let is_someone_elses = |twin: &Twin| {
            let is_another = self.holders.get(&head.player).is_some_and(|holders| !holders.contains(&twin.head.player));
            is_another && self.named_here.contains(&twin.head.player)
        };
        index.twins(head).find(|twin| is_sure(head, twin) || !is_someone_elses(twin))
    }
}

const fn is_sure(head: &RecordHead, twin: &Twin) -> bool {
    version_3::is_surely_one_record(head.uid, head.finished, twin.head.uid)
}

/// They keep their id, unless a seat with no name has it here.
fn add(connection: &Connection, person: &Person) -> rusqlite::Result<Match> {
    let is_free = players::resolve(connection, person.id)?.is_none();
    let insert = "INSERT INTO players VALUES (coalesce(?, abs(random() / 2)), ?, ?, NULL) RETURNING id";
    let values = (is_free.then_some(person.id.0), &person.name, person.face.0);
    connection.query_row(insert, values, |row| row.get(0).map(Match::Row))
}
