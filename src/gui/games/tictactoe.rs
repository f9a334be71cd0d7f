//! Binds tic-tac-toe's form.

use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, Timer};

use crate::gui::binding::{Form, GameForm, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::models::{Rows, index, int, mirror};
use crate::gui::ui::{AppWindow, Cell, Controller, Input, Mark, Note, TicTacToe, TicTacToeStatus as Status};
use crate::rules::belongings::Belonging;
use crate::rules::players::{Robot, Seat, Skill};
use crate::rules::room::{OpenGame, Room};
use crate::rules::shelf::Prize;
use crate::rules::tictactoe::{Ending, Hint, Lesson, Match, Reason, Refusal};
use crate::rules::{Cue, Game, Random};

const GAME: Game = Game::TicTacToe;
/// Long enough to see one's own mark drawn first.
const COMPUTERS_PAUSE: Duration = Duration::from_millis(500);

mirror!(@one Skill, Controller: Easy, Medium, Perfect);

/// What the status line speaks of.
#[derive(Clone, Copy)]
enum News {
    Position,
    Undone,
    Hint(Hint),
    Refused(Refusal),
}

pub struct TicTacToeForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    random: Random,
    game: Match,
    round: OpenGame,
    scores: OpenGame,
    news: News,
    computers_timer: Timer,
    cells: Rows<Cell>,
    lesson: Rows<Cell>,
    controllers: Rows<Controller>,
    wins: Rows<i32>,
}

impl TicTacToeForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<TicTacToe>();
        global.on_play(action!(handle, |form, square| form.play(index(square))));
        global.on_hint(action!(handle, |form| form.news = form.game.hint().map_or(form.news, News::Hint)));
        global.on_undo(action!(handle, |form| form.attempt(Match::undo, News::Undone)));
        global.on_redo(action!(handle, |form| form.attempt(Match::redo, News::Position)));
        global.on_reset(action!(handle, |form| form.clear(Match::reset)));
        global.on_swap_seats(action!(handle, |form| {
            form.context.room_mut().swap_places(GAME);
            form.context.post(Event::Seats);
        }));
        global.on_choose_robot(action!(handle, |form, controller| form.choose_opponent(robot(controller))));
        global.on_switch_opponent(action!(handle, |form| {
            let has_robot = form.context.room().opponent(GAME).is_some();
            form.choose_opponent((!has_robot).then_some(Robot::Medium));
        }));

        let (game, round, scores) = of_those_seated(&context);
        Self {
            cells: Rows::shown_by(|rows| global.set_cells(rows)),
            lesson: Rows::shown_by(|rows| global.set_lesson(rows)),
            controllers: Rows::shown_by(|rows| global.set_controllers(rows)),
            wins: Rows::shown_by(|rows| global.set_wins(rows)),
            handle: handle.clone(),
            random: context.random(),
            game,
            round,
            scores,
            news: News::Position,
            computers_timer: Timer::default(),
            context,
        }
    }

    fn choose_opponent(&self, opponent: Option<Robot>) {
        self.context.room_mut().choose_opponent(GAME, opponent);
        self.context.post(Event::Seats);
    }

    /// A press while the computer pauses is not lost: the computer moves at once, and then the press counts.
    fn play(&mut self, square: usize) {
        if self.game.has_person() && self.game.board().play(square).is_ok() {
            self.let_computer_move();
        }
        self.attempt(|game| game.play(square), News::Position);
    }

    fn attempt(&mut self, change: impl FnOnce(&mut Match) -> Result<(), Refusal>, news: News) {
        match change(&mut self.game) {
            Ok(()) => self.moved(news),
            Err(refusal) => {
                self.news = News::Refused(refusal);
                self.context.sound(Cue::Refused);
            }
        }
    }

    fn let_computer_move(&mut self) {
        // It waits while a name is typed, so that a round never ends under half a name.
        let is_typing = self.context.ui.global::<Input>().get_in_text_box();
        if !self.context.is_covered() && !is_typing && self.game.play_computer(&mut self.random) {
            self.computers_timer.stop();
            self.moved(News::Position);
        }
    }

    fn moved(&mut self, news: News) {
        self.news = news;
        self.context.sound(self.game.cue());
        self.game.identify(Context::new_uid());
        let pair = self.context.room().pair(GAME);
        self.context.record(self.game.finish(pair));
    }

    fn clear(&mut self, change: fn(&mut Match)) {
        change(&mut self.game);
        self.news = News::Position;
        self.context.refocus();
    }

    /// The status, and the square that it speaks of.
    fn status(&self) -> (Status, usize) {
        match (self.game.board().ending(), self.news) {
            (Some(Ending::Win(_)), _) => (Status::Won, 0),
            (Some(Ending::Draw), _) => (Status::Drawn, 0),
            (_, News::Hint(hint)) => (hint.reason.into(), hint.square),
            (_, News::Undone) => (Status::Undone, 0),
            (_, News::Refused(Refusal::Taken(square))) => (Status::Taken, square),
            (_, News::Refused(Refusal::ComputersTurn)) => (Status::ComputersTurn, 0),
            (_, News::Refused(Refusal::NothingToUndo)) => (Status::NothingToUndo, 0),
            (_, News::Refused(Refusal::NothingToRedo)) => (Status::NothingToRedo, 0),
            _ => self.game.moves().last().map_or((Status::Begun, 0), |&square| (Status::Played, square)),
        }
    }
}

impl Form for TicTacToeForm {
    fn hear(&mut self, event: &Event) {
        match *event {
            Event::Seats if self.round.is_outdated(&self.context.room()) => {
                (self.game, self.round, self.scores) = of_those_seated(&self.context);
                self.news = News::Position;
                self.computers_timer.stop();
            }
            Event::GoFor(Prize::Robot(skill)) => self.choose_opponent(Some(skill.into())),
            _ => {}
        }
    }

    fn follow_up(&mut self) {
        self.context.show_result(GAME, self.awaits_dismissal());
        let is_due = self.context.is_in_view(GAME) && self.game.computer_to_move().is_some();
        self.handle.repeat(&self.computers_timer, is_due, COMPUTERS_PAUSE, Self::let_computer_move);
    }

    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<TicTacToe>();
        let game = &self.game;
        let board = game.board();
        let lesson = game.lesson();
        let cell = |square| Cell {
            mark: mark(board.mark(square)),
            winning: board.winning_lines().any(|line| line.contains(&square)),
            note: if matches!(self.news, News::Hint(hint) if hint.square == square) {
                Note::Hinted
            } else {
                Note::None
            },
        };
        self.cells.set((0..9).map(cell));
        self.lesson.set(lesson.into_iter().flat_map(lesson_cells));
        form.set_held_by(lesson.map_or(-1, |lesson| int(lesson.held_by)));
        form.set_lines(int(board.winning_lines().count()));
        form.set_last_mover(int(game.last_mover().index()));
        form.set_person_won(game.person_won());
        form.set_has_computer(game.computers() != [None; 2]);
        let [first, second] = self.context.room().pair(GAME);
        form.set_can_swap(first != second);
        form.set_turn(int(board.turn().index()));
        self.controllers.set(game.computers().map(|skill| skill.map_or(Controller::Person, Into::into)));
        self.wins.set(game.scores().wins.map(int));
        form.set_draws(int(game.scores().draws));
        form.set_focus_square(game.focus_square().map_or(-1, int));
        form.set_can_hint(game.person_to_move());
        form.set_can_undo(game.can_undo());
        form.set_can_redo(game.can_redo());
        form.set_can_bring_back(game.can_bring_back());
        let (status, subject) = self.status();
        form.set_status(status);
        form.set_subject(int(subject));
    }

    fn save(&mut self, room: &mut Room) {
        room.keep_open(&mut self.round, Belonging::TicTacToe(self.game.save()));
        room.keep_open(&mut self.scores, Belonging::Scores(self.game.scores()));
    }
}

impl GameForm for TicTacToeForm {
    fn awaits_dismissal(&self) -> bool {
        self.game.is_over()
    }

    fn new_game(&mut self) {
        self.clear(Match::next_round);
    }

    fn bring_back(&mut self) {
        self.clear(Match::bring_back);
    }
}

/// Their match, with its round and its scores opened.
fn of_those_seated(context: &Context) -> (Match, OpenGame, OpenGame) {
    let room = context.room();
    let game = room.tictactoe();
    let round = room.open(GAME, Belonging::TicTacToe(game.save()));
    let scores = room.open(GAME, Belonging::Scores(game.scores()));
    (game, round, scores)
}

fn mark(seat: Option<Seat>) -> Mark {
    seat.map_or(Mark::None, |seat| [Mark::X, Mark::O][seat.index()])
}

fn lesson_cells(Lesson { board, lost_by, held_by }: Lesson) -> [Cell; 9] {
    let mut cells = std::array::from_fn(|square| Cell { mark: mark(board.mark(square)), ..Cell::default() });
    cells[lost_by] = Cell { mark: mark(Some(board.turn())), note: Note::LostBy, ..Cell::default() };
    cells[held_by].note = Note::HeldBy;
    cells
}

const fn robot(controller: Controller) -> Option<Robot> {
    match controller {
        Controller::Person => None,
        Controller::Easy => Some(Robot::Easy),
        Controller::Medium => Some(Robot::Medium),
        Controller::Perfect => Some(Robot::Perfect),
    }
}

impl From<Reason> for Status {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Wins => Self::HintWins,
            Reason::Blocks => Self::HintBlocks,
            Reason::Forks => Self::HintForks,
            Reason::LeadsToWin => Self::HintLeadsToWin,
            Reason::HoldsDraw => Self::HintHoldsDraw,
            Reason::StopsFork => Self::HintStopsFork,
            Reason::Lost => Self::HintLost,
        }
    }
}
