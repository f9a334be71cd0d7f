//! Most tests never look at a pixel, so no drawing is painted until the window is first drawn. Photos are.

use std::pin::Pin;
use std::rc::Rc;

use i_slint_core::Property;
use parlour::internals::gui::ui::Drawings;
use parlour::internals::gui::{Session, is_a_photo};
use slint::{ComponentHandle, ModelRc};

/// Each drawing that has been put off depends on the result, and so asks again when that is set.
pub fn put_off(session: &Session) -> Pin<Rc<Property<bool>>> {
    let is_wanted = Rc::pin(Property::new(false));
    let dependency = is_wanted.clone();
    let painter = Rc::clone(&session.painter);
    session.window().global::<Drawings>().on_drawn(move |art, width, height| {
        if is_a_photo(&art) || dependency.as_ref().get() {
            painter.order(art, width, height)
        } else {
            ModelRc::default()
        }
    });
    is_wanted
}
