//! What the teacher's computer owns: the pupils, the lists, and the work that the class is set.

use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use super::files::Body;
use crate::rules::hangman::Rules;
use crate::rules::lists::{ListId, Topic};
use crate::rules::players::{name_key, numbered};
use crate::store::connection::queries;
use crate::store::tables::membership::Checksums;
use crate::store::tables::{class_work, lists, players, state};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pupil {
    pub id: i64,
    pub name: String,
    pub face: u8,
    /// The ids of those who were merged into them.
    pub aliases: Vec<i64>,
}

impl Pupil {
    pub fn ids(&self) -> Vec<i64> {
        [&[self.id], &self.aliases[..]].concat()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Kept {
        language: String,
        words: u32,
        entries: String,
    },
    Removed,
    /// Its words came from a file, or are on another computer.
    Given,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct List {
    pub uid: i64,
    pub name: String,
    pub content: Content,
    pub aliases: Vec<i64>,
}

impl List {
    pub fn uids(&self) -> Vec<i64> {
        [&[self.uid], &self.aliases[..]].concat()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    /// A kept list goes by its uid here.
    pub topic: Topic,
    pub rules: Rules,
    pub language: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Register {
    pub pupils: Vec<Pupil>,
    /// The ids of deleted pupils.
    pub deleted: Vec<i64>,
    pub lists: Vec<List>,
    pub work: Work,
}

impl Register {
    /// As this computer has it.
    pub fn gather(connection: &Connection) -> rusqlite::Result<Self> {
        let roster = players::roster(connection)?;
        let mut pupils = Vec::new();
        for person in roster.named() {
            let aliases = roster.ids_of(person.id)[1..].iter().map(|id| id.0).collect();
            pupils.push(Pupil { id: person.id.0, name: person.name.clone(), face: person.face.0, aliases });
        }
        pupils.sort_by_key(|pupil| pupil.id);
        let lists =
            "SELECT id, uid, name, kind, language, words, entries FROM lists WHERE kind != 'built-in' ORDER BY id";
        Ok(Self {
            pupils,
            deleted: queries::column(connection, "SELECT id FROM deleted_players ORDER BY id", [])?,
            lists: queries::rows(connection, lists, [], |row| read_list(connection, row))?,
            work: read_work(connection)?,
        })
    }

    pub fn checksums(&self) -> Checksums {
        let of_list = |list: &List| match list.content {
            Content::Given => None,
            _ => Some(Body::of(&(&list.name, &list.content)).checksum),
        };
        Checksums {
            pupils: self.pupils.iter().map(|pupil| (pupil.id, Body::of(&pupil.name).checksum)).collect(),
            lists: self.lists.iter().map(|list| (list.uid, of_list(list))).collect(),
            work: Body::of(&self.work).checksum,
            whole: 0,
        }
    }

    /// Notes that all that it names has been the class's.
    pub fn add_to(&self, checksums: &mut Checksums) {
        let Checksums { pupils, lists, .. } = self.checksums();
        let gone = self.pupils.iter().flat_map(|pupil| &pupil.aliases).chain(&self.deleted);
        checksums.pupils.extend(gone.map(|&id| (id, 0)).chain(pupils));
        checksums.lists.extend(lists);
    }

    /// For a teacher's computer that is behind its own file: what it has changed since it wrote the facts `before`
    /// goes before what the file says.
    pub fn keep_changes(&mut self, own: Self, before: &Checksums) {
        let now = own.checksums();
        let is_gone = |id: &i64| own.deleted.contains(id) || own.pupils.iter().any(|pupil| pupil.aliases.contains(id));
        self.pupils.retain(|pupil| !is_gone(&pupil.id));
        let mut names: Vec<_> = self.pupils.iter().map(|pupil| pupil.name.clone()).collect();
        for pupil in &mut self.pupils {
            let is_changed = before.pupils.get(&pupil.id).is_some_and(|old| now.pupils.get(&pupil.id) != Some(old));
            if let Some(own) = own.pupils.iter().find(|own| own.id == pupil.id && is_changed) {
                pupil.name = unlike_others(&own.name, &pupil.name, &mut names);
            }
        }
        let kept = self.lists.iter().filter(|list| matches!(list.content, Content::Kept { .. }));
        let mut names = kept.map(|list| list.name.clone()).collect();
        for list in &mut self.lists {
            let is_changed = before.lists.get(&list.uid).is_some_and(|old| now.lists.get(&list.uid) != Some(old));
            if let Some(own) = own.lists.iter().find(|own| own.uid == list.uid && is_changed) {
                *list = List { name: unlike_others(&own.name, &list.name, &mut names), ..own.clone() };
            }
        }
        if now.work != before.work {
            self.work = own.work;
        }
    }
}

/// The `wanted` name in place of the `old` one among the `names`, with a number if another has taken it meanwhile.
fn unlike_others(wanted: &str, old: &str, names: &mut Vec<String>) -> String {
    names.retain(|name| name != old);
    let is_free = |name: &String| names.iter().all(|other| name_key(other) != name_key(name));
    let name = std::iter::once(wanted.to_owned()).chain(numbered(wanted)).find(is_free).unwrap_or_default();
    names.push(name.clone());
    name
}

fn read_list(connection: &Connection, row: &Row<'_>) -> rusqlite::Result<List> {
    let content = match row.get_ref(3)?.as_str()? {
        "kept" => Content::Kept { language: row.get(4)?, words: row.get(5)?, entries: row.get(6)? },
        "removed" => Content::Removed,
        _ => Content::Given,
    };
    Ok(List { uid: row.get(1)?, name: row.get(2)?, content, aliases: lists::aliases(connection, ListId(row.get(0)?))? })
}

fn read_work(connection: &Connection) -> rusqlite::Result<Work> {
    let choices = class_work::read(connection)?;
    let topic = match choices.topic {
        Topic::Kept(id) => {
            let uid = queries::first(connection, "SELECT uid FROM lists WHERE id = ?", [id.0])?;
            uid.map(|uid| Topic::Kept(ListId(uid))).unwrap_or_default()
        }
        other => other,
    };
    let settings: serde_json::Value = state::read(connection, "settings")?.unwrap_or_default();
    Ok(Work { topic, rules: choices.rules, language: settings["language"].as_str().map(String::from) })
}
