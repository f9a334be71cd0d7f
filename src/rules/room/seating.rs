//! Taking a seat, and what a player takes over from a seat that had no name.

use super::{Change, Room};
use crate::rules::belongings::{Belonging, Key, Owner, Robots};
use crate::rules::players::{Player, PlayerId, Robot, Seat};
use crate::rules::tictactoe::{Round, Scores};
use crate::rules::{Game, guess, hangman, puzzle};

/// From whom to whom a belonging goes.
#[derive(Clone, Copy)]
struct Handover {
    game: Game,
    from: Owner,
    to: Owner,
}

impl Room {
    /// Whoever is chosen on a screen with one seat takes the first seat in every game.
    pub fn sit(&mut self, screen: Option<Game>, seat: Seat, player: Player) -> Vec<Change> {
        if let Some(game) = screen.filter(|game| game.is_for_two()) {
            return self.sit_at(game, seat, player);
        }
        let mut changes = vec![self.make(Change::Seat(None, Seat::First, player))];
        for &game in Game::ALL {
            if player != Player::Nameless && self.chosen(Some(game), Seat::Second) == player {
                changes.push(self.make(Change::Seat(Some(game), Seat::Second, Player::Nameless)));
            }
            changes.extend(self.sit_at(game, Seat::First, player));
        }
        changes
    }

    /// `player` takes the seat as the form shows it: from a robot, or by changing places if they have the other.
    pub fn take_seat(&mut self, screen: Option<Game>, seat: Seat, player: Player) -> Vec<Change> {
        let Some(game) = screen.filter(|game| game.is_for_two()) else { return self.sit(screen, seat, player) };
        let pair = self.pair(game);
        let rival = pair[seat.other().index()];
        if player != Player::Nameless && player == rival {
            self.swap_seats(game)
        } else if matches!(pair[seat.index()], Player::Robot(_)) {
            vec![
                self.make(Change::Seat(screen, seat, player)),
                self.make(Change::Seat(screen, seat.other(), rival)),
                self.choose_robots(game, Robots::default()),
            ]
        } else {
            self.sit_at(game, self.chosen_for(screen, seat), player)
        }
    }

    /// The same two play on, each from the other's seat.
    pub fn swap_seats(&mut self, game: Game) -> Vec<Change> {
        let Robots([first, second]) = self.robots(game);
        let mut changes = Vec::new();
        if first.is_none() && second.is_none() {
            for (seat, player) in Seat::BOTH.into_iter().zip(self.pair(game)) {
                changes.push(self.make(Change::Seat(Some(game), seat.other(), player)));
            }
        }
        changes.push(self.choose_robots(game, Robots([second, first])));
        changes
    }

    /// A name that is typed beside tic-tac-toe's board leaves a round in progress on it.
    pub fn sit_at_the_board(&mut self, seat: Seat, player: Player) -> Vec<Change> {
        let game = Game::TicTacToe;
        let before = self.key::<Round>(game);
        let robots = self.robots(game);
        let round = self.get(game).filter(Round::is_in_progress);
        let mut changes = self.sit_at(game, self.chosen_for(Some(game), seat), player);
        if let Some(round) = round {
            if self.robots(game) != robots {
                changes.push(self.choose_robots(game, robots));
            }
            changes.push(self.make(Change::Drop(before)));
            changes.push(self.keep(game, Owner::Pair(self.pair(game)), &round));
        }
        changes
    }

    fn sit_at(&mut self, game: Game, seat: Seat, player: Player) -> Vec<Change> {
        let before = self.chosen(Some(game), seat);
        let mut changes = match (before, player) {
            (Player::Nameless, Player::Named(id)) => self.give_name(game, seat, id),
            _ => Vec::new(),
        };
        changes.push(self.make(Change::Seat(Some(game), seat, player)));
        if game == Game::Hangman && self.get::<hangman::Choices>(game).is_none() {
            let on_the_form = self.get_of::<hangman::Choices>(game, Owner::One(before));
            changes.extend(on_the_form.map(|choices| self.keep(game, Owner::One(player), &choices)));
        }
        changes
    }

    /// What was begun under no name goes to the first name that is given.
    fn give_name(&mut self, game: Game, seat: Seat, id: PlayerId) -> Vec<Change> {
        let own = Handover { game, from: Owner::One(Player::Nameless), to: Owner::One(Player::Named(id)) };
        match game {
            Game::Hangman => vec![Change::GiveWords(id)],
            Game::Puzzle => {
                let goes_on = self.goes_on::<puzzle::Saved>(own);
                let mut changes = self.hand_over::<puzzle::Saved>(own, goes_on);
                changes.extend(self.hand_over::<puzzle::Choices>(own, goes_on));
                changes.extend(self.hand_over::<puzzle::Photo>(own, false));
                changes
            }
            Game::Guess => self.give_games_for_two::<guess::Saved>(own, seat, id),
            Game::TicTacToe => {
                let mut changes = Vec::new();
                for handover in self.pairs_of(game, seat, id) {
                    changes.extend(self.add_scores(handover));
                }
                changes.extend(self.give_games_for_two::<Round>(own, seat, id));
                changes
            }
        }
    }

    fn give_games_for_two<T: Belonging>(&mut self, own: Handover, seat: Seat, id: PlayerId) -> Vec<Change> {
        let [first, second] = self.pair(own.game);
        let on_the_form = [Owner::Pair([first, second]), Owner::Pair([second, first])];
        let mut changes = Vec::new();
        let mut keeps_opponent = false;
        for handover in self.pairs_of(own.game, seat, id) {
            let goes_on = self.goes_on::<T>(handover);
            keeps_opponent |= goes_on && on_the_form.contains(&handover.from);
            changes.extend(self.hand_over::<T>(handover, goes_on));
        }
        if seat == Seat::First {
            changes.extend(self.hand_over::<Robots>(own, keeps_opponent));
        }
        changes
    }

    /// A seat with no name has played whoever is in the other one, and the first has played the robots too.
    fn pairs_of(&self, game: Game, seat: Seat, id: PlayerId) -> Vec<Handover> {
        let pair = |player, rival| Owner::Pair(if seat == Seat::First { [player, rival] } else { [rival, player] });
        let mut rivals = vec![self.chosen(Some(game), seat.other())];
        if seat == Seat::First {
            rivals.extend(Robot::ALL.map(Player::Robot));
        }
        let handover =
            |rival| Handover { game, from: pair(Player::Nameless, rival), to: pair(Player::Named(id), rival) };
        rivals.into_iter().map(handover).collect()
    }

    /// Whether a game in progress changes hands. It never pushes out one of the player's own.
    fn goes_on<T: Belonging>(&self, Handover { game, from, to }: Handover) -> bool {
        let has_one = |owner| self.get_of::<T>(game, owner).is_some_and(|it| it.is_in_progress());
        has_one(from) && !has_one(to)
    }

    /// A game that is over stays with those who played it.
    fn hand_over<T: Belonging>(&mut self, Handover { game, from, to }: Handover, replaces: bool) -> Vec<Change> {
        let has_room = replaces || self.get_of::<T>(game, to).is_none();
        match self.get_of::<T>(game, from) {
            Some(belonging) if has_room && !belonging.is_over() => {
                let left = Key { game, part: T::PART, owner: from };
                vec![self.make(Change::Drop(left)), self.keep(game, to, &belonging)]
            }
            _ => Vec::new(),
        }
    }

    fn add_scores(&mut self, Handover { game, from, to }: Handover) -> Vec<Change> {
        let Some(made) = self.get_of::<Scores>(game, from) else { return Vec::new() };
        let total = self.get_of::<Scores>(game, to).unwrap_or_default().plus(made);
        let left = Key { game, part: Scores::PART, owner: from };
        vec![self.make(Change::Drop(left)), self.keep(game, to, &total)]
    }
}
