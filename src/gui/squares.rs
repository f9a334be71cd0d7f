//! Reading the photos that the markup shows: the seated player's, and the settings file's.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use image::DynamicImage;
use image::imageops::FilterType;
use slint::Image;

use super::context::Context;
use super::events::Event;
use super::models::index;
use super::photo::{self, CENTRED};
use super::tasks::off_thread;
use super::ui::{Art, Trouble};
use crate::platform;
use crate::rules::puzzle::Photo;

pub const fn is_a_photo(art: &Art) -> bool {
    art.given != 0 || art.photo != 0
}

/// What the markup knows a player's photo by. It is another for any other photo, and is never 0.
pub fn number_of(photo: &Photo) -> i32 {
    crc32fast::hash(photo.square.as_ref().unwrap_or(&photo.file).as_bytes()).cast_signed() | 1
}

pub struct Squares {
    context: Weak<Context>,
    /// The last photo is mostly wanted in several sizes. It has no square if it could not be read.
    last: (i32, i32),
    square: Option<Arc<DynamicImage>>,
}

impl Squares {
    pub fn new(context: &Rc<Context>) -> Self {
        Self { context: Rc::downgrade(context), last: (0, 0), square: None }
    }

    /// The software renderer does not smooth what it scales, so a photo is made the exact size.
    pub async fn scaled(&mut self, art: &Art, [width, height]: [u32; 2]) -> Option<Image> {
        if self.last != (art.given, art.photo) {
            let square = if art.given > 0 {
                self.read_given(index(art.given - 1)).await
            } else {
                // Somebody else may have sat down since it was asked for.
                let photo = self.context.upgrade()?.room().photo().filter(|it| number_of(it) == art.photo)?.clone();
                self.read_own(photo).await
            };
            self.square = square.map(Arc::new);
            self.last = (art.given, art.photo);
        }
        let square = self.square.clone()?;
        let work = move || photo::pixels(resized(&square, width.max(1), height.max(1)));
        off_thread(work).await.map(Image::from_rgb8)
    }

    /// One that is damaged is struck out.
    async fn read_given(&self, place: usize) -> Option<DynamicImage> {
        let file = self.context.upgrade()?.launch.puzzle.pictures.get(place)?.file.clone();
        let shown = file.display().to_string();
        let read = off_thread(move || photo::load(&file).map(|whole| photo::square(&whole, CENTRED))).await?;
        if let Err(error) = &read {
            platform::log(format!("{shown}: {error}; it is skipped"));
            let context = self.context.upgrade()?;
            context.gallery.strike_out(place);
            context.announce(Event::PictureDamaged);
        }
        read.ok()
    }

    /// A photo that has only its file gets its square now. The file may be on a drive that comes back, so it stays.
    async fn read_own(&self, mut photo: Photo) -> Option<DynamicImage> {
        let player = self.context.upgrade()?.room().player();
        let was_cut = photo.square.is_some();
        let (read, photo) = off_thread(move || (photo::open(&mut photo), photo)).await?;
        let context = self.context.upgrade()?;
        match read {
            Ok(square) => {
                if !was_cut {
                    context.room_mut().keep_photo(player, photo);
                    context.announce(Event::PhotoCut);
                }
                return Some(square);
            }
            Err(error) if context.launch.kiosk => platform::log(format!("the player's photo: {error}; it is left out")),
            Err(error) => context.show_notice(Trouble::NoPhoto, error),
        }
        None
    }
}

/// For a much smaller copy, the mean of each block is as good, and far quicker.
fn resized(square: &DynamicImage, width: u32, height: u32) -> DynamicImage {
    if 4 * width <= square.width() {
        square.thumbnail_exact(width, height)
    } else {
        square.resize_exact(width, height, FilterType::CatmullRom)
    }
}
