//! The topic and the rules that pupils start on.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::membership::Membership;
use crate::rules::hangman::{HangmanChoices, Rules};
use crate::rules::lists::{ListId, Topic};
use crate::rules::permissions::Role;
use crate::store::connection::{Database, Fault, queries, run};

/// What the teacher chose last: among the kept lists, and among the other topics.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Chosen {
    list: Option<ListId>,
    topic: Topic,
    rules: Rules,
}

impl Chosen {
    fn read(connection: &Connection) -> rusqlite::Result<Self> {
        let query = "SELECT value FROM belongings WHERE (first, game, part) = ('class', 'hangman', 'choices')";
        let stored: Self = queries::json(connection, query, [])?.unwrap_or_default();
        // An older file has a kept list as its topic.
        Ok(Self { topic: Topic::default(), ..stored }.with(stored.topic))
    }

    fn with(self, topic: Topic) -> Self {
        match topic {
            Topic::Kept(list) => Self { list: Some(list), ..self },
            topic => Self { topic, ..self },
        }
    }

    fn write(&self, connection: &Connection) -> rusqlite::Result<()> {
        let insert = "REPLACE INTO belongings VALUES ('class', '', 'hangman', 'choices', 0, ?)";
        run(connection, insert, [serde_json::to_string(self).unwrap_or_default()])
    }
}

/// While lists are kept, it is the one that was chosen or else the newest. A pupils' computer's own lists do not count.
pub fn read(connection: &Connection) -> rusqlite::Result<HangmanChoices> {
    let Chosen { list, topic, rules } = Chosen::read(connection)?;
    let query = "SELECT id FROM lists WHERE kind = 'kept' AND (id = ?1 OR ?2) ORDER BY id IS ?1 DESC, id DESC";
    let wanted = (list.map(|list| list.0), is_set_here(connection)?);
    let list = queries::first(connection, query, wanted)?.map(ListId);
    Ok(HangmanChoices { topic: list.map_or(topic, Topic::Kept), rules })
}

fn is_set_here(connection: &Connection) -> rusqlite::Result<bool> {
    Ok(Membership::read(connection)?.is_none_or(|membership| membership.role == Role::Teacher))
}

/// Does nothing where the teacher is on another computer.
pub fn choose_topic(connection: &Connection, topic: Topic) -> rusqlite::Result<()> {
    if is_set_here(connection)? { Chosen::read(connection)?.with(topic).write(connection) } else { Ok(()) }
}

pub fn choose_rules(connection: &Connection, rules: Rules) -> rusqlite::Result<()> {
    Chosen { rules, ..Chosen::read(connection)? }.write(connection)
}

/// As the teacher's file has it.
pub fn adopt(connection: &Connection, HangmanChoices { topic, rules }: HangmanChoices) -> rusqlite::Result<()> {
    Chosen { list: None, rules, ..Chosen::read(connection)? }.with(topic).write(connection)
}

impl Database {
    pub fn class_topic(&self) -> Result<Topic, Fault> {
        Ok(read(&self.connection)?.topic)
    }
}
