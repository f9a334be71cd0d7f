//! Binds the player's own photo: choosing it, and moving its square.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use image::DynamicImage;
use slint::{ComponentHandle, Image};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::files;
use crate::gui::photo::{self, CENTRED, Pixels};
use crate::gui::tasks::Task;
use crate::gui::ui::{AppWindow, DialogName, Puzzle};
use crate::pictures::PictureError;
use crate::platform::Purpose;

/// Enough for the dialog in which the square is moved.
const PREVIEW_SIDE: u32 = 800;

pub struct PhotoForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    /// All of the photo, while its square is being moved.
    whole: Option<(Arc<DynamicImage>, Image)>,
    cutting: Option<Task>,
}

impl PhotoForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<Puzzle>();
        global.on_choose_photo(action!(handle, |form| {
            files::choose(&form.context, Purpose::Photo, action!(form.handle, |form, file| form.take_file(file)));
        }));
        global.on_move_photo(action!(handle, |form| form.read_whole()));
        global.on_choose_crop(action!(handle, |form, share: f32| {
            form.move_square(u8::try_from((share * 100.0).round() as i32).unwrap_or(CENTRED));
        }));
        Self { whole: None, cutting: None, context, handle: handle.clone() }
    }

    pub fn take_file(&mut self, file: PathBuf) {
        self.cut(file, None, CENTRED);
    }

    fn file(&self) -> Option<PathBuf> {
        self.context.room().photo().map(|photo| PathBuf::from(&photo.file))
    }

    fn read_whole(&mut self) {
        let Some(file) = self.file() else { return };
        let work = move || {
            let whole = photo::load(&file)?;
            Ok((photo::pixels(whole.thumbnail(PREVIEW_SIDE, PREVIEW_SIDE)), whole))
        };
        self.cutting = Some(self.handle.compute(work, Self::offer_to_move));
    }

    fn offer_to_move(&mut self, read: Result<(Pixels, DynamicImage), PictureError>) {
        self.cutting = None;
        match read {
            _ if self.context.shell().get_dialog() != DialogName::Album => {}
            Ok((preview, whole)) => {
                self.whole = Some((Arc::new(whole), Image::from_rgb8(preview)));
                self.context.shell().invoke_show(DialogName::Crop);
            }
            Err(error) => self.context.show_error(error),
        }
    }

    fn move_square(&mut self, percent: u8) {
        if let (Some(file), Some((whole, _))) = (self.file(), self.whole.take()) {
            self.cut(file, Some(whole), percent);
        }
    }

    /// The photo that was kept stays until another has been read.
    fn cut(&mut self, file: PathBuf, whole: Option<Arc<DynamicImage>>, percent: u8) {
        let player = self.context.room().player();
        let is_new = whole.is_none();
        let work = move || {
            let whole = whole.map_or_else(|| photo::load(&file).map(Arc::new), Ok);
            (whole.and_then(|whole| photo::cut(&file, &whole, percent)), file)
        };
        self.cutting = Some(self.handle.compute(work, move |form, cut| {
            form.cutting = None;
            match cut {
                (Ok(photo), _) => {
                    form.context.room_mut().keep_photo(player, photo);
                    if form.context.room().player() == player {
                        form.context.post(if is_new { Event::PhotoChosen } else { Event::PhotoCut });
                    }
                }
                (Err(error), file) => files::ask_for_path(&form.context, &file, error.into()),
            }
        }));
    }
}

impl Form for PhotoForm {
    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<Puzzle>();
        let crop = self.context.room().photo().and_then(|photo| photo.crop);
        form.set_can_move_photo(crop.is_some());
        form.set_crop(f32::from(crop.unwrap_or(CENTRED)) / 100.0);
        form.set_whole_photo(self.whole.as_ref().map(|whole| whole.1.clone()).unwrap_or_default());
        form.set_reading_photo(self.cutting.is_some());
    }
}
