//! Reading a user's picture, and turning a drawing into pixels.

use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};
use resvg::{tiny_skia, usvg};

const MOST_PIXELS: u64 = 200_000_000;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("it cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("it is not a PNG, JPEG or WebP picture, or it is damaged")]
    NotAPicture,
    #[error("it has more than 200 megapixels")]
    TooManyPixels,
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        if matches!(error, ImageError::Limits(_)) { Self::TooManyPixels } else { Self::NotAPicture }
    }
}

/// Upright, and shrunk until it is at most `short_side` pixels one way and four times that the other.
pub fn load(path: &Path, short_side: u32) -> Result<DynamicImage, PictureError> {
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    reader.no_limits();
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(PictureError::TooManyPixels);
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    let (most_width, most_height) =
        if width > height { (4 * short_side, short_side) } else { (short_side, 4 * short_side) };
    if width > most_width || height > most_height {
        picture = picture.thumbnail(most_width, most_height);
    }
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// The drawing covers that size, and stands on its lower edge.
pub fn draw(svg: &[u8], width: u32, height: u32) -> Option<RgbaImage> {
    let tree = usvg::Tree::from_data(svg, &usvg::Options::default()).ok()?;
    let (size, across, down) = (tree.size(), width as f32, height as f32);
    let scale = (across / size.width()).max(down / size.height());
    let place = tiny_skia::Transform::from_scale(scale, scale)
        .post_translate((across - scale * size.width()) / 2.0, down - scale * size.height());
    let mut pixels = tiny_skia::Pixmap::new(width, height)?;
    resvg::render(&tree, place, &mut pixels.as_mut());
    RgbaImage::from_raw(width, height, pixels.take_demultiplied())
}
