//! The guessing game's form. Seed 1 draws 9, 8, 2, 8, 2, 6, 10, 6.

use parlour::internals::rules::Game;

use crate::rig::{App, seeded};

const CONTROLS: [&str; 6] = ["ready", "guess-1", "check-1", "guess-2", "check-2", "clear"];

fn begun() -> App {
    let app = App::start(seeded(Game::Guess));
    app.click("ready");
    app
}

fn boxes(app: &App) -> [String; 4] {
    ["guess-1", "computer-1", "guess-2", "computer-2"].map(|id| app.value(id))
}

#[test]
fn ready_starts_player_1s_turn() {
    let app = App::start(seeded(Game::Guess));
    assert_eq!((app.enabled(&CONTROLS), app.focused().as_str()), (vec!["ready", "clear"], "ready"));
    assert!(app.control("check-1").description.starts_with("Unavailable"));
    app.keys("Enter");
    assert_eq!(app.enabled(&CONTROLS), ["guess-1", "check-1", "clear"]);
    assert_eq!(app.tab_order(), ["guess-1", "check-1", "seat-2", "opponent", "clear", "home", "help", "seat-1"]);
}

#[test]
fn a_near_guess_scores_and_what_is_typed_next_replaces_it() {
    let app = begun();
    app.type_text("10");
    app.click("check-1");
    assert_eq!((boxes(&app), app.number("score-1")), (["10", "9", "", ""].map(String::from), 1));
    app.says("status", "won");
    app.type_text("7");
    assert_eq!((app.focused(), app.value("guess-1")), ("guess-1".into(), "7".into()));
}

#[test]
fn a_miss_passes_the_turn_and_stays_in_view_until_the_turn_comes_back() {
    let app = begun();
    app.type_text("1\n");
    app.says("status", "lost");
    assert_eq!((app.enabled(&CONTROLS), app.focused().as_str()), (vec!["guess-2", "check-2", "clear"], "guess-2"));
    assert_eq!(boxes(&app), ["1", "9", "", ""]);
    app.type_text(" 2 \n");
    assert_eq!((boxes(&app), app.focused().as_str()), (["", "", "2", "8"].map(String::from), "guess-1"));
}

#[test]
fn a_refused_guess_draws_no_number_and_says_why() {
    let app = begun();
    for (typed, why) in [("", "empty"), ("abc", "not a whole number"), ("11", "too big or too small")] {
        app.type_text(typed);
        app.click("check-1");
        app.says("status", why);
        assert_eq!((app.focused(), app.value("computer-1")), ("guess-1".into(), String::new()));
    }
    app.type_text("9\n");
    assert_eq!(app.value("computer-1"), "9");
}

#[test]
fn the_first_to_three_wins_and_clear_starts_over() {
    let app = begun();
    app.type_text("1\n8\n2\n8\n");
    app.says("dialog", "Player 2 wins");
    assert_eq!(app.name("status"), "It was 8. Player 2 won the game!");
    app.keys("Enter");
    app.says("status", "Press Clear");
    assert_eq!((app.enabled(&CONTROLS), app.focused().as_str(), app.number("score-2")), (vec!["clear"], "clear", 3));
    app.keys("Space");
    assert_eq!(
        (app.enabled(&CONTROLS), app.focused().as_str(), app.number("score-2")),
        (vec!["ready", "clear"], "ready", 0)
    );
    assert_eq!(boxes(&app), ["", "", "", ""]);
}

#[test]
fn clear_empties_a_box_that_was_only_typed_in() {
    let app = begun();
    app.type_text("4");
    app.click("clear");
    assert_eq!(app.value("guess-1"), "");
}

#[test]
fn it_is_played_by_touch_on_the_number_pad() {
    let app = App::start(seeded(Game::Guess));
    app.tap("ready pad-3 pad-10 check-1");
    assert_eq!((app.number("score-1"), app.has("key-a")), (1, false));
}

#[test]
fn the_players_can_be_named() {
    let app = begun();
    app.keys("alt+o n");
    app.type_text("**Ada** & <b>\n");
    assert_eq!(app.name("score-1"), "**Ada** & <b> score: 0");
}

#[test]
fn one_press_seats_the_computer_which_shows_its_guess_and_then_draws() {
    let app = begun();
    app.click("opponent");
    app.type_text("1\n");
    assert_eq!((app.name("score-2").as_str(), app.focused().as_str()), ("Robot score: 0", "guess-2"));
    app.type_text("5\n");
    app.wait(1900);
    assert_eq!((boxes(&app), app.enabled(&["check-2", "pad-5"]).len()), (["1", "9", "", ""].map(String::from), 0));
    app.wait(200);
    app.says("status", &format!("The robot guesses {}", app.value("guess-2").parse::<u8>().unwrap()));
    app.wait(2000);
    assert_eq!(app.value("computer-2"), "8", "the seed's second number, whoever guesses");
    let app = app.restart(seeded(Game::Guess));
    assert_eq!(app.name("opponent"), "Opponent: Robot");
}
