//! Most tests never look at a pixel, so no drawing is painted until the window is first drawn.

use std::cell::OnceCell;
use std::pin::Pin;
use std::rc::Rc;

use i_slint_core::Property;
use parlour::internals::gui::Painter;
use parlour::internals::gui::ui::{AppWindow, Drawings};
use slint::{ComponentHandle, ModelRc};

pub struct Artwork {
    /// Each drawing that has been put off depends on this, and so asks again when it changes.
    is_wanted: Pin<Rc<Property<bool>>>,
    painter: OnceCell<Rc<Painter>>,
}

impl Artwork {
    pub fn put_off(ui: &AppWindow) -> Self {
        let is_wanted = Rc::pin(Property::new(false));
        let dependency = is_wanted.clone();
        ui.global::<Drawings>().on_drawn(move |_, _, _| {
            dependency.as_ref().get();
            ModelRc::default()
        });
        Self { is_wanted, painter: OnceCell::new() }
    }

    pub fn start(&self, ui: &AppWindow) {
        self.painter.get_or_init(|| Painter::start(ui));
        self.is_wanted.set(true);
    }

    pub fn is_busy(&self) -> bool {
        self.painter.get().is_some_and(|painter| painter.is_busy())
    }
}
