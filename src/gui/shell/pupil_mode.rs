//! Binds pupil mode, which is a child lock and not security, and shows what is allowed under it.

use std::rc::Rc;

use slint::SharedString;

use crate::gui::binding::{Form, Handle, action};
use crate::gui::context::Context;
use crate::gui::events::Event;
use crate::gui::problems::plain;
use crate::gui::ui::{self, AppWindow, DialogName};
use crate::rules::permissions::Lock;

/// Its value is the PIN, or nothing while the mode is off.
const KEY: &str = "pupil-mode";

pub struct PupilModeForm {
    context: Rc<Context>,
    /// The one that has locked the window or, while that is open, a new one that has to be typed again.
    pin: Option<String>,
}

impl PupilModeForm {
    pub fn connect(context: Rc<Context>, handle: &Handle<Self>) -> Self {
        context.shell().on_enter_pin(action!(handle, |form, typed: SharedString| form.enter(typed.trim())));
        context.shell().on_abandon_pin(action!(handle, |form| if form.context.now().lock == Lock::Open {
            form.pin = None;
        }));
        Self { context, pin: None }
    }

    fn follow_file(&mut self) {
        self.pin = self.context.storage.get(KEY);
        match (self.context.launch.pupil_mode, &self.pin) {
            _ if self.context.storage.is_unread() => self.set_lock(Lock::Unknown),
            (Some(true), _) => self.set_lock(Lock::Fixed),
            (Some(false), Some(_)) => self.set_pin(None),
            (None, Some(_)) => self.set_lock(Lock::Pin),
            (_, None) => self.set_lock(Lock::Open),
        }
    }

    fn set_lock(&self, lock: Lock) {
        if lock != self.context.now().lock {
            self.context.post(Event::Lock(lock));
        }
    }

    fn set_pin(&mut self, pin: Option<&str>) {
        self.context.storage.put(KEY, &pin);
        self.pin = pin.map(String::from);
        self.set_lock(if pin.is_some() { Lock::Pin } else { Lock::Open });
        // The file says what the class starts on.
        self.context.post(Event::FileChanged);
    }

    fn enter(&mut self, typed: &str) {
        let shell = self.context.shell();
        let is_a_pin = typed.len() == 4 && typed.bytes().all(|byte| byte.is_ascii_digit());
        match (self.context.now().lock, self.pin.as_deref()) {
            (Lock::Open, None) if is_a_pin => {
                self.pin = Some(typed.to_owned());
                return shell.invoke_show(DialogName::PinAgain);
            }
            (Lock::Open, None) => return self.context.show_error(plain(ui::Fault::NotAPin)),
            (Lock::Open, Some(pin)) if pin == typed => self.set_pin(Some(typed)),
            (Lock::Open, Some(_)) => {
                self.pin = None;
                shell.invoke_show(DialogName::Pin);
                return self.context.show_error(plain(ui::Fault::PinsDiffer));
            }
            (Lock::Pin, Some(pin)) if pin == typed => self.set_pin(None),
            _ => return self.context.show_error(plain(ui::Fault::WrongPin)),
        }
        self.context.shell().invoke_close_dialog();
    }
}

impl Form for PupilModeForm {
    fn hear(&mut self, event: &Event) {
        if matches!(event, Event::Loaded) {
            self.follow_file();
        }
    }

    fn show(&self, _: &AppWindow) {
        let may = self.context.may();
        self.context.shell().set_pupil_mode(self.context.now().lock != Lock::Open);
        self.context.shell().set_may(ui::Permissions {
            say_who_plays: may.say_who_plays,
            pick_players: may.pick_players,
            type_names: may.type_names,
            use_files: may.use_files,
            keep_records: may.keep_records,
            see_records: may.see_records,
            change_records: may.change_records,
            start_new_year: may.start_new_year,
            switch_pupil_mode: may.switch_pupil_mode,
            set_work: may.set_work,
        });
    }
}
