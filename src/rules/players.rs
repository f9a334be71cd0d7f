//! Who plays: the players, their names, and the seats that they take.

use std::collections::{BTreeMap, HashMap};

use icu_casemap::CaseMapperBorrowed;
use icu_collator::options::CollatorOptions;
use icu_collator::{CollatorBorrowed, CollatorPreferences};
use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::Game;

const LONGEST_NAME: usize = 60;

/// Player 1 or X, and Player 2 or O.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Easy,
    Medium,
    Perfect,
}

/// It is drawn at random, so that a window can make a player at once, and no id is ever used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

/// One of the animals, by its place among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face(pub u8);

impl Face {
    pub const COUNT: u8 = 12;

    /// Each seat's `own` face, or else its `spare` one, which gives way so that the two differ.
    pub fn for_seats(own: [Option<Self>; 2], spare: [Self; 2]) -> [Self; 2] {
        let unlike = |face: Self, other| if Some(face) == other { Self((face.0 + 1) % Self::COUNT) } else { face };
        let first = own[0].unwrap_or_else(|| unlike(spare[0], own[1]));
        [first, own[1].unwrap_or_else(|| unlike(spare[1], Some(first)))]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
    pub face: Face,
}

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Named(PlayerId),
    Unnamed,
    /// It has no skill in a game of luck.
    Computer(Option<Skill>),
}

impl From<Option<PlayerId>> for Player {
    fn from(id: Option<PlayerId>) -> Self {
        id.map_or(Self::Unnamed, Self::Named)
    }
}

impl Player {
    /// What the records call one who has no name. It does not follow the language, so that changing that splits no record.
    pub fn stock_name(self, game: Game, seat: Seat) -> String {
        match self {
            Self::Computer(None) => "Computer".into(),
            Self::Computer(Some(skill)) => format!("Computer ({skill:?})"),
            _ => format!("Player {}", game.seats()[seat.index()]),
        }
    }
}

/// Whether a name is one that the records give, and so not one that a person can take.
pub fn is_stock_name(name: &str) -> bool {
    let is_seat = |label| Game::ALL.iter().any(|game| game.seats().contains(&label));
    name == "Computer" || name.starts_with("Computer (") || name.strip_prefix("Player ").is_some_and(is_seat)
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

    /// With no player, whoever has played that game's first seat without a name.
    pub fn in_first_seat(&self, player: Option<PlayerId>, game: Game) -> Option<&Person> {
        player.map_or_else(|| self.find(&Player::Unnamed.stock_name(game, Seat::First)), |id| self.get(id))
    }

    /// Those who chose their names.
    pub fn named(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| !is_stock_name(&person.name))
    }

    /// Of two like names from an older file, the one that is spelt just so is meant.
    pub fn find(&self, typed: &str) -> Option<&Person> {
        let (name, key) = (tidy_name(typed), name_key(typed));
        self.people.iter().filter(|person| name_key(&person.name) == key).min_by_key(|person| person.name != name)
    }

    /// Adds a player with the face that fewest have. None if the name is blank, or is not one to take.
    pub fn add(&mut self, id: PlayerId, typed: &str) -> Option<Person> {
        let name = Some(tidy_name(typed)).filter(|name| !name.is_empty() && !is_stock_name(name))?;
        let wearers = |face: &Face| self.named().filter(|person| person.face == *face).count();
        let person = Person { id, name, face: (0..Face::COUNT).map(Face).min_by_key(wearers)? };
        self.people.push(person.clone());
        self.sort();
        Some(person)
    }

    pub fn set_face(&mut self, id: PlayerId, face: Face) {
        self.people.iter_mut().filter(|person| person.id == id).for_each(|person| person.face = face);
    }

    pub fn sort(&mut self) {
        let collator = CollatorBorrowed::try_new(CollatorPreferences::default(), CollatorOptions::default());
        if let Ok(collator) = collator {
            self.people.sort_by(|one, other| collator.compare(&one.name, &other.name));
        }
    }
}

/// Who has been chosen for each seat. A screen is a game, or none for the home screen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seats {
    pub home: Option<PlayerId>,
    pub games: BTreeMap<Game, [Option<PlayerId>; 2]>,
}

impl Seats {
    pub fn get(&self, screen: Option<Game>, seat: Seat) -> Option<PlayerId> {
        match screen {
            Some(game) => self.games.get(&game)?[seat.index()],
            None => self.home.filter(|_| seat == Seat::First),
        }
    }

    /// Whoever is chosen on a screen with one seat takes the first seat in every game.
    pub fn take(&mut self, screen: Option<Game>, seat: Seat, player: Option<PlayerId>) {
        if let Some(game) = screen.filter(|game| game.seats().len() > 1) {
            self.games.entry(game).or_default()[seat.index()] = player;
            return;
        }
        self.home = player;
        for &game in Game::ALL {
            let [first, second] = self.games.entry(game).or_default();
            (*first, *second) = (player, second.filter(|&other| Some(other) != player));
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

/// Names that differ only in case, in Unicode form or in what cannot be seen have the same key.
pub fn name_key(typed: &str) -> String {
    let normalizer = ComposingNormalizerBorrowed::new_nfkc();
    let visible = tidy_name(typed).replace(is_invisible, "");
    normalizer.normalize(&CaseMapperBorrowed::new().fold_string(&normalizer.normalize(&visible))).into_owned()
}

fn is_invisible(character: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}
