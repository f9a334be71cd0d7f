//! Binds the guessing game's form.

use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, SharedString, Timer, ToSharedString};

use crate::gui::binding::{Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, int, seat};
use crate::gui::ui::{AppWindow, Guess, GuessFocus, GuessPanel, GuessStatus};
use crate::rules::belongings::Belonging;
use crate::rules::guess::{GuessGame, GuessMatch, Phase, Refusal, read_guess, winning_numbers};
use crate::rules::players::{Robot, Seat};
use crate::rules::room::{OpenGame, Room};
use crate::rules::{Cue, Game};

/// Long enough for a child to take in a guess, or the number that was drawn against it.
const COMPUTERS_PACE: Duration = Duration::from_secs(2);
const REVEALED_FOR: Duration = Duration::from_millis(2500);

pub struct GuessForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    play: GuessMatch,
    open: OpenGame,
    computers_timer: Timer,
    /// The latest number is on show. That lasts a moment, or until the next guess is picked.
    is_revealed: bool,
    reveal_timer: Timer,
    winning: Rows<bool>,
}

impl GuessForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let guess = context.ui.global::<Guess>();
        guess.on_begin(action!(handle, |form| form.change(GuessMatch::begin)));
        guess.on_switch_opponent(action!(handle, |form| form.switch_opponent()));
        guess.on_edited(action!(handle, |form| form.is_revealed = false));
        guess.on_check(action!(handle, |form, number, typed| {
            let cue = form.play.guess(seat(number), &typed);
            form.played(cue);
        }));

        let (game, against_computer, open) = of_those_seated(&context);
        let form = Self {
            play: GuessMatch::new(game, against_computer, context.random()),
            open,
            computers_timer: Timer::default(),
            is_revealed: false,
            reveal_timer: Timer::default(),
            winning: Rows::shown_by(|rows| guess.set_winning(rows)),
            context,
            handle: handle.clone(),
        };
        form.fill_boxes();
        form
    }

    fn change(&mut self, change: impl FnOnce(&mut GuessMatch)) {
        change(&mut self.play);
        self.is_revealed = false;
        self.fill_boxes();
        self.context.refocus();
    }

    fn switch_opponent(&mut self) {
        let has_robot = self.context.room().opponent(Game::Guess).is_some();
        self.context.room_mut().choose_opponent(Game::Guess, (!has_robot).then_some(Robot::Guesser));
        self.context.post(Event::Seats);
        self.context.refocus();
    }

    fn let_computer_step(&mut self) {
        if !self.context.is_covered()
            && let Some(cue) = self.play.step_computer()
        {
            self.played(cue);
        }
    }

    fn played(&mut self, cue: Cue) {
        self.context.sound(cue);
        if self.play.refusal().is_some() {
            return self.context.refocus();
        }
        self.change(|_| ());
        self.is_revealed = self.play.announced().is_none();
        self.reveal_timer.stop();
        self.play.identify(Context::new_uid());
        let pair = self.context.room().pair(Game::Guess);
        let finish = self.play.finish(pair);
        self.context.show_result(Game::Guess, finish.is_some());
        self.context.record(finish);
    }

    fn status(&self) -> GuessStatus {
        let game = self.play.game();
        match (self.play.refusal(), game.phase(), game.latest()) {
            (Some(Refusal::Empty), ..) => GuessStatus::Empty,
            (Some(Refusal::NotWhole), ..) => GuessStatus::NotWhole,
            (Some(Refusal::OutOfRange), ..) => GuessStatus::OutOfRange,
            _ if self.play.announced().is_some() => GuessStatus::Announced,
            (_, Phase::Waiting, _) => GuessStatus::Waiting,
            (_, Phase::Won(_), _) => GuessStatus::Over,
            (.., None) => GuessStatus::Begun,
            (.., Some((_, attempt))) if attempt.wins() => GuessStatus::Won,
            _ => GuessStatus::Lost,
        }
    }

    fn panel(&self, seat: Seat) -> GuessPanel {
        GuessPanel {
            is_up: self.play.game().is_up(seat),
            is_computer: self.play.is_computer(seat),
            number: figure(self.play.boxes(seat).1),
            score: self.play.game().panel(seat).score.into(),
        }
    }

    /// The boxes hold what is being typed, so they are written only when the game has moved on.
    fn fill_boxes(&self) {
        let form = self.context.ui.global::<Guess>();
        form.set_first_entry(figure(self.play.boxes(Seat::First).0));
        form.set_second_entry(figure(self.play.boxes(Seat::Second).0));
    }
}

/// Their game, and whether the computer has the second seat.
fn of_those_seated(context: &Context) -> (GuessGame, bool, OpenGame) {
    let room = context.room();
    let game = room.guessing_game();
    let open = room.open(Game::Guess, Belonging::Guess(game.save()));
    (game, room.opponent(Game::Guess).is_some(), open)
}

fn figure(number: Option<u8>) -> SharedString {
    number.map(|number| number.to_shared_string()).unwrap_or_default()
}

impl Form for GuessForm {
    fn hear(&mut self, event: &Event) {
        if matches!(event, Event::Seats) && self.open.is_outdated(&self.context.room()) {
            let (game, against_computer, open) = of_those_seated(&self.context);
            self.open = open;
            self.play.take_up(game, against_computer);
            self.is_revealed = false;
            self.fill_boxes();
        }
    }

    fn follow_up(&mut self) {
        let is_due = self.context.is_in_view(Game::Guess) && self.play.computer_is_up();
        self.handle.repeat(&self.computers_timer, is_due, COMPUTERS_PACE, Self::let_computer_step);
        let is_passing = self.is_revealed && matches!(self.play.game().phase(), Phase::Turn(_));
        self.handle.repeat(&self.reveal_timer, is_passing, REVEALED_FOR, |form| form.is_revealed = false);
    }

    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<Guess>();
        let game = self.play.game();
        form.set_first_panel(self.panel(Seat::First));
        form.set_second_panel(self.panel(Seat::Second));
        form.set_has_robot(self.play.is_computer(Seat::Second));
        form.set_is_over(matches!(game.phase(), Phase::Won(_)));
        form.set_can_begin(game.can_begin());
        form.set_can_guess(matches!(game.phase(), Phase::Turn(_)) && !self.play.computer_is_up());
        form.set_can_bring_back(self.play.can_bring_back());
        form.set_status(self.status());
        let latest = game.latest();
        form.set_guesser(latest.map_or(0, |(seat, _)| int(seat.index())));
        // Only the guess of the player who is up is lit, or the next would take it for advice.
        let guess = match game.phase() {
            Phase::Turn(Seat::First) => read_guess(&form.get_first_entry()).ok(),
            Phase::Turn(Seat::Second) => read_guess(&form.get_second_entry()).ok(),
            Phase::Waiting | Phase::Won(_) => None,
        };
        form.set_revealed(self.is_revealed && latest.is_some());
        self.winning.set(winning_numbers(guess));
        form.set_number(latest.map_or(0, |(_, attempt)| attempt.number.into()));
        form.set_won(latest.is_some_and(|(_, attempt)| attempt.wins()));
        form.set_other_score(latest.map_or(0, |(seat, _)| game.panel(seat.other()).score.into()));
        form.set_person_won(matches!(game.phase(), Phase::Won(seat) if !self.play.is_computer(seat)));
        form.set_focus(match game.phase() {
            Phase::Waiting => GuessFocus::Ready,
            Phase::Turn(Seat::First) => GuessFocus::FirstBox,
            Phase::Turn(Seat::Second) => GuessFocus::SecondBox,
            Phase::Won(_) => GuessFocus::Clear,
        });
    }

    fn save(&mut self, room: &mut Room) {
        room.keep_open(&mut self.open, Belonging::Guess(self.play.game().save()));
    }
}

impl GameForm for GuessForm {
    fn new_game(&mut self) {
        self.change(GuessMatch::clear);
    }

    fn bring_back(&mut self) {
        self.change(GuessMatch::bring_back);
    }
}
