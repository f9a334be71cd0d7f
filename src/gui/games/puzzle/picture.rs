//! Binds the picture on the puzzle's tiles.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use image::DynamicImage;
use slint::{ComponentHandle, Image};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::models::{Rows, int, mirror};
use crate::gui::photo::{self, CENTRED, Pixels};
use crate::gui::tasks::Task;
use crate::gui::ui::{AlbumPage, AppWindow, Notice, Problems, Puzzle, PuzzlePicture, Trouble};
use crate::gui::{artwork, files, live_preview};
use crate::pictures::{self, PictureError};
use crate::platform::{self, Purpose};
use crate::rules::Game;
use crate::rules::puzzle::{Picture, Tiles};
use crate::rules::records::Summary;
use crate::store::{Access, Fault};

/// Enough for the board on most screens.
const DRAWING_SIDE: u32 = 1200;

fn draw(picture: Picture) -> Result<DynamicImage, PictureError> {
    let drawn = artwork::svg(picture.name()).and_then(|svg| pictures::draw(&svg, DRAWING_SIDE, DRAWING_SIDE));
    drawn.map(Into::into).ok_or(PictureError::NotAPicture)
}

mirror!(Picture, PuzzlePicture:
    None, Balloon, Fish, Rocket, Castle, Dinosaur, Train, Butterfly, Ship, NightOwl, House, Tractor, IceCream, Photo);

pub struct PictureForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    settings: Tiles,
    /// Which of the owner's pictures is up, until the player chooses another.
    owners: Option<usize>,
    original: Option<Arc<DynamicImage>>,
    board_pixels: u32,
    /// For the board, for the goal, and all of it for choosing the crop.
    images: [Image; 3],
    loading: Option<Task>,
    scaling: Option<Task>,
    best_stars: BTreeMap<String, u32>,
    album: Rows<AlbumPage>,
}

impl PictureForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>) -> Self {
        let global = context.ui.global::<Puzzle>();
        global.on_choose_picture(action!(handle, |form, picture| form.choose(picture.into())));
        global.on_open_album(action!(handle, |form| form.read_album()));
        global.on_choose_crop(action!(handle, |form, share: f32| {
            let crop = u8::try_from((share * 100.0).round() as i32).ok();
            form.change(move |settings| settings.crop = crop);
            form.scaling = None;
            form.fit(form.board_pixels);
        }));
        global.on_toggle_numbers(action!(handle, |form| {
            let hide = !form.settings.hide_numbers;
            form.change(move |settings| settings.hide_numbers = hide);
        }));
        global.on_board_resized(action!(handle, |form, pixels| {
            form.fit(pixels.try_into().unwrap_or(0));
            // Each save makes the board afresh, and may have changed its drawing.
            if live_preview::IS_ON && form.picture() != Picture::Photo {
                form.load(form.picture(), PathBuf::new(), false);
            }
        }));

        let mut form = Self {
            settings: Tiles::default(),
            owners: None,
            original: None,
            board_pixels: 0,
            images: Default::default(),
            loading: None,
            scaling: None,
            best_stars: BTreeMap::new(),
            album: Rows::shown_by(|rows| global.set_album(rows)),
            context,
            handle,
        };
        if form.context.launch.puzzle.pictures.is_empty() {
            form.follow_player();
        } else {
            form.settings = form.players_own();
            form.take_owners();
        }
        form
    }

    fn players_own(&self) -> Tiles {
        self.context.storage.room().get(Game::Puzzle).unwrap_or_default()
    }

    /// Brings up the picture of whoever is seated, unless the owner's take their turns.
    pub fn follow_player(&mut self) {
        let own = self.players_own();
        if self.owners.is_none() && (own != self.settings || self.loading.is_some()) {
            self.settings = own;
            self.adopt(None, None);
            self.load(self.settings.picture, self.settings.photo.clone(), false);
        }
        self.best_stars.clear();
    }

    pub const fn picture(&self) -> Picture {
        self.settings.picture
    }

    fn read_album(&self) {
        let player = self.context.storage.room().first(Game::Puzzle);
        let on_answer = action!(self.handle, |form, summary: Result<Summary, Fault>| {
            form.best_stars = summary.unwrap_or_default().album;
        });
        if !self.context.launch.kiosk {
            self.context.storage.ask(Access::Read, move |it| it.own_summary(player, Game::Puzzle), on_answer);
        }
    }

    /// For each new deal.
    pub fn next_of_owners(&mut self) {
        let count = self.context.launch.puzzle.pictures.len();
        if self.owners.is_some() && count > 1 {
            self.take_owners();
        }
    }

    fn take_owners(&mut self) {
        let place = self.context.pictures_dealt.get() % self.context.launch.puzzle.pictures.len();
        self.context.pictures_dealt.set(place + 1);
        (self.owners, self.settings.picture, self.settings.crop) = (Some(place), Picture::Photo, None);
        self.load(Picture::Photo, self.context.launch.puzzle.pictures[place].file.clone(), false);
    }

    fn change(&mut self, change: impl Fn(&mut Tiles)) {
        change(&mut self.settings);
        self.context.storage.change_room(|room| [room.choose(Game::Puzzle, change)]);
    }

    fn choose(&mut self, picture: Picture) {
        if picture == Picture::Photo {
            let chosen = action!(self.handle, |form, path| form.load(picture, path, true));
            files::choose(&self.context, Purpose::Photo, chosen);
        } else {
            self.load(picture, PathBuf::new(), true);
        }
    }

    /// The choice takes effect only once its picture has been read.
    fn load(&mut self, picture: Picture, path: PathBuf, just_chosen: bool) {
        if picture == Picture::None {
            return self.adopt(just_chosen.then_some((picture, path)), None);
        }
        let work = move || (if picture == Picture::Photo { photo::load(&path) } else { draw(picture) }, path);
        let on_answer = action!(self.handle, |form, loaded: (Result<DynamicImage, PictureError>, PathBuf)| {
            form.loading = None;
            match loaded {
                (Ok(image), path) => form.adopt(just_chosen.then_some((picture, path)), Some(image)),
                (Err(error), path) if just_chosen => files::ask_for_path(&form.context, &path, error.into()),
                // The stored photo may be on a drive that comes back, so the numbers are for this run only.
                (Err(error), path) => {
                    platform::log(format!("{}: {error}; the tiles have numbers instead", path.display()));
                    if !form.context.launch.kiosk {
                        let notice = Notice { trouble: Trouble::NoPhoto, problem: error.into(), ..Notice::default() };
                        form.context.ui.global::<Problems>().set_notice(notice);
                    }
                    form.settings.picture = Picture::None;
                    form.adopt(None, None);
                }
            }
        });
        self.loading = Some(Task::compute(work, on_answer));
    }

    fn adopt(&mut self, choice: Option<(Picture, PathBuf)>, image: Option<DynamicImage>) {
        if let Some((picture, photo)) = choice {
            self.owners = None;
            self.change(move |it| (it.picture, it.photo, it.crop) = (picture, photo.clone(), None));
        }
        self.original = image.map(Arc::new);
        (self.images, self.loading) = Default::default();
        self.fit(self.board_pixels);
    }

    /// The software renderer does not smooth what it scales, so the picture is made the board's exact size.
    fn fit(&mut self, pixels: u32) {
        self.board_pixels = pixels;
        let (is_scaling, crop) = (self.scaling.is_some(), self.settings.crop.unwrap_or(CENTRED));
        match self.original.clone().filter(|_| pixels > 0) {
            None => self.scaling = None,
            // While a window is dragged to a new size, one picture is finished before the next is begun.
            Some(_) if is_scaling && self.images[0].size().width > 0 => {}
            Some(original) => {
                let work = move || {
                    let [board, goal] = [pixels, pixels / 3 + 1].map(|side| photo::square(&original, crop, side));
                    let is_square = original.width() == original.height();
                    [
                        board,
                        goal,
                        if is_square { Pixels::new(0, 0) } else { photo::pixels(original.thumbnail(pixels, pixels)) },
                    ]
                };
                self.scaling = Some(Task::compute(work, action!(self.handle, |form, scaled| form.take_scaled(scaled))));
            }
        }
    }

    fn take_scaled(&mut self, scaled: [Pixels; 3]) {
        self.images = scaled.map(Image::from_rgb8);
        self.scaling = None;
        if self.images[0].size().width != self.board_pixels {
            self.fit(self.board_pixels);
        }
    }
}

impl Form for PictureForm {
    fn show(&self, ui: &AppWindow) {
        let (form, [board, goal, whole]) = (ui.global::<Puzzle>(), self.images.clone());
        form.set_picture(self.settings.picture.into());
        let page = |picture: Picture| AlbumPage {
            picture: picture.into(),
            stars: self.best_stars.get(picture.name()).map_or(0, |&stars| int(stars)),
        };
        let is_offered = |picture: &Picture| *picture != Picture::Photo || self.context.shell().get_offers_files();
        self.album.set(Picture::ALL.into_iter().map(|(picture, _)| picture).filter(is_offered).map(page));
        form.set_numbers_on_picture(!self.settings.hide_numbers);
        form.set_opening_picture(self.loading.is_some());
        form.set_crop(f32::from(self.settings.crop.unwrap_or(CENTRED)) / 100.0);
        let owners =
            self.owners.filter(|_| self.original.is_some()).map(|place| &self.context.launch.puzzle.pictures[place]);
        form.set_caption(owners.map_or("", |picture| self.context.in_language(&picture.caption)).into());
        form.set_fact(owners.map_or("", |picture| self.context.in_language(&picture.fact)).into());
        form.set_image(board);
        form.set_thumbnail(goal);
        form.set_whole_photo(whole);
    }
}
