//! Each game, score and choice is somebody's, as a family meets it.

use parlour::internals::gui::ui::{Puzzle, PuzzlePicture};
use parlour::internals::launch::{GivenList, Launch};
use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::rules::puzzle::{Level, Size};
use slint::ComponentHandle;

use crate::resume::unable_to_save;
use crate::rig::{App, on_board, playing, seeded};

/// Picks a player on the home screen, and goes on to a game by its number.
fn switch_to(app: &App, name: &str, game: u8) {
    app.keys("ctrl+0");
    app.play_as(name);
    app.keys(&format!("ctrl+{game}"));
}

/// Ann is one move from solving her puzzle.
fn nearly_solved() -> App {
    let app = App::start(Launch { seed: None, ..on_board("123456078") });
    switch_to(&app, "Ann", 2);
    app.keys("Left");
    app
}

#[test]
fn nobody_finishes_anothers_puzzle_or_changes_its_size_and_picture() {
    let app = nearly_solved();
    switch_to(&app, "Bob", 2);
    assert_eq!(app.number("moves"), 0);
    app.click("pictures size-5 picture-fish");
    app.until(|app| app.ui().global::<Puzzle>().get_page().picture == PuzzlePicture::Fish);
    let app = app.restart(Launch::default());
    switch_to(&app, "Ann", 2);
    assert_eq!(
        (app.cells().as_str(), app.ui().global::<Puzzle>().get_page().picture),
        ("1234567.8", PuzzlePicture::None)
    );
    switch_to(&app, "Bob", 2);
    assert_eq!((app.has("cell-25"), app.ui().global::<Puzzle>().get_page().picture), (true, PuzzlePicture::Fish));
}

#[test]
fn a_flags_puzzle_replaces_the_stored_one_at_its_first_move_and_not_before() {
    let mut flagged = [playing(Game::Puzzle), playing(Game::Puzzle), seeded(Game::Puzzle), on_board("726548103")];
    flagged[0].puzzle.size = Some(Size::Four);
    flagged[1].puzzle.level = Some(Level::Advance);
    for launch in flagged {
        let app = nearly_solved().restart(launch.clone());
        app.click("new-game");
        let app = app.restart(playing(Game::Puzzle));
        assert_eq!(app.cells(), "1234567.8");
        let app = app.restart(launch);
        app.keys("Up Down");
        let moved = app.cells();
        assert_eq!(app.restart(playing(Game::Puzzle)).cells(), moved);
    }
}

#[test]
fn a_game_that_two_windows_finish_is_recorded_once() {
    let app = nearly_solved();
    app.keys("ctrl+4 1 4 2 5");
    let other = app.beside(Launch::default());
    for window in [&other, &app] {
        window.keys("ctrl+2 Left Enter ctrl+4 3 Enter");
    }
    other.close();
    let games: Vec<_> =
        app.records()[0].iter().map(|row| row.split(',').take(2).collect::<Vec<_>>().join(",")).collect();
    assert_eq!(games, ["puzzle,Ann", "tictactoe,Ann", "tictactoe,Player O"]);
}

#[test]
fn a_lead_over_a_friend_is_no_lead_over_a_robot_and_comes_back_with_the_friend() {
    let app = App::start(playing(Game::TicTacToe));
    app.keys("1 4 2 5 3 Enter 5");
    app.click("robot-perfect");
    assert_eq!((app.number("score-x"), app.cells().as_str()), (0, "........."));
    app.click("opponent");
    app.fill("name-x", "Ann\n");
    assert_eq!((app.name("score-x").as_str(), app.cells().as_str()), ("Ann score: 1", "....O...."));
}

#[test]
fn a_round_that_ends_while_a_name_is_still_in_its_box_is_that_players() {
    let app = App::start(playing(Game::TicTacToe));
    app.keys("1 4 2 5");
    app.fill("name-x", "Ann");
    app.click("cell-3");
    assert!(app.records()[0][0].starts_with("tictactoe,Ann,Player O,won"));
}

#[test]
fn a_guessing_game_that_was_won_is_never_said_to_be_the_next_players() {
    for winner in ["Ann", " "] {
        let app = App::start(seeded(Game::Guess));
        switch_to(&app, winner, 1);
        app.type_text("\n9\n8\n2\n\n");
        switch_to(&app, "Bob", 1);
        if winner == " " {
            app.steps("dialog-cancel ctrl+1");
        }
        assert_eq!((app.name("score-1").as_str(), app.control("ready").enabled), ("Bob score: 0", true));
        switch_to(&app, winner, 1);
        app.says("status", "won the game");
    }
}

#[test]
fn seven_misses_wait_through_a_change_of_topic_rules_language_and_run() {
    let mut launch = playing(Game::Hangman);
    launch.hangman.lists = vec![GivenList::new("Pets", WordList::in_language(Entry::from_lines("cat\t"), "en"))];
    let app = App::start(launch.clone());
    app.type_text("bdefghi");
    app.click("topic topic-sea rules menu-until-solved");
    app.keys("alt+o l d");
    app.click("menu-options menu-language menu-language-en");
    app.click("topic topic-given-Pets");
    assert_eq!((app.number("score"), app.number("guesses-left")), (7, 3));
    let app = app.restart(Launch { seed: Some(1), ..launch.clone() });
    app.type_text("c");
    let app = app.restart(launch);
    app.type_text("cat");
    assert_eq!(app.records()[1], ["Player 1,Pets,cat,won,7,no"]);
}

#[test]
fn a_name_that_is_given_while_the_players_are_being_read_is_not_undone() {
    let app = App::start(Launch::default());
    app.ahead_of_the_store(|| app.play_as("Ann"));
    assert_eq!(app.name("player"), "Playing: Ann");
}

#[test]
fn players_keep_their_games_while_nothing_can_be_saved_and_closing_names_the_loss() {
    let app = unable_to_save(playing(Game::Hangman));
    app.play_as("Ann");
    app.keys("q ctrl+4 1 4 2 5 3 Enter");
    switch_to(&app, "Bob", 3);
    switch_to(&app, "Ann", 3);
    assert!(!app.control("letter-q").enabled);
    let loss = app.loss_on_closing().unwrap();
    assert!(loss.contains("cannot be written") && loss.contains("1 finished game, 2 new players"), "{loss}");
    assert_eq!(nearly_solved().loss_on_closing(), None);
}

#[test]
fn while_the_file_cannot_be_read_it_is_locked_as_in_pupil_mode_and_then_follows_the_file() {
    for has_pin in [true, false] {
        let mut app = nearly_solved();
        for is_locked in [false, true] {
            if is_locked {
                let folder = app.close();
                let other_program = rusqlite::Connection::open(folder.path().join("data/parlour.db")).unwrap();
                other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();
                app = App::start_in(folder, playing(Game::TicTacToe));
                app.click("menu-options");
                assert!(!app.has("name-x") && !app.has("menu-pupil-mode") && !app.has("menu-language"));
                drop(other_program);
                app.until(|app| app.has(if has_pin { "dialog" } else { "menu-pupil-mode" }));
                assert_eq!(app.has("name-x"), !has_pin);
                app.keys("Esc");
            }
            if is_locked != has_pin {
                app.click("menu-options menu-pupil-mode");
                app.type_text("2468\n2468\n");
            }
        }
        assert!(!app.restart(playing(Game::TicTacToe)).has("name-x"));
    }
}
