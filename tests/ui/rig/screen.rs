//! Two buffers in memory that take turns, drawn in by the code that draws on a bare display.

use image::RgbImage;
use parlour::internals::platform::bare::canvas::{Buffer, Canvas, Format};
use slint::PhysicalSize;
use slint::platform::software_renderer::MinimalSoftwareWindow;

pub struct Screen {
    pub panel: PhysicalSize,
    canvas: Canvas,
    front: Vec<u8>,
    back: Vec<u8>,
}

impl Screen {
    pub fn new(panel: PhysicalSize, degrees: u16) -> Self {
        let page = || vec![0; 4 * panel.width as usize * panel.height as usize];
        Self { panel, canvas: Canvas::new(panel, degrees), front: page(), back: page() }
    }

    /// Returns how many pixels were painted.
    pub fn show(&mut self, window: &MinimalSoftwareWindow) -> u32 {
        let pitch = 4 * self.panel.width as usize;
        let mut buffer = Buffer { bytes: &mut self.back, pitch, format: Format::XRGB_8888, missed_last_frame: true };
        let painted = self.canvas.draw(window, &mut buffer);
        if painted > 0 {
            std::mem::swap(&mut self.front, &mut self.back);
        }
        painted
    }

    pub fn picture(&self) -> RgbImage {
        let mut bytes = Vec::with_capacity(self.front.len());
        for &[blue, green, red, _] in self.front.as_chunks().0 {
            bytes.extend_from_slice(&[red, green, blue]);
        }
        RgbImage::from_raw(self.panel.width, self.panel.height, bytes).unwrap()
    }
}
