//! Taking a seat, and what a player takes over from a seat that had no name.

use super::{Room, RoomChange};
use crate::rules::Game;
use crate::rules::belongings::{Belonging, Key, Owner, Part, Robots};
use crate::rules::players::{Player, PlayerId, Robot, Seat};

/// From whom to whom a belonging goes.
#[derive(Clone, Copy)]
struct Handover {
    game: Game,
    from: Owner,
    to: Owner,
}

impl Handover {
    fn keys(self, part: Part) -> [Key; 2] {
        [self.from, self.to].map(|owner| Key { game: self.game, part, owner })
    }
}

impl Room {
    /// Whoever is chosen on a screen with one seat takes the first seat in every game.
    pub fn sit(&mut self, screen: Option<Game>, seat: Seat, player: Player) {
        if let Some(game) = screen.filter(|game| game.is_for_two()) {
            return self.sit_at(game, seat, player);
        }
        self.set_seat(None, Seat::First, player);
        for &game in Game::ALL {
            if player != Player::Nameless && self.chosen(Some(game), Seat::Second) == player {
                self.set_seat(Some(game), Seat::Second, Player::Nameless);
            }
            self.sit_at(game, Seat::First, player);
        }
    }

    /// `player` takes the seat as the form shows it: from a robot, or by changing places if they have the other.
    pub fn take_seat(&mut self, screen: Option<Game>, seat: Seat, player: Player) {
        let Some(game) = screen.filter(|game| game.is_for_two()) else { return self.sit(screen, seat, player) };
        let pair = self.pair(game);
        let rival = pair[seat.other().index()];
        if player != Player::Nameless && player == rival {
            self.swap_seats(game);
        } else if matches!(pair[seat.index()], Player::Robot(_)) {
            self.set_seat(screen, seat, player);
            self.set_seat(screen, seat.other(), rival);
            self.choose_robots(game, Robots::default());
        } else {
            self.sit_at(game, self.chosen_for(screen, seat), player);
        }
    }

    /// The same two play on, each from the other's seat.
    pub fn swap_seats(&mut self, game: Game) {
        let Robots([first, second]) = self.robots(game);
        if first.is_none() && second.is_none() {
            for (seat, player) in Seat::BOTH.into_iter().zip(self.pair(game)) {
                self.set_seat(Some(game), seat.other(), player);
            }
        }
        self.choose_robots(game, Robots([second, first]));
    }

    /// Nobody is seated in any game.
    pub fn empty_seats(&mut self) {
        for (screen, seat) in self.seats.clone().into_keys() {
            self.set_seat(screen, seat, Player::Nameless);
        }
    }

    /// A name that is typed beside tic-tac-toe's board leaves a round in progress on it.
    pub fn sit_at_the_board(&mut self, seat: Seat, player: Player) {
        let game = Game::TicTacToe;
        let before = self.key(game, Part::Play);
        let robots = self.robots(game);
        let round = self.get_at(before).filter(Belonging::is_in_progress);
        self.sit_at(game, self.chosen_for(Some(game), seat), player);
        if let Some(round) = round {
            if self.robots(game) != robots {
                self.choose_robots(game, robots);
            }
            self.make(RoomChange::Drop(before));
            self.keep(game, Owner::Pair(self.pair(game)), round);
        }
    }

    fn sit_at(&mut self, game: Game, seat: Seat, player: Player) {
        let before = self.chosen(Some(game), seat);
        let named = player.id().filter(|_| before == Player::Nameless);
        if let Some(id) = named {
            self.give_name(game, seat, id);
        }
        self.set_seat(Some(game), seat, player);
        if game == Game::Hangman {
            named.into_iter().for_each(|id| self.give_words(id));
            let on_the_form = self.get_at(Key { game, part: Part::Choices, owner: Owner::One(before) });
            if let Some(choices) = on_the_form.filter(|_| self.get(game, Part::Choices).is_none()) {
                self.keep(game, Owner::One(player), choices);
            }
        }
    }

    /// What was begun under no name goes to the first name that is given.
    fn give_name(&mut self, game: Game, seat: Seat, id: PlayerId) {
        let own = Handover { game, from: Owner::One(Player::Nameless), to: Owner::One(Player::Named(id)) };
        if game == Game::Puzzle {
            let goes_on = self.goes_on(own);
            self.hand_over(own, Part::Play, goes_on);
            self.hand_over(own, Part::Choices, goes_on);
            self.hand_over(own, Part::Picture, false);
        } else if game.is_for_two() {
            self.give_games_for_two(own, seat, id);
        }
    }

    fn give_games_for_two(&mut self, own: Handover, seat: Seat, id: PlayerId) {
        let [first, second] = self.pair(own.game);
        let on_the_form = [Owner::Pair([first, second]), Owner::Pair([second, first])];
        let mut keeps_opponent = false;
        for handover in self.pairs_of(own.game, seat, id) {
            let goes_on = self.goes_on(handover);
            keeps_opponent |= goes_on && on_the_form.contains(&handover.from);
            self.hand_over(handover, Part::Play, goes_on);
            if own.game == Game::TicTacToe {
                self.add_scores(handover);
            }
        }
        if seat == Seat::First {
            self.hand_over(own, Part::Choices, keeps_opponent);
        }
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
    fn goes_on(&self, handover: Handover) -> bool {
        let [from, to] = handover.keys(Part::Play).map(|key| self.get_at(key).is_some_and(|it| it.is_in_progress()));
        from && !to
    }

    /// A game that is over stays with those who played it.
    fn hand_over(&mut self, handover: Handover, part: Part, replaces: bool) {
        let [from, to] = handover.keys(part);
        let has_room = replaces || self.get_at(to).is_none();
        if let Some(belonging) = self.get_at(from).filter(|belonging| has_room && !belonging.is_over()) {
            self.make(RoomChange::Drop(from));
            self.make(RoomChange::Keep(to, belonging));
        }
    }

    fn add_scores(&mut self, handover: Handover) {
        let [from, to] = handover.keys(Part::Scores);
        if let Some(made) = self.scores_of(from.owner) {
            let total = self.scores_of(to.owner).unwrap_or_default().plus(made);
            self.make(RoomChange::Drop(from));
            self.make(RoomChange::Keep(to, Belonging::Scores(total)));
        }
    }
}
