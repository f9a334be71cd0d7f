//! Turns the markup's drawings into pixels, once for each size, one at a time and off the UI thread.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use resvg::tiny_skia::Pixmap;
use slint::{ComponentHandle, Image, ModelRc, SharedPixelBuffer, VecModel};

use super::live_preview;
use super::tasks::{off_thread, spawn};
use super::ui::{AppWindow, Art, DRAWINGS, Drawings};
use crate::channel::send_if_wanted;
use crate::{pictures, platform};

/// A wider or taller window gets a drawing that is stretched.
const LONGEST_SIDE: u32 = 4096;

/// Its one row is the drawing. It goes when the last `Artwork` that shows it does.
type Canvas = VecModel<Image>;

#[derive(Clone)]
struct Order {
    art: Art,
    size: [u32; 2],
    canvas: Weak<Canvas>,
}

#[derive(Default)]
pub struct Painter {
    on_show: RefCell<Vec<Order>>,
    unfinished: Cell<usize>,
}

impl Painter {
    pub fn start(ui: &AppWindow) -> Rc<Self> {
        let painter = Rc::new(Self::default());
        let (orders, queue) = async_channel::unbounded();
        let for_form = Rc::clone(&painter);
        ui.global::<Drawings>().on_drawn(move |art, width, height| {
            let size = [width, height].map(|side| u32::try_from(side).unwrap_or(0).min(LONGEST_SIDE));
            ModelRc::from(for_form.canvas(art, size, &orders))
        });
        let for_queue = Rc::clone(&painter);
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

    /// Under live-preview a file that has been edited gives another image, and so is drawn again.
    fn canvas(&self, art: Art, size: [u32; 2], orders: &async_channel::Sender<Order>) -> Rc<Canvas> {
        let mut on_show = self.on_show.borrow_mut();
        on_show.retain(|order| order.canvas.strong_count() > 0);
        let known = on_show.iter().find(|order| order.size == size && order.art == art);
        known.and_then(|order| order.canvas.upgrade()).unwrap_or_else(|| {
            let canvas = Rc::new(Canvas::default());
            let order = Order { art, size, canvas: Rc::downgrade(&canvas) };
            on_show.push(order.clone());
            self.unfinished.update(|count| count + 1);
            send_if_wanted(orders, order);
            canvas
        })
    }

    #[cfg(feature = "internals")]
    pub fn is_busy(&self) -> bool {
        self.unfinished.get() > 0
    }
}

/// The file of that name in `ui/`.
pub fn svg(name: &str) -> Option<Cow<'static, [u8]>> {
    if live_preview::IS_ON {
        return live_preview::read_drawing(name).map(Cow::Owned);
    }
    DRAWINGS.iter().find(|drawing| drawing.0 == name).map(|drawing| Cow::Borrowed(drawing.1))
}

async fn paint(Order { art, size: [width, height], canvas }: Order) -> Option<()> {
    // While a window is dragged to a new size, most are no longer wanted by the time that their turn comes.
    canvas.upgrade()?;
    let name = art.name.clone();
    let work = move || pictures::draw_premultiplied(&svg(&name)?, width, height).map(|pixels| Pixels::of(&pixels));
    let image = off_thread(work).await?.map_or(art.image, Image::from);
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
