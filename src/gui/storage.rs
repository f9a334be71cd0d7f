//! The forms' side of the store: values by key, and the notice when they cannot be kept.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;
use serde::de::DeserializeOwned;
use slint::ComponentHandle;

use super::tasks::{InOrder, listen};
use super::ui::{AppWindow, Problems};
use crate::launch::Launch;
use crate::platform;
use crate::rules::players::Roster;
use crate::rules::results::Finish;
use crate::store::{Access, Change, Database, Edit, FILE_NAME, Fault, Health, State, StoreThread, Stored};

pub struct Storage {
    store: StoreThread,
    /// What a kiosk goes back to for each visitor.
    initial: State,
    state: RefCell<State>,
    staged: RefCell<Vec<Change>>,
    answers: InOrder,
    finishes: Cell<u32>,
    notice: Rc<Notice>,
}

impl Storage {
    pub fn open(launch: &Launch, ui: &AppWindow) -> (Self, Roster) {
        let access = if launch.kiosk { Access::Read } else { Access::Write };
        let (store, Stored { mut state, roster }, health) = StoreThread::open(&launch.data_folder, access);
        let notice = Rc::new(Notice { ui: ui.as_weak(), health: RefCell::new(Health::Saving) });
        if launch.kiosk {
            // Its owner's settings apply, but nobody's names, scores or games.
            state.retain(|key, _| key.ends_with("settings") || key.ends_with(".picture"));
            let (file, checked) =
                (launch.data_folder.join(FILE_NAME), store.ask(Access::Read, |database| database.check()));
            let is_empty = file.metadata().is_ok_and(|file| file.len() == 0);
            listen(checked, move |checked| {
                if let Some(fault) = checked.err().or(is_empty.then_some(Fault::Damaged)) {
                    // It takes a write to roll back one that was cut short.
                    let fault = if fault == Fault::Unwritable {
                        "it is half-written, or may not be read".into()
                    } else {
                        fault.to_string()
                    };
                    platform::log(format!("{}: {fault}; its word lists and settings may be missing", file.display()));
                }
            });
        } else {
            notice.receive(health);
        }
        let storage = Self {
            store,
            initial: state.clone(),
            state: RefCell::new(state),
            staged: RefCell::default(),
            answers: InOrder::default(),
            finishes: Cell::new(0),
            notice,
        };
        (storage, roster)
    }

    /// None if there is no such value, or it cannot be read.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.state.borrow().get(key)?).ok()
    }

    /// The default is noted as if it were stored, so that putting it back never replaces what another window has stored.
    pub fn get_or_default<T: Default + Serialize + DeserializeOwned>(&self, key: &str) -> T {
        self.state.borrow_mut().entry(key.to_owned()).or_insert_with(|| to_json(&T::default()));
        self.get(key).unwrap_or_default()
    }

    /// Sets a value for this run only.
    pub fn set_for_this_run(&self, key: &str, value: &impl Serialize) {
        self.state.borrow_mut().insert(key.to_owned(), to_json(value));
    }

    /// Replaces a value that makes sense only whole, such as a game in progress.
    pub fn put(&self, key: &str, value: &impl Serialize) {
        let json = to_json(value);
        if self.state.borrow().get(key) != Some(&json) {
            self.edit(key, Edit::Replace(json));
        }
    }

    /// Makes `change` here, and again on what the file holds by then, so that nothing but the change is written.
    pub fn amend<T>(&self, key: &str, change: impl Fn(&mut T) + Send + Sync + 'static)
    where
        T: Default + Serialize + DeserializeOwned,
    {
        let amendment = move |stored: Option<&str>| {
            let mut value = stored.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
            change(&mut value);
            to_json(&value)
        };
        self.edit(key, Edit::Amend(Arc::new(amendment)));
    }

    fn edit(&self, key: &str, edit: Edit) {
        let value = edit.apply(self.state.borrow().get(key).map(String::as_str));
        self.state.borrow_mut().insert(key.to_owned(), value);
        self.stage(Change::State(key.to_owned(), edit));
    }

    /// It is written by the next [`Self::commit`].
    pub fn stage(&self, change: Change) {
        self.staged.borrow_mut().push(change);
    }

    pub fn record(&self, finish: Finish) {
        self.finishes.update(|count| count + u32::from(finish.is_result()));
        self.stage(Change::Finish(finish, now()));
    }

    /// How many games have been recorded since it was last asked.
    pub fn take_count_of_finishes(&self) -> u32 {
        self.finishes.take()
    }

    /// Sends all that was put, amended and recorded to the disk, as one transaction.
    pub fn commit(&self) {
        let changes = self.staged.take();
        if !changes.is_empty() {
            let notice = Rc::clone(&self.notice);
            listen(self.store.save(changes), move |health| notice.receive(health));
        }
    }

    /// Runs `question` on the store's thread, after all that has been staged, and then `on_answer` on this one.
    pub fn ask<Answer: Send + 'static>(
        &self,
        access: Access,
        question: impl FnOnce(&mut Database) -> Result<Answer, Fault> + Send + 'static,
        on_answer: impl FnOnce(Result<Answer, Fault>) + 'static,
    ) {
        self.commit();
        self.answers.listen(self.store.ask(access, question), on_answer);
    }

    #[cfg(feature = "internals")]
    pub fn awaits_an_answer(&self) -> bool {
        self.answers.is_waiting()
    }

    pub fn forget_visitor(&self) {
        self.state.replace(self.initial.clone());
    }
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs().cast_signed()
}

/// Only a path that is not Unicode has no JSON, and that reads back as nothing stored.
fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

struct Notice {
    ui: slint::Weak<AppWindow>,
    health: RefCell<Health>,
}

impl Notice {
    /// Only a change is shown, so that a notice which was closed stays closed. News of a salvage stays until it is.
    fn receive(&self, health: Health) {
        let before = self.health.replace(health.clone());
        let is_old = before == health || matches!((before, &health), (Health::Salvaged(_), Health::Saving));
        if let Some(ui) = self.ui.upgrade().filter(|_| !is_old) {
            ui.global::<Problems>().set_notice(health.into());
        }
    }
}
