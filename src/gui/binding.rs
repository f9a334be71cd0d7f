//! The one way in which a form's state changes: act, then show, then save.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{Timer, TimerMode};

use super::context::Context;
use super::storage::Storage;
use super::ui::AppWindow;
use crate::rules::shelf::Prize;

pub trait Form: 'static {
    /// Starts or stops whatever the new state calls for: timers, and work on other threads.
    fn follow_up(&mut self) {}

    /// Writes all of the form's generated properties.
    fn show(&self, ui: &AppWindow);

    fn save(&mut self, _storage: &Storage) {}
}

/// What the window asks of the game that is on screen.
pub trait GameForm: Form {
    /// On coming into view, and again after a change of language.
    fn enter(&mut self) {}

    fn leave(&mut self) {}

    /// The window is closing. The form need not be in view.
    fn close(&mut self) {}

    /// The teacher has set other work, or pupil mode has come or gone. The form need not be in view.
    fn follow_teacher(&mut self) {}

    /// Whether the game has ended, and waits for its message box to be dismissed.
    fn awaits_dismissal(&self) -> bool {
        false
    }

    fn new_game(&mut self);

    /// Starts the game in which a prize on the shelf is won.
    fn go_for(&mut self, _prize: &Prize) {}

    /// A file has been dropped on the form.
    fn take_file(&mut self, _file: PathBuf) {}

    /// Brings back the game that was last thrown away.
    fn bring_back(&mut self) {}

    /// Brings up the game of those who are seated, if that is another one now. The form need not be in view.
    fn follow_seats(&mut self);
}

/// Owns a form's state.
pub struct Binding<F: ?Sized> {
    context: Rc<Context>,
    form: RefCell<F>,
}

impl<F: Form> Binding<F> {
    /// `connect` makes the form, and wires its callbacks to the handle.
    pub fn new(context: &Rc<Context>, connect: impl FnOnce(Rc<Context>, Handle<F>) -> F) -> Rc<Self> {
        Rc::new_cyclic(|binding| Self {
            context: Rc::clone(context),
            form: RefCell::new(connect(Rc::clone(context), Handle(binding.clone()))),
        })
    }
}

impl<F> Binding<F> {
    pub fn handle(self: &Rc<Self>) -> Handle<F> {
        Handle(Rc::downgrade(self))
    }

    pub fn read<T>(&self, look: impl FnOnce(&F) -> T) -> T {
        look(&self.form.borrow())
    }
}

impl<F: Form + ?Sized> Binding<F> {
    pub fn act(&self, action: impl FnOnce(&mut F)) {
        let mut form = self.form.borrow_mut();
        action(&mut form);
        form.follow_up();
        form.show(&self.context.ui);
        form.save(&self.context.storage);
        self.context.storage.commit();
    }
}

/// How callbacks, timers and tasks reach a form. It does nothing once the form is gone.
pub struct Handle<F>(Weak<Binding<F>>);

impl<F> Clone for Handle<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<F: Form> Handle<F> {
    pub fn act(&self, action: impl FnOnce(&mut F)) {
        if let Some(binding) = self.0.upgrade() {
            binding.act(action);
        }
    }

    /// Has `timer` do `tick` once every `period`, for as long as it is `wanted`.
    pub fn repeat(&self, timer: &Timer, wanted: bool, period: Duration, tick: fn(&mut F)) {
        if !wanted {
            timer.stop();
        } else if !timer.running() {
            let handle = self.clone();
            timer.start(TimerMode::Repeated, period, move || handle.act(tick));
        }
    }
}

/// Every callback is wired with this: `action!(handle, |form, place| form.press(place))`.
macro_rules! action {
    ($handle:expr, |$form:ident $(, $argument:ident $(: $type:ty)?)*| $body:expr) => {{
        let handle = $handle.clone();
        move |$($argument $(: $type)?),*| handle.act(|$form| $body)
    }};
}
pub(super) use action;

/// Lets [`action!`] reach what is shared and is no form, such as the session, without keeping it alive.
pub struct Shared<T>(Weak<T>);

impl<T> Shared<T> {
    pub fn of(shared: &Rc<T>) -> Self {
        Self(Rc::downgrade(shared))
    }

    pub fn act(&self, action: impl FnOnce(&Rc<T>)) {
        if let Some(shared) = self.0.upgrade() {
            action(&shared);
        }
    }
}

impl<T> From<Weak<T>> for Shared<T> {
    fn from(shared: Weak<T>) -> Self {
        Self(shared)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
