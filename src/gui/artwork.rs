//! Turns the markup's drawings into pixels, once for each size, one at a time and off the UI thread.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::Path;
use std::rc::{Rc, Weak};

use resvg::tiny_skia::Pixmap;
use slint::{ComponentHandle, Image, ModelRc, SharedPixelBuffer, SharedString, VecModel};

use super::tasks::{off_thread, spawn};
use super::ui::{AppWindow, Art, DRAWINGS, Easel};
use crate::{pictures, platform};

/// A wider or taller window gets a drawing that is stretched.
const LONGEST_SIDE: u32 = 4096;

/// Its one row is the drawing. It goes when the last `Artwork` that shows it does.
type Canvas = VecModel<Image>;
type NameAndSize = (SharedString, [u32; 2]);

struct Order {
    art: Art,
    size: [u32; 2],
    canvas: Weak<Canvas>,
}

#[derive(Default)]
pub struct Painter {
    canvases: RefCell<HashMap<NameAndSize, Weak<Canvas>>>,
    unfinished: Cell<usize>,
}

impl Painter {
    pub fn start(ui: &AppWindow) -> Rc<Self> {
        let (painter, (orders, queue)) = (Rc::new(Self::default()), async_channel::unbounded());
        let (for_form, for_queue) = (Rc::clone(&painter), Rc::clone(&painter));
        ui.global::<Easel>().on_drawn(move |art, width, height| {
            let size = [width, height].map(|side| u32::try_from(side).unwrap_or(0).min(LONGEST_SIDE));
            let mut canvases = for_form.canvases.borrow_mut();
            canvases.retain(|_, canvas| canvas.strong_count() > 0);
            let known = canvases.entry((art.name.clone(), size)).or_default();
            ModelRc::from(known.upgrade().unwrap_or_else(|| {
                let canvas = Rc::new(Canvas::default());
                *known = Rc::downgrade(&canvas);
                for_form.unfinished.update(|count| count + 1);
                drop(orders.try_send(Order { art, size, canvas: known.clone() }));
                canvas
            }))
        });
        spawn(async move {
            while let Ok(order) = queue.recv().await {
                paint(order).await;
                for_queue.unfinished.update(|count| count - 1);
                if queue.is_empty() {
                    platform::return_small_blocks();
                }
            }
        });
        painter
    }

    #[cfg(feature = "internals")]
    pub fn is_busy(&self) -> bool {
        self.unfinished.get() > 0
    }
}

/// The file of that name in `ui/`.
pub fn svg(name: &str) -> Option<&'static [u8]> {
    DRAWINGS.iter().find(|drawing| drawing.0 == name).map(|drawing| drawing.1)
}

async fn paint(Order { art, size: [width, height], canvas }: Order) -> Option<()> {
    // While a window is dragged to a new size, most are no longer wanted by the time that their turn comes.
    canvas.upgrade()?;
    // Only under live-preview has an image a path, and then its file may have been changed.
    let (built_in, file) = (svg(&art.name), art.image.path().map(Path::to_owned));
    let work = move || {
        let changed = file.and_then(|file| std::fs::read(file).ok());
        pictures::draw_premultiplied(changed.as_deref().or(built_in)?, width, height).map(|pixels| Pixels::of(&pixels))
    };
    let image = off_thread(work).await??.into();
    canvas.upgrade().map(|canvas| canvas.push(image))
}

/// What has no transparency takes less memory, and is quicker to paint.
enum Pixels {
    Opaque(SharedPixelBuffer<slint::Rgb8Pixel>),
    Clear(SharedPixelBuffer<slint::Rgba8Pixel>),
}

impl Pixels {
    fn of(drawn: &Pixmap) -> Self {
        if drawn.pixels().iter().any(|pixel| pixel.alpha() < 250) {
            return Self::Clear(SharedPixelBuffer::clone_from_slice(drawn.data(), drawn.width(), drawn.height()));
        }
        let mut opaque = SharedPixelBuffer::new(drawn.width(), drawn.height());
        for (to, from) in opaque.make_mut_slice().iter_mut().zip(drawn.pixels()) {
            *to = slint::Rgb8Pixel::new(from.red(), from.green(), from.blue());
        }
        Self::Opaque(opaque)
    }
}

impl From<Pixels> for Image {
    fn from(pixels: Pixels) -> Self {
        match pixels {
            Pixels::Opaque(pixels) => Self::from_rgb8(pixels),
            Pixels::Clear(pixels) => Self::from_rgba8_premultiplied(pixels),
        }
    }
}
