//! Telling the player, or a kiosk's technician, of trouble with the file.

use std::cell::RefCell;

use slint::ComponentHandle;

use crate::gui::tasks::listen;
use crate::gui::ui::{AppWindow, Problems};
use crate::launch::Launch;
use crate::platform;
use crate::store::{Access, FILE_NAME, Fault, Health, StoreThread};

pub struct Notice {
    ui: slint::Weak<AppWindow>,
    health: RefCell<Health>,
}

impl Notice {
    pub fn new(ui: &AppWindow) -> Self {
        Self { ui: ui.as_weak(), health: RefCell::new(Health::Saving) }
    }

    pub fn note_that_file_is_read(&self) {
        let was_unread = matches!(*self.health.borrow(), Health::Unread(_));
        if was_unread {
            self.receive(Health::Saving);
        }
    }

    /// Only a change is shown, so that a notice which was closed stays closed. News of a salvage stays until it is.
    pub fn receive(&self, health: Health) {
        let before = self.health.replace(health.clone());
        let is_old = before == health || matches!((before, &health), (Health::Salvaged(_), Health::Saving));
        if !is_old && let Some(ui) = self.ui.upgrade() {
            ui.global::<Problems>().set_notice(health.into());
        }
    }
}

/// A kiosk shows no notice, so its technician is told in the log.
pub fn log_damage(store: &StoreThread, launch: &Launch) {
    let file = launch.data_folder.join(FILE_NAME);
    let is_empty = file.metadata().is_ok_and(|file| file.len() == 0);
    listen(store.ask(Access::Read, |database| database.check()), move |checked| {
        let cause = match checked {
            Ok(()) if is_empty => Fault::Damaged.to_string(),
            Ok(()) => return,
            // It takes a write to roll back one that was cut short.
            Err(Fault::Unwritable) => "it is half-written, or may not be read".into(),
            Err(fault) => fault.to_string(),
        };
        platform::log(format!("{}: {cause}; its word lists and settings may be missing", file.display()));
    });
}
