//! A display that has only a framebuffer: one buffer, which is always on show.

use std::io;
use std::path::Path;

use framebuffer::KdMode;
use slint::PhysicalSize;

use super::canvas::{Bits, Buffer, Format};

/// The console that is on show.
const CONSOLE: &str = "/dev/tty0";

pub struct Framebuffer {
    pub size: PhysicalSize,
    device: framebuffer::Framebuffer,
    format: Format,
}

impl Framebuffer {
    pub fn open(path: &Path) -> io::Result<Self> {
        let device = framebuffer::Framebuffer::new(path).map_err(|error| io::Error::other(error.details))?;
        let screen = &device.var_screen_info;
        let colours = [&screen.blue, &screen.green, &screen.red];
        let format = Format {
            bytes: screen.bits_per_pixel as usize / 8,
            blue_green_red: colours.map(|colour| Bits { lowest: colour.offset, count: colour.length }),
        };
        if !(2..=4).contains(&format.bytes) || colours.iter().any(|colour| !(1..=8).contains(&colour.length)) {
            return Err(io::Error::other("its pixels must have 16, 24 or 32 bits, and at most 8 for each colour"));
        }
        // This keeps the console from writing over the picture. Only root may do it.
        set_console_if_any(KdMode::Graphics);
        Ok(Self { size: PhysicalSize::new(screen.xres, screen.yres), device, format })
    }

    pub fn buffer(&mut self) -> Buffer<'_> {
        let screen = &self.device.var_screen_info;
        let pitch = self.device.fix_screen_info.line_length as usize;
        let start = screen.yoffset as usize * pitch + screen.xoffset as usize * self.format.bytes;
        Buffer { bytes: &mut self.device.frame[start..], pitch, format: self.format, missed_last_frame: false }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        set_console_if_any(KdMode::Text);
    }
}

fn set_console_if_any(mode: KdMode) {
    _ = framebuffer::Framebuffer::set_kd_mode_ex(CONSOLE, mode);
}
