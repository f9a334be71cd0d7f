//! Kiosk mode.

use std::time::Duration;

use parlour::internals::gui::ui::Theme;
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, SharedString};

use crate::rig::platform::CLIPBOARD;
use crate::rig::{App, seeded};

pub fn kiosk() -> Launch {
    Launch { kiosk: true, idle_reset: Some(Duration::from_secs(30)), ..Launch::default() }
}

/// One whose owner lets visitors type.
pub fn kiosk_with_names() -> Launch {
    let mut launch = kiosk();
    launch.restrictions.free_text = Some(true);
    launch
}

#[test]
fn as_it_comes_nothing_that_a_visitor_types_is_left_on_the_screen() {
    let app = App::start(kiosk());
    for screen in 0..=4 {
        for menu in ["shift", "alt+g", "alt+o"] {
            app.keys(&format!("Esc ctrl+{screen} {menu}"));
            let boxes = ["name-x", "name-o", "own-word", "player", "seat-1", "menu-names", "menu-deal"];
            assert!(boxes.iter().all(|id| !app.has(id)), "screen {screen}");
        }
    }
}

#[test]
fn a_new_visitor_finds_nothing_of_the_last_one_even_on_the_clipboard() {
    let app = App::start(kiosk_with_names());
    app.tap("open-tictactoe name-x key-a");
    app.keys("ctrl+a ctrl+c Enter 5");
    assert_eq!(CLIPBOARD.with_borrow(String::len), 1);
    app.tap("home new-visitor");
    app.wait(500);
    app.tap("open-tictactoe");
    assert_eq!([app.value("name-x"), app.cells(), CLIPBOARD.take()], ["", ".........", ""]);
}

#[test]
fn a_key_that_is_stuck_down_neither_holds_off_the_reset_nor_ends_the_attract_screen() {
    for key in [Key::RightArrow.into(), SharedString::from("A")] {
        let app = App::start(Launch { attract: true, ..kiosk() });
        app.tap("open-tictactoe");
        app.send(WindowEvent::KeyPressed { text: key.clone() });
        for _ in 0..160 {
            app.wait(250);
            app.send(WindowEvent::KeyPressRepeated { text: key.clone() });
        }
        assert!(app.has("attract"), "{key:?}");
    }
}

#[test]
fn there_is_no_way_out_and_no_way_to_files() {
    let app = App::start(kiosk());
    let desktop = App::start(Launch::default());
    for (keys, offered, withheld) in [
        ("ctrl+4 alt+g", "menu-new-game", &["exit", "menu-exit"][..]),
        ("alt+o", "menu-theme", &["menu-records"]),
        ("Esc ctrl+2 alt+g", "menu-level", &["menu-deal"]),
        ("Esc pictures", "picture-rocket", &["picture-photo"]),
        ("Esc ctrl+0", "open-guess", &["shelf", "player"]),
        ("ctrl+3", "topic", &["add-list", "own-word"]),
    ] {
        for window in [&app, &desktop] {
            window.steps(keys);
            assert!(window.has(offered), "after {keys}");
        }
        assert!(withheld.iter().all(|id| desktop.has(id) && !app.has(id)), "after {keys}");
    }
    app.keys("alt+x");
    app.send(WindowEvent::CloseRequested);
    assert!(app.window().is_visible());
}

#[test]
fn games_limits_the_choice() {
    let app = App::start(Launch { games: vec![Game::Puzzle, Game::Hangman], ..kiosk() });
    app.keys("ctrl+1 ctrl+4");
    assert_eq!(
        ["open-guess", "open-puzzle", "open-hangman", "open-tictactoe"].map(|id| app.has(id)),
        [false, true, true, false]
    );
}

#[test]
fn an_idle_visitor_is_warned_and_then_forgotten() {
    let app = App::start(kiosk_with_names());
    app.tap("open-tictactoe name-x key-a key-done");
    app.keys("Enter 1 4 2 5 3 Enter 5 alt+c r");
    app.wait(21_000);
    app.says("idle-warning", "Still playing?");
    app.tap("cell-1");
    assert_eq!((app.has("idle-warning"), app.cells().as_str()), (false, "....O...."));
    app.keys("alt+o l d F1");
    app.wait(30_100);
    assert!(!app.has("dialog") && !app.has("idle-warning") && !app.ui().global::<Theme>().get_coloured());
    app.tap("open-tictactoe");
    assert_eq!((app.name("score-x").as_str(), app.cells().as_str()), ("Player X score: 0", "........."));
    assert!(!app.close().path().join("data").exists());
}

#[test]
fn it_takes_its_owners_settings_but_not_their_names_or_games() {
    let app = App::start(seeded(Game::TicTacToe));
    app.fill("name-x", "Ada\n");
    app.keys("5 alt+c g");
    let app = app.restart(kiosk_with_names());
    app.keys("ctrl+4");
    assert!(app.ui().global::<Theme>().get_coloured());
    assert_eq!((app.value("name-x").as_str(), app.cells().as_str()), ("", "........."));
}

#[test]
fn new_visitor_stays_at_home_until_the_idle_reset() {
    let app = App::start(Launch { attract: true, ..kiosk() });
    app.tap("new-visitor");
    assert!(!app.has("attract"));
    app.wait(30_000);
    assert!(app.has("attract"));
}

#[test]
fn no_live_region_keeps_what_the_last_visitor_did_and_about_shows_no_path() {
    let app = App::start(Launch { attract: true, ..kiosk_with_names() });
    app.tap("open-tictactoe");
    app.fill("name-x", "Wilhelmina\n");
    app.keys("1 4 2 5 3");
    app.says("announcer", "Wilhelmina");
    app.wait(30_000);
    assert!(app.has("attract") && app.name("announcer").is_empty() && app.name("remark").is_empty());
    app.keys("Enter alt+a");
    assert!(!app.name("dialog").contains("NOTICES"));
}
