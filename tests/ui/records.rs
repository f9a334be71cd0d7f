//! The Records form.

use parlour::internals::rules::Game;

use crate::rig::{App, seeded};

/// Ada has beaten Player O, lost to them with a hint, and pressed Reset.
fn opened() -> App {
    let app = App::start(seeded(Game::TicTacToe));
    app.fill("name-x", "Ada\n");
    app.type_text("14253\n");
    app.click("hint");
    app.type_text("14253\n");
    app.keys("alt+r alt+o r");
    app.until(|app| app.name("records-player") == "Ada");
    app
}

#[test]
fn it_shows_each_player_at_each_game() {
    let app = opened();
    assert_eq!(["played", "won", "streak", "assisted"].map(|id| app.number(&format!("records-{id}"))), [2, 1, 1, 1]);
    assert_eq!(app.names("records-line"), ["Against Player O: 1 won, 0 drawn, 0 lost"]);
    app.click("records-player records-name-2");
    app.until(|app| app.names("records-line") == ["Against Ada: 0 won, 0 drawn, 1 lost"]);
    app.click("records-game-1");
    app.until(|app| app.number("records-played") == 0);
}

#[test]
fn nobody_is_recorded_as_beating_themself() {
    let app = App::start(seeded(Game::TicTacToe));
    app.fill("name-x", "Ada\n");
    app.fill("name-o", "Ada\n");
    app.keys("1 4 2 5 3 Enter");
    assert_eq!(app.number("score-x"), 1);
    let rows = ["tictactoe,Player X,Ada,won,no,,,,,,", "tictactoe,Ada,Player X,lost,no,,,,,,"];
    assert_eq!(app.records()[0], rows);
}

#[test]
fn with_no_games_it_says_what_to_do() {
    let app = App::start(seeded(Game::Guess));
    app.keys("alt+o r");
    app.says("records-empty", "No game has been finished yet. Play one");
}

#[test]
fn quick_presses_end_on_the_last_one() {
    let app = opened();
    for (presses, played) in [("records-game-1 records-game-4", 2), ("records-game-4 records-game-2", 0)] {
        app.ahead_of_the_store(|| app.click(&[presses; 5].join(" ")));
        assert_eq!(app.number("records-played"), played, "{presses}");
    }
}

#[test]
fn a_player_is_renamed_in_the_games_too_and_can_be_deleted() {
    let app = opened();
    app.click("records-manage records-rename");
    app.type_text("Player O\n");
    app.until(|app| app.name("dialog-error").contains("already in use"));
    app.fill("records-name", "Ida\n");
    app.until(|app| app.names("records-player") == ["Ida"]);
    assert_eq!(app.value("name-x"), "Ida");
    app.click("records-manage records-delete dialog-cancel records-manage records-delete dialog-ok");
    app.until(|app| app.names("records-player") == ["Player O"]);
    assert_eq!(app.enabled(&["records-player", "records-class"]), ["records-class"]);
}

#[test]
fn the_export_is_written_but_never_over_a_file() {
    let app = opened();
    std::fs::write(app.path("old.csv"), "precious").unwrap();
    app.click("records-class records-export");
    app.fill("path", &format!("{}\n", app.path("old.csv").display()));
    app.says("dialog-error", "already in use");
    app.fill("path", &format!("{}\n", app.path("new.csv").display()));
    app.until(|app| app.name("dialog").contains("Saved as"));
    let read = |name| std::fs::read_to_string(app.path(name)).unwrap();
    assert_eq!((read("old.csv").as_str(), read("new.csv").lines().count()), ("precious", 5));
}

#[test]
fn a_robots_page_cannot_be_managed_and_nobody_is_merged_with_it() {
    let app = App::start(seeded(Game::TicTacToe));
    app.fill("name-x", "Zoe\n");
    app.click("robot-perfect");
    while !app.has("dialog") {
        app.click(&app.controls().into_iter().find(|it| it.name.starts_with("Empty")).unwrap().id);
        app.wait(600);
    }
    app.keys("Enter alt+o r");
    app.click("records-manage");
    assert!(!app.control("records-merge").enabled);
    app.click("records-player records-name-1");
    app.says("records-player", "Computer (Perfect)");
    assert!(!app.has("records-manage"));
}
