//! Binds the shelf, and tells a game's result whether it has put something new there.

use std::rc::Rc;

use slint::ComponentHandle;

use super::binding::{Form, Handle, action};
use super::context::Context;
use super::events::Event;
use super::games::{self, Topics};
use super::models::{Rows, index, int, mirror};
use super::ui::{self, AppWindow, Games, PrizeKind, ScreenName, Trouble};
use crate::rules::Game;
use crate::rules::lists::Topic;
use crate::rules::players::Player;
use crate::rules::puzzle::Puzzle;
use crate::rules::results::{Finish, Verdict};
use crate::rules::shelf::{Prize, PrizeNews, Shelf, WORDS_FOR_A_PRIZE};
use crate::store::{Access, Database, Fault};

mirror!(@one PrizeNews, ui::PrizeNews: None, Won, LostToHelp);

/// One place on the shelf.
struct Exhibit {
    prize: Prize,
    /// A list may have gone since its prize was won.
    is_on_offer: bool,
    shown: ui::Prize,
}

pub struct ShelfForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    exhibits: Vec<Exhibit>,
    pressed: usize,
    rows: Rows<ui::Prize>,
}

impl ShelfForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<ui::Shelf>();
        global.on_open(action!(handle, |form| form.open()));
        global.on_go_for(action!(handle, |form, place| form.go_for(index(place))));
        global.on_go_anyway(action!(handle, |form| form.go()));
        let rows = Rows::shown_by(|rows| global.set_prizes(rows));
        Self { context, handle: handle.clone(), exhibits: Vec::new(), pressed: 0, rows }
    }

    /// It asks first if that would throw away a puzzle with moves in it.
    fn go_for(&mut self, place: usize) {
        self.pressed = place;
        let Some(Exhibit { prize: Prize::Picture(frame), .. }) = self.exhibits.get(place) else { return self.go() };
        let begun = self.context.room().puzzle().filter(Puzzle::is_timed);
        if begun.is_some_and(|puzzle| !frame.is_played_for_in(&puzzle)) {
            self.context.shell().invoke_show(ui::DialogName::NewPuzzle);
        } else {
            self.go();
        }
    }

    fn go(&self) {
        self.context.shell().invoke_close_dialog();
        let Some(Exhibit { prize, is_on_offer, .. }) = self.exhibits.get(self.pressed) else { return };
        self.context.post(Event::Screen(Some(game_of(prize))));
        if *is_on_offer {
            self.context.post(Event::GoFor(prize.clone()));
        }
    }

    /// The screen comes once the records have been read, unless a game has been opened by then.
    fn open(&self) {
        let player = self.context.room().player();
        let topics = Topics::of(&self.context);
        let question = move |database: &mut Database| read(database, player, topics);
        self.handle.try_asking(Access::Read, question, |form, exhibits| match exhibits {
            Ok(exhibits) if form.context.now().game.is_none() => {
                form.exhibits = exhibits.into_iter().filter(|place| form.belongs_here(place)).collect();
                form.context.ui.global::<Games>().set_screen(ScreenName::Shelf);
            }
            Ok(_) => {}
            Err(fault) => {
                form.context.show_notice(Trouble::NoShelf, fault);
                form.context.ui.global::<Games>().set_screen(games::screen_of(form.context.now().game));
            }
        });
    }

    fn belongs_here(&self, place: &Exhibit) -> bool {
        let launch = &self.context.launch;
        let is_replaced = matches!(place.prize, Prize::Picture(_)) && !launch.puzzle.pictures.is_empty();
        launch.games.contains(&game_of(&place.prize)) && !is_replaced
    }

    fn look_for_a_prize(&self, finish: &Finish) {
        let is_person = |player| !matches!(player, Player::Robot(_));
        let side = finish.players.iter().find(|side| is_person(side.0) && side.1 != Verdict::Lost);
        let (Some(&(player, _)), Some(game)) = (side, finish.uid) else { return };
        let question = move |database: &mut Database| database.prize_news(player, game);
        self.handle.try_asking(Access::Read, question, |form, news| {
            if form.context.shell().get_shows_result() {
                form.context.shell().set_prize(news.unwrap_or(PrizeNews::None).into());
            }
        });
    }
}

impl Form for ShelfForm {
    fn hear(&mut self, event: &Event) {
        let is_up = self.context.ui.global::<Games>().get_screen() == ScreenName::Shelf;
        match event {
            Event::Seats | Event::Language(_) if is_up => self.open(),
            Event::Finished(finish) if self.context.may().keep_records => self.look_for_a_prize(finish),
            _ => {}
        }
    }

    fn show(&self, ui: &AppWindow) {
        let pictures = self.exhibits.iter().filter(|place| matches!(place.prize, Prize::Picture(_)));
        ui.global::<ui::Shelf>().set_pictures(int(pictures.count()));
        ui.global::<ui::Shelf>().set_words_needed(int(WORDS_FOR_A_PRIZE));
        self.rows.set(self.exhibits.iter().map(|place| place.shown.clone()));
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
fn read(database: &Database, player: Player, mut topics: Topics) -> Result<Vec<Exhibit>, Fault> {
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
        Exhibit { prize, is_on_offer, shown }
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
