//! What each computer owns: the class's rounds that were played or imported on it. They name nobody.

use std::collections::{BTreeMap, HashMap};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::rules::lists::{Source, Subject};
use crate::rules::players::PlayerId;
use crate::store::membership::Facts;
use crate::store::merge::{Head, Held, Index, ROUND_BODY, ROUND_HEAD, Round};
use crate::store::{lists, players};

#[derive(Default, Serialize, Deserialize)]
pub struct Played {
    /// A round's list is the uid of one of the teacher's, or of one of these, which have a subject and a language.
    built_in: BTreeMap<i64, (Subject, String)>,
    pub rounds: Vec<Round>,
}

impl Played {
    /// A word that can still be brought back is not among them.
    pub fn gather(connection: &Connection, facts: &Facts) -> rusqlite::Result<Self> {
        let mut played = Self::default();
        let mut uids = HashMap::new();
        let mut query = connection.prepare(&format!("SELECT {}, uid FROM lists", lists::SOURCE))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let uid = row.get("uid")?;
            if let Source::BuiltIn { subject, language } = lists::source(row)? {
                played.built_in.insert(uid, (subject, language));
            } else if !facts.lists.contains_key(&uid) {
                continue;
            }
            uids.insert(row.get::<_, i64>(0)?, uid);
        }
        let mut query = connection.prepare(&format!(
            "SELECT {ROUND_HEAD}, {ROUND_BODY} FROM rounds
             WHERE is_own AND NOT (was_left AND uid IN (SELECT uid FROM left_words)) ORDER BY id"
        ))?;
        for round in query.query_map([], Round::read)? {
            let mut round = round?;
            if let Some(&uid) = uids.get(&round.head.other).filter(|_| facts.pupils.contains_key(&round.head.player)) {
                round.head.other = uid;
                played.rounds.push(round);
            }
        }
        Ok(played)
    }

    /// Adds the rounds that are new, and keeps only those whose pupil or list this computer has yet to hear of.
    pub fn take_in(&mut self, connection: &Connection, index: &mut Index, is_own: bool) -> rusqlite::Result<()> {
        let roster = players::roster(connection)?;
        let mut rows = HashMap::new();
        let mut waiting = Vec::new();
        for round in std::mem::take(&mut self.rounds) {
            let uid = round.head.other;
            let list = match rows.get(&uid) {
                Some(&list) => list,
                None => *rows.entry(uid).or_insert(self.list(connection, uid)?),
            };
            match (roster.get(PlayerId(round.head.player)), list) {
                (Some(pupil), Some(list)) => {
                    let head = Head { player: pupil.id.0, other: list, ..round.head };
                    let twin = index.twins(&head).next();
                    // A copy of a file may have the round under no name, or count it as another computer's.
                    let is_nameless = |twin: &Held| roster.named().all(|person| person.id.0 != twin.head.player);
                    if let Some(twin) = twin.filter(|twin| is_own || is_nameless(twin)) {
                        let update = "UPDATE rounds SET player = ?, is_own = is_own OR ? WHERE id = ?";
                        connection.prepare_cached(update)?.execute((head.player, is_own, twin.row))?;
                    }
                    index.add_round(connection, &round, head, twin, is_own)?;
                }
                _ if players::is_deleted(connection, round.head.player)? => {}
                _ => waiting.push(round),
            }
        }
        self.rounds = waiting;
        Ok(())
    }

    fn list(&self, connection: &Connection, uid: i64) -> rusqlite::Result<Option<i64>> {
        let row = match self.built_in.get(&uid).cloned() {
            Some((subject, language)) => Some(lists::enrol(connection, &Source::BuiltIn { subject, language })?),
            None => lists::with_uid(connection, uid)?,
        };
        Ok(row.map(|row| row.0))
    }

    pub fn extend(&mut self, more: Self) {
        if !more.rounds.is_empty() {
            self.built_in.extend(more.built_in);
            self.rounds.extend(more.rounds);
        }
    }
}
