//! Binds the sliding puzzle's form.

mod flags;
mod own_photo;
mod picture;
mod searches;
mod status;
mod thumbnails;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, Timer};

use self::flags::Flags;
use self::own_photo::{PhotoForm, PhotoNews};
use self::picture::PictureForm;
use self::searches::{Finding, Searches};
use self::status::{deal_fault, status};
use self::thumbnails::ThumbnailsForm;
use crate::gui::binding::{Binding, Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{Rows, clock, index, int, mirror};
use crate::gui::storage::Storage;
use crate::gui::ui::{self, AlbumPage, AppWindow};
use crate::platform;
use crate::rules::belongings::Belonging;
use crate::rules::puzzle::{
    Choices, Coach, Direction, Help, Level, News, Picture, Puzzle, Refusal, Saved, Size, read_deal,
};
use crate::rules::room::Hold;
use crate::rules::shelf::{Frame, Prize, Shelf};
use crate::rules::{Game, Random};
use crate::store::{Access, Fault};

const SHOWING_PACE: Duration = Duration::from_millis(450);

mirror!(Level, ui::PuzzleLevel: Beginner, Advance);
mirror!(@one Picture, ui::PuzzlePicture:
    None, Balloon, Fish, Rocket, Castle, Dinosaur, Train, Butterfly, Ship, NightOwl, House, Tractor, IceCream, Photo;
    Picture::Given(_) => Photo);

pub struct PuzzleForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    random: Random,
    flags: Flags,
    coach: Coach,
    hold: Hold<Saved>,
    searches: Searches,
    clock: Timer,
    showing_timer: Timer,
    picture: Rc<Binding<PictureForm>>,
    photo: Rc<Binding<PhotoForm>>,
    _thumbnails: Rc<Binding<ThumbnailsForm>>,
    /// As it was last read, for whoever is seated.
    shelf: Shelf,
    album: Rows<AlbumPage>,
    tiles: Rows<i32>,
    places: Rows<i32>,
    goal: Rows<i32>,
    homes: Rows<i32>,
    movable: Rows<bool>,
}

impl PuzzleForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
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
        global.on_choose_level(action!(handle, |form, level| {
            form.flags.level = None;
            form.choose(|choices| choices.level = level.into());
        }));
        global.on_choose_side(action!(handle, |form, side| {
            form.flags.size = None;
            form.choose(|choices| choices.size = Size::from_side(index(side)).unwrap_or_default());
        }));
        global.on_open_album(action!(handle, |form| form.read_shelf()));
        global.on_choose_page(action!(handle, |form, place| if let Some(&picture) = form.pages().get(index(place)) {
            form.choose_picture(picture);
        }));
        global.on_toggle_numbers(action!(handle, |form| form.keep_choice(|choices| choices.hide_numbers ^= true)));
        global.on_enter_deal(action!(handle, |form, text| form.enter_deal(&text)));

        global.invoke_close_dialog();

        let flags = Flags::of(&context.launch.puzzle);
        let mut random = context.random();
        let (game, hold) = flags.puzzle_of_player(&context, None, &mut random);
        let on_damaged = action!(handle, |_form| ());
        let on_photo = action!(handle, |form, news| form.follow_photo(news));
        Self {
            album: Rows::shown_by(|rows| global.set_album(rows)),
            tiles: Rows::shown_by(|rows| global.set_tiles(rows)),
            places: Rows::shown_by(|rows| global.set_places(rows)),
            goal: Rows::shown_by(|rows| global.set_goal(rows)),
            movable: Rows::shown_by(|rows| global.set_movable(rows)),
            homes: Rows::shown_by(|rows| global.set_homes(rows)),
            coach: Coach::new(game),
            hold,
            searches: Searches::new(&context.launch.cache_folder),
            clock: Timer::default(),
            showing_timer: Timer::default(),
            picture: Binding::new(&context, |context, handle| PictureForm::connect(context, handle, on_damaged)),
            _thumbnails: Binding::new(&context, ThumbnailsForm::connect),
            photo: Binding::new(&context, |context, handle| PhotoForm::connect(context, handle, on_photo)),
            shelf: Shelf::default(),
            context,
            handle,
            random,
            flags,
        }
    }

    fn start(&mut self, game: Puzzle) {
        self.coach.start(game);
        self.clock.stop();
        self.context.show_result(false);
        self.context.refocus();
    }

    fn choose(&mut self, choice: impl FnOnce(&mut Choices)) {
        self.keep_choice(choice);
        self.deal();
    }

    fn deal(&mut self) {
        let game = self.flags.deal(&self.context, &mut self.random);
        self.start(game);
    }

    fn choose_picture(&mut self, picture: Picture) {
        if self.flags.picture.is_none() {
            return self.choose(|choices| choices.picture = picture);
        }
        if let Picture::Given(place) = picture {
            self.context.gallery.turn_to(place);
        }
        self.flags.picture = Some(picture);
        self.deal();
    }

    fn follow_photo(&mut self, news: PhotoNews) {
        if news == PhotoNews::Chosen {
            self.choose_picture(Picture::Photo);
        }
        self.put_up_picture();
    }

    fn put_up_picture(&self) {
        self.picture.act(|form| form.put_up(self.coach.puzzle().picture()));
    }

    /// The album's pictures, in their order. The settings file's take the place of Parlour's own.
    fn pages(&self) -> Vec<Picture> {
        if self.flags.picture.is_some() {
            let given = self.context.gallery.places().into_iter().map(Picture::Given);
            return [Picture::None].into_iter().chain(given).collect();
        }
        let has_photo = self.context.shell().get_offers_files() || self.coach.puzzle().picture() == Picture::Photo;
        [Picture::None].into_iter().chain(Picture::drawings()).chain(has_photo.then_some(Picture::Photo)).collect()
    }

    fn page(&self, picture: Picture, Choices { size, level, .. }: Choices) -> AlbumPage {
        let mut page = AlbumPage {
            picture: picture.into(),
            stars: int(self.shelf.stars(Frame::new(size, level, picture))),
            chosen: picture == self.coach.puzzle().picture(),
            ..AlbumPage::default()
        };
        if let Picture::Given(place) = picture {
            page.number = int(place + 1);
            page.caption = self.context.in_language(&self.context.launch.puzzle.pictures[place].caption).into();
        }
        page
    }

    /// A kiosk's visitor has won nothing.
    fn read_shelf(&self) {
        let player = self.context.storage.room().first(Game::Puzzle);
        let on_answer = action!(self.handle, |form, shelf: Result<Shelf, Fault>| {
            form.shelf = shelf.unwrap_or_default();
        });
        if !self.context.launch.kiosk {
            self.context.storage.ask(Access::Read, move |database| database.shelf(player), on_answer);
        }
    }

    /// A seeded run takes no notice of stars.
    fn move_on_from(&self, solved: Picture) {
        let Choices { size, level, .. } = self.flags.over(&self.context);
        let shelf = if self.context.launch.seed.is_none() { &self.shelf } else { &Shelf::default() };
        if solved != Picture::None && self.flags.picture.is_none() {
            self.keep_choice(|choices| choices.picture = shelf.picture_after(Frame::new(size, level, solved)));
        }
    }

    fn keep_choice(&self, choice: impl FnOnce(&mut Choices)) {
        self.context.storage.change_room(|room| [room.choose(Game::Puzzle, choice)]);
    }

    fn enter_deal(&mut self, text: &str) {
        match read_deal(text) {
            Ok(deal) => {
                // OK on the deal as it stands only closes the box.
                if deal != self.coach.puzzle().deal() {
                    self.flags.size = None;
                    self.keep_choice(|choices| choices.size = deal.size());
                    self.start(Puzzle::from_board(deal).with_picture(self.flags.take_picture(&self.context)));
                }
                self.context.ui.global::<ui::Puzzle>().invoke_close_dialog();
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
            let player = self.context.storage.room().first(Game::Puzzle);
            self.context.end_game(self.coach.puzzle().finish(player));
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
    fn follow_up(&mut self) {
        if self.context.gallery.lacks(self.coach.puzzle().picture()) {
            self.coach.replace_picture(self.context.gallery.take_next());
        }
        if self.picture.read(PictureForm::wanted) != self.coach.puzzle().picture() {
            self.put_up_picture();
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
        let (form, coach, game) = (ui.global::<ui::Puzzle>(), &self.coach, self.coach.puzzle());
        let (board, goal) = (game.board(), game.board().goal());
        form.set_side(int(board.size().side()));
        let choices = self.flags.over(&self.context);
        form.set_next_side(int(choices.size.side()));
        form.set_level(choices.level.into());
        form.set_dealt_level(game.level().into());
        form.set_picture(game.picture().into());
        form.set_numbers_on_picture(!choices.hide_numbers);
        self.album.set(self.pages().into_iter().map(|picture| self.page(picture, choices)));
        self.tiles.set(board.tiles().iter().copied().map(int));
        self.movable.set(board.tiles().iter().map(|&tile| board.slide(tile).is_some()));
        self.places.set(board.places().into_iter().map(int));
        self.goal.set(goal.tiles().iter().copied().map(int));
        self.homes.set(goal.places().into_iter().map(int));
        form.set_goal_is_ring(goal.tiles().last() != Some(&0));
        form.set_shown(game.figures().shown);
        form.set_moves(int(game.moves()));
        form.set_par(game.par().map_or(0, |par| int(par.moves)));
        form.set_par_exact(game.par().is_some_and(|par| par.exact));
        form.set_time(clock(game.seconds().into()).into());
        form.set_can_undo(game.can_undo());
        form.set_can_redo(game.can_redo());
        form.set_can_bring_back(coach.can_bring_back());
        form.set_hinted(coach.hinted().map_or(0, int));
        form.set_showing(coach.is_showing());
        let (status, subject) = status(coach.news());
        form.set_status(status);
        form.set_subject(subject.into());
        form.set_deal(game.deal().to_string().into());
        form.set_solved(game.solved());
        form.set_assisted(game.assisted());
        form.set_is_second_try(game.is_second_try());
        form.set_stars(int(game.figures().stars()));
        form.set_detour(coach.detour().map_or(0, |detour| int(detour.number)));
        form.set_detour_tile(coach.detour().map_or(0, |detour| detour.tile.into()));
    }

    fn save(&mut self, storage: &Storage) {
        self.coach.identify(Context::new_uid());
        let saved = self.coach.puzzle().save();
        if saved.is_begun() {
            self.flags.board = None;
        }
        // A tick of the clock alone is not worth a write to the disk every second.
        let is_running = self.context.is_in_view(Game::Puzzle) && !self.context.is_covered();
        if !(is_running && self.hold.last().is_some_and(|last| saved.differs_only_in_time(last))) {
            storage.change_room(|room| self.hold.keep(room, saved));
        }
    }
}

impl GameForm for PuzzleForm {
    fn enter(&mut self) {
        self.picture.act(|_| ());
        self.read_shelf();
    }

    fn awaits_dismissal(&self) -> bool {
        self.coach.puzzle().solved()
    }

    fn leave(&mut self) {
        self.coach.pause();
    }

    fn new_game(&mut self) {
        if self.coach.puzzle().solved() {
            self.move_on_from(self.coach.puzzle().picture());
        }
        self.deal();
        self.read_shelf();
    }

    /// A game in progress on that very picture goes on.
    fn go_for(&mut self, prize: &Prize) {
        let &Prize::Picture(Frame { side, level, picture }) = prize else { return };
        let size = Size::from_side(side.into()).unwrap_or_default();
        let game = self.coach.puzzle();
        if game.solved() || (game.deal().size(), game.level(), game.picture()) != (size, level, picture) {
            self.flags = Flags::default();
            self.choose(|choices| *choices = Choices { size, level, picture, ..*choices });
        }
    }

    fn take_file(&mut self, file: PathBuf) {
        if self.flags.picture.is_none() {
            self.context.ui.global::<ui::Puzzle>().invoke_close_dialog();
            self.photo.act(|form| form.take_file(file));
        }
    }

    fn bring_back(&mut self) {
        self.coach.bring_back();
        self.context.refocus();
    }

    fn follow_seats(&mut self) {
        if self.hold.is_outdated(&self.context.storage.room()) {
            // A deal that a flag has made, and that nobody has touched, is for whoever sits down.
            let offered = self.hold.is_on_trial().then(|| self.coach.puzzle().clone());
            let (game, hold) = self.flags.puzzle_of_player(&self.context, offered, &mut self.random);
            self.coach = Coach::new(game);
            self.hold = hold;
            self.clock.stop();
            // The last player's picture is not left up while the next one's is read.
            self.picture.act(|form| form.put_up(Picture::None));
            self.shelf = Shelf::default();
            self.read_shelf();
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
