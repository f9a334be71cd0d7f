//! Reads the data file again: when it may have changed, and for as long as it could not be read at all.

use std::rc::Rc;
use std::time::Duration;

use slint::Timer;

use crate::gui::binding::{Form, Handle};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::store::{Access, Fault, Stored};

const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct DataFileForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    retry: Timer,
}

impl DataFileForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        Self { context, handle: handle.clone(), retry: Timer::default() }
    }

    /// What is taken in is never older than this window's own latest change.
    fn read(&mut self) {
        let saves = self.context.storage.saves();
        let take = move |form: &mut Self, stored| {
            if form.context.storage.saves() == saves { form.take_in(stored) } else { form.read() }
        };
        self.handle.try_asking(Access::Read, |database| database.stored(), take);
    }

    fn take_in(&self, stored: Result<Stored, Fault>) {
        let context = &self.context;
        let was_unread = context.storage.is_unread();
        if let Ok(stored) = stored {
            context.storage.take_in(stored);
            if was_unread { context.start_over(context.now().game) } else { context.post(Event::Seats) }
        }
        context.post(Event::FileRead);
    }
}

impl Form for DataFileForm {
    fn hear(&mut self, event: &Event) {
        match event {
            // A kiosk's visitor must not meet the file's players.
            Event::FileChanged if !self.context.launch.kiosk => self.read(),
            Event::Loaded | Event::FileRead if self.context.storage.is_unread() => {
                self.handle.later(&self.retry, RETRY_AFTER, Self::read);
            }
            _ => {}
        }
    }
}
