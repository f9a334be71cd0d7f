//! Shows one puzzle on its form.

use super::status::status;
use crate::gui::models::{Rows, clock, int, mirror};
use crate::gui::ui;
use crate::rules::puzzle::{Coach, Level, Picture, PuzzleChoices};

mirror!(Level, ui::PuzzleLevel: Beginner, Advance);
mirror!(@one Picture, ui::PuzzlePicture:
    None, Balloon, Fish, Rocket, Castle, Dinosaur, Train, Butterfly, Ship, NightOwl, House, Tractor, IceCream, Photo;
    Picture::Given(_) => Photo);

pub struct BoardView {
    tiles: Rows<i32>,
    places: Rows<i32>,
    goal: Rows<i32>,
    homes: Rows<i32>,
    movable: Rows<bool>,
}

impl BoardView {
    pub fn new(form: &ui::Puzzle<'_>) -> Self {
        Self {
            tiles: Rows::shown_by(|rows| form.set_tiles(rows)),
            places: Rows::shown_by(|rows| form.set_places(rows)),
            goal: Rows::shown_by(|rows| form.set_goal(rows)),
            movable: Rows::shown_by(|rows| form.set_movable(rows)),
            homes: Rows::shown_by(|rows| form.set_homes(rows)),
        }
    }

    pub fn show(&self, form: &ui::Puzzle<'_>, coach: &Coach, choices: PuzzleChoices) {
        let game = coach.puzzle();
        let board = game.board();
        let goal = board.goal();
        form.set_side(int(board.size().side()));
        form.set_next_side(int(choices.size.side()));
        form.set_level(choices.level.into());
        form.set_dealt_level(game.level().into());
        form.set_numbers_on_picture(!choices.hide_numbers);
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
}
