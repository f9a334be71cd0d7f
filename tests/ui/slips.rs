//! New Game, Reset and Clear can be taken back until the next move.

use parlour::internals::rules::Game;

use crate::rig::{App, on_board, seeded};

/// All that the form shows of its game.
fn game(app: &App) -> Vec<(String, String)> {
    let of_the_game = app
        .controls()
        .into_iter()
        .filter(|it| !["status", "remark", "restore", "ball"].contains(&it.id.as_str()) && !it.id.starts_with("pad-"));
    of_the_game.map(|control| (control.name, control.value)).collect()
}

fn is_a_sentence(status: &str) -> bool {
    status.ends_with(['.', '!', '?'])
}

#[test]
fn each_game_comes_back_even_after_two_slips_but_not_after_a_move() {
    for (launch, moves, button, next_move) in [
        (seeded(Game::Guess), "Enter 9 Enter 1 Enter", "clear", "Enter 5 Enter"),
        (on_board("123456078"), "Down Left", "new-game", "Up Down"),
        (seeded(Game::Hangman), "s z", "new-game", "e"),
        (seeded(Game::TicTacToe), "1 4 2 5 3 Enter 5", "reset", "1"),
    ] {
        let app = App::start(launch);
        app.keys(moves);
        let before = game(&app);
        assert!(!app.has("restore"));
        app.click(button);
        app.keys("alt+g n");
        assert!(is_a_sentence(app.name("status").strip_suffix(" The last game can be brought back.").unwrap()));
        assert_ne!(game(&app), before);
        app.click("restore");
        assert_eq!((game(&app), app.has("restore")), (before, false));
        assert!(is_a_sentence(&app.name("status")), "{}", app.name("status"));
        app.click(button);
        assert!(app.has("restore") && !app.focused().is_empty());
        app.keys(next_move);
        assert!(!app.has("restore"), "after {next_move}");
    }
}

#[test]
fn an_offer_that_goes_hands_on_the_focus() {
    for (launch, moves, next_move) in [
        (on_board("123456078"), "Down Left", "Up Down"),
        (seeded(Game::Hangman), "s z", "e"),
        (seeded(Game::TicTacToe), "1 4", "1"),
    ] {
        let app = App::start(launch);
        app.keys(moves);
        app.keys("alt+g n");
        // The offer moves from beside the status to beneath it, or back.
        for (width, height) in [(480, 800), (480, 320), (1400, 900)] {
            app.tab_to("restore");
            app.resize(width, height);
            assert_ne!(app.focused(), "", "after {moves}, at {width}×{height}");
        }
        app.tab_to("restore");
        app.keys(next_move);
        assert!(!app.has("restore") && !app.focused().is_empty(), "after {next_move}");
    }
}

#[test]
fn a_game_that_was_finished_or_never_begun_is_not_offered() {
    let app = App::start(on_board("123456708"));
    app.keys("Left Enter");
    assert!(!app.has("restore"));
    app.click("new-game");
    assert!(!app.has("restore"));
}
