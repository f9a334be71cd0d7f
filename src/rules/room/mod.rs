//! Who sits where, and which game is whose. The window and the file both follow this one value.

mod hold;
mod seating;

use std::collections::BTreeMap;

pub use hold::Hold;

use super::Game;
use super::belongings::{Belonging, Kept, Key, Owner, Part, Robots};
use super::players::{Face, Person, Player, PlayerId, Roster, Seat};

/// The players who were chosen for the seats of each game. No game stands for the home screen.
pub type Seats = BTreeMap<(Option<Game>, Seat), PlayerId>;
pub type Belongings = BTreeMap<Key, Kept>;

/// What the file has to do to follow the room. Each is one row, however many players there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    NewPlayer(Person),
    Face(PlayerId, Face),
    Seat(Option<Game>, Seat, Player),
    Keep(Key, Kept),
    /// The same, but a game that has been begun, perhaps in another window, stays.
    KeepUnlessBegun(Key, Kept),
    Drop(Key),
    /// The hangman words that were begun under no name are this player's now.
    GiveWords(PlayerId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Room {
    roster: Roster,
    seats: Seats,
    belongings: Belongings,
    /// The games that a seed starts afresh. What is stored of them is left alone.
    afresh: Vec<Game>,
    /// The opponents that a settings file has set, until somebody chooses others.
    set_robots: BTreeMap<Game, Robots>,
}

impl Room {
    pub fn new(roster: Roster, seats: Seats, belongings: Belongings) -> Self {
        Self { roster, seats, belongings, ..Self::default() }
    }

    /// A kiosk's room has what its owner chose, but nobody's name, score or game.
    pub fn for_visitor(&self) -> Self {
        let mut belongings = Belongings::new();
        for &game in Game::ALL {
            for part in [Part::Choices, Part::Picture] {
                let key = Key { game, part, owner: self.owner(game, part) };
                if let Some(kept) = self.belongings.get(&key) {
                    belongings.insert(Key { owner: Owner::One(Player::Nameless), ..key }, kept.clone());
                }
            }
        }
        belongings.extend(self.belongings.clone().into_iter().filter(|(key, _)| key.owner == Owner::Class));
        Self { belongings, ..Self::default() }
    }

    pub fn start_afresh(&mut self, game: Game) {
        self.afresh.push(game);
        self.belongings.retain(|key, _| (key.game, key.part) != (game, Part::Play));
    }

    pub fn set_robots_for_this_run(&mut self, game: Game, robots: Robots) {
        self.set_robots.insert(game, robots);
    }

    /// Takes in what Records or another window has done. The seats are this window's own.
    pub fn take_in(&mut self, stored: Self) {
        let is_afresh = |key: &Key| key.part == Part::Play && self.afresh.contains(&key.game);
        self.belongings.retain(|key, _| is_afresh(key));
        self.belongings.extend(stored.belongings.into_iter().filter(|(key, _)| !is_afresh(key)));
        self.roster = stored.roster;
    }

    pub const fn roster(&self) -> &Roster {
        &self.roster
    }

    pub const fn belongings(&self) -> &Belongings {
        &self.belongings
    }

    /// None for a seat that has no name, or whose player has been deleted.
    pub fn person(&self, screen: Option<Game>, seat: Seat) -> Option<&Person> {
        self.roster.get(*self.seats.get(&(screen, seat))?)
    }

    /// Whoever was chosen for a seat, though a robot may have it for now.
    pub fn chosen(&self, screen: Option<Game>, seat: Seat) -> Player {
        self.person(screen, seat).map_or(Player::Nameless, |person| Player::Named(person.id))
    }

    /// Whoever plays a game for one, and chooses the opponent in a game for two.
    pub fn first(&self, game: Game) -> Player {
        self.chosen(Some(game), Seat::First)
    }

    pub fn robots(&self, game: Game) -> Robots {
        self.set_robots.get(&game).copied().or_else(|| self.get(game)).unwrap_or_default()
    }

    /// The seat for which whoever is in `seat` was chosen. The first player plays the robot, even one that goes first.
    pub fn chosen_for(&self, screen: Option<Game>, seat: Seat) -> Seat {
        let robots = screen.filter(|game| game.is_for_two()).map(|game| self.robots(game));
        if matches!(robots, Some(Robots([Some(_), None]))) { seat.other() } else { seat }
    }

    /// The two who play a game for two.
    pub fn pair(&self, game: Game) -> [Player; 2] {
        let robots = self.robots(game);
        let person = |seat| self.chosen(Some(game), self.chosen_for(Some(game), seat));
        Seat::BOTH.map(|seat| robots.at(seat).map_or_else(|| person(seat), Player::Robot))
    }

    fn owner(&self, game: Game, part: Part) -> Owner {
        match part {
            Part::Play | Part::Scores if game.is_for_two() => Owner::Pair(self.pair(game)),
            _ => Owner::One(self.first(game)),
        }
    }

    fn key<T: Belonging>(&self, game: Game) -> Key {
        Key { game, part: T::PART, owner: self.owner(game, T::PART) }
    }

    /// What those who are seated at `game` have. None if they have nothing, or it cannot be read.
    pub fn get<T: Belonging>(&self, game: Game) -> Option<T> {
        self.get_of(game, self.owner(game, T::PART))
    }

    pub fn get_of<T: Belonging>(&self, game: Game, owner: Owner) -> Option<T> {
        let key = Key { game, part: T::PART, owner };
        let read = |key: Key| serde_json::from_str::<T>(&self.belongings.get(&key)?.json).ok();
        read(key).or_else(|| read(key.swapped()?).map(T::swapped))
    }

    /// Changes a choice of whoever has the first seat at `game`.
    pub fn choose<T: Belonging + Default>(&mut self, game: Game, choose: impl FnOnce(&mut T)) -> Change {
        let mut choices = self.get(game).unwrap_or_default();
        choose(&mut choices);
        self.keep(game, self.owner(game, T::PART), &choices)
    }

    pub fn choose_robots(&mut self, game: Game, robots: Robots) -> Change {
        self.set_robots.remove(&game);
        self.choose(game, |chosen| *chosen = robots)
    }

    /// Nobody is seated in any game.
    pub fn empty_seats(&mut self) -> Vec<Change> {
        let seats = std::mem::take(&mut self.seats);
        seats.into_keys().map(|(screen, seat)| Change::Seat(screen, seat, Player::Nameless)).collect()
    }

    pub fn keep<T: Belonging>(&mut self, game: Game, owner: Owner, belonging: &T) -> Change {
        self.make(Change::Keep(Key { game, part: T::PART, owner }, Kept::of(belonging)))
    }

    /// Makes a player with the id `unused`, unless the name is blank, reserved or known already.
    pub fn add(&mut self, typed: &str, unused: PlayerId) -> Option<Change> {
        if self.roster.find(typed).is_some() { None } else { self.roster.add(unused, typed).map(Change::NewPlayer) }
    }

    pub fn set_face(&mut self, player: PlayerId, face: Face) -> Change {
        self.make(Change::Face(player, face))
    }

    /// Makes a change here, and gives it back for the file.
    fn make(&mut self, change: Change) -> Change {
        match &change {
            Change::Face(player, face) => self.roster.set_face(*player, *face),
            Change::Seat(screen, seat, Player::Named(id)) => drop(self.seats.insert((*screen, *seat), *id)),
            Change::Seat(screen, seat, _) => drop(self.seats.remove(&(*screen, *seat))),
            _ => change.apply_to(&mut self.belongings),
        }
        change
    }
}

impl Change {
    pub fn apply_to(&self, belongings: &mut Belongings) {
        let (key, kept) = match self {
            Self::Keep(key, kept) | Self::KeepUnlessBegun(key, kept) => (*key, Some(kept)),
            Self::Drop(key) => (*key, None),
            _ => return,
        };
        let keys = [key, key.swapped().unwrap_or(key)];
        let is_begun = keys.iter().filter_map(|key| belongings.get(key)).any(|kept| kept.is_begun);
        if is_begun && matches!(self, Self::KeepUnlessBegun(..)) {
            return;
        }
        for key in &keys {
            belongings.remove(key);
        }
        belongings.extend(kept.map(|kept| (key, kept.clone())));
    }
}
