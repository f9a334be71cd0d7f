//! Reading a user's picture.

use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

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
