//! The one way in which a form tells the others: it posts an event, which every form hears once the action is over.

use std::cell::{Cell, RefCell};
use std::rc::Weak;

use crate::launch::UI_LANGUAGES;
use crate::rules::Game;
use crate::rules::lists::ListId;
use crate::rules::permissions::{Lock, Role};
use crate::rules::players::PlayerId;
use crate::rules::results::Finish;
use crate::rules::shelf::Prize;

pub enum Event {
    /// The window starts over from what is stored: at first, for a kiosk's next visitor, or once the file can be read.
    Loaded,
    /// None for the home screen.
    Screen(Option<Game>),
    Asleep(bool),
    /// There has been no input for so long that a pupil has probably gone.
    LeftAlone,
    Language(&'static str),
    Sound(bool),
    Lock(Lock),
    /// This computer has joined or left a class, or the teacher's pupils, lists or work have come.
    Class(Option<Role>),
    /// Who sits where, or what they are called, may have changed.
    Seats,
    /// Records, an exchange or another window may have changed the file, so it has to be read again.
    FileChanged,
    FileRead,
    /// A game has been recorded.
    Finished(Finish),
    /// A prize on the shelf is to be played for.
    GoFor(Prize),
    ClassViewOpened,
    /// This window has written what other computers of the class may have to hear of.
    NewsForClass,
    PupilsPageWanted(PlayerId),
    ListKept(ListId),
    /// The seated player has a new photo, or another square of theirs.
    PhotoChosen,
    PhotoCut,
    /// One of the settings file's pictures has been struck out.
    PictureDamaged,
    Closing,
}

/// What the window is like just now. Only an event changes it.
#[derive(Clone, Copy)]
pub struct Situation {
    pub game: Option<Game>,
    pub is_asleep: bool,
    pub language: &'static str,
    pub has_sound: bool,
    pub lock: Lock,
    pub role: Option<Role>,
}

impl Default for Situation {
    fn default() -> Self {
        Self { game: None, is_asleep: false, language: UI_LANGUAGES[0], has_sound: true, lock: Lock::Open, role: None }
    }
}

impl Situation {
    const fn after(self, event: &Event) -> Self {
        match *event {
            Event::Screen(game) => Self { game, ..self },
            Event::Closing => Self { game: None, ..self },
            Event::Asleep(is_asleep) => Self { is_asleep, ..self },
            Event::Language(language) => Self { language, ..self },
            Event::Sound(has_sound) => Self { has_sound, ..self },
            Event::Lock(lock) => Self { lock, ..self },
            Event::Class(role) => Self { role, ..self },
            _ => self,
        }
    }
}

pub trait Listener {
    fn hear(&self, event: &Event);
}

#[derive(Default)]
pub struct Events {
    situation: Cell<Situation>,
    queue: RefCell<Vec<Event>>,
    /// They hear in the order in which they were made.
    listeners: RefCell<Vec<Weak<dyn Listener>>>,
    is_acting: Cell<bool>,
}

impl Events {
    pub const fn situation(&self) -> Situation {
        self.situation.get()
    }

    pub fn add_listener(&self, listener: Weak<dyn Listener>) {
        self.listeners.borrow_mut().push(listener);
    }

    pub fn post(&self, event: Event) {
        self.queue.borrow_mut().push(event);
    }

    /// Runs an action. Unless it is part of another, what it has posted is then handed out.
    pub fn after(&self, action: impl FnOnce()) {
        let is_part_of_another = self.is_acting.replace(true);
        action();
        if !is_part_of_another {
            self.hand_out();
            self.is_acting.set(false);
        }
    }

    /// All that follows from one event is heard before the next. A form that is made on hearing one hears it too.
    fn hand_out(&self) {
        for event in self.queue.take() {
            self.situation.update(|situation| situation.after(&event));
            self.listeners.borrow_mut().retain(|listener| listener.strong_count() > 0);
            let in_turn = (0..).map_while(|place| self.listeners.borrow().get(place).cloned());
            for listener in in_turn.filter_map(|listener| listener.upgrade()) {
                listener.hear(&event);
            }
            self.hand_out();
        }
    }
}
