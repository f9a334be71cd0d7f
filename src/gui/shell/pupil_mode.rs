//! Binds pupil mode, which is a child lock and not security.

use std::rc::Rc;
use std::time::Duration;

use slint::{SharedString, Timer, TimerMode};

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::problems::plain;
use crate::gui::ui::{self, AppWindow, ShellDialog};
use crate::store::{Access, Fault, State};

/// Its value is the PIN, or nothing while the mode is off.
const KEY: &str = "pupil-mode";
const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, PartialEq, Eq)]
enum Lock {
    Open,
    /// A new PIN has been typed once, and has to be typed again.
    Choosing(String),
    Pin(String),
    /// The settings file has set it for this run.
    Fixed,
    /// The file cannot be read, and may hold a PIN.
    Unknown,
}

pub struct PupilModeForm {
    context: Rc<Context>,
    handle: Handle<Self>,
    lock: Lock,
    retry: Timer,
    /// Is called whenever the window has been locked or opened.
    changed: Box<dyn Fn()>,
}

impl PupilModeForm {
    pub fn connect(context: Rc<Context>, handle: Handle<Self>, changed: impl Fn() + 'static) -> Self {
        context.shell().on_enter_pin(action!(handle, |form, typed: SharedString| form.enter(typed.trim())));
        context.shell().on_abandon_pin(action!(handle, |form| if matches!(form.lock, Lock::Choosing(_)) {
            form.lock = Lock::Open;
        }));
        let mut form =
            Self { context, handle, lock: Lock::Unknown, retry: Timer::default(), changed: Box::new(changed) };
        if form.context.storage.is_unread() {
            form.read_later();
        } else {
            form.follow_file();
        }
        form
    }

    fn follow_file(&mut self) {
        match (self.context.launch.pupil_mode, self.context.storage.get(KEY)) {
            (Some(true), _) => self.lock = Lock::Fixed,
            (Some(false), Some(_)) => self.set_pin(None),
            (None, Some(pin)) => self.lock = Lock::Pin(pin),
            (_, None) => self.lock = Lock::Open,
        }
    }

    fn read_later(&self) {
        let on_answer = action!(self.handle, |form, state: Result<State, Fault>| match state {
            Ok(mut state) => {
                form.context.storage.learn(KEY, state.remove(KEY).unwrap_or_default());
                form.follow_file();
            }
            Err(_) => form.read_later(),
        });
        let read = action!(self.handle, |form| {
            form.context.storage.ask(Access::Read, |database| database.state(), on_answer.clone());
        });
        self.retry.start(TimerMode::SingleShot, RETRY_AFTER, read);
    }

    fn set_pin(&mut self, pin: Option<&str>) {
        self.context.storage.put(KEY, &pin);
        self.lock = pin.map_or(Lock::Open, |pin| Lock::Pin(pin.to_owned()));
    }

    fn enter(&mut self, typed: &str) {
        let is_a_pin = typed.len() == 4 && typed.bytes().all(|byte| byte.is_ascii_digit());
        match &self.lock {
            Lock::Open if is_a_pin => {
                self.lock = Lock::Choosing(typed.to_owned());
                return self.context.shell().invoke_show(ShellDialog::PinAgain);
            }
            Lock::Choosing(pin) if pin == typed => self.set_pin(Some(typed)),
            Lock::Choosing(_) => {
                self.lock = Lock::Open;
                self.context.shell().invoke_show(ShellDialog::Pin);
                return self.context.show_error(plain(ui::Fault::PinsDiffer));
            }
            Lock::Open => return self.context.show_error(plain(ui::Fault::NotAPin)),
            Lock::Pin(pin) if pin == typed => self.set_pin(None),
            _ => return self.context.show_error(plain(ui::Fault::WrongPin)),
        }
        self.context.shell().invoke_close_dialog();
    }
}

impl Form for PupilModeForm {
    fn follow_up(&mut self) {
        let context = &self.context;
        let is_on = !matches!(self.lock, Lock::Open | Lock::Choosing(_));
        let needs_a_name = matches!(self.lock, Lock::Pin(_) | Lock::Fixed) && !context.launch.kiosk;
        let before = (context.pupil_mode.replace(is_on), context.needs_a_name.replace(needs_a_name));
        if before != (is_on, needs_a_name) {
            (self.changed)();
        }
    }

    fn show(&self, _: &AppWindow) {
        let launch = &self.context.launch;
        self.context.shell().set_pupil_mode(self.context.pupil_mode.get());
        self.context.shell().set_offers_pupil_mode(match self.lock {
            Lock::Open | Lock::Choosing(_) => !launch.kiosk && !launch.restrictions.locked,
            Lock::Pin(_) => true,
            Lock::Fixed | Lock::Unknown => false,
        });
    }
}
