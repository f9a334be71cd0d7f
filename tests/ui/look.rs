//! Sizes, uncut text, access keys and announcements, in every size and language.
//!
//! No game or menu is named here: each is found in the list of games or in the window.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use i_slint_core::lengths::{LogicalRect, LogicalSize};
use parlour::internals::gui::ui::{DialogName, Letters};
use parlour::internals::launch::{GivenList, Launch};
use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::{Entry, WordList};
use slint::ComponentHandle;

use crate::dialogs::Dialog;
use crate::rig::{App, on_board, on_word, seeded};
use crate::settings_file::{MUSEUM, set_up};

/// Each with the least that a target and a text may measure there.
pub const SIZES: [(u16, u16, f32, f32); 5] = [
    (480, 320, 40.0, 11.5),
    (800, 480, 48.0, 14.0),
    (720, 720, 48.0, 14.0),
    (480, 800, 48.0, 14.0),
    (1920, 1080, 48.0, 20.0),
];

/// Gathers all that is wrong, since one change to the markup tends to show in several places.
struct Inspector {
    app: App,
    faults: BTreeSet<String>,
    measured: HashSet<(String, [u32; 3])>,
    /// The access key of each label that has been drawn.
    keys: Rc<RefCell<HashMap<String, char>>>,
}

impl Inspector {
    fn new(launch: Launch) -> Self {
        Self::of(App::start(launch))
    }

    fn of(app: App) -> Self {
        let keys = Rc::<RefCell<HashMap<_, _>>>::default();
        let noted = Rc::clone(&keys);
        app.ui().global::<Letters>().on_access_key(move |label| {
            let key = label.split_once('&').and_then(|(_, rest)| rest.chars().next()).unwrap_or('?');
            noted.borrow_mut().insert(label.replace('&', ""), key.to_ascii_lowercase());
            key.into()
        });
        Self { app, faults: BTreeSet::new(), measured: HashSet::new(), keys }
    }

    fn check(&mut self, scene: &str) {
        let (app, focused) = (&self.app, self.app.focused());
        for (width, height, target, smallest_text) in SIZES {
            app.resize(width, height);
            assert_eq!(app.focused(), focused, "{scene} at {width}×{height}");
            let window = LogicalRect::from_size(LogicalSize::new(width.into(), height.into())).inflate(0.5, 0.5);
            let mut note = |is_wrong: bool, what: &str, fault: &str| {
                self.faults.extend(is_wrong.then(|| format!("{width}×{height}: {what} {fault}")));
            };
            for control in app.controls() {
                let (is_target, id) = (control.interactive, format!("`{}`", control.id));
                note(!window.contains_rect(&control.area), &id, &format!("is outside the window in {scene}"));
                note(is_target && control.area.width().min(control.area.height()) < target - 0.1, &id, "is too small");
                note(is_target && (control.name.is_empty() || control.description.is_empty()), &id, "is unexplained");
            }
            for text in app.texts() {
                let shape = [text.area.width(), text.area.height(), text.font_size].map(f32::to_bits);
                if self.measured.insert((text.words.clone(), shape)) && !text.is_slints_own() {
                    let (needed, has, words) = (app.room_for(&text), text.area.size, format!("{:?}", text.words));
                    let is_cut = needed.width > has.width + 0.5 || needed.height > has.height + 0.5;
                    note(is_cut, &words, &format!("needs {needed:?} and has {has:?} in {scene}"));
                    note(!text.in_picture && text.font_size < smallest_text - 0.1, &words, "is too small to read");
                }
            }
        }
        assert_ne!(app.focused(), "", "{scene}");
        assert_eq!(app.strays(), [""; 0], "{scene}");
        // Of two announcements made at once, Orca drops one. A remark waits its turn.
        let speakers: Vec<_> = app.speakers().into_iter().filter(|id| id != "remark").collect();
        assert_eq!(speakers, [if app.has("dialog") { "announcer" } else { "status" }], "{scene}");
        assert_eq!(app.name("announcer"), app.names("dialog").concat(), "{scene}");
    }

    /// Checks the access keys among the controls that are not `behind`, and then each menu that those open.
    fn check_menus(&mut self, path: &str, behind: &[String], seen: &mut HashSet<String>) {
        let (controls, mut taken) = (self.app.controls(), HashSet::new());
        let ids: Vec<_> = controls.iter().map(|control| control.id.clone()).collect();
        let new: Vec<_> = controls.into_iter().filter(|it| it.interactive && !behind.contains(&it.id)).collect();
        for control in &new {
            // The help button has the name of a menu's item, but not its key.
            let key = self.keys.borrow().get(&control.name).copied().filter(|_| control.id != "help");
            let is_own = key.is_some_and(|key| key.is_ascii_alphanumeric() && taken.insert(key));
            assert!(
                is_own || key.is_none() && !control.id.starts_with("menu-"),
                "{} has no access key of its own",
                control.name
            );
        }
        self.app.keys("Esc Esc");
        for opener in new.iter().filter(|control| control.expandable) {
            let path = format!("{path} {}", opener.id);
            self.app.click(path.trim());
            if seen.insert(self.app.controls().into_iter().filter(|it| !ids.contains(&it.id)).map(|it| it.id).collect())
            {
                self.check(&path);
                self.check_menus(&path, &ids, seen);
            }
            self.app.keys("Esc Esc");
        }
    }

    #[track_caller]
    fn report(self) {
        assert!(self.faults.is_empty(), "{}", Vec::from_iter(self.faults).join("\n"));
    }
}

fn inspect_everything(language: &str) {
    let mut inspector = Inspector::new(Launch { language: Some(language.into()), seed: Some(1), ..Launch::default() });
    let mut menus_seen = HashSet::new();
    for (screen, game) in (1..).zip(Game::ALL.iter().map(Some)).chain([(0, None)]) {
        inspector.app.keys(&format!("ctrl+{screen}"));
        inspector.check(&format!("screen {screen}"));
        inspector.check_menus("", &[], &mut menus_seen);
        let mut dialogs = game.map(|&game| [Dialog::of(game), vec![Dialog::Result]].concat()).unwrap_or_default();
        dialogs.extend(if screen == 1 { Dialog::of_shell() } else { vec![Dialog::Named(DialogName::Help)] });
        for dialog in dialogs {
            dialog.set(&inspector.app, true);
            inspector.check(&format!("{dialog:?} on screen {screen}"));
            dialog.set(&inspector.app, false);
        }
    }
    inspector.app.keys("ctrl+1");
    inspector.app.tap("menu-options menu-names key-more");
    inspector.check("the keyboard");
    inspector.report();
}

#[test]
fn everything_fits_in_english() {
    inspect_everything("en");
}

#[test]
fn everything_fits_in_german() {
    inspect_everything("de");
}

#[test]
fn everything_fits_in_spanish() {
    inspect_everything("es");
}

#[test]
fn everything_fits_in_french() {
    inspect_everything("fr");
}

#[test]
fn the_longer_things_that_play_says_fit_too() {
    for language in parlour::internals::launch::UI_LANGUAGES {
        let mut launch = Launch { language: Some(language.into()), game: None, ..on_word("hippopotamuses") };
        launch.puzzle.board = "123456078".parse().ok();
        let mut inspector = Inspector::new(launch);
        for (keys, clicks) in [
            ("ctrl+1 Enter 9 Enter", ""),
            ("1 Enter", "opponent"),
            ("", "clear"),
            ("ctrl+2 Left Down", "hint"),
            ("Up Left", ""),
            ("Enter Left Up Right Down", "new-game"),
            ("ctrl+3", ""),
            ("h i p o t a m u s e", ""),
            ("Enter a", "new-game"),
            ("ctrl+4 1 5 9", "hint"),
            ("3 7 4 8", ""),
            ("Enter 1", "opponent reset"),
        ] {
            keys.split_terminator(' ').for_each(|key| inspector.app.keys(key));
            clicks.split_terminator(' ').for_each(|id| inspector.app.click(id));
            inspector.check(&format!("{language} after {keys} {clicks}"));
        }
        inspector.report();
    }
}

#[test]
fn a_museums_long_name_and_captions_fit() {
    let (folder, launch) = set_up(MUSEUM);
    let mut inspector = Inspector::of(App::start_in(folder, Launch { language: Some("de".into()), ..launch }));
    for screen in [0, 1, 3, 4, 2] {
        inspector.app.keys(&format!("ctrl+{screen}"));
        inspector.check(&format!("screen {screen}"));
    }
    inspector.app.click("new-game");
    inspector.app.until(|app| app.names("caption").concat().len() > 100);
    inspector.check("the long caption");
    inspector.report();
}

#[test]
fn a_name_of_any_length_fits() {
    for length in [14, 17, 20, 23, 26, 32] {
        let (folder, launch) = set_up(&format!("name = '{}'", &"HARBOUR MUSEUM Games and Puzzles"[..length]));
        let mut inspector = Inspector::of(App::start_in(folder, launch));
        inspector.check(&format!("{length} characters"));
        inspector.report();
    }
}

#[test]
fn a_page_of_known_names_fits_and_keeps_the_focus() {
    let mut inspector = Inspector::new(on_word("happy"));
    for pupil in 1..=16 {
        inspector.app.click("player");
        inspector.app.type_text(&format!("Pupil {pupil}\n"));
    }
    inspector.app.click("player");
    inspector.app.until(|app| app.has("known-name-16"));
    inspector.app.keys("shift+Tab shift+Tab shift+Tab");
    assert_eq!(inspector.app.focused(), "known-name-15");
    inspector.check("sixteen names");
    inspector.report();
}

#[test]
fn a_window_with_no_size_keeps_its_lengths_above_zero() {
    let mut inspector = Inspector::new(Launch::default());
    Dialog::Named(DialogName::Records).set(&inspector.app, true);
    inspector.app.resize(0, 0);
    assert!(inspector.app.control("dialog-ok").area.height() > 0.0);
    inspector.check("restored");
    inspector.report();
}

#[test]
fn the_largest_keyboard_fits_at_800_by_480_either_way_round() {
    let app = App::start(on_word(&('一'..).take(45).collect::<String>()));
    for (width, height) in [(800, 480), (480, 800)] {
        app.resize(width, height);
        let keys: Vec<_> = app.controls().into_iter().filter(|control| control.id.starts_with("letter-")).collect();
        let top_of_tools = app.control("hint").area.min_y() + 0.5;
        assert_eq!(keys.len(), 45 + 1);
        assert!(
            keys.iter().all(|key| key.area.width().min(key.area.height()) > 47.9 && key.area.max_y() < top_of_tools)
        );
        assert!(app.control("hint").area.max_y() <= height.into());
    }
}

#[test]
fn many_keys_fit_with_a_clue() {
    for (word, language) in [("नमस्ते", "hi"), ("แมว", "th")] {
        let (mut launch, entries) = (seeded(Game::Hangman), Entry::from_lines(&format!("{word}\tA clue")));
        launch.hangman.list = Some(GivenList::new("List", WordList::in_language(entries, language)));
        let app = App::start(launch);
        for (width, height) in [(800, 480), (1280, 720), (480, 800), (480, 320)] {
            app.resize(width, height);
            assert!(app.control("new-game").area.max_y() <= height.into(), "{language} at {width}×{height}");
        }
    }
}

#[test]
fn a_message_box_leaves_the_finished_board_in_view() {
    let app = App::start(Launch::default());
    for (screen, board) in [
        (1, &["score-1", "computer-2"][..]),
        (2, &["cell-1", "cell-9"]),
        (3, &["word", "drawing"]),
        (4, &["cell-3", "cell-7", "exit"]),
    ] {
        app.keys(&format!("ctrl+{screen}"));
        Dialog::Result.set(&app, true);
        for (width, height, ..) in SIZES {
            app.resize(width, height);
            let message = app.control("dialog").area.inflate(-0.1, -0.1);
            assert!(board.iter().all(|id| !message.intersects(&app.control(id).area)), "screen {screen} at {width}");
        }
        Dialog::Result.set(&app, false);
    }
}

#[test]
fn a_headline_is_large_unless_it_would_not_fit() {
    let size_after = |launch, keys: &str, headline: &str| {
        let app = App::start(launch);
        app.keys(keys);
        app.texts().into_iter().find(|text| text.words.starts_with(headline)).unwrap().font_size
    };
    let large = size_after(on_word("ox"), "o x", "You found it");
    assert!(size_after(on_board("123456708"), "Left", "Congratulations") >= large);
    assert!(size_after(on_word("mmmmmmmmmmww"), "m w", "You found it") < large);
}

#[test]
fn a_control_under_a_resting_mouse_is_not_lit_behind_a_message_box_or_a_menu() {
    for covering in ["1 4 2 5 3", "alt+o"] {
        let beneath = |under_mouse| {
            let app = App::start(seeded(Game::TicTacToe));
            app.hover(under_mouse);
            app.keys(covering);
            let reset = app.control("reset").area.to_u32();
            app.picture().get_pixel(reset.min_x() + 12, reset.center().y).0
        };
        assert_eq!(beneath("reset"), beneath("score-draws"), "{covering}");
    }
}
