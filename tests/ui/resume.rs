//! Starting again where one left off, and being told when that will not work.

use std::fs;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use parlour::internals::gui::ui::{Look, Theme};
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use slint::ComponentHandle;

use crate::kiosk::kiosk;
use crate::rig::{App, on_board, on_word, platform, playing, seeded};
use crate::word_lists::type_in_a_list;

/// Leaves something in every part of the file.
pub fn played() -> App {
    let app =
        App::start(Launch { game: Some(Game::Guess), puzzle: on_board("726548103").puzzle, ..seeded(Game::Guess) });
    app.type_text("\n9\n1\n");
    app.keys("ctrl+2 Down Left ctrl+z ctrl+3");
    type_in_a_list(&app, "Vecka 1", "bär,Rött och sött\nblå,Som havet");
    app.until(|app| app.has("letter-å"));
    app.keys("alt+g r m b z ctrl+4");
    app.fill("name-x", "Ada\n");
    app.keys("1 4 2 5 3 Enter 5 alt+c b alt+o t d alt+o l f");
    app
}

pub fn check_resumed(app: &App) {
    let theme = app.ui().global::<Theme>();
    assert_eq!(
        (theme.get_look(), theme.get_colour(), app.name("menu-game").as_str()),
        (Look::Dark, theme.get_blue(), "Jeu")
    );
    app.keys("alt+o l e ctrl+1");
    assert_eq!((app.number("score-1"), app.value("computer-1").as_str(), app.focused().as_str()), (1, "8", "guess-2"));
    app.keys("ctrl+2 ctrl+y");
    assert_eq!((app.cells().as_str(), app.number("moves")), ("72658.143", 2));
    app.keys("ctrl+3");
    app.until(|app| app.name("topic").contains("Vecka 1"));
    assert_eq!((app.name("word").as_str(), app.number("guesses-left"), app.has("letter-å")), ("Word: b**", 9, true));
    app.keys("ctrl+4");
    assert_eq!((app.name("score-x").as_str(), app.cells().as_str()), ("Ada score: 1", "....O...."));
    app.keys("alt+o r");
    app.until(|app| app.number("records-won") == 1);
}

pub fn holding(bytes: &[u8]) -> Rc<tempfile::TempDir> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/parlour.db"), bytes).unwrap();
    Rc::new(folder)
}

#[test]
fn everything_is_as_it_was_left() {
    check_resumed(&played().restart(Launch::default()));
}

#[test]
fn a_version_1_file_opens_whole() {
    check_resumed(&App::start_in(holding(include_bytes!("../fixtures/parlour-1.db")), Launch::default()));
}

#[test]
fn a_version_3_file_opens_whole() {
    check_resumed(&App::start_in(holding(include_bytes!("../fixtures/parlour-3.db")), Launch::default()));
}

#[test]
fn a_version_4_file_opens_whole() {
    check_resumed(&App::start_in(holding(include_bytes!("../fixtures/parlour-4.db")), Launch::default()));
}

#[test]
fn a_version_5_file_opens_whole() {
    check_resumed(&App::start_in(holding(include_bytes!("../fixtures/parlour-5.db")), Launch::default()));
}

#[test]
fn a_version_2_file_keeps_the_word_in_progress_and_each_pupils_way_through_the_list() {
    let app = App::start_in(holding(include_bytes!("../fixtures/parlour-2.db")), playing(Game::Hangman));
    assert_eq!([app.name("player"), app.name("clue")], ["Playing: Pupil 2", "Clue: It bends your leg"]);
    app.type_text("kne\n");
    app.says("dialog", "You found every word");
    app.keys("Enter");
    app.play_as("Pupil 1");
    app.type_text("kne\n");
    app.says("dialog", "You found every word");
    assert_eq!(app.records().map(|rows| rows.len()), [6, 6]);
}

#[test]
fn a_board_a_word_or_a_seed_starts_only_that_game_afresh() {
    let app = played().restart(Launch { seed: None, language: Some("en".into()), ..on_board("123456708") });
    assert_eq!(app.cells(), "1234567.8");
    let app = app.restart(Launch { seed: None, ..on_word("happy") });
    app.says("word", " *****");
    let app = app.restart(seeded(Game::Guess));
    assert_eq!(app.focused(), "ready");
    app.keys("ctrl+4");
    assert_eq!(app.number("score-x"), 1);
}

#[test]
fn a_game_that_does_not_replay_is_dropped_alone() {
    let folder = played().close();
    let file = rusqlite::Connection::open(folder.path().join("data/parlour.db")).unwrap();
    assert_eq!(
        file.execute(
            "UPDATE belongings SET value = replace(value, '[4]', '[7]') WHERE game = 'puzzle' AND part = 'play'",
            []
        ),
        Ok(1)
    );
    let app = App::start_in(folder, Launch { game: Some(Game::Puzzle), ..Launch::default() });
    assert_eq!(app.number("moves"), 0);
    app.keys("ctrl+1");
    assert_eq!(app.number("score-1"), 1);
}

#[test]
fn a_game_closed_on_its_message_box_is_recorded_once() {
    let app = App::start(on_board("123456708"));
    app.keys("Left");
    let app = app.restart(Launch { game: Some(Game::Puzzle), ..Launch::default() });
    app.says("dialog", "You Win");
    app.keys("Enter alt+o r");
    app.until(|app| app.number("records-played") > 0);
    assert_eq!(app.number("records-played"), 1);
}

pub fn unable_to_save(launch: Launch) -> App {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    fs::write(folder.path().join("data"), "a file in the folder's place").unwrap();
    App::start_in(folder, launch)
}

#[test]
fn a_notice_says_why_nothing_is_saved_until_saving_resumes() {
    let app = unable_to_save(seeded(Game::TicTacToe));
    app.click("cell-1");
    app.until(|app| app.has("notice"));
    assert_eq!(app.name("notice"), "The game cannot be saved. The folder cannot be written.");
    app.wait(1000);
    assert_eq!(slint::platform::duration_until_next_timer_update(), None, "nothing polls meanwhile");
    app.tab_to("notice-close");
    fs::remove_file(app.path("data")).unwrap();
    app.until(|app| !app.has("notice"));
    assert!(app.focused().starts_with("cell-"), "the notice hands on the focus");
    assert_eq!(app.restart(Launch { seed: None, ..seeded(Game::TicTacToe) }).cells(), "X........");
}

#[test]
fn a_player_is_told_of_a_damaged_file_and_a_visitor_is_not() {
    let app = App::start_in(holding(b"not a database at all"), kiosk());
    assert!(!app.has("notice"));
    app.restart(Launch::default()).says("notice", "parlour-damaged-1.db");
}

#[test]
fn it_closes_with_its_last_move_kept_when_the_event_loop_has_gone_first() {
    let (sender, cells) = mpsc::channel();
    std::thread::spawn(move || {
        let app = App::start(seeded(Game::TicTacToe));
        app.finish_artwork();
        app.click("cell-1");
        platform::end_event_loop();
        sender.send(app.restart(playing(Game::TicTacToe)).cells())
    });
    assert_eq!(cells.recv_timeout(Duration::from_mins(1)).expect("it does not hang"), "X........");
}
