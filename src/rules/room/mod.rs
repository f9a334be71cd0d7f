//! Who sits where, and which game is whose. The window and the file both follow this one value.

mod change;
mod open_game;
mod puzzles;
mod seating;
mod this_run;
mod words;

use std::collections::{BTreeMap, HashSet};

pub use change::{Belongings, RoomChange};
pub use open_game::OpenGame;
pub use seating::Arrival;
pub use this_run::{PuzzleFlags, ThisRun};

use super::Game;
use super::belongings::{Belonging, Key, Owner, Part};
use super::guess::GuessGame;
use super::hangman::{HangmanChoices, Play, Progress};
use super::players::{Face, Player, PlayerId, Robot, Roster, Seat, name_key};
use super::tictactoe::{Match, SavedRound, Scores};

#[derive(Debug, Default)]
pub struct Room {
    roster: Roster,
    seats: [Option<PlayerId>; 2],
    belongings: Belongings,
    class_work: HangmanChoices,
    /// The hangman of whoever is seated, and that of the others who have played in this run.
    play: Option<Play>,
    progress: BTreeMap<Player, Progress>,
    this_run: ThisRun,
    /// What the file has yet to be told.
    changes: Vec<RoomChange>,
}

impl Room {
    pub fn new(
        roster: Roster,
        seats: [Option<PlayerId>; 2],
        belongings: Belongings,
        class_work: HangmanChoices,
    ) -> Self {
        Self { roster, seats, belongings, class_work, ..Self::default() }
    }

    /// Lays `this_run` over what is stored.
    pub fn during(mut self, this_run: ThisRun) -> Self {
        self.belongings.retain(|key, _| !this_run.starts_afresh(*key));
        Self { this_run, ..self }
    }

    /// A kiosk's room has what its owner chose, but nobody's name, score or game.
    pub fn for_visitor(&self) -> Self {
        let mut belongings = Belongings::new();
        for &game in Game::ALL {
            for part in [Part::Choices, Part::Picture] {
                let key = Key { game, part, owner: Owner::One(Player::Nameless) };
                belongings.extend(self.get(game, part).map(|chosen| (key, chosen)));
            }
        }
        Self { belongings, class_work: self.class_work.clone(), ..Self::default() }
    }

    /// Takes in what Records or another window has done. The seats are this window's own.
    pub fn take_in(&mut self, mut stored: Self) {
        self.belongings.retain(|key, _| self.this_run.starts_afresh(*key));
        stored.belongings.retain(|key, _| !self.this_run.starts_afresh(*key));
        self.belongings.append(&mut stored.belongings);
        self.roster = stored.roster;
        self.class_work = stored.class_work;
        self.follow_seat_with_words();
    }

    /// For a window that began without the file. What it has begun meanwhile stays, where it pushes out no stored game.
    pub fn take_in_late(&mut self, stored: Self) {
        let begun = self.begun_games();
        self.seats = stored.seats;
        self.take_in(stored);
        self.put_words_away();
        for change in begun {
            self.make(change);
        }
    }

    pub fn begun_games(&self) -> Vec<RoomChange> {
        let begun = self.belongings.iter().filter(|(_, belonging)| belonging.is_begun());
        begun.map(|(key, game)| RoomChange::KeepUnlessBegun(*key, game.clone())).collect()
    }

    pub fn take_changes(&mut self) -> Vec<RoomChange> {
        std::mem::take(&mut self.changes)
    }

    pub const fn roster(&self) -> &Roster {
        &self.roster
    }

    pub const fn belongings(&self) -> &Belongings {
        &self.belongings
    }

    /// The player and their friend. A deleted player leaves their seat empty, and two who are merged the second.
    pub fn seats(&self) -> [Player; 2] {
        let [first, second] = self.seats.map(|id| Some(self.roster.get(id?)?.id));
        let friend = if second == first { None } else { second };
        [first, friend].map(|id| id.map_or(Player::Nameless, Player::Named))
    }

    /// Whoever has the first seat, and so is the player on every screen.
    pub fn player(&self) -> Player {
        self.seats()[0]
    }

    /// The robot that stands in for the friend, if one does.
    pub fn opponent(&self, game: Game) -> Option<Robot> {
        match (self.this_run.opponent, self.get(game, Part::Choices)) {
            (Some(opponent), _) if game == Game::TicTacToe => opponent,
            (_, Some(Belonging::Opponent(opponent))) => opponent,
            _ => None,
        }
    }

    pub fn choose_opponent(&mut self, game: Game, opponent: Option<Robot>) {
        self.this_run.opponent.take_if(|_| game == Game::TicTacToe);
        self.keep(game, Owner::One(self.player()), Belonging::Opponent(opponent));
    }

    /// The player and their opponent, in the order in which a game for two shows them.
    pub fn pair(&self, game: Game) -> [Player; 2] {
        let [player, friend] = self.seats();
        self.in_order(game, [player, self.opponent(game).map_or(friend, Player::Robot)])
    }

    /// As they are given, unless their game has them the other way round.
    fn in_order(&self, game: Game, [one, other]: [Player; 2]) -> [Player; 2] {
        let turned = Key { game, part: Part::Play, owner: Owner::Pair([other, one]) };
        if self.belongings.contains_key(&turned) { [other, one] } else { [one, other] }
    }

    /// Whose seat a screen shows in each of its two places. A robot's place is the friend's.
    pub fn seats_shown(&self, screen: Option<Game>) -> [Seat; 2] {
        let is_turned = screen.is_some_and(|game| game.is_for_two() && self.pair(game)[0] != self.player());
        if is_turned { [Seat::Second, Seat::First] } else { Seat::BOTH }
    }

    pub fn guessing_game(&self) -> GuessGame {
        match self.get(Game::Guess, Part::Play) {
            Some(Belonging::Guess(saved)) => GuessGame::from_saved(saved).unwrap_or_default(),
            _ => GuessGame::default(),
        }
    }

    pub fn tictactoe(&self) -> Match {
        let round = match self.get(Game::TicTacToe, Part::Play) {
            Some(Belonging::TicTacToe(round)) => round,
            _ => SavedRound::default(),
        };
        let scores = match self.get(Game::TicTacToe, Part::Scores) {
            Some(Belonging::Scores(scores)) => scores,
            _ => Scores::default(),
        };
        Match::from_saved(self.pair(Game::TicTacToe).map(Player::skill), scores, round)
    }

    fn owner(&self, game: Game, part: Part) -> Owner {
        match part {
            Part::Play | Part::Scores if game.is_for_two() => Owner::Pair(self.pair(game)),
            _ => Owner::One(self.player()),
        }
    }

    fn key(&self, game: Game, part: Part) -> Key {
        Key { game, part, owner: self.owner(game, part) }
    }

    /// What those who are seated at `game` have.
    pub fn get(&self, game: Game, part: Part) -> Option<Belonging> {
        self.get_at(self.key(game, part))
    }

    pub fn get_at(&self, key: Key) -> Option<Belonging> {
        let the_other_way_round = || self.belongings.get(&key.swapped()?).cloned().map(Belonging::swapped);
        self.belongings.get(&key).cloned().or_else(the_other_way_round)
    }

    pub fn keep(&mut self, game: Game, owner: Owner, belonging: Belonging) {
        self.make(RoomChange::Keep(Key { game, part: belonging.part(), owner }, belonging));
    }

    /// The player of that name, who is made with the id `unused` if need be. A blank or reserved name is nobody's.
    pub fn find_or_add(&mut self, typed: &str, unused: PlayerId) -> Player {
        if let Some(known) = self.roster.find(typed) {
            return Player::Named(known.id);
        }
        let added = self.add(typed, unused);
        self.roster.sort();
        added.map_or(Player::Nameless, Player::Named)
    }

    fn add(&mut self, typed: &str, unused: PlayerId) -> Option<PlayerId> {
        self.changes.push(RoomChange::NewPlayer(self.roster.add(unused, typed)?));
        Some(unused)
    }

    /// Adds a whole register. Returns the names that were known already, and those that cannot be taken.
    pub fn add_all<'a>(&mut self, names: &'a [String], unused: fn() -> PlayerId) -> [Vec<&'a str>; 2] {
        let mut keys: HashSet<_> = self.roster.named().map(|person| name_key(&person.name)).collect();
        let mut known = Vec::new();
        let mut refused = Vec::new();
        for name in names {
            if !keys.insert(name_key(name)) {
                known.push(name.as_str());
            } else if self.add(name, unused()).is_none() {
                refused.push(name.as_str());
            }
        }
        self.roster.sort();
        [known, refused]
    }

    pub fn set_face(&mut self, player: PlayerId, face: Face) {
        self.roster.set_face(player, face);
        self.changes.push(RoomChange::Face(player, face));
    }

    fn make(&mut self, change: RoomChange) {
        change.apply_to(&mut self.belongings);
        self.changes.push(change);
    }
}
