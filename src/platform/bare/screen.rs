//! The display that is in use, of either kind, with the canvas that draws for it.

use std::path::Path;
use std::{env, io};

use slint::platform::software_renderer::MinimalSoftwareWindow;

use super::canvas::{Canvas, turned};
use super::card::{self, Card};
use super::framebuffer::Framebuffer;
use super::nodes;

const PREFERS_FRAMEBUFFER: &str = "SLINT_BACKEND_LINUXFB";

enum Device {
    Card(Card),
    Framebuffer(Framebuffer),
}

pub struct Screen {
    device: Device,
    canvas: Canvas,
}

impl Screen {
    /// Takes over a display, if one is connected, and gives `window` its size.
    pub fn find(window: &MinimalSoftwareWindow, degrees: u16) -> io::Result<Option<Self>> {
        let Some(device) = find_device()? else { return Ok(None) };
        let panel = match &device {
            Device::Card(card) => card.size,
            Device::Framebuffer(framebuffer) => framebuffer.size,
        };
        window.set_size(turned(panel, degrees));
        Ok(Some(Self { device, canvas: Canvas::new(panel, degrees) }))
    }

    pub const fn card(&mut self) -> Option<&mut Card> {
        match &mut self.device {
            Device::Card(card) => Some(card),
            Device::Framebuffer(_) => None,
        }
    }

    /// Whether the last frame is on show, so that there is a buffer to draw in.
    pub const fn is_ready(&self) -> bool {
        !matches!(&self.device, Device::Card(card) if card.is_flipping)
    }

    /// Shows what has changed, and returns whether anything had.
    pub fn show(&mut self, window: &MinimalSoftwareWindow) -> io::Result<bool> {
        let mut buffer = match &mut self.device {
            Device::Card(card) => card.back_buffer(),
            Device::Framebuffer(framebuffer) => framebuffer.buffer(),
        };
        let has_changed = self.canvas.draw(window, &mut buffer) > 0;
        if has_changed && let Device::Card(card) = &mut self.device {
            card.flip(self.canvas.last_change())?;
        }
        Ok(has_changed)
    }
}

fn find_device() -> io::Result<Option<Device>> {
    let naming = |path: &Path, error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    if env::var_os(PREFERS_FRAMEBUFFER).is_none() {
        let mut failure = None;
        for path in nodes::cards() {
            match Card::open(&path) {
                Ok(Some(card)) => return Ok(Some(Device::Card(card))),
                Ok(None) => {}
                Err(error) => failure = Some(naming(&path, error)),
            }
        }
        // A framebuffer would not be the output that was asked for, nor be seen while a desktop has the card.
        if failure.is_some() || env::var_os(card::OUTPUT).is_some() {
            return failure.map_or(Ok(None), Err);
        }
    }
    let Some(path) = nodes::framebuffers().into_iter().next() else { return Ok(None) };
    let framebuffer = Framebuffer::open(&path).map_err(|error| naming(&path, error))?;
    Ok(Some(Device::Framebuffer(framebuffer)))
}
