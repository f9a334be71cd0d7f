//! Draws what has changed into ordinary memory, and copies it to a display's buffer.
//!
//! Blending reads the pixels beneath, and on many boards a display's own memory is very slow to read.

use bytemuck::{Pod, Zeroable};
use slint::platform::software_renderer::{
    MinimalSoftwareWindow, PremultipliedRgbaColor, RenderingRotation, RepaintBufferType, TargetPixel,
};
use slint::{PhysicalPosition, PhysicalSize};

/// Blue, green, red and alpha, which is how most displays have them in memory. As one number it is stored in one go.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pixel(u32);

impl TargetPixel for Pixel {
    /// Nearly all of a drawing is either clear or opaque, and neither needs the arithmetic.
    fn blend(&mut self, over: PremultipliedRgbaColor) {
        match over.alpha {
            0 => {}
            u8::MAX => *self = Self::from_rgb(over.red, over.green, over.blue),
            _ => {
                let [blue, green, red, alpha] = self.0.to_ne_bytes();
                let mut colour = PremultipliedRgbaColor { red, green, blue, alpha };
                colour.blend(over);
                *self = Self::from_rgb(colour.red, colour.green, colour.blue);
            }
        }
    }

    fn from_rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_ne_bytes([blue, green, red, u8::MAX]))
    }
}

/// Where one colour is in a pixel. It has at most eight bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits {
    pub lowest: u32,
    pub count: u32,
}

/// How a display has its pixels: each is a little-endian number of two to four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    pub bytes: usize,
    pub blue_green_red: [Bits; 3],
}

impl Format {
    pub const XRGB_8888: Self = Self {
        bytes: 4,
        blue_green_red: [Bits { lowest: 0, count: 8 }, Bits { lowest: 8, count: 8 }, Bits { lowest: 16, count: 8 }],
    };
    pub const RGB_565: Self = Self {
        bytes: 2,
        blue_green_red: [Bits { lowest: 0, count: 5 }, Bits { lowest: 5, count: 6 }, Bits { lowest: 11, count: 5 }],
    };

    fn write(self, pixels: &[Pixel], row: &mut [u8]) {
        if self == Self::XRGB_8888 {
            return row.copy_from_slice(bytemuck::cast_slice(pixels));
        }
        for (pixel, place) in pixels.iter().zip(row.chunks_exact_mut(self.bytes)) {
            // Bits that belong to no colour stay set, so that a display with alpha is opaque.
            let mut packed = u32::MAX;
            for (level, bits) in pixel.0.to_ne_bytes().into_iter().zip(self.blue_green_red) {
                packed ^= u32::from(!level) >> (8 - bits.count) << bits.lowest;
            }
            place.copy_from_slice(&packed.to_le_bytes()[..self.bytes]);
        }
    }
}

/// A display's memory. It is only ever written to.
pub struct Buffer<'a> {
    pub bytes: &'a mut [u8],
    /// Bytes from one row to the next, which may be more than a row needs.
    pub pitch: usize,
    pub format: Format,
    /// The buffer is one of two that take turns, so the last frame went to the other.
    pub missed_last_frame: bool,
}

pub type Rectangle = (PhysicalPosition, PhysicalSize);

pub struct Canvas {
    panel: PhysicalSize,
    rotation: RenderingRotation,
    /// They are right only within `last_change`, since Slint paints a `Path` whole if any of it is to be painted.
    pixels: Vec<Pixel>,
    last_change: Vec<Rectangle>,
    is_blank: bool,
}

impl Canvas {
    /// The picture is turned clockwise by `degrees`.
    pub fn new(panel: PhysicalSize, degrees: u16) -> Self {
        let rotation = match degrees {
            90 => RenderingRotation::Rotate90,
            180 => RenderingRotation::Rotate180,
            270 => RenderingRotation::Rotate270,
            _ => RenderingRotation::NoRotation,
        };
        let pixels = bytemuck::zeroed_vec(panel.width as usize * panel.height as usize);
        Self { panel, rotation, pixels, last_change: Vec::new(), is_blank: true }
    }

    /// Brings `buffer` up to date, and returns how many pixels were painted anew.
    pub fn draw(&mut self, window: &MinimalSoftwareWindow, buffer: &mut Buffer) -> u32 {
        if self.is_blank {
            window.request_redraw();
        }
        let mut painted = 0;
        window.draw_if_needed(|renderer| {
            if std::mem::take(&mut self.is_blank) {
                // A change of type makes the renderer forget what it has painted.
                renderer.set_repaint_buffer_type(RepaintBufferType::NewBuffer);
                renderer.set_repaint_buffer_type(RepaintBufferType::ReusedBuffer);
                renderer.set_rendering_rotation(self.rotation);
            }
            if buffer.missed_last_frame {
                self.copy_last_change(buffer);
            }
            self.last_change = renderer.render(&mut self.pixels, self.panel.width as usize).iter().collect();
            self.copy_last_change(buffer);
            painted = self.last_change.iter().map(|(_, size)| size.width * size.height).sum();
        });
        painted
    }

    pub fn last_change(&self) -> &[Rectangle] {
        &self.last_change
    }

    fn copy_last_change(&self, buffer: &mut Buffer) {
        for (corner, size) in &self.last_change {
            let left = corner.x.unsigned_abs() as usize;
            let top = corner.y.unsigned_abs() as usize;
            let width = size.width as usize;
            for row in top..top + size.height as usize {
                let pixels = &self.pixels[row * self.panel.width as usize + left..][..width];
                let start = row * buffer.pitch + left * buffer.format.bytes;
                buffer.format.write(pixels, &mut buffer.bytes[start..][..width * buffer.format.bytes]);
            }
        }
    }
}

/// A panel's size as it is seen when the picture is turned by `degrees`, and the other way round.
pub const fn turned(size: PhysicalSize, degrees: u16) -> PhysicalSize {
    if degrees.is_multiple_of(180) { size } else { PhysicalSize::new(size.height, size.width) }
}
