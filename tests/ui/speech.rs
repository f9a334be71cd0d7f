//! What a screen reader is told, and in what order.

use std::time::Duration;

use parlour::internals::gui::on_screen_reader;
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;

use crate::resume::unable_to_save;
use crate::rig::{App, on_board, seeded};
use crate::word_lists::previewing;

/// Orca drops an announcement that follows another sooner than this.
const SHORTEST_PAUSE_MS: u64 = 100;
const STEP_MS: u64 = 10;

/// What is announced from `action` until two seconds after it.
fn heard(app: &App, action: impl FnOnce()) -> Vec<String> {
    let words = || ["status", "announcer", "remark"].map(|id| (id.to_owned(), app.name(id)));
    let (mut before, mut announced, mut quiet_ms) = (words(), Vec::new(), SHORTEST_PAUSE_MS);
    action();
    for _ in 0..2000 / STEP_MS {
        app.wait(STEP_MS);
        quiet_ms += STEP_MS;
        let (now, live) = (words(), app.speakers());
        for (_, said) in now.iter().filter(|region| !before.contains(region) && live.contains(&region.0)) {
            assert!(quiet_ms >= SHORTEST_PAUSE_MS, "“{said}” comes too soon after {announced:?}");
            announced.push(said.clone());
            quiet_ms = 0;
        }
        before = now;
    }
    announced
}

#[test]
fn a_screen_reader_is_prepared_for_once_and_told_what_is_on_show() {
    let app = unable_to_save(seeded(Game::Hangman));
    app.keys("e");
    app.until(|app| app.has("notice"));
    app.wait(1000);
    let (prepare, prepared) = std::sync::mpsc::channel();
    on_screen_reader(app.ui(), move || prepare.send(()).unwrap());
    app.draw();
    assert_eq!(prepared.try_iter().count(), 0, "drawing the window is not reading it");
    assert_eq!(heard(&app, || ()), [format!("{}\n{}", app.name("notice"), app.name("status"))]);
    assert_eq!(prepared.try_iter().count(), 1);
}

#[test]
fn a_notice_waits_for_the_status() {
    let app = unable_to_save(Launch::default());
    let said = heard(&app, || {
        app.keys("ctrl+2");
        app.until(|app| app.has("notice"));
    });
    assert_eq!(said, [app.name("status"), app.name("notice")]);
}

#[test]
fn an_error_is_said_after_every_try() {
    let app = App::start(on_board("726548103"));
    app.keys("alt+g d 1");
    for attempt in [&|| app.keys("Enter"), &|| app.keys("Enter"), &|| app.click("dialog-ok")] as [&dyn Fn(); 3] {
        assert_eq!(heard(&app, attempt), [app.name("dialog-error")]);
    }
}

#[test]
fn a_dialog_that_opens_on_an_error_says_it() {
    let app = App::start(on_board("726548103"));
    app.click("pictures picture-photo");
    for _ in 0..2 {
        let said = heard(&app, || {
            app.fill("path", &format!("{}\n", app.path("gone.png").display()));
            app.until(|app| app.has("path"));
        });
        assert_eq!(said.last().unwrap(), "There is no such file or folder.");
    }
}

#[test]
fn the_records_are_said_for_each_game_in_turn() {
    let app = App::start(seeded(Game::TicTacToe));
    app.keys("1 4 2 5 3 Enter");
    let opening = heard(&app, || {
        app.keys("alt+o r");
        app.until(|app| app.number("records-played") > 0);
    });
    assert_eq!(opening.last().unwrap(), "Player X, Tic-Tac-Toe. Played: 1, Won: 1");
    let stepping = heard(&app, || {
        app.click("records-game-1");
        app.until(|app| app.number("records-played") == 0);
    });
    assert_eq!(stepping.last().unwrap(), "Player X, Guessing Game. Played: 0, Won: 0");
}

#[test]
fn a_list_that_is_scrolled_says_where_it_has_come_to() {
    let app = previewing(b"one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine\nten\neleven\ntwelve\nthirteen");
    assert_eq!(heard(&app, || app.click("list-page-next")), ["2 / 3"]);
}

#[test]
fn an_idle_visitor_hears_the_warning() {
    let app = App::start(Launch { kiosk: true, idle_reset: Some(Duration::from_secs(30)), ..Launch::default() });
    app.tap("open-tictactoe cell-1");
    app.wait(19_500);
    assert_eq!(heard(&app, || ()), ["Still playing? Touch the screen to carry on."]);
}

#[test]
fn a_form_that_is_left_does_not_speak_over_the_next() {
    let app = App::start(Launch::default());
    let status_after = |keys: &str| {
        app.keys(keys);
        app.wait(50);
        app.name("status")
    };
    let statuses = [0, 1, 2, 3, 4].map(|screen| status_after(&format!("ctrl+{screen}")));
    for (to, status) in statuses.iter().enumerate() {
        for from in 0..5 {
            assert_eq!(&status_after(&format!("ctrl+{from} ctrl+{to}")), status, "from {from}");
        }
    }
    status_after("1 4 2 5 3 Enter");
    assert_eq!(app.name("announcer"), "");
}
