//! Who plays: people, seats with no name and robots, and what they are called.

use std::collections::HashMap;

use icu_casemap::CaseMapperBorrowed;
use icu_collator::options::CollatorOptions;
use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{CollatorBorrowed, CollatorPreferences};
use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::Game;

const LONGEST_NAME: usize = 60;
/// What keyboards and word processors give for an apostrophe.
const APOSTROPHES: [char; 7] = ['’', '‘', '‛', 'ʼ', '´', '`', '′'];

/// The player's and their friend's or, in a game for two, Player 1's or X's and Player 2's or O's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    #[default]
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    pub const fn index(self) -> usize {
        self as usize
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Easy,
    Medium,
    Perfect,
}

/// A player's id is drawn at random, so that a window can make a player at once, and no id is ever used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

/// One of the animals, by its place among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face(pub u8);

impl Face {
    pub const COUNT: u8 = 12;
}

/// Each is someone else, with scores and records of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Robot {
    Easy,
    Medium,
    Perfect,
    /// It plays the guessing game, which takes no skill.
    Guesser,
}

impl Robot {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Perfect, Self::Guesser];

    pub const fn skill(self) -> Option<Skill> {
        match self {
            Self::Easy => Some(Skill::Easy),
            Self::Medium => Some(Skill::Medium),
            Self::Perfect => Some(Skill::Perfect),
            Self::Guesser => None,
        }
    }
}

impl From<Skill> for Robot {
    fn from(skill: Skill) -> Self {
        match skill {
            Skill::Easy => Self::Easy,
            Skill::Medium => Self::Medium,
            Skill::Perfect => Self::Perfect,
        }
    }
}

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    Named(PlayerId),
    Nameless,
    Robot(Robot),
}

impl Player {
    pub const fn id(self) -> Option<PlayerId> {
        match self {
            Self::Named(id) => Some(id),
            Self::Nameless | Self::Robot(_) => None,
        }
    }

    pub const fn skill(self) -> Option<Skill> {
        if let Self::Robot(robot) = self { robot.skill() } else { None }
    }
}

/// What the records file a robot, or a seat with no name, under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandIn {
    One,
    Two,
    X,
    O,
    Robot(Robot),
}

impl StandIn {
    pub const ALL: [Self; 8] = [
        Self::One,
        Self::Two,
        Self::X,
        Self::O,
        Self::Robot(Robot::Easy),
        Self::Robot(Robot::Medium),
        Self::Robot(Robot::Perfect),
        Self::Robot(Robot::Guesser),
    ];

    pub const fn for_seat(game: Game, seat: Seat) -> Self {
        match (game, seat) {
            (Game::TicTacToe, Seat::First) => Self::X,
            (Game::TicTacToe, Seat::Second) => Self::O,
            (_, Seat::First) => Self::One,
            (_, Seat::Second) => Self::Two,
        }
    }

    /// The name does not follow the language, so that an export reads the same everywhere.
    pub const fn name(self) -> &'static str {
        match self {
            Self::One => "Player 1",
            Self::Two => "Player 2",
            Self::X => "Player X",
            Self::O => "Player O",
            Self::Robot(Robot::Easy) => "Computer (Easy)",
            Self::Robot(Robot::Medium) => "Computer (Medium)",
            Self::Robot(Robot::Perfect) => "Computer (Perfect)",
            Self::Robot(Robot::Guesser) => "Computer",
        }
    }

    /// No person may take a stand-in's name, since an export could not tell the two apart.
    pub fn reserves(name: &str) -> bool {
        Self::ALL.iter().any(|stand_in| stand_in.name().eq_ignore_ascii_case(name))
    }
}

/// Anyone whom the records know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
    pub face: Face,
    /// None for somebody who gave their name.
    pub stand_in: Option<StandIn>,
}

impl Person {
    pub fn looks(&self) -> (&str, Face) {
        (&self.name, self.face)
    }

    pub const fn is_a_robot(&self) -> bool {
        matches!(self.stand_in, Some(StandIn::Robot(_)))
    }
}

/// Everyone who has a record or has given their name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    /// In the order of their names.
    pub people: Vec<Person>,
    /// For each id that was merged into another, or that two windows made for one name, the id that holds now.
    pub aliases: HashMap<PlayerId, PlayerId>,
}

impl Roster {
    /// None once they have been deleted.
    pub fn get(&self, id: PlayerId) -> Option<&Person> {
        let id = self.aliases.get(&id).copied().unwrap_or(id);
        self.people.iter().find(|person| person.id == id)
    }

    /// A player's id, and then the others that have become theirs.
    pub fn ids_of(&self, id: PlayerId) -> Vec<PlayerId> {
        let mut ids: Vec<_> = self.aliases.iter().filter(|alias| *alias.1 == id).map(|alias| *alias.0).collect();
        ids.sort();
        ids.insert(0, id);
        ids
    }

    /// Whose records those of `player` are, when they have the first seat at `game`.
    pub fn in_first_seat(&self, player: Player, game: Game) -> Option<&Person> {
        let stand_in = match player {
            Player::Named(id) => return self.get(id),
            Player::Nameless => StandIn::for_seat(game, Seat::First),
            Player::Robot(robot) => StandIn::Robot(robot),
        };
        self.people.iter().find(|person| person.stand_in == Some(stand_in))
    }

    /// Those who gave their names.
    pub fn named(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.stand_in.is_none())
    }

    pub fn all_but_robots(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| !person.is_a_robot())
    }

    /// Of two like names from an older file, the one that is spelt just so is meant.
    pub fn find(&self, typed: &str) -> Option<&Person> {
        let name = tidy_name(typed);
        let key = name_key(typed);
        let exact = self.named().find(|person| person.name == name);
        exact.or_else(|| self.named().find(|person| name_key(&person.name) == key))
    }

    /// Adds a player at the end, until [`Self::sort`]. None if the name is blank, or is not one to take.
    pub fn add(&mut self, id: PlayerId, typed: &str) -> Option<Person> {
        let name = tidy_name(typed);
        if name.is_empty() || StandIn::reserves(&name) {
            return None;
        }
        let person = Person { id, name, face: self.rarest_face(Face(0), None), stand_in: None };
        self.people.push(person.clone());
        Some(person)
    }

    /// Of the faces that fewest players have, the `liked` one if it is among them. It is never the one `beside` it.
    pub fn rarest_face(&self, liked: Face, beside: Option<Face>) -> Face {
        let mut counts = [0; 256];
        self.named().for_each(|person| counts[usize::from(person.face.0)] += 1);
        let wearers = |face: &Face| counts[usize::from(face.0)];
        let faces = [liked].into_iter().chain((0..Face::COUNT).map(Face));
        faces.filter(|&face| Some(face) != beside).min_by_key(wearers).unwrap_or(liked)
    }

    pub fn set_face(&mut self, id: PlayerId, face: Face) {
        self.people.iter_mut().filter(|person| person.id == id).for_each(|person| person.face = face);
    }

    /// "Pupil 2" comes before "Pupil 10".
    pub fn sort(&mut self) {
        let mut preferences = CollatorPreferences::default();
        preferences.numeric_ordering = Some(CollationNumericOrdering::True);
        if let Ok(collator) = CollatorBorrowed::try_new(preferences, CollatorOptions::default()) {
            self.people.sort_by(|one, other| collator.compare(&one.name, &other.name));
        }
    }
}

/// A typed name as it is shown and recorded. It is empty if nothing in it can be seen.
pub fn tidy_name(typed: &str) -> String {
    // The joiners and selectors stay, since they shape Persian letters and emoji.
    let is_stray = |it: char| is_invisible(it) && !matches!(it, '\u{200c}' | '\u{200d}' | '\u{fe0f}');
    let spaced = typed.replace(char::is_control, " ").replace(is_stray, "");
    let words = spaced.split_whitespace().filter(|word| !word.chars().all(is_invisible));
    let joined = words.collect::<Vec<_>>().join(" ");
    let composed = ComposingNormalizerBorrowed::new_nfc().normalize(&joined);
    composed.graphemes(true).take(LONGEST_NAME).collect::<String>().trim_end().to_owned()
}

/// Names that differ only in case, Unicode form, kind of apostrophe or what cannot be seen have the same key.
pub fn name_key(typed: &str) -> String {
    // Every word of a list is looked up by its key, and most are plain.
    if typed.len() <= LONGEST_NAME && typed.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return typed.to_ascii_lowercase();
    }
    let normalizer = ComposingNormalizerBorrowed::new_nfkc();
    let visible = tidy_name(typed).replace(is_invisible, "").replace(APOSTROPHES, "'");
    normalizer.normalize(&CaseMapperBorrowed::new().fold_string(&normalizer.normalize(&visible))).into_owned()
}

/// "Sam (2)", "Sam (3)" and so on, for a name that is taken.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    (2_u32..).map(move |number| format!("{name} ({number})"))
}

fn is_invisible(character: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}
