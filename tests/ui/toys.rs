//! What makes the forms toys: artwork, faces, trophies, and what each game shows before it tells.

use parlour::internals::gui::ui::{DRAWINGS, Easel, Faces, Guess, Hangman, Players, Puzzle};
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use parlour::internals::rules::players::Face;
use slint::{ComponentHandle, Model};

use crate::dialogs::Dialog;
use crate::rig::{App, on_board, on_word, seeded};

#[test]
fn every_drawing_has_a_name_of_its_own_and_is_turned_into_pixels_of_the_size_asked_for() {
    let app = App::start(Launch::default());
    assert_eq!(app.ui().global::<Faces>().get_animals().row_count(), usize::from(Face::COUNT));
    for (name, _) in DRAWINGS {
        assert_eq!(DRAWINGS.iter().filter(|other| other.0 == *name).count(), 1, "{name}");
        let art = parlour::internals::gui::ui::Art { name: (*name).into(), ..Default::default() };
        let drawn = app.ui().global::<Easel>().invoke_drawn(art, 30, 20);
        app.finish_artwork();
        assert_eq!(drawn.row_data(0).map(|image| image.size().to_array()), Some([30, 20]), "{name}");
    }
}

#[test]
fn a_scene_is_not_blank_while_it_is_drawn_for_a_new_size() {
    let app = App::start(seeded(Game::Guess));
    let floor = app.picture().get_pixel(2, 470).0;
    app.resize(801, 481);
    let stand_in = app.picture_as_it_stands().get_pixel(2, 471).0;
    assert!(floor[2] > floor[0] && (0..3).all(|at| floor[at].abs_diff(stand_in[at]) < 30), "{floor:?} {stand_in:?}");
}

#[test]
fn a_new_name_gets_a_face_and_keeps_the_one_that_it_picks() {
    let app = App::start(Launch::default());
    let face = |app: &App, seat| app.ui().global::<Players>().get_seated().row_data(seat).unwrap().face;
    app.play_as("Ann");
    app.click("player player-face-1 face-2");
    app.fill("player-name-1", "Bo\n");
    let app = app.restart(Launch::default());
    assert_eq!(face(&app, 0), 1);
    app.keys("ctrl+1");
    assert_eq!([face(&app, 0), face(&app, 1)], [1, 2]);
    app.keys("ctrl+0");
    app.play_as("Ann");
    assert_eq!(face(&app, 0), 0);
}

#[test]
fn stars_and_wins_show_on_the_cards_and_in_the_album_but_not_for_show_me() {
    let app = App::start(on_board("123456708"));
    app.click("pictures picture-castle");
    app.until(|app| app.ui().global::<Puzzle>().get_image().size().width > 0);
    app.keys("Left");
    app.says("dialog", "Nobody can do it in fewer!");
    app.click("dialog-again menu-game menu-show-me");
    app.until(|app| app.has("dialog"));
    assert!(!app.name("dialog").contains("You took") && !app.name("dialog").contains("3 stars"));
    app.click("dialog-ok pictures size-4");
    assert_eq!([app.name("picture-castle"), app.name("picture-fish")], ["Castle, 3 stars", "Fish, 0 stars"]);
    assert!(app.has("cell-16"));
    app.keys("Esc ctrl+4 1 4 2 5 3 Enter ctrl+0");
    let cards = |app: &App| ["open-puzzle", "open-tictactoe"].map(|id| app.name(id));
    assert_eq!(cards(&app), ["Sliding Puzzle, 3 stars", "Tic-Tac-Toe, 1 win"]);
    app.play_as("Ann");
    assert_eq!(cards(&app), ["Sliding Puzzle", "Tic-Tac-Toe"]);
}

#[test]
fn the_status_says_when_the_goal_is_the_ring() {
    App::start(on_board("123840765")).says("status", "ring");
}

#[test]
fn the_pad_lights_what_would_win_and_the_ball_goes_back_to_its_question() {
    let app = App::start(seeded(Game::Guess));
    let lit = || (1..=10).filter(|key| app.name(&format!("pad-{key}")).contains("would win")).collect::<Vec<_>>();
    app.click("ready pad-5");
    assert_eq!((lit(), app.name("ball")), (vec![4, 5, 6], "?".into()));
    app.type_text("10");
    assert_eq!(lit(), [9, 10]);
    app.keys("Enter");
    assert_eq!((lit(), app.name("ball")), (vec![9, 10], app.ui().global::<Guess>().get_number().to_string()));
    app.wait(3000);
    assert_eq!(app.name("ball"), "?");
}

#[test]
fn the_snowman_melts_only_at_a_miss_and_a_loss_fills_in_the_word() {
    let app = App::start(on_word("apple"));
    app.type_text("abcdfgh");
    assert_eq!((app.number("drawing"), app.name("score").as_str()), (6, "Misses: 6"));
    app.says("status", "Pick another");
    app.type_text("i");
    app.says("status", "Too few guesses");
    app.type_text("pl");
    app.says("status", "L is correct, but no guesses are left.");
    let shown: String = app.ui().global::<Hangman>().get_slots().iter().map(|slot| slot.text.to_string()).collect();
    assert_eq!((shown.as_str(), app.name("word").as_str()), ("apple", "Word: appl*"));
}

#[test]
fn a_round_with_a_hint_is_not_perfect() {
    let app = App::start(on_word("aa"));
    app.click("hint");
    assert!(app.name("dialog").contains("You had help") && !app.name("dialog").contains("Perfect"));
}

#[test]
fn the_robots_are_on_the_form_and_only_a_loss_to_one_has_a_lesson() {
    let app = App::start(seeded(Game::TicTacToe));
    app.keys("1 4 2 5 3");
    assert!(app.has("dialog") && !app.has("lesson"));
    app.click("dialog-ok reset robot-perfect");
    app.says("score-o", "Computer (Perfect)");
    while !app.has("dialog") {
        app.keys(&(app.cells().find('.').unwrap() + 1).to_string());
        app.wait(600);
    }
    app.says("lesson", "Next time, try row");
}

#[test]
fn a_tooltip_touches_its_control_and_never_covers_ok() {
    let app = App::start(Launch::default());
    for screen in 1..=4 {
        app.keys(&format!("ctrl+{screen}"));
        let shell = if screen == 1 { Dialog::of_shell() } else { Vec::new() };
        for dialog in [Dialog::of(Game::ALL[screen - 1]), vec![Dialog::Result], shell].concat() {
            dialog.set(&app, true);
            for control in app.controls().into_iter().filter(|it| it.interactive && app.names(&it.id).len() == 1) {
                app.hover(&control.id);
                let Some(tip) = app.controls().into_iter().find(|it| it.id == "tooltip") else { continue };
                let is_its_own = tip.name == control.description;
                assert!(!is_its_own || tip.area.inflate(1.0, 1.0).intersects(&control.area), "{}", control.id);
                assert!(!tip.area.inflate(-1.0, -1.0).intersects(&app.control("dialog-ok").area), "{}", control.id);
            }
            dialog.set(&app, false);
        }
    }
}
