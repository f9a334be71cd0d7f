//! Keyboards, scripts and habits that are not the programmer's own.

use i_slint_core::accessibility::AccessibilityAction;
use parlour::internals::gui::ui::{DialogName, Hangman, Shell, Theme};
use parlour::internals::launch::Launch;
use parlour::internals::platform::SystemPreferences;
use parlour::internals::rules::Game;
use slint::ComponentHandle;
use slint::platform::{Key, WindowEvent};

use crate::rig::platform::CLIPBOARD;
use crate::rig::{App, on_board, on_word, seeded};

#[test]
fn a_held_enter_acts_once() {
    let app = App::start(seeded(Game::Guess));
    app.keys("Enter 9");
    app.send(WindowEvent::KeyPressed { text: Key::Return.into() });
    (0..5).for_each(|_| app.send(WindowEvent::KeyPressRepeated { text: Key::Return.into() }));
    assert_eq!((app.number("score-1"), app.focused().as_str()), (1, "guess-1"));
}

#[test]
fn digits_of_any_script_count() {
    for nine in ["٩", "۹", "９", "९"] {
        let mut launch = seeded(Game::Guess);
        launch.restrictions.free_text = Some(false);
        let app = App::start(launch);
        app.type_text(&format!("\n{nine}\n"));
        assert_eq!(app.number("score-1"), 1, "{nine}");
        app.keys(&format!("ctrl+4 {nine}"));
        assert_eq!(app.cells(), "........X");
    }
}

#[test]
fn the_top_row_is_digits_on_the_board_but_not_in_a_name() {
    let app = App::start(seeded(Game::TicTacToe));
    let are_commands = ["name-x", "cell-1"].map(|id| {
        app.click(id);
        app.ui().global::<Shell>().get_keys_are_commands()
    });
    assert_eq!(are_commands, [false, true]);
}

#[test]
fn shortcuts_work_under_caps_lock_and_a_pasted_name_loses_its_line_end() {
    let app = App::start(seeded(Game::TicTacToe));
    CLIPBOARD.set("Ann\r\n".into());
    app.click("name-x");
    app.keys("ctrl+V");
    assert_eq!(app.value("name-x"), "Ann");
    app.keys("ctrl+A ctrl+C");
    assert_eq!(CLIPBOARD.take(), "Ann");
}

#[test]
fn a_letter_with_super_costs_nothing() {
    let app = App::start(on_word("happy"));
    app.keys("super+l");
    assert_eq!(app.number("guesses-left"), 10);
}

#[test]
fn a_long_arabic_phrase_lies_right_to_left_from_the_start() {
    let app = App::start(on_word("السلام عليكم ورحمة الله وبركاته"));
    let first_letter = || app.texts().into_iter().find(|text| ["*", "ا"].contains(&text.words.as_str())).unwrap().area;
    let before = first_letter();
    app.type_text("ا");
    assert!(
        app.ui().global::<Hangman>().get_right_to_left() && before.center().x > app.control("word").area.center().x
    );
    assert_eq!(first_letter(), before);
}

#[test]
fn the_puzzles_clock_stops_under_help() {
    let app = App::start(on_board("726548103"));
    app.keys("Left F1");
    app.wait(3500);
    app.keys("Esc");
    app.wait(1000);
    assert_eq!(app.name("timer"), "Time: 0:01");
}

#[test]
fn the_systems_wishes_hold_until_the_player_chooses() {
    let look = |app: &App| {
        app.set_preferences(SystemPreferences { high_contrast: true, reduced_motion: true });
        (app.ui().global::<Theme>().get_high_contrast(), app.ui().global::<Theme>().get_motion())
    };
    let app = App::start(Launch::default());
    app.keys("alt+o s");
    assert_eq!(look(&app), (true, false));
    app.keys("alt+o m alt+o t l");
    assert_eq!(look(&app.restart(Launch::default())), (false, true));
}

#[test]
fn a_screen_reader_can_move_the_colour_pad() {
    let app = App::start(Launch::default());
    app.ui().global::<Shell>().invoke_show(DialogName::Colour);
    for slider in app.controls().into_iter().filter(|it| it.interactive && it.value.parse::<u8>().is_ok()) {
        app.act(&slider.id, &AccessibilityAction::SetValue("50".into()));
        app.act(&slider.id, &AccessibilityAction::Increment);
        assert_eq!(app.value(&slider.id), "54", "{}", slider.id);
    }
    assert_eq!(app.controls().iter().filter(|it| it.value == "54").count(), 2);
}
