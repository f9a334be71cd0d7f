//! The forms' side of the store: the room, values by key, and the notice when they cannot be kept.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use slint::ComponentHandle;

use super::tasks::{InOrder, listen};
use super::ui::{AppWindow, Problems};
use crate::launch::Launch;
use crate::platform;
use crate::rules::Game;
use crate::rules::belongings::Robots;
use crate::rules::results::Finish;
use crate::rules::room::{self, Room};
use crate::store::{
    Access, Change, Database, FILE_NAME, Fault, Health, Loss, MEMBERSHIP_KEY, Membership, State, StoreThread, Stored,
};

/// The store's thread, and a count of the saves that it has been sent.
struct Line {
    store: StoreThread,
    saves: u64,
}

pub struct Storage {
    line: Rc<RefCell<Line>>,
    /// What a kiosk goes back to for each visitor.
    for_visitor: Option<(State, Room)>,
    state: RefCell<State>,
    room: RefCell<Room>,
    is_unread: bool,
    staged: RefCell<Vec<Change>>,
    answers: InOrder,
    finishes: Cell<u32>,
    notice: Rc<Notice>,
}

impl Storage {
    pub fn open(launch: &Launch, ui: &AppWindow) -> Self {
        let access = if launch.kiosk { Access::Read } else { Access::Write };
        let (store, Stored { mut state, mut room }, health) = StoreThread::open(&launch.data_folder, access);
        let is_unread = !launch.kiosk && matches!(health, Health::Unread(_));
        let notice = Rc::new(Notice { ui: ui.as_weak(), health: RefCell::new(Health::Saving) });
        if launch.kiosk {
            state.retain(|key, _| key == "settings");
            room = room.for_visitor();
            log_damage(&store, launch);
        } else {
            notice.receive(health);
        }
        for &game in Game::ALL.iter().filter(|&&game| !launch.resumes(game)) {
            room.start_afresh(game);
        }
        if let Some(skills) = launch.tictactoe {
            room.set_robots_for_this_run(Game::TicTacToe, Robots(skills.map(|skill| skill.map(Into::into))));
        }
        Self {
            line: Rc::new(RefCell::new(Line { store, saves: 0 })),
            for_visitor: launch.kiosk.then(|| (state.clone(), room.clone())),
            state: RefCell::new(state),
            room: RefCell::new(room),
            is_unread,
            staged: RefCell::default(),
            answers: InOrder::default(),
            finishes: Cell::new(0),
            notice,
        }
    }

    /// Whether the file could not be read at the start.
    pub const fn is_unread(&self) -> bool {
        self.is_unread
    }

    pub fn room(&self) -> Ref<'_, Room> {
        self.room.borrow()
    }

    /// The file follows whatever `change` does to the room.
    pub fn change_room<C: IntoIterator<Item = room::Change>>(&self, change: impl FnOnce(&mut Room) -> C) {
        let changes = change(&mut self.room.borrow_mut());
        self.staged.borrow_mut().extend(changes.into_iter().map(Change::Room));
    }

    pub fn take_in(&self, stored: Room) {
        self.room.borrow_mut().take_in(stored);
    }

    /// None if there is no such value, or it cannot be read.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.state.borrow().get(key)?).ok()
    }

    pub fn put(&self, key: &str, value: &impl Serialize) {
        let json = to_json(value);
        if self.state.borrow().get(key) != Some(&json) {
            self.edit(key, move |_| json.clone());
        }
    }

    /// Makes `change` here, and again on what the file holds by then, so that nothing but the change is written.
    pub fn amend<T>(&self, key: &str, change: impl Fn(&mut T) + Send + Sync + 'static)
    where
        T: Default + Serialize + DeserializeOwned,
    {
        self.edit(key, move |stored| {
            let mut value = stored.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
            change(&mut value);
            to_json(&value)
        });
    }

    fn edit(&self, key: &str, edit: impl Fn(Option<&str>) -> String + Send + Sync + 'static) {
        let value = edit(self.state.borrow().get(key).map(String::as_str));
        self.state.borrow_mut().insert(key.to_owned(), value);
        self.stage(Change::State(key.to_owned(), Arc::new(edit)));
    }

    /// Takes in a value that has been read from the file since the start.
    pub fn learn(&self, key: &str, json: String) {
        self.state.borrow_mut().insert(key.to_owned(), json);
    }

    /// As it was at the start, or after the last exchange.
    pub fn membership(&self) -> Option<Membership> {
        self.get(MEMBERSHIP_KEY)
    }

    /// The change is written by the next [`Self::commit`].
    pub fn stage(&self, change: Change) {
        self.staged.borrow_mut().push(change);
    }

    pub fn record(&self, finish: Finish) {
        self.finishes.update(|count| count + u32::from(finish.is_result()));
        self.stage(Change::Finish(finish, platform::now() / 1000));
    }

    /// How many games have been recorded since it was last asked.
    pub fn take_count_of_finishes(&self) -> u32 {
        self.finishes.take()
    }

    /// Sends all that was changed and recorded to the disk, as one transaction.
    pub fn commit(&self) {
        let changes = self.staged.take();
        if !changes.is_empty() {
            let mut line = self.line.borrow_mut();
            line.saves += 1;
            let notice = Rc::clone(&self.notice);
            listen(line.store.save(changes), move |health| notice.receive(health));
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
        let answer = self.line.borrow().store.ask(access, question);
        self.answers.listen(async move { answer.recv().await.ok() }, on_answer);
    }

    /// Another thread can wait on this until all that has been staged is in the file.
    pub fn once_saved(&self) -> async_channel::Receiver<Result<(), Fault>> {
        self.commit();
        self.line.borrow().store.ask(Access::Read, |_| Ok(()))
    }

    /// Reads the room as the file has it. The answer is never older than this window's own latest change.
    pub fn read_room(&self, on_answer: impl FnOnce(Result<Room, Fault>) + 'static) {
        self.commit();
        let line = Rc::downgrade(&self.line);
        let answer = async move {
            loop {
                let saves = line.upgrade()?.borrow().saves;
                let asked = line.upgrade()?.borrow().store.ask(Access::Read, |database| database.room());
                let answer = asked.recv().await.ok()?;
                if line.upgrade()?.borrow().saves == saves {
                    return Some(answer);
                }
            }
        };
        self.answers.listen(answer, on_answer);
    }

    #[cfg(feature = "internals")]
    pub fn awaits_an_answer(&self) -> bool {
        self.answers.is_waiting()
    }

    pub fn forget_visitor(&self) {
        if let Some((state, room)) = self.for_visitor.clone() {
            self.state.replace(state);
            self.room.replace(room);
        }
    }

    /// Returns what could not be saved even at a last try.
    pub fn close(&self) -> Option<Loss> {
        self.commit();
        self.line.borrow_mut().store.close()
    }
}

/// A kiosk shows no notice, so its technician is told in the log.
fn log_damage(store: &StoreThread, launch: &Launch) {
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
        if !is_old && let Some(ui) = self.ui.upgrade() {
            ui.global::<Problems>().set_notice(health.into());
        }
    }
}
