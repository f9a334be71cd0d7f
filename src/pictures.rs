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
    #[error("there is not enough memory to open it; make it smaller")]
    NoMemory,
    #[error("it has text or other pictures in it; turn those into paths, or save it as PNG")]
    NotOnlyPaths,
    #[error("it is not an SVG drawing, or it is damaged")]
    NotADrawing,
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
    // A failed allocation would end the program. A progressive JPEG needs twice as much again as its pixels.
    let needed = usize::try_from(3 * decoder.total_bytes()).unwrap_or(usize::MAX);
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(needed).map_err(|_| PictureError::NoMemory)?;
    drop(std::hint::black_box(probe));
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

/// A picture, or an SVG file that is drawn `height` pixels high.
pub fn load_logo(path: &Path, height: u32) -> Result<RgbaImage, PictureError> {
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
        return Ok(load(path, height)?.into_rgba8());
    }
    let svg = std::fs::read_to_string(path)?;
    // They would be left out without a word.
    if svg.contains("<text") || svg.contains("<image") {
        return Err(PictureError::NotOnlyPaths);
    }
    let size = usvg::Tree::from_str(&svg, &usvg::Options::default()).map_err(|_| PictureError::NotADrawing)?.size();
    let scale = height as f32 / size.height().max(size.width() / 4.0);
    let size = size.scale_by(scale).ok_or(PictureError::NotADrawing)?.to_int_size();
    draw(svg.as_bytes(), size.width(), size.height()).ok_or(PictureError::NotADrawing)
}

/// The drawing covers that size, and stands on its lower edge.
pub fn draw(svg: &[u8], width: u32, height: u32) -> Option<RgbaImage> {
    RgbaImage::from_raw(width, height, draw_premultiplied(svg, width, height)?.take_demultiplied())
}

/// The same, in the form that the renderer paints soonest.
pub fn draw_premultiplied(svg: &[u8], width: u32, height: u32) -> Option<tiny_skia::Pixmap> {
    let tree = usvg::Tree::from_data(svg, &usvg::Options::default()).ok()?;
    let (size, across, down) = (tree.size(), width as f32, height as f32);
    let scale = (across / size.width()).max(down / size.height());
    let place = tiny_skia::Transform::from_scale(scale, scale)
        .post_translate((across - scale * size.width()) / 2.0, down - scale * size.height());
    let mut pixels = tiny_skia::Pixmap::new(width, height)?;
    resvg::render(&tree, place, &mut pixels.as_mut());
    Some(pixels)
}
