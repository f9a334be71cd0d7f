//! Binds the player's own photo: choosing it, moving its square, and its place in the album.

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
use crate::rules::puzzle::Photo;

/// Enough for the dialog in which the square is moved.
const PREVIEW_SIDE: u32 = 800;

pub struct PhotoForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    /// That of whoever was seated when the album was opened.
    photo: Option<Photo>,
    /// All of it, while its square is being moved.
    whole: Option<(Arc<DynamicImage>, Image)>,
    thumbnail: Image,
    cutting: Option<Task>,
    showing: Option<Task>,
}

impl PhotoForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        let global = context.ui.global::<Puzzle>();
        global.on_show_photo(action!(handle, |form, pixels: i32| form.make_thumbnail(pixels.unsigned_abs())));
        global.on_choose_photo(action!(handle, |form| {
            files::choose(&form.context, Purpose::Photo, action!(form.handle, |form, file| form.take_file(file)));
        }));
        global.on_move_photo(action!(handle, |form| form.read_whole()));
        global.on_choose_crop(action!(handle, |form, share: f32| {
            form.move_square(u8::try_from((share * 100.0).round() as i32).unwrap_or(CENTRED));
        }));
        Self {
            photo: None,
            whole: None,
            thumbnail: Image::default(),
            cutting: None,
            showing: None,
            context,
            handle: handle.clone(),
        }
    }

    fn make_thumbnail(&mut self, pixels: u32) {
        let photo = self.context.room().photo();
        if photo != self.photo {
            self.thumbnail = Image::default();
        }
        self.photo.clone_from(&photo);
        let work = photo::thumbnail(photo, pixels);
        let on_answer = action!(self.handle, |form, pixels: Option<Pixels>| {
            form.thumbnail = pixels.map(Image::from_rgb8).unwrap_or_default();
        });
        self.showing = Some(Task::compute(work, on_answer));
    }

    pub fn take_file(&mut self, file: PathBuf) {
        self.cut(file, None, CENTRED);
    }

    fn read_whole(&mut self) {
        let Some(file) = self.photo.as_ref().map(|photo| PathBuf::from(&photo.file)) else { return };
        let work = move || {
            let whole = photo::load(&file)?;
            Ok((photo::pixels(whole.thumbnail(PREVIEW_SIDE, PREVIEW_SIDE)), whole))
        };
        let on_answer = action!(self.handle, |form, read: Result<(Pixels, DynamicImage), PictureError>| {
            form.cutting = None;
            let shell = form.context.shell();
            match read {
                _ if shell.get_dialog() != DialogName::Album => {}
                Ok((preview, whole)) => {
                    form.whole = Some((Arc::new(whole), Image::from_rgb8(preview)));
                    shell.invoke_show(DialogName::Crop);
                }
                Err(error) => form.context.show_error(error),
            }
        });
        self.cutting = Some(Task::compute(work, on_answer));
    }

    fn move_square(&mut self, percent: u8) {
        if let (Some(photo), Some((whole, _))) = (&self.photo, self.whole.take()) {
            self.cut(PathBuf::from(&photo.file), Some(whole), percent);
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
        let on_answer = action!(self.handle, |form, cut: (Result<Photo, PictureError>, PathBuf)| {
            form.cutting = None;
            match cut {
                (Ok(photo), _) => {
                    form.context.room_mut().keep_photo(player, photo);
                    if form.context.room().player() == player {
                        form.context.post(if is_new { Event::PhotoChosen } else { Event::PhotoMoved });
                    }
                }
                (Err(error), file) => files::ask_for_path(&form.context, &file, error.into()),
            }
        });
        self.cutting = Some(Task::compute(work, on_answer));
    }
}

impl Form for PhotoForm {
    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<Puzzle>();
        let crop = self.photo.as_ref().and_then(|photo| photo.crop);
        form.set_has_photo(self.photo.is_some());
        form.set_photo(self.thumbnail.clone());
        form.set_can_move_photo(crop.is_some());
        form.set_crop(f32::from(crop.unwrap_or(CENTRED)) / 100.0);
        form.set_whole_photo(self.whole.as_ref().map(|whole| whole.1.clone()).unwrap_or_default());
        form.set_reading_photo(self.cutting.is_some());
    }
}
