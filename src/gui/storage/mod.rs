//! The window's copy of what is stored, and its line to the store's thread.

mod notice;
mod values;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use self::notice::{Notice, log_damage};
use super::tasks::{InOrder, listen};
use super::ui::AppWindow;
use crate::launch::Launch;
use crate::platform;
use crate::rules::results::Finish;
use crate::rules::room::{Room, ThisRun};
use crate::store::{Access, Change, Database, Fault, Health, Loss, State, StoreThread, Stored};

pub struct Storage {
    store: RefCell<StoreThread>,
    saves: Cell<u64>,
    pub(super) room: RefCell<Room>,
    state: RefCell<State>,
    /// What a kiosk goes back to for each visitor.
    for_visitor: Option<Stored>,
    is_unread: Cell<bool>,
    pub(super) has_news_for_class: Cell<bool>,
    staged: RefCell<Vec<Change>>,
    answers: InOrder,
    notice: Rc<Notice>,
}

impl Storage {
    pub fn open(launch: &Launch, ui: &AppWindow) -> Self {
        let access = if launch.kiosk { Access::Read } else { Access::Write };
        let (store, Stored { mut state, mut room }, health) = StoreThread::open(&launch.data_folder, access);
        let is_unread = !launch.kiosk && matches!(health, Health::Unread(_));
        let notice = Rc::new(Notice::new(ui));
        if launch.kiosk {
            state.retain(|key, _| key == "settings");
            room = room.for_visitor();
            log_damage(&store, launch);
        } else {
            notice.receive(health);
        }
        Self {
            store: RefCell::new(store),
            saves: Cell::new(0),
            for_visitor: launch.kiosk.then(|| Stored { state: state.clone(), room: room.for_visitor() }),
            room: RefCell::new(room.during(launch.this_run())),
            state: RefCell::new(state),
            is_unread: Cell::new(is_unread),
            has_news_for_class: Cell::new(false),
            staged: RefCell::default(),
            answers: InOrder::default(),
            notice,
        }
    }

    /// Whether the file has yet to be read for the first time.
    pub const fn is_unread(&self) -> bool {
        self.is_unread.get()
    }

    pub fn take_in(&self, Stored { state, room }: Stored) {
        self.state.replace(state);
        if self.is_unread.replace(false) {
            self.room.borrow_mut().take_in_late(room);
            self.notice.note_that_file_is_read();
        } else {
            self.room.borrow_mut().take_in(room);
        }
    }

    pub fn forget_visitor(&self, this_run: ThisRun) {
        if let Some(Stored { state, room }) = &self.for_visitor {
            self.state.replace(state.clone());
            self.room.replace(room.for_visitor().during(this_run));
        }
    }

    pub fn record(&self, finish: Finish) {
        self.stage(Change::Finish(finish, platform::now() / 1000));
    }

    /// The change is written by the next [`Self::commit`].
    fn stage(&self, change: Change) {
        self.stage_room();
        self.staged.borrow_mut().push(change);
    }

    /// No stored game is replaced before it has been read.
    fn stage_room(&self) {
        let mut changes = self.room.borrow_mut().take_changes();
        changes.retain(|change| !(self.is_unread() && change.replaces_a_belonging()));
        self.staged.borrow_mut().extend(changes.into_iter().map(Change::Room));
    }

    /// Sends all that was changed and recorded to the disk, as one transaction.
    pub fn commit(&self) {
        self.stage_room();
        let changes = self.staged.take();
        if !changes.is_empty() {
            self.has_news_for_class.update(|has| has || changes.iter().any(Change::concerns_a_class));
            self.saves.update(|saves| saves + 1);
            let notice = Rc::clone(&self.notice);
            listen(self.store.borrow().save(changes), move |health| notice.receive(health));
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
        self.has_news_for_class.update(|has| has || access == Access::Write);
        self.answers.listen(self.store.borrow().ask(access, question), on_answer);
    }

    /// Another thread can wait on this until all that has been staged is in the file.
    pub fn once_saved(&self) -> async_channel::Receiver<Result<(), Fault>> {
        self.commit();
        self.store.borrow().ask(Access::Read, |_| Ok(()))
    }

    /// How many saves the store has been sent. An answer is out of date if this has grown since its question.
    pub fn saves(&self) -> u64 {
        self.commit();
        self.saves.get()
    }

    #[cfg(feature = "internals")]
    pub fn awaits_an_answer(&self) -> bool {
        self.answers.is_waiting()
    }

    /// Returns what could not be saved even at a last try.
    pub fn close(&self) -> Option<Loss> {
        self.room.borrow_mut().put_words_away();
        if self.is_unread() {
            self.staged.borrow_mut().extend(self.room.borrow().begun_games().into_iter().map(Change::Room));
        }
        self.commit();
        self.store.borrow_mut().close()
    }
}
