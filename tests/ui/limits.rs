//! No box takes more text than it can draw.

use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;

use crate::dialogs::Dialog;
use crate::rig::platform::CLIPBOARD;
use crate::rig::{App, seeded};

/// Gives how many boxes there were to try.
fn flood_every_box(app: &App, behind: &[String]) -> usize {
    let is_one_line = |id: &str| {
        !["list-text", "players-text", "letter-box"].contains(&id) && !behind.iter().any(|other| other == id)
    };
    let boxes: Vec<_> = app.controls().into_iter().filter(|it| it.editable && is_one_line(&it.id)).collect();
    for control in &boxes {
        app.click(&control.id);
        for flood in ["W".repeat(5000), "x".repeat(70_000), format!("e{}", "\u{301}".repeat(5000))] {
            CLIPBOARD.set(flood);
            app.keys("ctrl+a ctrl+v");
            app.says("tooltip", "This box takes at most");
            app.keys("ctrl+a");
            app.draw();
            assert_eq!(app.value(&control.id), control.value, "{}", control.id);
        }
    }
    boxes.len()
}

#[test]
fn a_long_paste_is_refused_in_every_box_with_its_limit() {
    let (app, mut boxes) = (App::start(Launch::default()), 0);
    for (screen, game) in (1..).zip(Game::ALL) {
        app.keys(&format!("ctrl+{screen}"));
        app.keys(if *game == Game::Guess { "Enter" } else { "shift" });
        boxes += flood_every_box(&app, &[]);
        let form: Vec<_> = app.controls().into_iter().map(|control| control.id).collect();
        let shared = if screen == 1 { Dialog::of_shell() } else { Vec::new() };
        for dialog in [Dialog::of(*game), shared].concat() {
            boxes += dialog.during(&app, || flood_every_box(&app, &form));
        }
    }
    assert!(boxes >= 12, "{boxes}");
}

#[test]
fn typing_stops_at_the_limit_and_keeps_what_was_there() {
    let app = App::start(seeded(Game::TicTacToe));
    app.fill("name-x", &"a".repeat(61));
    app.says("tooltip", "at most 60 characters");
    assert_eq!(app.value("name-x"), "a".repeat(60));
}

#[test]
fn a_list_too_long_for_its_box_is_read_at_once() {
    for count in [400, 30_000] {
        let app = App::start(seeded(Game::Hangman));
        CLIPBOARD.set((0..count).flat_map(|number: u32| [format!("w{number}"), "\n".into()]).collect());
        app.click("add-list");
        app.keys("ctrl+v ctrl+a");
        app.draw();
        app.until(|app| app.name("dialog").starts_with(&format!("{count} words")));
    }
}
