//! Who sits where, and which game is whose. The window and the file both follow this one value.

mod change;
mod open_game;
mod puzzles;
mod seating;
mod this_run;
mod words;

use std::collections::BTreeMap;

pub use change::{Belongings, RoomChange};
pub use open_game::OpenGame;
pub use this_run::{PuzzleFlags, ThisRun};

use super::Game;
use super::belongings::{Belonging, Key, Owner, Part, Robots};
use super::guess::GuessGame;
use super::hangman::{Play, Progress};
use super::players::{Face, Player, PlayerId, Roster, Seat};
use super::tictactoe::{Match, Scores};

/// The players who were chosen for the seats of each game. No game stands for the home screen.
pub type Seats = BTreeMap<(Option<Game>, Seat), PlayerId>;

#[derive(Debug, Default)]
pub struct Room {
    roster: Roster,
    seats: Seats,
    belongings: Belongings,
    /// The hangman of whoever is seated, and that of the others who have played in this run.
    play: Option<Play>,
    progress: BTreeMap<Player, Progress>,
    this_run: ThisRun,
    /// What the file has yet to be told.
    changes: Vec<RoomChange>,
}

impl Room {
    pub fn new(roster: Roster, seats: Seats, belongings: Belongings) -> Self {
        Self { roster, seats, belongings, ..Self::default() }
    }

    /// Lays `this_run` over what is stored.
    pub fn during(mut self, this_run: ThisRun) -> Self {
        self.belongings.retain(|key, _| !this_run.starts_afresh(*key));
        Self { this_run, ..self }
    }

    /// A kiosk's room has what its owner chose, but nobody's name, score or game.
    pub fn for_visitor(&self) -> Self {
        let mut belongings = self.belongings.clone();
        belongings.retain(|key, _| key.owner == Owner::Class);
        for &game in Game::ALL {
            for part in [Part::Choices, Part::Picture] {
                let key = Key { game, part, owner: Owner::One(Player::Nameless) };
                belongings.extend(self.get(game, part).map(|chosen| (key, chosen)));
            }
        }
        Self { belongings, ..Self::default() }
    }

    /// Takes in what Records or another window has done. The seats are this window's own.
    pub fn take_in(&mut self, mut stored: Self) {
        self.belongings.retain(|key, _| self.this_run.starts_afresh(*key));
        stored.belongings.retain(|key, _| !self.this_run.starts_afresh(*key));
        self.belongings.append(&mut stored.belongings);
        self.roster = stored.roster;
        self.follow_seat_with_words();
    }

    /// For a window that began without the file. What it has begun meanwhile stays, where it pushes out no stored game.
    pub fn take_in_late(&mut self, stored: Self) {
        let begun = self.begun_games();
        self.seats.clone_from(&stored.seats);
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

    /// Whoever was chosen for a seat, though a robot may have it for now. A player who has been deleted leaves it empty.
    pub fn chosen(&self, screen: Option<Game>, seat: Seat) -> Player {
        let person = self.seats.get(&(screen, seat)).and_then(|&id| self.roster.get(id));
        person.map_or(Player::Nameless, |person| Player::Named(person.id))
    }

    /// Whoever plays a game for one, and chooses the opponent in a game for two.
    pub fn first(&self, game: Game) -> Player {
        self.chosen(Some(game), Seat::First)
    }

    pub fn robots(&self, game: Game) -> Robots {
        match (self.this_run.robots, self.get(game, Part::Choices)) {
            (Some(robots), _) if game == Game::TicTacToe => robots,
            (_, Some(Belonging::Robots(robots))) => robots,
            _ => Robots::default(),
        }
    }

    pub fn choose_robots(&mut self, game: Game, robots: Robots) {
        self.this_run.robots.take_if(|_| game == Game::TicTacToe);
        self.keep(game, self.owner(game, Part::Choices), Belonging::Robots(robots));
    }

    /// The seat for which whoever is in `seat` was chosen. The first player plays the robot, even one that goes first.
    fn chosen_for(&self, screen: Option<Game>, seat: Seat) -> Seat {
        let robots = screen.map(|game| self.robots(game));
        if matches!(robots, Some(Robots([Some(_), None]))) { seat.other() } else { seat }
    }

    /// The two who play a game for two.
    pub fn pair(&self, game: Game) -> [Player; 2] {
        let robots = self.robots(game);
        let person = |seat| self.chosen(Some(game), self.chosen_for(Some(game), seat));
        Seat::BOTH.map(|seat| robots.at(seat).map_or_else(|| person(seat), Player::Robot))
    }

    pub fn guessing_game(&self) -> GuessGame {
        match self.get(Game::Guess, Part::Play) {
            Some(Belonging::Guess(saved)) => GuessGame::from_saved(saved).unwrap_or_default(),
            _ => GuessGame::default(),
        }
    }

    pub fn tictactoe(&self) -> Match {
        let skills = self.robots(Game::TicTacToe).0.map(|robot| robot?.skill());
        let round = match self.get(Game::TicTacToe, Part::Play) {
            Some(Belonging::TicTacToe(round)) => Some(round),
            _ => None,
        };
        let scores = self.scores_of(self.owner(Game::TicTacToe, Part::Scores));
        Match::from_saved(skills, scores.unwrap_or_default(), round.unwrap_or_default())
    }

    fn scores_of(&self, owner: Owner) -> Option<Scores> {
        let key = Key { game: Game::TicTacToe, part: Part::Scores, owner };
        let Belonging::Scores(scores) = self.get_at(key)? else { return None };
        Some(scores)
    }

    fn owner(&self, game: Game, part: Part) -> Owner {
        match part {
            Part::Play | Part::Scores if game.is_for_two() => Owner::Pair(self.pair(game)),
            _ => Owner::One(self.first(game)),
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
        let Some(new) = self.roster.add(unused, typed) else { return Player::Nameless };
        self.changes.push(RoomChange::NewPlayer(new));
        Player::Named(unused)
    }

    pub fn set_face(&mut self, player: PlayerId, face: Face) {
        self.roster.set_face(player, face);
        self.changes.push(RoomChange::Face(player, face));
    }

    fn set_seat(&mut self, screen: Option<Game>, seat: Seat, player: Player) {
        match player.id() {
            Some(id) => self.seats.insert((screen, seat), id),
            None => self.seats.remove(&(screen, seat)),
        };
        self.changes.push(RoomChange::Seat(screen, seat, player));
        self.follow_seat_with_words();
    }

    fn make(&mut self, change: RoomChange) {
        change.apply_to(&mut self.belongings);
        self.changes.push(change);
    }
}
