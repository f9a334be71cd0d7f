//! Who may do what, under a lock, in a kiosk or in a class.

use serde::{Deserialize, Serialize};

/// Pupil mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lock {
    #[default]
    Open,
    Pin,
    /// The settings file has set it for this run.
    Fixed,
    /// The data file cannot be read, and may hold a PIN.
    Unknown,
}

/// What a computer is in its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Teacher,
    Pupils,
}

/// What the owner has set for this run.
#[derive(Clone, Copy, Debug)]
pub struct HouseRules {
    pub is_kiosk: bool,
    pub has_free_text: bool,
    /// Lists and records cannot be changed.
    pub is_locked: bool,
}

/// What whoever is at the window may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::struct_excessive_bools, reason = "each is a yes or a no")]
pub struct Permissions {
    /// Open the chooser at all, and be offered it beside the faces.
    pub say_who_plays: bool,
    pub pick_players: bool,
    /// Or a word of their own.
    pub type_names: bool,
    /// A file may have to be named by typing its path.
    pub use_files: bool,
    /// Have a record, and so a shelf and words to practise.
    pub keep_records: bool,
    pub see_records: bool,
    /// And lists.
    pub change_records: bool,
    pub start_new_year: bool,
    pub switch_pupil_mode: bool,
    /// Choose hangman's topic for good, its rules and the language. Otherwise they are the teacher's.
    pub set_work: bool,
    /// Otherwise only the teacher's lists are offered, where there are any.
    pub play_any_topic: bool,
    pub play_nameless: bool,
    /// Take over what was won under no name.
    pub claim_prizes: bool,
}

impl Permissions {
    pub fn of(house: HouseRules, lock: Lock, role: Option<Role>) -> Self {
        let is_pupil = lock != Lock::Open;
        let has_teacher = role == Some(Role::Pupils);
        let say_who_plays = house.has_free_text || is_pupil;
        let type_names = house.has_free_text && !is_pupil;
        let use_files = type_names && !house.is_kiosk;
        let change_records = use_files && !house.is_locked;
        Self {
            say_who_plays,
            pick_players: say_who_plays && !house.is_kiosk,
            type_names,
            use_files,
            keep_records: !house.is_kiosk,
            see_records: !house.is_kiosk && !is_pupil,
            change_records,
            start_new_year: change_records && !has_teacher,
            switch_pupil_mode: match lock {
                Lock::Open => !house.is_kiosk && !house.is_locked,
                Lock::Pin => true,
                Lock::Fixed | Lock::Unknown => false,
            },
            set_work: !is_pupil && !has_teacher,
            play_any_topic: !is_pupil,
            play_nameless: house.is_kiosk || matches!(lock, Lock::Open | Lock::Unknown),
            claim_prizes: !house.is_kiosk && !is_pupil && role.is_none(),
        }
    }
}
