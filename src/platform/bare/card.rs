//! A display through DRM: two buffers that are mapped once, and flipped on the display's own beat.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::rc::Rc;
use std::{env, io};

use drm::buffer::{Buffer as _, DrmFourcc};
use drm::control::dumbbuffer::DumbMapping;
use drm::control::{Device, Event, Mode, ModeFlags, ModeTypeFlags, PageFlipFlags, connector, crtc, framebuffer};
use slint::PhysicalSize;

use super::canvas::{Buffer, Format, Rectangle};
use super::damage::DamagePlane;
use super::nodes;

pub const OUTPUT: &str = "SLINT_DRM_OUTPUT";
const MODE: &str = "SLINT_DRM_MODE";

#[derive(Clone)]
pub struct Node(Rc<File>);

impl AsFd for Node {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for Node {}
impl Device for Node {}

struct Page {
    handle: framebuffer::Handle,
    memory: DumbMapping<'static>,
    pitch: usize,
    format: Format,
}

impl Page {
    fn new(node: &Node, size: PhysicalSize) -> io::Result<Self> {
        let in_format = |format: Format, code, depth| {
            let bits = 8 * format.bytes as u32;
            let buffer = node.create_dumb_buffer((size.width, size.height), code, bits)?;
            let handle = node.add_framebuffer(&buffer, depth, bits)?;
            // A mapping borrows its buffer's description, which is a few bytes. The memory itself goes with the node.
            let memory = node.map_dumb_buffer(Box::leak(Box::new(buffer)))?;
            Ok(Self { handle, memory, pitch: buffer.pitch() as usize, format })
        };
        in_format(Format::XRGB_8888, DrmFourcc::Xrgb8888, 24)
            .or_else(|_: io::Error| in_format(Format::RGB_565, DrmFourcc::Rgb565, 16))
    }
}

pub struct Card {
    /// This descriptor becomes readable when a flip has been done.
    pub node: Node,
    pub size: PhysicalSize,
    pub is_flipping: bool,
    crtc: crtc::Handle,
    front: Page,
    back: Page,
    damage_plane: Option<DamagePlane>,
}

impl Card {
    /// Takes over the first display that is connected to this card, if there is one.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        let node = Node(Rc::new(nodes::open(path)?));
        let Some(output) = outputs(&node).into_iter().find(is_wanted) else { return Ok(None) };
        let mode = mode_of(&output)?;
        let crtc = crtc_for(&node, &output)?;
        let size = PhysicalSize::new(mode.size().0.into(), mode.size().1.into());
        let front = Page::new(&node, size)?;
        let back = Page::new(&node, size)?;
        node.set_crtc(crtc, Some(front.handle), (0, 0), &[output.handle()], Some(mode))?;
        let damage_plane = DamagePlane::showing(&node, front.handle);
        Ok(Some(Self { node, size, is_flipping: false, crtc, front, back, damage_plane }))
    }

    pub fn back_buffer(&mut self) -> Buffer<'_> {
        Buffer {
            bytes: &mut self.back.memory,
            pitch: self.back.pitch,
            format: self.back.format,
            missed_last_frame: true,
        }
    }

    pub fn flip(&mut self, change: &[Rectangle]) -> io::Result<()> {
        match &mut self.damage_plane {
            Some(plane) => plane.flip(&self.node, self.back.handle, change)?,
            None => self.node.page_flip(self.crtc, self.back.handle, PageFlipFlags::EVENT, None)?,
        }
        std::mem::swap(&mut self.front, &mut self.back);
        self.is_flipping = true;
        Ok(())
    }

    pub fn read_events(&mut self) -> io::Result<()> {
        if self.node.receive_events()?.any(|event| matches!(event, Event::PageFlip(_))) {
            self.is_flipping = false;
        }
        Ok(())
    }
}

/// What `list` in either variable asks for.
pub fn listing() -> Option<String> {
    let asks = |variable| env::var(variable).is_ok_and(|value| value.eq_ignore_ascii_case("list"));
    let cards = nodes::cards().into_iter().flat_map(|path| nodes::open(&path));
    let mut all = cards.flat_map(|file| outputs(&Node(Rc::new(file))));
    if asks(OUTPUT) {
        let lines: Vec<_> = all.map(|output| format!("{output} ({:?})", output.state())).collect();
        Some(format!("{OUTPUT} takes one of these: {}", lines.join("; ")))
    } else if asks(MODE) {
        Some(all.find(is_wanted).map_or_else(|| "no display is connected".into(), |output| list_modes(&output)))
    } else {
        None
    }
}

fn list_modes(output: &connector::Info) -> String {
    let line = |(number, mode): (usize, &Mode)| {
        format!("{number} ({}×{} at {} Hz)", mode.size().0, mode.size().1, mode.vrefresh())
    };
    let lines: Vec<_> = output.modes().iter().enumerate().map(line).collect();
    format!("{MODE} takes one of these numbers: {}", lines.join("; "))
}

/// A card that only computes has none.
fn outputs(node: &Node) -> Vec<connector::Info> {
    let handles = node.resource_handles().map(|resources| resources.connectors).unwrap_or_default();
    handles.into_iter().flat_map(|handle| node.get_connector(handle, true)).collect()
}

fn is_wanted(output: &connector::Info) -> bool {
    let is_named = env::var(OUTPUT).ok().is_none_or(|name| name == output.to_string());
    is_named && output.state() == connector::State::Connected && !output.modes().is_empty()
}

fn mode_of(output: &connector::Info) -> io::Result<Mode> {
    let mode = match env::var(MODE) {
        Ok(number) => number.parse().ok().and_then(|number: usize| output.modes().get(number)),
        Err(_) => output.modes().iter().max_by_key(|mode| merit(mode)),
    };
    mode.copied().ok_or_else(|| io::Error::other(list_modes(output)))
}

/// The owner's `video=` comes first, then the display's own choice, and then the largest at its best rate.
fn merit(mode: &Mode) -> impl Ord + use<> {
    let (width, height) = mode.size();
    (
        mode.mode_type().contains(ModeTypeFlags::USERDEF),
        mode.mode_type().contains(ModeTypeFlags::PREFERRED),
        u32::from(width) * u32::from(height),
        !mode.flags().contains(ModeFlags::INTERLACE),
        mode.vrefresh(),
    )
}

/// The controller that drives the output now, or else the first that can.
fn crtc_for(node: &Node, output: &connector::Info) -> io::Result<crtc::Handle> {
    let resources = node.resource_handles()?;
    let present = output.current_encoder().and_then(|encoder| node.get_encoder(encoder).ok()?.crtc());
    let encoders = output.encoders().iter().flat_map(|&encoder| node.get_encoder(encoder));
    let mut possible = encoders.flat_map(|encoder| resources.filter_crtcs(encoder.possible_crtcs()));
    present.or_else(|| possible.next()).ok_or_else(|| io::Error::other(format!("nothing can drive {output}")))
}
