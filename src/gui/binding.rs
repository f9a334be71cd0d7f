//! The one way in which a form's state changes: act, then show, then save.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{Timer, TimerMode};

use super::context::Context;
use super::events::{Event, Listener};
use super::tasks::Task;
use super::ui::AppWindow;
use crate::channel::send_if_wanted;
use crate::rules::room::Room;
use crate::store::{Access, Database, Fault};

pub trait Form: 'static {
    /// Follows what another form has done. The form need not be in view.
    fn hear(&mut self, _event: &Event) {}

    /// Starts or stops whatever the new state calls for: timers, and work on other threads.
    fn follow_up(&mut self) {}

    /// Writes all of the form's generated properties.
    fn show(&self, _ui: &AppWindow) {}

    fn save(&mut self, _room: &mut Room) {}
}

/// What the shell's own controls ask of the game that is on screen.
pub trait GameForm: Form {
    fn new_game(&mut self);

    /// Brings back the game that was last thrown away.
    fn bring_back(&mut self);

    /// Whether the game has ended, and the next begins when its message box is dismissed.
    fn awaits_dismissal(&self) -> bool {
        false
    }

    /// A file has been dropped on the form.
    fn take_file(&mut self, _file: PathBuf) {}
}

/// Owns a form's state.
pub struct Binding<F: ?Sized> {
    context: Rc<Context>,
    form: RefCell<F>,
}

impl<F: Form> Binding<F> {
    /// `connect` makes the form, and wires its callbacks to the handle.
    pub fn new(context: &Rc<Context>, connect: impl FnOnce(Rc<Context>, &Handle<F>) -> F) -> Rc<Self> {
        let binding = Rc::new_cyclic(|binding| Self {
            context: Rc::clone(context),
            form: RefCell::new(connect(Rc::clone(context), &Handle(binding.clone()))),
        });
        context.events.add_listener(Rc::<Self>::downgrade(&binding));
        binding
    }

    pub fn handle(self: &Rc<Self>) -> Handle<F> {
        Handle(Rc::downgrade(self))
    }

    pub fn read<T>(&self, look: impl FnOnce(&F) -> T) -> T {
        look(&self.form.borrow())
    }
}

impl<F: Form + ?Sized> Binding<F> {
    pub fn act(&self, action: impl FnOnce(&mut F)) {
        self.context.events.after(|| {
            let mut form = self.form.borrow_mut();
            action(&mut form);
            form.follow_up();
            form.show(&self.context.ui);
            form.save(&mut self.context.room_mut());
            self.context.storage.commit();
            if self.context.storage.has_news_for_class.take() && self.context.now().role.is_some() {
                self.context.post(Event::NewsForClass);
            }
        });
    }
}

impl<F: Form> Listener for Binding<F> {
    fn hear(&self, event: &Event) {
        self.act(|form| form.hear(event));
    }
}

/// How callbacks, timers and tasks reach a form. It does nothing until the form is made, or once that is gone.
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

    pub fn with_context(&self, action: impl FnOnce(&Context)) {
        if let Some(binding) = self.0.upgrade() {
            action(&binding.context);
        }
    }

    /// Runs `question` on the store's thread, and then gives the form its answer. A fault is shown in the open dialog.
    pub fn ask<T: Send + 'static>(
        &self,
        access: Access,
        question: impl FnOnce(&mut Database) -> Result<T, Fault> + Send + 'static,
        take: impl FnOnce(&mut F, T) + 'static,
    ) {
        let handle = self.clone();
        self.try_asking(access, question, move |form, answer| match answer {
            Ok(answer) => take(form, answer),
            Err(fault) => handle.with_context(|context| context.show_error(fault)),
        });
    }

    /// The same, for a form that deals with a fault itself.
    pub fn try_asking<T: Send + 'static>(
        &self,
        access: Access,
        question: impl FnOnce(&mut Database) -> Result<T, Fault> + Send + 'static,
        take: impl FnOnce(&mut F, Result<T, Fault>) + 'static,
    ) {
        let handle = self.clone();
        let on_answer = move |answer| handle.act(|form| take(form, answer));
        self.with_context(|context| context.storage.ask(access, question, on_answer));
    }

    /// Runs `work` on a thread of its own, and then gives the form its result, unless the task has been dropped.
    pub fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        take: impl Fn(&mut F, T) + 'static,
    ) -> Task {
        let handle = self.clone();
        Task::start(|sender, _| send_if_wanted(sender, work()), move |result| handle.act(|form| take(form, result)))
    }

    /// Has `timer` do `then` after `wait`, in place of what it was waiting for.
    pub fn later(&self, timer: &Timer, wait: Duration, then: fn(&mut F)) {
        let handle = self.clone();
        timer.start(TimerMode::SingleShot, wait, move || handle.act(then));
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
