//! Turning a photo into a picture for the tiles. All of it is slow, and runs off the UI thread.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, RgbImage, RgbaImage};
use slint::{Rgb8Pixel, SharedPixelBuffer};

use super::problems::{of_io, plain};
use super::ui::{Fault, Problem};
use crate::pictures::{self, PictureError};
use crate::rules::puzzle::Photo;

/// Enough for the board on a 4K screen.
const SHORT_SIDE: u32 = 2048;

/// A kept square is read at every start, so it is only as large as most boards.
const KEPT_SIDE: u32 = 1200;
const KEPT_QUALITY: u8 = 88;

/// In percent of the way along a picture.
pub const CENTRED: u8 = 50;

pub type Pixels = SharedPixelBuffer<Rgb8Pixel>;

pub fn load(path: &Path) -> Result<DynamicImage, PictureError> {
    let photo = pictures::load(path, SHORT_SIDE)?;
    Ok(if photo.has_alpha() { on_backdrop(&photo.into_rgba8()) } else { photo })
}

impl From<PictureError> for Problem {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Io(error) => of_io(&error),
            PictureError::NoMemory => plain(Fault::NoMemory),
            PictureError::NotAPicture => plain(Fault::NotAPicture),
            PictureError::Heic => plain(Fault::Heic),
            PictureError::TooLarge => plain(Fault::PictureTooLarge),
            PictureError::TooManyPixels => plain(Fault::TooManyPixels),
        }
    }
}

/// A transparent tile could not be told from the gap. A very pale picture gets a dark backdrop, and any other white.
fn on_backdrop(picture: &RgbaImage) -> DynamicImage {
    let pixels = picture.as_raw().as_chunks::<4>().0;
    let paleness =
        |&[red, green, blue, alpha]: &[u8; 4]| 255 * i64::from(red.min(green).min(blue)) - 200 * i64::from(alpha);
    let backdrop = if pixels.iter().map(paleness).sum::<i64>() > 0 { [70, 110, 160] } else { [255; 3] };
    let mut flat = RgbImage::new(picture.width(), picture.height());
    for (over, flat) in pixels.iter().zip(flat.as_chunks_mut::<3>().0) {
        let uncovered = u16::from(255 - over[3]);
        *flat = std::array::from_fn(|at| over[at].saturating_add((backdrop[at] * uncovered / 255) as u8));
    }
    flat.into()
}

/// The largest square that lies `percent` of the way along the picture's longer side.
pub fn square(picture: &DynamicImage, percent: u8) -> DynamicImage {
    let side = picture.width().min(picture.height());
    let offset = |length: u32| (length - side) * u32::from(percent.min(100)) / 100;
    picture.crop_imm(offset(picture.width()), offset(picture.height()), side, side)
}

/// Cuts the square that is kept with the player.
pub fn cut(file: &Path, whole: &DynamicImage, percent: u8) -> Result<Photo, PictureError> {
    let square = square(whole, percent);
    let square = if square.width() > KEPT_SIDE { square.thumbnail(KEPT_SIDE, KEPT_SIDE) } else { square };
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, KEPT_QUALITY).encode_image(&square.into_rgb8())?;
    Ok(Photo {
        file: file.display().to_string(),
        crop: (whole.width() != whole.height()).then_some(percent),
        square: Some(BASE64_STANDARD.encode(jpeg)),
    })
}

/// The photo's square. One that has none yet is given it, from its file.
pub fn open(photo: &mut Photo) -> Result<DynamicImage, PictureError> {
    if photo.square.is_none() {
        let file = Path::new(&photo.file);
        *photo = cut(file, &load(file)?, photo.crop.unwrap_or(CENTRED))?;
    }
    let jpeg = photo.square.as_ref().and_then(|square| BASE64_STANDARD.decode(square).ok());
    Ok(image::load_from_memory(&jpeg.ok_or(PictureError::NotAPicture)?)?)
}

pub fn pixels(picture: DynamicImage) -> Pixels {
    let picture = picture.into_rgb8();
    Pixels::clone_from_slice(&picture, picture.width(), picture.height())
}
