//! Taking a seat, and what a player takes over from a seat that had no name.

use super::{Room, RoomChange};
use crate::rules::belongings::{Belonging, Key, Owner, Part};
use crate::rules::permissions::Permissions;
use crate::rules::players::{Player, Robot, Seat};
use crate::rules::tictactoe::SavedRound;
use crate::rules::{Game, guess};

/// Somebody who takes a seat.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub seat: Seat,
    pub player: Player,
    /// Their name has only just been made.
    pub is_new: bool,
    /// The screen on which they were chosen. None for the home screen or the shelf.
    pub screen: Option<Game>,
    /// Their name was typed into a box on the form, which leaves the board as it is.
    pub keeps_the_board: bool,
}

impl Room {
    /// Whoever has the other seat changes places with whoever had this one.
    pub fn sit(&mut self, arrival: Arrival, may: Permissions) {
        match arrival.screen.filter(|game| game.is_for_two()) {
            Some(game) => self.sit_at(game, arrival, may),
            None => self.take_seat(arrival, may),
        }
    }

    pub fn empty_seats(&mut self) {
        self.set_seats([Player::Nameless; 2]);
    }

    /// The same two play on, each from the other's place on the form.
    pub fn swap_places(&mut self, game: Game) {
        let [first, second] = self.pair(game);
        let key = Key { game, part: Part::Play, owner: Owner::Pair([second, first]) };
        let kept = self.get_at(key).unwrap_or_else(|| match game {
            Game::Guess => Belonging::Guess(guess::Saved::default()),
            _ => Belonging::TicTacToe(SavedRound::default()),
        });
        self.make(if kept.is_begun() { RoomChange::Keep(key, kept) } else { RoomChange::KeepUnlessBegun(key, kept) });
    }

    fn set_seats(&mut self, seats: [Player; 2]) {
        self.seats = seats.map(Player::id);
        self.changes.push(RoomChange::Seats(self.seats));
        self.follow_seat_with_words();
    }

    fn take_seat(&mut self, arrival: Arrival, may: Permissions) {
        let Arrival { seat, player, .. } = arrival;
        let hangman_on_the_form = self.get(Game::Hangman, Part::Choices);
        let mut seats = self.seats();
        let before = std::mem::replace(&mut seats[seat.index()], player);
        let is_a_swap = player != Player::Nameless && player == seats[seat.other().index()];
        if is_a_swap {
            seats[seat.other().index()] = before;
        }
        self.set_seats(seats);
        if before == Player::Nameless && player != before && !is_a_swap && may.play_nameless {
            self.give_name(arrival);
        }
        if let Some(choices) = hangman_on_the_form
            && self.get(Game::Hangman, Part::Choices).is_none()
        {
            self.keep(Game::Hangman, Owner::One(self.player()), choices);
        }
    }

    /// On the form of a game for two, they come where they were asked for, unless their game with the other has its own order.
    fn sit_at(&mut self, game: Game, arrival: Arrival, may: Permissions) {
        let before = self.key(game, Part::Play);
        let board = self.get_at(before).filter(|game| arrival.keeps_the_board && game.is_in_progress());
        let shown = self.seats_shown(Some(game));
        let robot = if arrival.seat == Seat::First { self.opponent(game) } else { None };
        let is_a_swap = arrival.player.id().is_some() && arrival.player == self.seats()[arrival.seat.other().index()];
        self.take_seat(arrival, may);

        // A player's own choice of opponent comes up, unless that would send away a robot or somebody who stays.
        let keeps_opponent = robot.is_some() || arrival.seat == Seat::Second || is_a_swap || board.is_some();
        if keeps_opponent && self.opponent(game) != robot {
            self.choose_opponent(game, robot);
        }
        let has_own_order = self.get(game, Part::Play).is_some();
        let changes_places = is_a_swap && robot.is_none() || arrival.keeps_the_board || !has_own_order;
        // The guessing game's robot always goes second.
        let may_turn = game == Game::TicTacToe || self.opponent(game).is_none();
        if self.seats_shown(Some(game)) != shown && changes_places && may_turn {
            self.swap_places(game);
        }
        if let Some(board) = board
            && !is_a_swap
        {
            let now = self.key(game, Part::Play);
            self.make(RoomChange::Drop(before));
            self.make(RoomChange::Keep(now, board));
        }
    }

    /// What was begun under no name goes to the first name that is given, and with it the choices that it was begun under.
    fn give_name(&mut self, arrival: Arrival) {
        let [player, friend] = self.seats();
        let games_for_two = Game::ALL.iter().copied().filter(|game| game.is_for_two());
        if arrival.seat == Seat::Second {
            for game in games_for_two {
                self.give_game(game, arrival, player);
            }
            return;
        }
        let own = [Owner::One(Player::Nameless), Owner::One(player)];
        for game in games_for_two {
            let mut goes_on = self.give_game(game, arrival, friend);
            for robot in Robot::ALL {
                goes_on |= self.give_game(game, arrival, Player::Robot(robot));
            }
            self.hand_over(game, Part::Choices, own, goes_on);
        }
        let goes_on = self.hand_over_game(Game::Puzzle, own);
        self.hand_over(Game::Puzzle, Part::Choices, own, goes_on);
        self.hand_over(Game::Puzzle, Part::Picture, own, false);
        self.give_words();
    }

    /// Hands over what the seat has played against `rival`. A known player has a score of their own.
    fn give_game(&mut self, game: Game, arrival: Arrival, rival: Player) -> bool {
        let mut seated = [rival; 2];
        seated[arrival.seat.index()] = Player::Nameless;
        let from = self.in_order(game, seated);
        let mut to = from;
        let place = if from == seated { arrival.seat } else { arrival.seat.other() };
        to[place.index()] = arrival.player;
        let owners = [from, to].map(Owner::Pair);
        if arrival.is_new {
            self.hand_over(game, Part::Scores, owners, false);
        }
        self.hand_over_game(game, owners)
    }

    /// Returns whether a game in progress has changed hands. It never pushes out one of the player's own.
    fn hand_over_game(&mut self, game: Game, owners: [Owner; 2]) -> bool {
        let has_one = |owner| self.get_at(Key { game, part: Part::Play, owner }).is_some_and(|it| it.is_in_progress());
        let goes_on = has_one(owners[0]) && !has_one(owners[1]);
        self.hand_over(game, Part::Play, owners, goes_on);
        goes_on
    }

    /// From the first of the `owners` to the second. A game that is over stays with those who played it.
    fn hand_over(&mut self, game: Game, part: Part, owners: [Owner; 2], replaces: bool) {
        let [from, to] = owners.map(|owner| Key { game, part, owner });
        let has_room = replaces || self.get_at(to).is_none();
        if let Some(belonging) = self.get_at(from).filter(|belonging| has_room && !belonging.is_over()) {
            self.make(RoomChange::Drop(from));
            self.make(RoomChange::Keep(to, belonging));
        }
    }
}
