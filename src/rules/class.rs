//! How pupils have done on words: the three marks, and what is still to be practised.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use icu_casemap::CaseMapperBorrowed;

use super::players::{Person, PlayerId};

const MOST_MISSES: usize = 3;

/// Case does not tell words apart, but "ß" and "ss" do.
fn word_key(spelling: &str) -> String {
    spelling.chars().map(|letter| CaseMapperBorrowed::new().simple_fold(letter)).collect()
}

/// One round on one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Try {
    pub found: bool,
    pub misses: usize,
    pub assisted: bool,
}

impl Try {
    pub const fn mark(self) -> Mark {
        if !self.found {
            Mark::NotFound
        } else if self.assisted || self.misses > MOST_MISSES {
            Mark::FoundWithHelp
        } else {
            Mark::FoundEasily
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    FoundEasily,
    FoundWithHelp,
    NotFound,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::FoundEasily, Self::FoundWithHelp, Self::NotFound];

    pub const fn needs_practice(self) -> bool {
        !matches!(self, Self::FoundEasily)
    }
}

/// A round's place in the order of play, which is the same on every computer. The uid only breaks a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub stamp: i64,
    pub uid: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Word {
    /// As its latest round had it.
    spelling: String,
    played: Moment,
    latest: HashMap<PlayerId, (Moment, Mark)>,
}

/// Each pupil's mark for their latest round on each word of one list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    words: BTreeMap<String, Word>,
    /// The key of each spelling, since working it out for every round would be slow.
    keys: HashMap<String, String>,
}

impl Marks {
    /// Rounds may come in any order.
    pub fn add(&mut self, spelling: &str, pupil: PlayerId, moment: Moment, round: Try) {
        let key = self.keys.entry(spelling.to_owned()).or_insert_with(|| word_key(spelling));
        let word = self.words.entry(key.clone()).or_default();
        if word.latest.is_empty() || moment > word.played {
            word.played = moment;
            spelling.clone_into(&mut word.spelling);
        }
        if word.latest.get(&pupil).is_none_or(|(latest, _)| moment > *latest) {
            word.latest.insert(pupil, (moment, round.mark()));
        }
    }

    fn word(&self, spelling: &str) -> Option<&Word> {
        self.words.get(&word_key(spelling))
    }

    pub fn get(&self, word: &str, pupil: PlayerId) -> Option<Mark> {
        self.word(word)?.latest.get(&pupil).map(|(_, mark)| *mark)
    }

    /// The words that have been played, in the order of the alphabet.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.values().map(|word| word.spelling.as_str())
    }

    pub fn is_to_practise(&self, word: &str, pupil: PlayerId) -> bool {
        self.get(word, pupil).is_some_and(Mark::needs_practice)
    }
}

/// Each pupil against each word of one list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Class {
    pub pupils: Vec<Person>,
    /// The list's words, and then those that were played and have since left it.
    pub words: Vec<String>,
    /// How many of them are in the list.
    pub listed: usize,
    /// The keys of the others.
    left: HashSet<String>,
    marks: Marks,
}

impl Class {
    /// The table has everyone with a name, and anyone else who has played the list. Where the `listed` words are not to be
    /// had, those that have been played stand in.
    pub fn new(mut pupils: Vec<Person>, listed: Option<Vec<String>>, marks: Marks) -> Self {
        let has_played = |pupil: &Person| marks.words.values().any(|word| word.latest.contains_key(&pupil.id));
        pupils.retain(|pupil| pupil.stand_in.is_none() || has_played(pupil));
        let mut words = listed.unwrap_or_else(|| marks.words().map(String::from).collect());
        let listed = words.len();
        let mut others: BTreeMap<_, _> = marks.words.iter().collect();
        for word in &words {
            others.remove(&word_key(word));
        }
        words.extend(others.values().map(|word| word.spelling.clone()));
        let left = others.into_keys().cloned().collect();
        Self { pupils, words, listed, left, marks }
    }

    /// One for each pupil.
    pub fn marks(&self, word: &str) -> impl Iterator<Item = Option<Mark>> {
        let word = self.marks.word(word);
        self.pupils.iter().map(move |pupil| Some(word?.latest.get(&pupil.id)?.1))
    }

    /// How many of the list's present words a pupil has with each of [`Mark::ALL`].
    pub fn totals(&self, pupil: PlayerId) -> [u32; 3] {
        let mut totals = [0; 3];
        let present = self.marks.words.iter().filter(|(key, _)| !self.left.contains(*key));
        for (_, mark) in present.filter_map(|(_, word)| word.latest.get(&pupil)) {
            totals[*mark as usize] += 1;
        }
        totals
    }

    pub fn to_practise(&self, pupil: PlayerId) -> u32 {
        Mark::ALL.into_iter().zip(self.totals(pupil)).filter(|(mark, _)| mark.needs_practice()).map(|it| it.1).sum()
    }

    /// Those with the most words to practise come first.
    pub fn neediest_first(mut self) -> Self {
        let mut pupils = std::mem::take(&mut self.pupils);
        pupils.sort_by_cached_key(|pupil| Reverse(self.to_practise(pupil.id)));
        Self { pupils, ..self }
    }
}
