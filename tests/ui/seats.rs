//! A seat's face, the chooser that it opens, and swapping the seats.

use parlour::internals::gui::ui::{Person, Players};
use parlour::internals::launch::Launch;
use slint::{ComponentHandle, Model};

use crate::rig::App;

fn family() -> App {
    let app = App::start(Launch::default());
    app.play_as("Bo");
    app.play_as("Ann");
    app
}

fn scores(app: &App) -> [String; 2] {
    ["score-x", "score-o"].map(|id| app.name(id))
}

#[test]
fn a_seats_face_lists_the_family_and_a_pick_takes_the_seat_from_a_robot_or_changes_places() {
    let app = family();
    app.steps("ctrl+1 seat-2");
    assert!(app.has("player-name-2") && !app.has("player-name-1"));
    app.click("known-name-2");
    assert_eq!([app.name("score-1"), app.name("score-2")], ["Ann score: 0", "Bo score: 0"]);
    app.steps("ctrl+4 robot-easy seat-2 known-name-2 1 4 2 5 3 Enter");
    assert_eq!(scores(&app), ["Ann score: 1", "Bo score: 0"]);
    app.click("seat-1 known-name-2");
    assert_eq!(scores(&app), ["Bo score: 0", "Ann score: 1"]);
}

#[test]
fn after_a_swap_the_same_two_play_on_and_the_first_player_still_plays_the_robot() {
    let app = family();
    app.steps("ctrl+4 robot-perfect alt+g s");
    assert_eq!(scores(&app), ["Computer (Perfect) score: 0", "Ann score: 0"]);
    app.keys("ctrl+0");
    app.play_as("Bo");
    app.steps("ctrl+4 seat-2 known-name-1 alt+g s");
    assert_eq!(scores(&app), ["Ann score: 0", "Bo score: 0"]);
    app.click("robot-easy");
    assert_eq!(scores(&app), ["Bo score: 0", "Computer (Easy) score: 0"]);
    let app = app.restart(Launch::default());
    assert_eq!(app.name("player"), "Playing: Bo");
    app.steps("ctrl+4 opponent");
    assert_eq!(scores(&app), ["Ann score: 0", "Bo score: 0"]);
}

#[test]
fn a_pick_in_a_game_holds_at_home_and_a_pick_on_the_shelf_keeps_the_pair_and_their_score() {
    let app = family();
    app.steps("ctrl+4 seat-1 known-name-2 home");
    assert_eq!(app.name("player"), "Playing: Bo");
    app.steps("ctrl+4 seat-2 known-name-1 1 4 2 5 3 Enter home shelf player known-name-1 player known-name-2 ctrl+4");
    assert_eq!(scores(&app), ["Bo score: 1", "Ann score: 0"]);
}

#[test]
fn picking_the_friend_in_place_of_the_player_keeps_the_robot_and_seats_nobody_twice() {
    let app = family();
    app.steps("ctrl+4 seat-2 known-name-2 robot-easy seat-1 known-name-2");
    assert_eq!(scores(&app), ["Bo score: 0", "Computer (Easy) score: 0"]);
    app.click("opponent");
    assert_eq!(scores(&app), ["Bo score: 0", "Ann score: 0"]);
}

#[test]
fn a_seat_with_no_name_wears_a_face_that_no_player_has_and_a_new_name_keeps_it() {
    let app = App::start(Launch::default());
    app.click("player add-players");
    app.type_text("Ann\nBo");
    app.click("dialog-ok dialog-ok");
    app.keys("ctrl+4");
    let faces = |people: slint::ModelRc<Person>| people.iter().map(|person| person.face).collect::<Vec<_>>();
    let players = app.ui().global::<Players>();
    assert_eq!([faces(players.get_known()), faces(players.get_seated())], [[0, 1], [2, 3]]);
    app.fill("name-o", "Cy\n");
    assert_eq!(faces(players.get_seated()), [2, 3]);
}

#[test]
fn a_seat_with_no_name_never_wears_the_other_seats_face() {
    let app = family();
    let faces = || [0, 1].map(|seat| app.ui().global::<Players>().get_seated().row_data(seat).unwrap().face);
    app.keys("ctrl+1");
    for seat in 1..=2 {
        for face in 1..=3 {
            app.click(&format!("seat-{seat} player-face-{seat} face-{face}"));
            assert_ne!(faces()[0], faces()[1]);
            app.keys("Esc");
            assert_ne!(faces()[0], faces()[1]);
        }
    }
}

#[test]
fn the_drawn_numbers_box_is_the_computers_on_both_panels_and_the_opponent_is_not() {
    let app = App::start(Launch::default());
    app.steps("ctrl+1 opponent");
    assert_eq!(
        [app.name("computer-1"), app.name("computer-2"), app.name("score-2")],
        ["Computer", "Computer", "Robot score: 0"]
    );
}
