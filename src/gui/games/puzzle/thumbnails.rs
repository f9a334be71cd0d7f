//! Binds the album's small copies of the settings file's pictures. They are made one by one, off the UI thread.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_channel::Sender;
use slint::{ComponentHandle, Image};

use crate::channel::send_if_wanted;
use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::Rows;
use crate::gui::photo::{self, CENTRED, Pixels};
use crate::gui::tasks::Task;
use crate::gui::ui::{AppWindow, Puzzle};

pub struct ThumbnailsForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    making: Option<Task>,
    rows: Rows<Image>,
}

impl ThumbnailsForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<Puzzle>();
        global.on_show_given(action!(handle, |form, pixels: i32| form.make(pixels.unsigned_abs().max(1))));
        Self {
            rows: Rows::shown_by(|rows| global.set_given_pictures(rows)),
            making: None,
            context,
            handle: handle.clone(),
        }
    }

    fn make(&mut self, side: u32) {
        let made = self.context.thumbnails.borrow();
        let is_needed = |place: &usize| made.get(place).is_none_or(|image| image.size().width != side);
        let file = |place: usize| (place, self.context.launch.puzzle.pictures[place].file.clone());
        let files: Vec<_> = self.context.gallery.places().into_iter().filter(is_needed).map(file).collect();
        let work = move |sender: &Sender<(usize, Pixels)>, is_cancelled: &AtomicBool| {
            for (place, file) in files.iter().take_while(|_| !is_cancelled.load(Ordering::Relaxed)) {
                if let Ok(whole) = photo::load(file) {
                    let square = photo::square(&whole, CENTRED).thumbnail_exact(side, side);
                    send_if_wanted(sender, (*place, photo::pixels(square)));
                }
            }
        };
        let on_made = action!(self.handle, |form, made: (usize, Pixels)| {
            form.context.thumbnails.borrow_mut().insert(made.0, Image::from_rgb8(made.1));
        });
        self.making = Some(Task::start(work, on_made));
    }
}

impl Form for ThumbnailsForm {
    fn show(&self, _: &AppWindow) {
        let made = self.context.thumbnails.borrow();
        let places = 0..self.context.launch.puzzle.pictures.len();
        self.rows.set(places.map(|place| made.get(&place).cloned().unwrap_or_default()));
    }
}
