//! Tic-tac-toe's form.

use parlour::internals::gui::ui::Theme;
use parlour::internals::rules::Game;
use slint::ComponentHandle;

use crate::rig::{App, seeded};

fn start() -> App {
    App::start(seeded(Game::TicTacToe))
}

fn scores(app: &App) -> [u32; 3] {
    ["score-x", "score-o", "score-draws"].map(|id| app.number(id))
}

fn lit(app: &App) -> Vec<u32> {
    (1..=9).filter(|square| app.name(&format!("cell-{square}")).ends_with("winning line")).collect()
}

#[test]
fn names_default_and_change_at_any_time() {
    let app = start();
    app.says("turn", "Player X");
    app.click("cell-1");
    app.fill("name-o", "  Зоя 1 ");
    assert_eq!((app.name("turn").as_str(), app.cells().as_str()), ("Зоя 1 to play", "X........"));
    app.fill("name-o", " ");
    app.says("turn", "Player O");
}

#[test]
fn a_taken_square_is_disabled_and_refused() {
    let app = start();
    app.click("cell-5 cell-5");
    app.says("status", "taken");
    assert_eq!((app.name("cell-5").as_str(), app.control("cell-5").enabled), ("X, row 2, column 2", false));
    assert_eq!((app.cells().as_str(), app.focused().as_str()), ("....X....", "cell-6"));
}

#[test]
fn a_ninth_move_that_makes_two_lines_lights_both_and_scores_once() {
    let app = start();
    app.type_text("123476985");
    app.says("dialog", "Player X wins");
    assert_eq!((lit(&app), scores(&app)), (vec![1, 3, 5, 7, 9], [1, 0, 0]));
    app.click("dialog-ok");
    assert_eq!((app.cells().as_str(), app.name("turn").as_str()), (".........", "Player O to play"));
}

#[test]
fn a_draw_is_counted_and_reset_keeps_only_the_names() {
    let app = start();
    app.fill("name-x", "Ada\n");
    app.type_text("123546879");
    app.says("dialog", "draw");
    app.keys("Esc 5");
    assert_eq!(scores(&app), [0, 0, 1]);
    app.keys("alt+r");
    assert_eq!((scores(&app), app.cells().as_str(), app.name("turn").as_str()), ([0; 3], ".........", "Ada to play"));
}

#[test]
fn tab_goes_names_squares_reset_exit() {
    let app = start();
    app.keys("Up Left Enter");
    app.click("name-x");
    let order = "name-x seat-2 name-o cell-2 cell-3 cell-4 cell-5 cell-6 cell-7 cell-8 cell-9 hint undo opponent robot-easy robot-medium robot-perfect reset exit home help seat-1";
    assert_eq!(app.tab_order().join(" "), order);
}

#[test]
fn exit_works_with_a_message_box_open() {
    for exit in [|app: &App| app.click("exit"), |app: &App| app.keys("alt+x")] {
        let app = start();
        app.type_text("14253");
        assert!(app.has("dialog") && app.window().is_visible());
        exit(&app);
        assert!(!app.window().is_visible());
    }
}

#[test]
fn the_computer_replies_and_undo_takes_back_both_moves() {
    let app = start();
    app.steps("robot-perfect 1");
    app.wait(600);
    assert_eq!(app.cells(), "X...O....");
    app.says("status", "Computer (Perfect) took row 2, column 2");
    app.keys("ctrl+z");
    assert_eq!(app.cells(), ".........");
    app.keys("ctrl+y");
    assert_eq!(app.cells(), "X...O....");
}

#[test]
fn a_press_during_the_computers_pause_is_not_lost() {
    let app = start();
    app.steps("robot-perfect 1 2");
    assert_eq!(app.cells(), "XX..O....");
}

#[test]
fn a_hint_marks_a_square_and_says_why() {
    let app = start();
    app.type_text("152");
    app.click("hint");
    assert_eq!(app.name("cell-3"), "Empty, row 1, column 3, hint");
    app.says("status", "block their line");
}

#[test]
fn a_mark_draws_itself_over_several_frames() {
    let app = start();
    app.finish_artwork();
    app.keys("5");
    let repaints = (0..30).filter(|_| {
        app.wait(16);
        app.draw() > 0
    });
    assert!((8..20).contains(&repaints.count()));
}

#[test]
fn a_name_is_typed_on_the_screen_by_touch() {
    let app = start();
    app.click("name-o");
    assert!(!app.has("key-a"), "a mouse needs no keyboard");
    app.tap("name-x key-shift key-z key-o key-o key-backspace key-more key-ë key-done");
    assert_eq!((app.name("turn").as_str(), app.has("key-done")), ("Zoë to play", false));
}

#[test]
fn winning_marks_keep_their_colour_on_the_lit_line() {
    let app = start();
    app.keys("1 2 5 3 9 shift");
    app.wait(600);
    let (picture, middle) = (app.picture(), app.control("cell-5").area.center().cast::<u32>());
    let pixel = |down| picture.get_pixel(middle.x, middle.y + down).0;
    let theme = app.ui().global::<Theme>();
    let colours = [theme.invoke_seat(0).fill, theme.get_bright().fill].map(|it| [it.red(), it.green(), it.blue()]);
    assert_eq!([pixel(0), pixel(40)], colours);
}

#[test]
fn one_press_chooses_the_computer_or_a_friend() {
    let app = start();
    app.click("opponent cell-1");
    app.wait(600);
    assert_eq!((app.name("opponent").as_str(), app.cells().matches('O').count()), ("Opponent: Computer", 1));
    app.click("opponent");
    assert_eq!(app.enabled(&["name-x", "name-o"]).len(), 2);
}
