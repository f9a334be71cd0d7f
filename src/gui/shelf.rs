//! Binds the shelf, and tells a game's result whether it has put something new there.

use std::rc::Rc;

use slint::ComponentHandle;

use super::binding::{Form, Handle, action};
use super::context::Context;
use super::games::{self, Topics};
use super::models::{Rows, int};
use super::tasks;
use super::ui::{self, AppWindow, Games, Notice, PrizeKind, Problems, ScreenName, Trouble};
use crate::rules::Game;
use crate::rules::lists::Topic;
use crate::rules::players::{Player, Seat};
use crate::rules::results::{Finish, Verdict};
use crate::rules::shelf::{Prize, Shelf, WORDS_FOR_A_PRIZE};
use crate::store::{Access, Database, Fault};

/// One place on the shelf.
struct Place {
    prize: Prize,
    /// A list may have gone since its prize was won.
    is_on_offer: bool,
    shown: ui::Prize,
}

pub struct ShelfForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    places: Vec<Place>,
    rows: Rows<ui::Prize>,
}

impl ShelfForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
        tasks::listen(context.finishes.1.clone(), action!(handle, |form, finish| form.look_for_a_prize(&finish)));
        let rows = Rows::shown_by(|rows| context.ui.global::<ui::Shelf>().set_prizes(rows));
        Self { context, handle, places: Vec::new(), rows }
    }

    /// The game of the prize at `place` and, if that can still be played for, the prize.
    pub fn way_to(&self, place: usize) -> Option<(Game, Option<Prize>)> {
        let Place { prize, is_on_offer, .. } = self.places.get(place)?;
        Some((game_of(prize), is_on_offer.then(|| prize.clone())))
    }

    /// The screen comes once the records have been read, unless a game has been opened by then.
    pub fn open(&self) {
        let context = &self.context;
        let player = context.storage.room().chosen(None, Seat::First);
        let mut topics = Topics::new(context.launch.hangman.clone(), context.language.get());
        topics.are_teachers_only = context.pupil_mode.get();
        let on_answer = action!(self.handle, |form, places: Result<Vec<Place>, Fault>| match places {
            Ok(places) if form.context.game.get().is_none() => {
                form.places = places.into_iter().filter(|place| form.belongs_here(place)).collect();
                form.context.ui.global::<Games>().set_screen(ScreenName::Shelf);
                form.context.refocus();
            }
            Ok(_) => {}
            Err(fault) => {
                let notice = Notice { trouble: Trouble::NoShelf, problem: fault.into(), ..Notice::default() };
                form.context.ui.global::<Problems>().set_notice(notice);
                form.context.ui.global::<Games>().set_screen(games::screen_of(form.context.game.get()));
            }
        });
        context.storage.ask(Access::Read, move |database| read(database, player, topics), on_answer);
    }

    /// For when the player or the language has changed.
    pub fn read_again(&self) {
        if self.context.ui.global::<Games>().get_screen() == ScreenName::Shelf {
            self.open();
        }
    }

    fn belongs_here(&self, place: &Place) -> bool {
        let launch = &self.context.launch;
        let is_replaced = matches!(place.prize, Prize::Picture(_)) && !launch.puzzle.pictures.is_empty();
        launch.games.contains(&game_of(&place.prize)) && !is_replaced
    }

    fn look_for_a_prize(&self, finish: &Finish) {
        let is_person = |player| !matches!(player, Player::Robot(_));
        let side = finish.players.iter().find(|side| is_person(side.0) && side.1 != Verdict::Lost);
        let (Some(&(player, _)), Some(game), false) = (side, finish.uid, self.context.launch.kiosk) else { return };
        let on_answer = action!(self.handle, |form, is_new: Result<bool, Fault>| {
            form.context.shell().set_has_new_prize(is_new == Ok(true) && form.context.shell().get_shows_result());
        });
        self.context.storage.ask(Access::Read, move |database| database.has_won_a_prize(player, game), on_answer);
    }
}

impl Form for ShelfForm {
    fn show(&self, ui: &AppWindow) {
        let pictures = self.places.iter().filter(|place| matches!(place.prize, Prize::Picture(_)));
        ui.global::<ui::Shelf>().set_pictures(int(pictures.count()));
        ui.global::<ui::Shelf>().set_words_needed(int(WORDS_FOR_A_PRIZE));
        self.rows.set(self.places.iter().map(|place| place.shown.clone()));
    }
}

const fn game_of(prize: &Prize) -> Game {
    match prize {
        Prize::Picture(_) => Game::Puzzle,
        Prize::Robot(_) => Game::TicTacToe,
        Prize::Guess => Game::Guess,
        Prize::Topic(_) => Game::Hangman,
    }
}

/// Lays out the player's shelf, on the store's thread.
fn read(database: &Database, player: Player, mut topics: Topics) -> Result<Vec<Place>, Fault> {
    let shelf = database.shelf(player)?;
    let won = shelf.won();
    topics.kept = database.lists()?;
    let on_offer = topics.with_words_for_a_prize();
    let played = database.class_lists()?;
    let place = |prize: Prize| {
        let mut shown = ui::Prize { is_won: won.contains(&prize), ..describe(&prize, &shelf, &topics) };
        let mut is_on_offer = true;
        if let Prize::Topic(topic) = &prize {
            is_on_offer = on_offer.contains(topic);
            if let Some(list) = played.iter().find(|list| *topic == Topic::Kept(list.id)) {
                shown.topic.name = list.name.as_str().into();
            }
        }
        Place { prize, is_on_offer, shown }
    };
    Ok(shelf.laid_out(on_offer.clone()).into_iter().map(place).collect())
}

fn describe(prize: &Prize, shelf: &Shelf, topics: &Topics) -> ui::Prize {
    let plain = ui::Prize::default();
    match prize {
        Prize::Picture(frame) => ui::Prize {
            kind: PrizeKind::Picture,
            picture: frame.picture.into(),
            side: frame.side.into(),
            level: frame.level.into(),
            stars: int(shelf.stars(*frame)),
            ..plain
        },
        Prize::Robot(skill) => ui::Prize { kind: PrizeKind::Robot, robot: (*skill).into(), ..plain },
        Prize::Guess => ui::Prize { kind: PrizeKind::Rosette, ..plain },
        Prize::Topic(topic) => ui::Prize {
            kind: PrizeKind::Cup,
            topic: topics.shown(0, topic, topic),
            words: int(shelf.words_found(topic)),
            ..plain
        },
    }
}
