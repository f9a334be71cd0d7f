//! What each computer owns: the class's rounds that were played or imported on it. They name nobody.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::files::Body;
use crate::rules::lists::{ListId, Source, Subject};
use crate::rules::players::PlayerId;
use crate::store::connection::{queries, run};
use crate::store::exchange::records::{ROUND_BODY, ROUND_HEAD, RecordHead, RecordIndex, RoundRecord};
use crate::store::tables::membership::{Corrections, Membership};
use crate::store::tables::{lists, players};

#[derive(Default, Serialize, Deserialize)]
pub struct OwnRounds {
    /// A round's list is the uid of one of the teacher's, or of one of these, which have a subject and a language.
    built_in: BTreeMap<i64, (Subject, String)>,
    rounds: Vec<RoundRecord>,
    #[serde(default)]
    pub corrections: Corrections,
}

impl OwnRounds {
    /// With those that are `waiting`. A word that can still be brought back is not among them.
    ///
    /// Clones that have the same rounds gather the same bytes, and so leave each other's file alone.
    pub fn gather(connection: &Connection, membership: &Membership, waiting: Self) -> rusqlite::Result<Self> {
        let class = &membership.checksums;
        let mut own = Self { corrections: membership.corrections.clone(), ..waiting };
        let mut uids = HashMap::new();
        let mut query = connection.prepare(&format!("SELECT {}, uid FROM lists", lists::SOURCE))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let mut uid = row.get("uid")?;
            if let Source::BuiltIn { subject, language } = lists::source(row)? {
                uid = -i64::from(Body::of(&(subject, &language)).checksum);
                own.built_in.insert(uid, (subject, language));
            } else if !class.lists.contains_key(&uid) {
                continue;
            }
            uids.insert(row.get::<_, i64>(0)?, uid);
        }
        let mut query = connection.prepare(&format!(
            "SELECT {ROUND_HEAD}, {ROUND_BODY} FROM rounds
             WHERE is_own AND NOT (was_left AND uid IN (SELECT uid FROM left_words)) ORDER BY uid"
        ))?;
        for round in query.query_map([], RoundRecord::read)? {
            let mut round = round?;
            if let Some(&uid) = uids.get(&round.head.other).filter(|_| class.pupils.contains_key(&round.head.player)) {
                round.head.other = uid;
                own.rounds.push(round);
            }
        }
        own.built_in.retain(|uid, _| own.rounds.iter().any(|round| round.head.other == *uid));
        Ok(own)
    }

    pub const fn is_empty(&self) -> bool {
        self.rounds.is_empty()
    }

    /// Adds the rounds that are new, and keeps only those whose pupil or list this computer has yet to hear of.
    /// This computer's own file has no `sender`.
    pub fn take_in(
        &mut self,
        connection: &Connection,
        index: &mut RecordIndex,
        sender: Option<&String>,
    ) -> rusqlite::Result<()> {
        let is_own = sender.is_none();
        let mut rows_sent = HashSet::new();
        let roster = players::roster(connection)?;
        let lists = self.lists_here(connection)?;
        for round in std::mem::take(&mut self.rounds) {
            let pupil = roster.get(PlayerId(round.head.player));
            let (Some(pupil), Some(list)) = (pupil, lists[&round.head.other]) else {
                if !players::is_deleted(connection, round.head.player)? {
                    self.rounds.push(round);
                }
                continue;
            };
            let head = RecordHead { player: pupil.id.0, other: list.0, ..round.head };
            let twin = index.twins(&head).next();
            if let Some(twin) = twin {
                // A copy of a file may have the round under no name, or count it as another computer's.
                let is_nameless = roster.named().all(|person| person.id.0 != twin.head.player);
                if is_own || is_nameless {
                    let update = "UPDATE rounds SET player = ?, is_own = is_own OR ? WHERE id = ?";
                    run(connection, update, (head.player, is_own, twin.row))?;
                }
            }
            rows_sent.insert(index.add_round(connection, &round, head, twin, is_own)?);
        }
        sender.map_or(Ok(()), |sender| note_sender(connection, sender, rows_sent))
    }

    /// By its uid, the row of each list that the rounds name, if it is here.
    fn lists_here(&self, connection: &Connection) -> rusqlite::Result<HashMap<i64, Option<ListId>>> {
        let mut rows = HashMap::new();
        for uid in self.rounds.iter().map(|round| round.head.other).collect::<BTreeSet<_>>() {
            let row = match self.built_in.get(&uid).cloned() {
                Some((subject, language)) => Some(lists::enrol(connection, &Source::BuiltIn { subject, language })?),
                None => lists::with_uid(connection, uid)?,
            };
            rows.insert(uid, row);
        }
        Ok(rows)
    }
}

/// A round that its sender has lost, with its file, is this computer's to send from now on.
fn note_sender(connection: &Connection, sender: &str, mut rows_sent: HashSet<i64>) -> rusqlite::Result<()> {
    for row in queries::column(connection, "SELECT id FROM rounds WHERE sender = ? AND NOT is_own", [sender])? {
        if !rows_sent.remove(&row) {
            run(connection, "UPDATE rounds SET is_own = true WHERE id = ?", [row])?;
        }
    }
    let update = "UPDATE rounds SET sender = ? WHERE id = ? AND sender IS NULL AND NOT is_own";
    rows_sent.into_iter().try_for_each(|row| run(connection, update, (sender, row)))
}
