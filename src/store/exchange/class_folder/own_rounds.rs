//! What each computer owns: the class's rounds that were played or imported on it. They name nobody.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::rules::lists::{ListId, Source, Subject};
use crate::rules::players::PlayerId;
use crate::store::connection::run;
use crate::store::exchange::records::{ROUND_BODY, ROUND_HEAD, RecordHead, RecordIndex, RoundRecord};
use crate::store::tables::membership::Checksums;
use crate::store::tables::{lists, players};

#[derive(Default, Serialize, Deserialize)]
pub struct OwnRounds {
    /// A round's list is the uid of one of the teacher's, or of one of these, which have a subject and a language.
    built_in: BTreeMap<i64, (Subject, String)>,
    pub rounds: Vec<RoundRecord>,
}

impl OwnRounds {
    /// A word that can still be brought back is not among them.
    pub fn gather(connection: &Connection, checksums: &Checksums) -> rusqlite::Result<Self> {
        let mut played = Self::default();
        let mut uids = HashMap::new();
        let mut query = connection.prepare(&format!("SELECT {}, uid FROM lists", lists::SOURCE))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let uid = row.get("uid")?;
            if let Source::BuiltIn { subject, language } = lists::source(row)? {
                played.built_in.insert(uid, (subject, language));
            } else if !checksums.lists.contains_key(&uid) {
                continue;
            }
            uids.insert(row.get::<_, i64>(0)?, uid);
        }
        let mut query = connection.prepare(&format!(
            "SELECT {ROUND_HEAD}, {ROUND_BODY} FROM rounds
             WHERE is_own AND NOT (was_left AND uid IN (SELECT uid FROM left_words)) ORDER BY id"
        ))?;
        for round in query.query_map([], RoundRecord::read)? {
            let mut round = round?;
            if let Some(&uid) =
                uids.get(&round.head.other).filter(|_| checksums.pupils.contains_key(&round.head.player))
            {
                round.head.other = uid;
                played.rounds.push(round);
            }
        }
        Ok(played)
    }

    /// Adds the rounds that are new, and keeps only those whose pupil or list this computer has yet to hear of.
    pub fn take_in(&mut self, connection: &Connection, index: &mut RecordIndex, is_own: bool) -> rusqlite::Result<()> {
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
            index.add_round(connection, &round, head, twin, is_own)?;
        }
        Ok(())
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

    pub fn extend(&mut self, more: Self) {
        if !more.rounds.is_empty() {
            self.built_in.extend(more.built_in);
            self.rounds.extend(more.rounds);
        }
    }
}
