//! What is stored is never replaced by something that was not loaded, or that was chosen for one run only.

use std::path::Path;

use parlour::internals::gui::ui::Theme;
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use parlour::internals::rules::belongings::Part;
use parlour::internals::rules::hangman::Rules;
use parlour::internals::rules::puzzle::{Level, Size};
use parlour::internals::store::Database;
use slint::ComponentHandle;

use crate::resume::{check_resumed, holding};
use crate::rig::{App, playing, seeded};
use crate::word_lists::kept;

const RELEASED: &[u8] = include_bytes!("../fixtures/parlour-1.db");

/// The settings, and each player's choices.
fn settings(folder: &Path) -> (Option<String>, Vec<String>) {
    let database = Database::open_existing(&folder.join("data")).unwrap();
    let room = database.room().unwrap();
    let choices = room.belongings().iter().filter(|(key, _)| key.part == Part::Choices);
    (database.state().unwrap().remove("settings"), choices.map(|(_, kept)| kept.to_json()).collect())
}

#[test]
fn what_could_not_be_read_at_the_start_survives_play() {
    let folder = holding(RELEASED);
    let other_program = rusqlite::Connection::open(folder.path().join("data/parlour.db")).unwrap();
    other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let app = App::start_in(folder, playing(Game::TicTacToe));
    app.says("notice", "could not be read. Another program is using");
    app.ahead_of_the_store(|| {
        drop(other_program);
        app.keys("1 ctrl+1 Enter 5 Enter ctrl+2 Up Down ctrl+3");
    });
    check_resumed(&app.restart(Launch::default()));
}

#[test]
fn a_window_goes_on_as_usual_once_it_has_read_the_file() {
    let app = App::start(playing(Game::TicTacToe));
    app.fill("name-x", "Ada\n");
    app.keys("5");
    let folder = app.close();
    let other_program = rusqlite::Connection::open(folder.path().join("data/parlour.db")).unwrap();
    other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let app = App::start_in(folder, playing(Game::TicTacToe));
    app.ahead_of_the_store(|| {
        drop(other_program);
        app.keys("1");
    });
    app.until(|app| app.has("name-x"));
    assert_eq!((app.cells().as_str(), app.has("notice")), ("....X....", false));
    app.keys("9");
    let app = app.restart(playing(Game::TicTacToe));
    assert_eq!(app.cells(), "....X...O");
    app.steps("seat-1");
    app.fill("player-name-1", " \n");
    assert_eq!(app.cells(), "X........", "what was played meanwhile is kept too");
}

#[test]
fn a_flag_holds_for_its_run_only() {
    let app = App::start(playing(Game::Hangman));
    app.click("topic topic-sea");
    app.keys("e ctrl+2 alt+g l b ctrl+4 alt+c r");
    let mut folder = app.close();
    let before = settings(folder.path());
    let mut flags = Launch { language: Some("de".into()), ..playing(Game::Hangman) };
    (flags.hangman.rules, flags.puzzle.size, flags.puzzle.level) =
        (Some(Rules::UntilSolved), Some(Size::Five), Some(Level::Advance));
    let app = App::start_in(folder, flags);
    app.keys("e ctrl+2 Up Down");
    folder = app.close();
    assert_eq!(settings(folder.path()), before);
}

#[test]
fn a_list_that_fails_to_load_stays_the_chosen_one() {
    let folder = kept(b"cat\ndog").close();
    let file = rusqlite::Connection::open(folder.path().join("data/parlour.db")).unwrap();
    file.execute_batch("ALTER TABLE lists RENAME entries TO away").unwrap();
    let app = App::start_in(folder, playing(Game::Hangman));
    app.until(|app| app.name("topic") == "Topic: Animals");
    app.keys("e");
    let folder = app.close();
    file.execute_batch("ALTER TABLE lists RENAME away TO entries").unwrap();
    App::start_in(folder, playing(Game::Hangman)).until(|app| app.name("topic") == "Topic: Week 3");
}

fn played_words(folder: &Path, list: &str) -> u32 {
    let file = rusqlite::Connection::open(folder.join("data/parlour.db")).unwrap();
    let query = "SELECT count(*) FROM progress JOIN lists ON lists.id = list WHERE name = ?";
    file.query_row(query, [list], |row| row.get(0)).unwrap()
}

#[test]
fn a_seed_keeps_every_topics_progress() {
    let app = App::start(playing(Game::Hangman));
    app.keys("q alt+g n q alt+g n");
    app.click("topic topic-sea");
    app.keys("q alt+g n q alt+g n");
    let app = app.restart(seeded(Game::Hangman));
    app.keys("e");
    let folder = app.close();
    assert!(played_words(folder.path(), "animals (en)") == 2 && played_words(folder.path(), "sea (en)") == 2);
}

#[test]
fn two_windows_keep_each_others_settings_names_and_progress() {
    let one = App::start(seeded(Game::Hangman));
    let other = one.beside(Launch { seed: Some(2), ..playing(Game::Hangman) });
    one.keys("alt+c g q alt+g n ctrl+4");
    one.fill("name-x", "Ada\n");
    one.close();
    other.keys("alt+o m q alt+g n ctrl+4");
    other.fill("name-o", "Bo\n");
    let app = other.restart(playing(Game::TicTacToe));
    let theme = app.ui().global::<Theme>();
    assert_eq!(
        (theme.get_coloured(), theme.get_motion(), played_words(&app.path(""), "animals (en)")),
        (true, false, 2)
    );
    assert_eq!(
        [app.name("score-x"), app.name("score-o")],
        ["Player X score: 0", "Bo score: 0"],
        "seats are stored whole"
    );
    app.click("seat-1");
    assert_eq!([app.name("known-name-1"), app.name("known-name-2")], ["Ada", "Bo"]);
}
