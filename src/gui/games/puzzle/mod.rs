//! Binds the sliding puzzle's form.

mod flags;
mod picture;
mod searches;

use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, Timer};

use self::flags::Flags;
use self::picture::PictureForm;
use self::searches::{Finding, Searches};
use crate::gui::binding::{Binding, Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{Rows, clock, index, int, mirror};
use crate::gui::storage::Storage;
use crate::gui::ui::{self, AppWindow, DealFault, PuzzleStatus as Status};
use crate::platform;
use crate::rules::belongings::Belonging;
use crate::rules::puzzle::{
    BoardError, Choices, Coach, Direction, Help, Level, News, Puzzle, Refusal, Saved, Size, read_deal,
};
use crate::rules::room::Hold;
use crate::rules::{Game, Random};

const SHOWING_PACE: Duration = Duration::from_millis(450);

mirror!(Level, ui::PuzzleLevel: Beginner, Advance);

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
        global.on_enter_deal(action!(handle, |form, text| form.enter_deal(&text)));

        global.invoke_close_dialog();

        let flags = Flags::of(&context.launch.puzzle);
        let mut random = context.random();
        let (game, hold) = flags.puzzle_of_player(&context, None, &mut random);
        Self {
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
            picture: Binding::new(&context, PictureForm::connect),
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
        self.new_game();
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
                    self.start(Puzzle::from_board(deal));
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
            let picture = self.picture.read(PictureForm::picture);
            self.context.end_game(self.coach.puzzle().finish(player, picture));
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
    }

    fn awaits_dismissal(&self) -> bool {
        self.coach.puzzle().solved()
    }

    fn leave(&mut self) {
        self.coach.pause();
    }

    fn new_game(&mut self) {
        let Choices { size, level } = self.flags.over(&self.context);
        let game = Puzzle::new_game(size, level, &mut self.random);
        self.start(game);
        self.picture.act(PictureForm::next_of_owners);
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
            self.picture.act(PictureForm::follow_player);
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

/// The status, and the tile or the percentage that it speaks of.
const fn status(news: News) -> (Status, u8) {
    match news {
        News::Dealt => (Status::Dealt, 0),
        News::Moved(tile) => (Status::Moved, tile),
        News::Undone(tile) => (Status::Undone, tile),
        News::Redone(tile) => (Status::Redone, tile),
        News::Thinking => (Status::Thinking, 0),
        News::MakingTables { percent } => (Status::MakingTables, percent),
        News::Hint { tile, shortest: true } => (Status::Hint, tile),
        News::Hint { tile, shortest: false } => (Status::HintUnproven, tile),
        News::Shown(tile) => (Status::Showing, tile),
        News::Stepped(tile) => (Status::Stepped, tile),
        News::Solved | News::Refused(Refusal::Solved) => (Status::Solved, 0),
        News::Refused(Refusal::NotNextToGap(tile)) => (Status::NotNextToGap, tile),
        News::Refused(Refusal::TheGap) => (Status::TheGap, 0),
        News::Refused(Refusal::NoTileThere) => (Status::NoTileThere, 0),
        News::Refused(Refusal::NothingToUndo) => (Status::NothingToUndo, 0),
        News::Refused(Refusal::NothingToRedo) => (Status::NothingToRedo, 0),
    }
}

fn deal_fault(error: BoardError) -> (DealFault, String) {
    match error {
        BoardError::NotANumber(text) => (DealFault::NotANumber, text),
        BoardError::WrongCount(count) => (DealFault::WrongCount, count.to_string()),
        BoardError::UnevenRows => (DealFault::UnevenRows, String::new()),
        BoardError::TooHigh { tile, .. } => (DealFault::TooHigh, tile.to_string()),
        BoardError::Repeated(tile) => (DealFault::Repeated, tile.to_string()),
        BoardError::Unsolvable => (DealFault::Unsolvable, String::new()),
        BoardError::AlreadySolved => (DealFault::AlreadySolved, String::new()),
    }
}
