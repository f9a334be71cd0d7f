//! The second half of a double click presses nothing new, and quick clicks on different controls all count.

use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;

use crate::rig::{App, seeded};

#[test]
fn it_never_lands_on_the_form_that_a_card_brought_up() {
    let opened = |game: Game, click: fn(&App, &str), (width, height)| {
        let app = App::start(Launch { seed: Some(1), ..Launch::default() });
        app.resize(width, height);
        click(&app, &format!("open-{}", game.id()));
        let names: Vec<_> = app.controls().into_iter().map(|control| control.name).collect();
        (app.window().is_visible(), app.focused(), names)
    };
    for (&game, size) in Game::ALL.iter().flat_map(|game| [(game, (800, 480)), (game, (480, 800))]) {
        assert_eq!(opened(game, App::double_click, size), opened(game, App::click, size));
    }
}

#[test]
fn it_never_lands_on_what_a_dialog_or_a_menu_uncovers() {
    let app = App::start(seeded(Game::Hangman));
    app.click("topic");
    app.double_click("topic-space");
    app.click("rules");
    app.double_click("menu-ten-misses");
    assert_eq!((app.number("guesses-left"), app.names("dialog").len()), (10, 0));
    app.says("status", "Save the snowman");
}

#[test]
fn it_draws_one_number_and_quick_clicks_elsewhere_all_count() {
    let app = App::start(seeded(Game::Guess));
    app.keys("Enter 9");
    app.double_click("check-1");
    assert_eq!((app.number("score-1"), app.value("computer-1").as_str()), (1, "9"));
    app.click("pad-8 check-1 pad-2 check-1");
    assert_eq!(app.number("score-1"), 3);
}

#[test]
fn a_key_of_the_screens_keyboard_can_be_pressed_twice_quickly() {
    let app = App::start(seeded(Game::TicTacToe));
    app.tap("name-x");
    let key = app.control("key-n").area.center();
    for _ in 0..2 {
        app.touch_at(key, 0);
    }
    assert_eq!(app.value("name-x"), "nn");
}
