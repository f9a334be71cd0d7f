//! Binds the sliding puzzle's form.

mod album;
mod board;
mod own_photo;
mod searches;
mod status;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, Timer};

use self::album::AlbumView;
use self::board::BoardView;
use self::own_photo::PhotoForm;
use self::searches::{Finding, Searches};
use self::status::deal_fault;
use crate::gui::binding::{Binding, Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::index;
use crate::gui::ui::{self, AppWindow};
use crate::platform;
use crate::rules::belongings::Belonging;
use crate::rules::puzzle::{Coach, Direction, Help, News, Picture, Puzzle, PuzzleChoices, Refusal, Size, read_deal};
use crate::rules::room::{OpenGame, Room};
use crate::rules::shelf::{Frame, Prize, Shelf};
use crate::rules::{Game, Random};
use crate::store::{Access, Database};

const SHOWING_PACE: Duration = Duration::from_millis(450);

pub struct PuzzleForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    random: Random,
    coach: Coach,
    open: OpenGame,
    searches: Searches,
    clock: Timer,
    showing_timer: Timer,
    photo: Rc<Binding<PhotoForm>>,
    /// As it was last read, for whoever is seated.
    shelf: Shelf,
    album: AlbumView,
    board: BoardView,
}

impl PuzzleForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<ui::Puzzle>();
        global.on_press(action!(handle, |form, place| form.attempt(|game| game.slide_from(index(place)), News::Moved)));
        global.on_let_go(action!(handle, |form, place, share, speed| {
            form.play(|coach| coach.let_go(index(place), share, speed));
        }));
        global.on_slide(action!(handle, |form, across, down| {
            form.attempt(|game| game.slide_towards(direction(across, down)), News::Moved);
        }));
        global.on_undo(action!(handle, |form| form.attempt(Puzzle::undo, News::Undone)));
        global.on_redo(action!(handle, |form| form.attempt(Puzzle::redo, News::Redone)));
        global.on_restart(action!(handle, |form| form.start(form.coach.puzzle().again())));
        global.on_hint(action!(handle, |form| form.play(|coach| coach.ask_for(Help::Hint))));
        global.on_show_me(action!(handle, |form| form.play(|coach| coach.ask_for(Help::Showing))));
        global.on_step(action!(handle, |form| form.play(|coach| coach.ask_for(Help::Stepping { due: true }))));
        global.on_stop(action!(handle, |form| {
            form.coach.stop();
            form.context.refocus();
        }));
        global.on_choose_level(action!(handle, |form, level| form.choose(|room| room.choose_level(level.into()))));
        global.on_choose_side(action!(handle, |form, side| {
            form.choose(|room| room.choose_size(Size::from_side(index(side)).unwrap_or_default()));
        }));
        global.on_open_album(action!(handle, |form| form.read_shelf()));
        global.on_choose_page(action!(handle, |form, place| form.choose_page(index(place))));
        global.on_toggle_numbers(action!(handle, |form| form.context.room_mut().toggle_numbers()));
        global.on_enter_deal(action!(handle, |form, text| form.enter_deal(&text)));

        let mut random = context.random();
        let (game, open) = context.room().open_puzzle(None, &context.gallery, &mut random);
        Self {
            album: AlbumView::new(&global),
            board: BoardView::new(&global),
            coach: Coach::new(game),
            open,
            searches: Searches::new(&context.launch.cache_folder),
            clock: Timer::default(),
            showing_timer: Timer::default(),
            photo: Binding::new(&context, PhotoForm::connect),
            shelf: Shelf::default(),
            context,
            handle: handle.clone(),
            random,
        }
    }

    fn start(&mut self, game: Puzzle) {
        self.coach.start(game);
        self.clock.stop();
        self.context.close_result();
        self.context.refocus();
    }

    /// Each choice deals a new game.
    fn choose(&mut self, choose: impl FnOnce(&mut Room)) {
        choose(&mut self.context.room_mut());
        self.deal();
    }

    fn deal(&mut self) {
        let game = self.context.room().deal_puzzle(&self.context.gallery, &mut self.random);
        self.start(game);
    }

    fn choose_page(&mut self, place: usize) {
        let Some(&picture) = album::pages(&self.context, self.coach.puzzle().picture()).get(place) else { return };
        if let Picture::Given(place) = picture {
            self.context.gallery.turn_to(place);
        }
        self.choose(|room| room.choose_picture(picture));
    }

    fn read_shelf(&self) {
        let player = self.context.room().player();
        let question = move |database: &mut Database| database.shelf(player);
        if self.context.may().keep_records {
            self.handle.try_asking(Access::Read, question, |form, shelf| form.shelf = shelf.unwrap_or_default());
        }
    }

    /// A seeded run takes no notice of stars.
    fn move_on_from(&self, solved: Picture) {
        let mut room = self.context.room_mut();
        let PuzzleChoices { size, level, .. } = room.puzzle_choices();
        let shelf = if self.context.launch.seed.is_none() { &self.shelf } else { &Shelf::default() };
        if solved != Picture::None && !room.has_given_pictures() {
            room.choose_picture(shelf.picture_after(Frame::new(size, level, solved)));
        }
    }

    /// A game in progress on that very picture goes on.
    fn go_for(&mut self, frame: Frame) {
        if !frame.is_played_for_in(self.coach.puzzle()) {
            let size = Size::from_side(frame.side.into()).unwrap_or_default();
            self.choose(|room| room.choose_puzzle(size, frame.level, frame.picture));
        }
    }

    fn follow_seats(&mut self) {
        let on_the_form = Some((self.coach.puzzle(), &self.open));
        let (game, open) = self.context.room().open_puzzle(on_the_form, &self.context.gallery, &mut self.random);
        self.coach = Coach::new(game);
        self.open = open;
        self.clock.stop();
        self.shelf = Shelf::default();
        self.read_shelf();
    }

    fn enter_deal(&mut self, text: &str) {
        match read_deal(text) {
            Ok(deal) => {
                // OK on the deal as it stands only closes the box.
                if deal != self.coach.puzzle().deal() {
                    self.context.room_mut().choose_size(deal.size());
                    let picture = self.context.room().picture_for_a_deal(&self.context.gallery);
                    self.start(Puzzle::from_board(deal).with_picture(picture));
                }
                self.context.shell().invoke_close_dialog();
            }
            Err(error) => {
                let (fault, detail) = deal_fault(error);
                self.context.ui.global::<ui::Puzzle>().invoke_refuse_deal(fault, detail.into());
            }
        }
    }

    fn attempt(&mut self, change: impl FnOnce(&mut Puzzle) -> Result<u8, Refusal>, news: fn(u8) -> News) {
        self.play(|coach| coach.attempt(change, news));
    }

    /// For all that may move a tile.
    fn play(&mut self, change: impl FnOnce(&mut Coach) -> Option<News>) {
        let was_showing = self.coach.is_showing();
        let news = change(&mut self.coach);
        self.context.sound(news.and_then(News::cue));
        // Stop and Step are about to go, and one of them may have the focus.
        if was_showing && !self.coach.is_showing() {
            self.context.refocus();
        }
        if news == Some(News::Solved) {
            let player = self.context.room().player();
            self.context.record(self.coach.puzzle().finish(player));
        }
    }

    fn receive(&mut self, finding: Finding) {
        match finding {
            Finding::Progress(board, share) => self.coach.note_progress(board, share),
            Finding::Plan(plan) => self.play(|coach| coach.learn(plan)),
        }
    }
}

impl Form for PuzzleForm {
    fn hear(&mut self, event: &Event) {
        match *event {
            Event::Seats if self.open.is_outdated(&self.context.room()) => self.follow_seats(),
            Event::Screen(_) | Event::Asleep(_) if self.context.is_in_view(Game::Puzzle) => self.read_shelf(),
            Event::Screen(_) | Event::Asleep(_) => self.coach.pause(),
            Event::GoFor(Prize::Picture(frame)) => self.go_for(frame),
            Event::PhotoChosen => self.choose(|room| room.choose_picture(Picture::Photo)),
            _ => {}
        }
    }

    fn follow_up(&mut self) {
        self.context.show_result(Game::Puzzle, self.awaits_dismissal());
        if self.context.gallery.lacks(self.coach.puzzle().picture()) {
            self.coach.replace_picture(self.context.gallery.take_next());
        }
        let wanted = if self.context.is_in_view(Game::Puzzle) { self.coach.boards_to_solve() } else { Vec::new() };
        self.searches.want(&wanted, &action!(self.handle, |form, finding| form.receive(finding)));
        self.handle.repeat(&self.showing_timer, self.coach.help() == Help::Showing, SHOWING_PACE, |form| {
            if !form.context.is_covered() {
                form.play(Coach::show_next);
            }
        });
        let is_timed = self.context.is_in_view(Game::Puzzle) && self.coach.puzzle().is_timed();
        self.handle.repeat(&self.clock, is_timed, Duration::from_secs(1), |form| {
            if !form.context.is_covered() && !platform::is_minimised(form.context.ui.window()) {
                form.coach.count_second();
            }
        });
    }

    fn show(&self, ui: &AppWindow) {
        self.board.show(&ui.global(), &self.coach, self.context.room().puzzle_choices());
        self.album.show(&self.context, &self.shelf, self.coach.puzzle().picture());
    }

    fn save(&mut self, room: &mut Room) {
        self.coach.identify(Context::new_uid());
        let saved = self.coach.puzzle().save();
        // A tick of the clock alone is not worth a write to the disk every second.
        let is_running = self.context.is_in_view(Game::Puzzle) && !self.context.is_covered();
        let is_a_tick = matches!(self.open.last(), Some(Belonging::Puzzle(last)) if saved.differs_only_in_time(last));
        if !(is_running && is_a_tick) {
            room.keep_open(&mut self.open, Belonging::Puzzle(saved));
        }
    }
}

impl GameForm for PuzzleForm {
    fn new_game(&mut self) {
        if self.coach.puzzle().solved() {
            self.move_on_from(self.coach.puzzle().picture());
        }
        self.deal();
        self.read_shelf();
    }

    fn bring_back(&mut self) {
        self.coach.bring_back();
        self.context.refocus();
    }

    fn awaits_dismissal(&self) -> bool {
        self.coach.puzzle().solved()
    }

    fn take_file(&mut self, file: PathBuf) {
        let makes_way = matches!(self.context.shell().get_dialog(), ui::DialogName::None | ui::DialogName::Album);
        if makes_way && !self.context.room().has_given_pictures() {
            self.context.shell().invoke_close_dialog();
            self.photo.act(|form| form.take_file(file));
        }
    }
}

const fn direction(across: i32, down: i32) -> Direction {
    match (across, down) {
        (-1, _) => Direction::Left,
        (1, _) => Direction::Right,
        (_, -1) => Direction::Up,
        _ => Direction::Down,
    }
}
