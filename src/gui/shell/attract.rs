//! Gives the attract screen its pictures: the owner's, or else some of Parlour's.

use std::rc::Rc;

use slint::{ComponentHandle, Image};

use crate::gui::artwork;
use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::photo::{self, CENTRED, Pixels};
use crate::gui::tasks::Task;
use crate::gui::ui::Attract;
use crate::pictures;

const DRAWINGS: [&str; 6] = ["rocket", "fish", "balloon", "castle", "dinosaur", "ship"];

pub struct AttractForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    turn: usize,
    task: Option<Task>,
}

impl AttractForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let next = action!(handle, |form, pixels| form.next(u32::try_from(pixels).unwrap_or(0).max(1)));
        context.ui.global::<Attract>().on_next(next);
        Self { context, handle: handle.clone(), turn: 0, task: None }
    }

    fn next(&mut self, side: u32) {
        let owners = &self.context.launch.puzzle.pictures;
        // Where one is damaged, the next is shown.
        let in_turn = owners.iter().cycle().skip(self.turn % owners.len().max(1)).take(owners.len());
        let files: Vec<_> = in_turn.map(|picture| picture.file.clone()).collect();
        let drawing = DRAWINGS[self.turn % DRAWINGS.len()];
        let work = move || {
            let draw = || pictures::draw(&artwork::svg(drawing)?, side, side).map(Into::into);
            let picture = files.iter().find_map(|file| photo::load(file).ok()).or_else(draw)?;
            Some(photo::scaled(&photo::square(&picture, CENTRED), side))
        };
        let show = action!(self.handle, |form, pixels: Option<Pixels>| {
            form.context.ui.global::<Attract>().set_picture(pixels.map(Image::from_rgb8).unwrap_or_default());
        });
        self.task = Some(Task::compute(work, show));
        self.turn += 1;
    }
}

impl Form for AttractForm {}
