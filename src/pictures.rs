//! Reading a user's picture, and turning a drawing into pixels.

use std::fs::File;
use std::io::{BufReader, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};
use imagesize::{Compression, ImageType};
use resvg::{tiny_skia, usvg};

const MOST_PIXELS: usize = 200_000_000;
const MOST_BYTES: u64 = 200_000_000;
/// For all but the pixels: a colour profile, say, or a photo's Exif data.
const MOST_METADATA: usize = 32_000_000;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("it cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("it is not a PNG, JPEG or WebP picture, or it is damaged")]
    NotAPicture,
    #[error("it is a HEIC photo; open it in a photo program, and export it as JPEG")]
    Heic,
    #[error("it has more than 200 megapixels")]
    TooManyPixels,
    #[error("it is larger than 200 MB")]
    TooLarge,
    #[error("there is not enough memory to open it; make it smaller")]
    NoMemory,
}

impl From<ImageError> for PictureError {
    fn from(_: ImageError) -> Self {
        Self::NotAPicture
    }
}

/// Reads no more than its header, and refuses what is no picture or is too large.
pub fn open(path: &Path) -> Result<BufReader<File>, PictureError> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(PictureError::NotAPicture);
    } else if metadata.len() > MOST_BYTES {
        return Err(PictureError::TooLarge);
    }
    let mut file = BufReader::new(File::open(path)?);
    let kind = match imagesize::reader_type(&mut file) {
        Ok(kind @ (ImageType::Png | ImageType::Jpeg | ImageType::Webp)) => kind,
        Ok(ImageType::Heif(Compression::Hevc)) => return Err(PictureError::Heic),
        _ => return Err(PictureError::NotAPicture),
    };
    let size = kind.reader_size(&mut file).map_err(|_| PictureError::NotAPicture)?;
    if size.width.saturating_mul(size.height) > MOST_PIXELS {
        return Err(PictureError::TooManyPixels);
    }
    // The image crate does not pass its limits on to this decoder.
    if kind == ImageType::Webp {
        file.rewind()?;
        let mut decoder = image_webp::WebPDecoder::new(&mut file).map_err(|_| PictureError::NotAPicture)?;
        decoder.set_memory_limit(MOST_METADATA);
        decoder.exif_metadata().map_err(|_| PictureError::NotAPicture)?;
    }
    file.rewind()?;
    Ok(file)
}

/// Upright, and shrunk until it is at most `short_side` pixels one way and four times that the other.
///
/// Any alpha is premultiplied, so that scaling does not mix the colour of what is transparent into the edges.
pub fn load(path: &Path, short_side: u32) -> Result<DynamicImage, PictureError> {
    let mut reader = ImageReader::new(open(path)?).with_guessed_format()?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_METADATA as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS as u64 {
        return Err(PictureError::TooManyPixels);
    }
    // A failed allocation would end the program. A progressive JPEG needs twice as much again as its pixels.
    let needed = usize::try_from(3 * decoder.total_bytes()).unwrap_or(usize::MAX);
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(needed).map_err(|_| PictureError::NoMemory)?;
    drop(std::hint::black_box(probe));
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if picture.has_alpha() {
        picture = premultiplied(picture.into_rgba8()).into();
    }
    let (most_width, most_height) =
        if width > height { (4 * short_side, short_side) } else { (short_side, 4 * short_side) };
    if width > most_width || height > most_height {
        picture = picture.thumbnail(most_width, most_height);
    }
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn premultiplied(mut picture: RgbaImage) -> RgbaImage {
    for pixel in picture.as_chunks_mut::<4>().0 {
        let [red, green, blue, alpha] = *pixel;
        let colour = tiny_skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        *pixel = [colour.red(), colour.green(), colour.blue(), alpha];
    }
    picture
}

/// The drawing covers that size, and stands on its lower edge.
#[cfg(feature = "gui")]
pub fn draw(svg: &[u8], width: u32, height: u32) -> Option<tiny_skia::Pixmap> {
    render(&usvg::Tree::from_data(svg, &usvg::Options::default()).ok()?, width, height)
}

pub fn render(tree: &usvg::Tree, width: u32, height: u32) -> Option<tiny_skia::Pixmap> {
    let size = tree.size();
    let across = width as f32;
    let down = height as f32;
    let scale = (across / size.width()).max(down / size.height());
    let place = tiny_skia::Transform::from_scale(scale, scale)
        .post_translate((across - scale * size.width()) / 2.0, down - scale * size.height());
    let mut pixels = tiny_skia::Pixmap::new(width, height)?;
    resvg::render(tree, place, &mut pixels.as_mut());
    Some(pixels)
}
