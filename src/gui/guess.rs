//! Binds the guessing game's form.

use std::rc::Rc;

use slint::{ComponentHandle, ToSharedString};

use super::binding::{Form, GameForm, Handle, action};
use super::context::Context;
use super::models::int;
use super::players;
use super::storage::Storage;
use super::ui::{AppWindow, Dialog, Guess, GuessPanel, GuessStatus};
use crate::rules::guess::{GuessGame, Phase, Refusal};
use crate::rules::players::Seat;
use crate::rules::records::{Finish, Verdict};
use crate::rules::{Game, Random};

const GAME_KEY: &str = "guess.game";

pub struct GuessForm {
    context: Rc<Context>,
    random: Random,
    game: GuessGame,
    refusal: Option<Refusal>,
    revision: i32,
}

impl GuessForm {
    #[expect(clippy::needless_pass_by_value, reason = "every form's `connect` has this signature")]
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
        let guess = context.ui.global::<Guess>();
        guess.on_begin(action!(handle, |form| form.change(GuessGame::begin)));
        guess.on_clear(action!(handle, |form| form.change(GuessGame::clear)));
        guess.on_check(action!(handle, |form, seat, typed| form.check(players::seat(seat), &typed)));

        let saved = context.storage.get(GAME_KEY).filter(|_| context.resumes(Game::Guess));
        let game = saved.and_then(GuessGame::restore).unwrap_or_default();
        Self { random: context.random(), game, refusal: None, revision: 0, context }
    }

    fn change(&mut self, change: impl FnOnce(&mut GuessGame)) {
        change(&mut self.game);
        self.refusal = None;
        self.revision = self.revision.wrapping_add(1);
        self.context.refocus();
    }

    fn check(&mut self, seat: Seat, typed: &str) {
        if let Err(refusal) = self.game.guess(seat, typed, &mut self.random) {
            self.refusal = Some(refusal);
            return self.context.refocus();
        }
        self.change(|_| ());
        if let Phase::Won(winner) = self.game.phase() {
            let player = |seat| (players::person(&self.context, Game::Guess, seat), Verdict::of(seat, Some(winner)));
            self.context.storage.record(Finish::new(Game::Guess, Seat::BOTH.map(player)));
            self.context.show(Dialog::Result);
        }
    }

    fn status(&self) -> GuessStatus {
        match (self.refusal, self.game.phase(), self.game.latest()) {
            (Some(Refusal::Empty), ..) => GuessStatus::Empty,
            (Some(Refusal::NotWhole), ..) => GuessStatus::NotWhole,
            (Some(Refusal::OutOfRange), ..) => GuessStatus::OutOfRange,
            (_, Phase::Waiting, _) => GuessStatus::Waiting,
            (_, Phase::Won(_), _) => GuessStatus::Over,
            (.., None) => GuessStatus::Begun,
            (.., Some((_, attempt))) if attempt.wins() => GuessStatus::Won,
            _ => GuessStatus::Lost,
        }
    }
}

impl Form for GuessForm {
    fn show(&self, ui: &AppWindow) {
        let (form, game) = (ui.global::<Guess>(), &self.game);
        let panel = |seat| {
            let panel = game.panel(seat);
            let (guess, number) =
                panel.attempt.map(|it| (it.guess.to_shared_string(), it.number.to_shared_string())).unwrap_or_default();
            GuessPanel { enabled: game.is_up(seat), guess, number, score: panel.score.into() }
        };
        let [first, second] = Seat::BOTH.map(panel);
        form.set_first_panel(first);
        form.set_second_panel(second);
        form.set_can_begin(game.can_begin());
        form.set_in_play(Seat::BOTH.into_iter().any(|seat| game.is_up(seat)));
        form.set_status(self.status());
        let latest = game.latest();
        form.set_guesser(latest.map_or(0, |(seat, _)| int(seat.index())));
        form.set_guess(latest.map_or(0, |(_, attempt)| attempt.guess.into()));
        form.set_number(latest.map_or(0, |(_, attempt)| attempt.number.into()));
        form.set_won(latest.is_some_and(|(_, attempt)| attempt.wins()));
        form.set_attempts(int(game.attempts()));
        form.set_revision(self.revision);
    }

    fn save(&self, storage: &Storage) {
        storage.put(GAME_KEY, &self.game.save());
    }
}

impl GameForm for GuessForm {
    fn new_game(&mut self) {
        self.change(GuessGame::clear);
    }
}
