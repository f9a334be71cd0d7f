//! Gives the attract screen its pictures: the owner's, or else some of Parlour's.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use slint::{ComponentHandle, Image};

use crate::gui::artwork;
use crate::gui::binding::{Shared, action};
use crate::gui::context::Context;
use crate::gui::photo::{self, CENTRED, Pixels};
use crate::gui::tasks::Task;
use crate::gui::ui::Attract;
use crate::pictures;

const DRAWINGS: [&str; 6] = ["rocket", "fish", "balloon", "castle", "dinosaur", "ship"];

pub fn connect(context: &Rc<Context>) {
    let (turn, task) = (Rc::new(Cell::new(0)), Rc::new(RefCell::new(None)));
    context.ui.global::<Attract>().on_next(action!(Shared::of(context), |context, pixels: i32| {
        let (owners, side) = (&context.launch.puzzle.pictures, u32::try_from(pixels).unwrap_or(0).max(1));
        let place = turn.replace(turn.get() + 1);
        // Where one is damaged, the next is shown.
        let in_turn = owners.iter().cycle().skip(place % owners.len().max(1)).take(owners.len());
        let files: Vec<_> = in_turn.map(|picture| picture.file.clone()).collect();
        let work = move || {
            let drawing = || pictures::draw(&artwork::svg(DRAWINGS[place % DRAWINGS.len()])?, side, side);
            let picture = files.iter().find_map(|file| photo::load(file).ok()).or_else(|| drawing().map(Into::into));
            picture.map(|picture| photo::scaled(&photo::square(&picture, CENTRED), side))
        };
        let show = action!(Shared::of(context), |context, pixels: Option<Pixels>| {
            context.ui.global::<Attract>().set_picture(pixels.map(Image::from_rgb8).unwrap_or_default());
        });
        task.replace(Some(Task::compute(work, show)));
    }));
}
