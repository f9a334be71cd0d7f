//! Binds the picture on the puzzle's tiles: it is read and scaled off the UI thread.

use std::rc::Rc;
use std::sync::Arc;

use image::DynamicImage;
use slint::{ComponentHandle, Image};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::photo::{self, CENTRED, Pixels};
use crate::gui::tasks::Task;
use crate::gui::ui::{AppWindow, Notice, Problems, Puzzle, Trouble};
use crate::gui::{artwork, live_preview};
use crate::launch::OwnersPicture;
use crate::pictures::{self, PictureError};
use crate::platform;
use crate::rules::puzzle::{Photo, Picture};

/// Enough for the board on most screens.
const DRAWING_SIDE: u32 = 1200;

fn draw(picture: Picture) -> Result<DynamicImage, PictureError> {
    let drawn = artwork::svg(picture.name()).and_then(|svg| pictures::draw(&svg, DRAWING_SIDE, DRAWING_SIDE));
    drawn.map(Into::into).ok_or(PictureError::NotAPicture)
}

type Loaded = Result<DynamicImage, PictureError>;

/// What is on the tiles. The last picture stays there until the next is ready.
#[derive(Default)]
struct OnShow {
    picture: Picture,
    board: Image,
    goal: Image,
}

pub struct PictureForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    wanted: Picture,
    /// The wanted picture's square, once it has been read.
    square: Option<Arc<DynamicImage>>,
    board_pixels: u32,
    on_show: OnShow,
    loading: Option<Task>,
    scaling: Option<Task>,
}

impl PictureForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        context.ui.global::<Puzzle>().on_board_resized(action!(handle, |form, pixels| {
            form.board_pixels = pixels.try_into().unwrap_or(0);
            form.scale();
            // Each save makes the board afresh, and may have changed its drawing.
            if live_preview::IS_ON {
                form.put_up(form.wanted);
            }
        }));
        Self {
            wanted: Picture::None,
            square: None,
            board_pixels: 0,
            on_show: OnShow::default(),
            loading: None,
            scaling: None,
            context,
            handle: handle.clone(),
        }
    }

    pub const fn wanted(&self) -> Picture {
        self.wanted
    }

    pub fn put_up(&mut self, picture: Picture) {
        self.wanted = picture;
        (self.square, self.loading, self.scaling) = (None, None, None);
        let on_loaded = action!(self.handle, |form, loaded| form.take_loaded(loaded));
        let own_photo = self.context.room().photo();
        match (picture, own_photo, self.given(picture)) {
            (Picture::Photo, Some(photo), _) => self.open_photo(photo),
            (_, _, Some(given)) => {
                let file = given.file.clone();
                let work = move || photo::load(&file).map(|whole| photo::square(&whole, CENTRED));
                self.loading = Some(Task::compute(work, on_loaded));
            }
            (Picture::None | Picture::Photo | Picture::Given(_), ..) => self.on_show = OnShow::default(),
            _ => self.loading = Some(Task::compute(move || draw(picture), on_loaded)),
        }
    }

    fn given(&self, picture: Picture) -> Option<&OwnersPicture> {
        let Picture::Given(place) = picture else { return None };
        self.context.launch.puzzle.pictures.get(place)
    }

    fn open_photo(&mut self, mut photo: Photo) {
        let player = self.context.room().player();
        let was_cut = photo.square.is_some();
        let on_answer = action!(self.handle, |form, opened: (Loaded, Photo)| {
            let (loaded, photo) = opened;
            if !was_cut && loaded.is_ok() {
                form.context.room_mut().keep_photo(player, photo);
            }
            form.take_loaded(loaded);
        });
        self.loading = Some(Task::compute(move || (photo::open(&mut photo), photo), on_answer));
    }

    fn take_loaded(&mut self, loaded: Loaded) {
        self.loading = None;
        match (loaded, self.wanted) {
            (Ok(square), _) => {
                self.square = Some(Arc::new(square));
                self.scale();
            }
            (Err(error), Picture::Given(place)) => {
                let file = &self.context.launch.puzzle.pictures[place].file;
                platform::log(format!("{}: {error}; it is skipped", file.display()));
                self.context.gallery.strike_out(place);
                self.context.post(Event::PictureDamaged);
            }
            // The file may be on a drive that comes back, so the numbers are for this run only.
            (Err(error), _) => {
                platform::log(format!("the player's photo: {error}; the tiles have numbers instead"));
                if !self.context.launch.kiosk {
                    let notice = Notice { trouble: Trouble::NoPhoto, problem: error.into(), ..Notice::default() };
                    self.context.ui.global::<Problems>().set_notice(notice);
                }
                self.on_show = OnShow::default();
            }
        }
    }

    /// The software renderer does not smooth what it scales, so the picture is made the board's exact size. While a
    /// window is dragged to a new size, one is finished before the next is begun.
    fn scale(&mut self) {
        let pixels = self.board_pixels;
        if let Some(square) = self.square.clone().filter(|_| pixels > 0 && self.scaling.is_none()) {
            let work = move || [pixels, pixels / 3 + 1].map(|side| photo::scaled(&square, side));
            self.scaling = Some(Task::compute(work, action!(self.handle, |form, scaled| form.take_scaled(scaled))));
        }
    }

    fn take_scaled(&mut self, scaled: [Pixels; 2]) {
        let [board, goal] = scaled.map(Image::from_rgb8);
        self.on_show = OnShow { picture: self.wanted, board, goal };
        self.scaling = None;
        if self.on_show.board.size().width != self.board_pixels {
            self.scale();
        }
    }
}

impl Form for PictureForm {
    fn show(&self, ui: &AppWindow) {
        let form = ui.global::<Puzzle>();
        let is_arriving = self.scaling.is_some() && self.on_show.picture != self.wanted;
        form.set_opening_picture(self.loading.is_some() || is_arriving);
        let given = self.given(self.on_show.picture);
        form.set_caption(given.map_or("", |picture| self.context.in_language(&picture.caption)).into());
        form.set_fact(given.map_or("", |picture| self.context.in_language(&picture.fact)).into());
        form.set_image(self.on_show.board.clone());
        form.set_thumbnail(self.on_show.goal.clone());
    }
}
