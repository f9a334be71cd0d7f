//! Pupil mode, which is a child lock and not security.

use std::rc::Rc;

use slint::SharedString;

use super::binding::{Shared, action};
use super::context::Context;
use super::problems::plain;
use super::ui::Fault;

/// Its value is the PIN, or nothing while the mode is off.
const KEY: &str = "pupil-mode";

pub fn connect(context: &Rc<Context>) {
    if context.launch.pupil_mode == Some(false) && pin(context).is_some() {
        keep(context, None);
    }
    let handle = Shared::of(context);
    context.shell().on_enter_pin(action!(handle, |context, typed: SharedString| enter(context, typed.trim())));
    show(context);
}

pub fn is_on(context: &Context) -> bool {
    context.launch.pupil_mode == Some(true) || pin(context).is_some()
}

fn pin(context: &Context) -> Option<String> {
    context.storage.get(KEY)
}

fn keep(context: &Context, pin: Option<&str>) {
    context.storage.put(KEY, &pin);
    context.storage.commit();
}

fn enter(context: &Context, typed: &str) {
    match pin(context) {
        Some(pin) if pin == typed => keep(context, None),
        Some(_) => return context.show_error(plain(Fault::WrongPin)),
        None if typed.len() == 4 && typed.bytes().all(|byte| byte.is_ascii_digit()) => keep(context, Some(typed)),
        None => return context.show_error(plain(Fault::NotAPin)),
    }
    show(context);
    context.shell().invoke_close_dialog();
}

fn show(context: &Context) {
    let (shell, is_fixed) = (context.shell(), context.launch.pupil_mode == Some(true));
    shell.set_pupil_mode(is_on(context));
    shell.set_offers_pupil_mode(
        !is_fixed && !context.launch.kiosk && (is_on(context) || !context.launch.restrictions.locked),
    );
}
