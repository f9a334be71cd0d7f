//! The shelf, and the stars and prizes that go on it.

use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;

use crate::pictures::deal_the_last_move;
use crate::rig::{App, playing, seeded};

fn chosen_picture(app: &App) -> String {
    app.click("pictures");
    let chosen = app.controls().into_iter().find(|it| it.checked && it.id.starts_with("picture-")).unwrap();
    app.keys("Esc");
    chosen.id
}

fn solve(app: &App) {
    deal_the_last_move(app);
    app.keys("Left");
}

#[test]
fn a_prize_is_shown_once_and_the_album_and_the_shelf_give_the_same_stars() {
    let app = App::start(playing(Game::Puzzle));
    app.click("pictures picture-fish");
    solve(&app);
    assert_eq!(app.name("prize"), "New on your shelf: Fish");
    app.says("dialog", "A new prize for your shelf!");
    app.steps("dialog-again Left");
    assert!(app.has("dialog") && !app.has("prize"));
    app.click("dialog-ok pictures picture-balloon");
    deal_the_last_move(&app);
    app.steps("hint Left");
    assert!(!app.name("dialog").contains("Nobody can do it in fewer"));
    app.click("dialog-ok");
    assert_eq!(chosen_picture(&app), "picture-rocket");
    app.click("pictures");
    assert_eq!([app.name("picture-balloon"), app.name("picture-fish")], ["Balloon, 1 star", "Fish, 3 stars"]);
    app.click("size-4");
    assert_eq!(app.name("picture-fish"), "Fish, 0 stars");
    app.steps("Esc home shelf");
    assert_eq!(app.name("shelf-balloon-3-beginner"), "Balloon, 3 × 3, Beginner, 1 star");
    app.says("shelf-fish-3-beginner", "3 stars");
    app.play_as("Ann");
    app.click("dialog-cancel");
    app.says("shelf-fish-3-beginner", "still to win");
    app.play_as("Bo");
    app.says("dialog", "Are the prizes yours, Bo?");
    app.click("dialog-ok");
    app.says("shelf-fish-3-beginner", "3 stars");
    app.play_as("Cy");
    assert!(!app.has("dialog"));
}

#[test]
fn the_shelf_asks_before_it_throws_away_a_puzzle_with_moves_in_it() {
    let app = App::start(playing(Game::Puzzle));
    app.steps("pictures picture-fish Up Down");
    let moves = app.number("moves");
    app.click("home shelf shelf-train-3-beginner dialog-cancel shelf-fish-3-beginner");
    assert!(moves > 0 && app.number("moves") == moves);
    app.click("home shelf shelf-train-3-beginner dialog-ok");
    assert_eq!((app.number("moves"), chosen_picture(&app).as_str()), (0, "picture-train"));
}

#[test]
fn a_hinted_win_over_a_robot_says_why_there_is_no_prize() {
    let app = App::start(seeded(Game::TicTacToe));
    app.click("robot-perfect");
    while !app.has("dialog") {
        app.click("hint");
        app.click(
            &app.controls().into_iter().find(|it| it.id.starts_with("cell-") && it.name.contains("hint")).unwrap().id,
        );
        app.wait(600);
    }
    app.says("dialog", "Do it with no help, and win a prize!");
    assert!(!app.has("prize"));
}

#[test]
fn a_deal_that_is_brought_back_has_its_own_picture_and_gives_its_stars_to_no_other() {
    let app = App::start(playing(Game::Puzzle));
    app.click("pictures picture-castle");
    deal_the_last_move(&app);
    app.steps("Right Left pictures picture-ship restore Left");
    assert_eq!(app.name("prize"), "New on your shelf: Castle");
}

#[test]
fn a_seeded_run_takes_no_notice_of_stars() {
    let app = App::start(playing(Game::Puzzle));
    app.click("pictures picture-fish");
    solve(&app);
    let app = app.restart(seeded(Game::Puzzle));
    app.click("pictures picture-balloon");
    solve(&app);
    app.keys("Enter");
    assert_eq!(chosen_picture(&app), "picture-fish");
}

#[test]
fn a_press_on_what_is_still_to_win_starts_that_game() {
    let app = App::start(Launch::default());
    app.click("shelf shelf-train-3-beginner");
    assert_eq!(chosen_picture(&app), "picture-train");
    app.click("home shelf shelf-robot-perfect");
    app.says("score-o", "Computer (Perfect)");
    app.click("home shelf shelf-topic-first-words");
    assert_eq!(app.name("topic"), "Topic: First words");
    app.click("home shelf shelf-guess");
    assert!(app.has("ready"));
}

#[test]
fn each_game_puts_its_prize_on_the_shelf() {
    let app = App::start(Launch { seed: Some(1), ..Launch::default() });
    app.keys("ctrl+1 Enter 9 Enter 8 Enter 2 Enter");
    app.says("prize", "Guessing Game");
    app.steps("Enter ctrl+4 robot-perfect");
    // In this order the squares hold it to a draw.
    while !app.has("dialog") {
        let cells: Vec<_> = app.cells().chars().collect();
        let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
        let threats = lines.into_iter().filter(|line| line.iter().filter(|&&square| cells[square] == 'O').count() == 2);
        let square = threats.flatten().chain([4, 0, 2, 6, 8, 1, 3, 5, 7]).find(|&square| cells[square] == '.');
        app.keys(&(square.unwrap() + 1).to_string());
        app.wait(600);
    }
    app.says("prize", "Computer (Perfect)");
    app.steps("Enter ctrl+3 rules menu-until-solved");
    for found in 1..=11 {
        app.type_text("abcdefghijklmnopqrstuvwxyz");
        assert_eq!(app.names("prize").concat().contains("Animals"), found == 10);
        app.keys("Enter");
    }
    app.click("home shelf");
    let won: Vec<_> = app.controls().into_iter().filter(|it| it.name.ends_with(", won")).map(|it| it.id).collect();
    assert_eq!(won, ["shelf-robot-perfect", "shelf-guess", "shelf-topic-animals"]);
}

#[test]
fn on_a_small_screen_the_keys_scroll_to_the_last_prize() {
    let app = App::start(Launch::default());
    app.resize(480, 320);
    app.click("shelf");
    assert_eq!((app.focused().as_str(), app.has("shelf-topic-play")), ("shelf-balloon-3-beginner", false));
    app.keys("Down Down Down Down Down Down");
    app.wait(500);
    assert_eq!(app.focused(), "shelf-topic-play");
    app.keys("Enter");
    assert_eq!(app.name("topic"), "Topic: Fun and games");
}
