//! Turns every drawing and photo that the markup shows into pixels, once for each size, and off the UI thread.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use async_channel::{Receiver, Sender};
use resvg::tiny_skia::Pixmap;
use slint::{ComponentHandle, Image, ModelRc, SharedPixelBuffer, VecModel};

use super::context::Context;
use super::live_preview;
use super::squares::{Squares, is_a_photo};
use super::tasks::{off_thread, spawn};
use super::ui::{Art, DRAWINGS, Drawings};
use crate::channel::send_if_wanted;
use crate::{pictures, platform};

/// A wider or taller window gets a drawing that is stretched.
const LONGEST_SIDE: u32 = 4096;

/// Its one row is the picture. It goes when the last `Artwork` that shows it does.
type Canvas = VecModel<Image>;

#[derive(Clone)]
struct Order {
    art: Art,
    size: [u32; 2],
    canvas: Weak<Canvas>,
}

pub struct Painter {
    /// Each takes one order at a time. Photos have their own, so that a slow one holds up no drawing.
    drawings: Sender<Order>,
    photos: Sender<Order>,
    on_show: RefCell<Vec<Order>>,
    /// The album's copies of the settings file's pictures are slow to make, and so last from one visitor to the next.
    thumbnails: RefCell<BTreeMap<i32, Rc<Canvas>>>,
    unfinished: Cell<usize>,
}

impl Painter {
    pub fn start(context: &Rc<Context>) -> Rc<Self> {
        let (drawings, drawings_due) = async_channel::unbounded();
        let (photos, photos_due) = async_channel::unbounded();
        let painter = Rc::new(Self {
            drawings,
            photos,
            on_show: RefCell::default(),
            thumbnails: RefCell::default(),
            unfinished: Cell::new(0),
        });
        for orders in [drawings_due, photos_due] {
            spawn(work_through(orders, Rc::downgrade(&painter), Squares::new(context)));
        }
        let for_form = Rc::clone(&painter);
        context.ui.global::<Drawings>().on_drawn(move |art, width, height| for_form.order(art, width, height));
        painter
    }

    /// Under live-preview a file that has been edited gives another image, and so is drawn again.
    pub fn order(&self, art: Art, width: i32, height: i32) -> ModelRc<Image> {
        let size = [width, height].map(|side| u32::try_from(side).unwrap_or(0).min(LONGEST_SIDE));
        let mut on_show = self.on_show.borrow_mut();
        on_show.retain(|order| order.canvas.strong_count() > 0);
        let known = on_show.iter().find(|order| order.size == size && order.art == art);
        if let Some(canvas) = known.and_then(|order| order.canvas.upgrade()) {
            return canvas.into();
        }
        let canvas = Rc::new(Canvas::default());
        let queue = if is_a_photo(&art) { &self.photos } else { &self.drawings };
        let order = Order { art, size, canvas: Rc::downgrade(&canvas) };
        on_show.push(order.clone());
        self.unfinished.update(|count| count + 1);
        send_if_wanted(queue, order);
        canvas.into()
    }

    #[cfg(feature = "internals")]
    pub fn is_busy(&self) -> bool {
        self.unfinished.get() > 0
    }
}

async fn work_through(orders: Receiver<Order>, painter: Weak<Painter>, mut squares: Squares) {
    while let Ok(Order { art, size, canvas }) = orders.recv().await {
        // While a window is dragged to a new size, most are no longer wanted by the time that their turn comes.
        let image = match canvas.strong_count() {
            0 => None,
            _ if is_a_photo(&art) => squares.scaled(&art, size).await,
            _ => draw(&art, size).await,
        };
        let Some(painter) = painter.upgrade() else { return };
        if let Some(canvas) = canvas.upgrade() {
            canvas.push(image.unwrap_or_default());
            painter.thumbnails.borrow_mut().extend(art.is_thumbnail.then_some((art.given, canvas)));
        }
        painter.unfinished.update(|count| count - 1);
        if orders.is_empty() {
            platform::return_small_blocks();
        }
    }
}

async fn draw(art: &Art, [width, height]: [u32; 2]) -> Option<Image> {
    let name = art.name.clone();
    let work = move || pictures::draw(&svg(&name)?, width, height).map(|pixels| Pixels::of(&pixels));
    Some(off_thread(work).await?.map_or_else(|| art.image.clone(), Image::from))
}

/// The file of that name in `ui/`.
fn svg(name: &str) -> Option<Cow<'static, [u8]>> {
    if live_preview::IS_ON {
        return live_preview::read_drawing(name).map(Cow::Owned);
    }
    DRAWINGS.iter().find(|drawing| drawing.0 == name).map(|drawing| Cow::Borrowed(drawing.1))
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
