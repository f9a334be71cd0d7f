//! Who each player of another file is here: by id, by the records that both files have, and only then by name.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;

use super::{Here, Import, Imported};
use crate::rules::players::{Person, PlayerId, Roster, StandIn};
use crate::store::fault::Fault;
use crate::store::merge::{Head, Held, Index};
use crate::store::players;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Player(i64),
    /// Its row is made only once a record needs it.
    StandIn(StandIn),
    Deleted,
}

pub struct People<'a> {
    connection: &'a Connection,
    /// By their id in the other file.
    places: HashMap<i64, Place>,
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
        let known = players::roster(connection)?;
        let named_here = known.named().map(|person| person.id.0).collect();
        let mut people = Self { connection, places: HashMap::new(), holders: HashMap::new(), named_here };
        let by_records = people.by_records(import, here);
        for person in &import.roster.people {
            if let Some(stand_in) = person.stand_in {
                people.places.insert(person.id.0, Place::StandIn(stand_in));
                continue;
            }
            let ids = import.roster.ids_of(person.id);
            let by_name = || known.find(&person.name).map(|namesake| Place::Player(namesake.id.0));
            let found = people.by_id(&ids, &known)?.or_else(|| by_records.get(&person.id.0).copied()).or_else(by_name);
            let place = match found {
                Some(place) => place,
                None => Place::Player(add(connection, person)?),
            };
            imported.added.players += usize::from(found.is_none());
            imported.left_out.players += usize::from(place == Place::Deleted);
            people.remember(person.id.0, &ids, place)?;
        }
        Ok(people)
    }

    fn by_id(&self, ids: &[PlayerId], known: &Roster) -> rusqlite::Result<Option<Place>> {
        for &id in ids {
            if let Some(person) = known.get(id).filter(|person| person.stand_in.is_none()) {
                return Ok(Some(Place::Player(person.id.0)));
            } else if players::is_deleted(self.connection, id.0)? {
                return Ok(Some(Place::Deleted));
            }
        }
        Ok(None)
    }

    /// In version 3 an import gave players new ids, so there only their records tell who they are.
    fn by_records(&self, import: &Import, here: &Here) -> HashMap<i64, Place> {
        let results = import.results.iter().map(|head| (head, &here.results));
        let rounds = import.rounds.iter().map(|round| (&round.head, &here.rounds));
        let mut places = HashMap::new();
        let mut first_shared = HashMap::new();
        for (head, index) in results.chain(rounds) {
            if here.has_deleted(head) {
                places.entry(head.player).or_insert(Place::Deleted);
            }
            for twin in index.twins(head).filter(|twin| self.named_here.contains(&twin.head.player)) {
                let is_a_second = *first_shared.entry((head.player, twin.head.player)).or_insert(head.uid) != head.uid;
                if is_a_second || is_beyond_doubt(head, &twin) {
                    places.insert(head.player, Place::Player(twin.head.player));
                }
            }
        }
        places
    }

    fn remember(&mut self, theirs: i64, ids: &[PlayerId], place: Place) -> rusqlite::Result<()> {
        let mut holders = HashSet::new();
        for &id in ids {
            match (players::resolve(self.connection, id)?, place) {
                (Some(holder), _) => drop(holders.insert(holder)),
                (None, Place::Player(row)) if !players::is_deleted(self.connection, id.0)? => {
                    self.connection.execute("INSERT INTO aliases VALUES (?, ?)", (id.0, row))?;
                }
                (None, _) => drop(self.connection.execute("INSERT OR IGNORE INTO deleted_players VALUES (?)", [id.0])?),
            }
        }
        if let Place::Player(row) = place {
            holders.insert(row);
        }
        self.places.insert(theirs, place);
        self.holders.insert(theirs, holders);
        Ok(())
    }

    pub fn is_deleted(&self, theirs: i64) -> bool {
        self.places.get(&theirs) == Some(&Place::Deleted)
    }

    pub fn row(&mut self, theirs: i64) -> Result<i64, Fault> {
        let row = match self.places.get(&theirs) {
            Some(Place::Player(row)) => return Ok(*row),
            Some(Place::StandIn(stand_in)) => players::enrol(self.connection, *stand_in)?,
            Some(Place::Deleted) | None => return Err(Fault::Damaged),
        };
        self.places.insert(theirs, Place::Player(row));
        Ok(row)
    }

    /// The same record here, if there is one. In version 3 a record had its game's uid, so two pupils who finished
    /// copies of one game are told apart by who they are.
    pub fn twin(&self, index: &Index, head: &Head) -> Option<Held> {
        let is_someone_elses = |twin: &Held| {
            let is_another = self.holders.get(&head.player).is_some_and(|holders| !holders.contains(&twin.head.player));
            is_another && self.named_here.contains(&twin.head.player) && !is_beyond_doubt(head, twin)
        };
        index.twins(head).find(|twin| !is_someone_elses(twin))
    }
}

/// Whether version 3 imported the one as the other, or worked out their uid from all that an older record said.
const fn is_beyond_doubt(head: &Head, twin: &Held) -> bool {
    twin.head.uid != head.uid || head.uid >> 32 == head.finished
}

/// They keep their id, unless a seat with no name has it here.
fn add(connection: &Connection, person: &Person) -> rusqlite::Result<i64> {
    let is_free = players::resolve(connection, person.id)?.is_none();
    let insert = "INSERT INTO players VALUES (coalesce(?, abs(random() / 2)), ?, ?, NULL) RETURNING id";
    connection.query_row(insert, (is_free.then_some(person.id.0), &person.name, person.face.0), |row| row.get(0))
}
