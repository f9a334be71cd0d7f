//! The forms' side of the store: values by key, and the notice when they cannot be kept.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;
use serde::de::DeserializeOwned;
use slint::ComponentHandle;

use super::tasks::{InOrder, listen};
use super::ui::{AppWindow, Problems};
use crate::launch::Launch;
use crate::rules::records::Finish;
use crate::store::{Access, Changes, Database, Edit, Fault, Health, Keeper, RoundChange, State, WordRound};

pub struct Storage {
    keeper: Keeper,
    /// What a kiosk goes back to for each visitor.
    initial: State,
    state: RefCell<State>,
    staged: RefCell<Changes>,
    answers: InOrder,
    notice: Rc<Notice>,
}

impl Storage {
    pub fn open(launch: &Launch, ui: &AppWindow) -> Self {
        let access = if launch.kiosk { Access::Read } else { Access::Write };
        let (keeper, mut state, health) = Keeper::open(&launch.data_folder, access);
        let notice = Rc::new(Notice { ui: ui.as_weak(), health: RefCell::new(Health::Saving) });
        if launch.kiosk {
            // Its owner's settings apply, but nobody's names, scores or games.
            state.retain(|key, _| key == "settings" || key.ends_with(".settings"));
        } else {
            notice.hear(health);
        }
        Self {
            keeper,
            initial: state.clone(),
            state: RefCell::new(state),
            staged: RefCell::default(),
            answers: InOrder::default(),
            notice,
        }
    }

    /// None if there is no such value, or it cannot be read.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.state.borrow().get(key)?).ok()
    }

    /// Putting the default back is then no change, and so never replaces what another window has stored meanwhile.
    pub fn get_or_default<T: Default + Serialize + DeserializeOwned>(&self, key: &str) -> T {
        self.state.borrow_mut().entry(key.to_owned()).or_insert_with(|| to_json(&T::default()));
        self.get(key).unwrap_or_default()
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
        self.staged.borrow_mut().edits.push((key.to_owned(), edit));
    }

    pub fn record(&self, finish: Finish) {
        self.staged.borrow_mut().finishes.extend(finish.counts().then(|| (finish, now())));
    }

    pub fn record_word(&self, round: WordRound, is_undone: bool) {
        let change = if is_undone { RoundChange::Retract(round) } else { RoundChange::Add(round, now()) };
        self.staged.borrow_mut().rounds.push(change);
    }

    /// Sends all that was put, amended and recorded to the disk, as one transaction.
    pub fn commit(&self) {
        let changes = self.staged.take();
        if !changes.is_empty() {
            let notice = Rc::clone(&self.notice);
            listen(self.keeper.save(changes), move |health| notice.hear(health));
        }
    }

    /// Runs `question` on the store's thread, and `hear` on this one.
    pub fn ask<Answer: Send + 'static>(
        &self,
        access: Access,
        question: impl FnOnce(&mut Database) -> Result<Answer, Fault> + Send + 'static,
        hear: impl FnOnce(Result<Answer, Fault>) + 'static,
    ) {
        self.answers.listen(self.keeper.ask(access, question), hear);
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
    fn hear(&self, health: Health) {
        let before = self.health.replace(health.clone());
        let is_old = before == health || matches!((before, &health), (Health::Salvaged(_), Health::Saving));
        if let Some(ui) = self.ui.upgrade().filter(|_| !is_old) {
            ui.global::<Problems>().set_notice(health.into());
        }
    }
}
