//! The sliding puzzle's form.

use crate::rig::platform::CLIPBOARD;
use crate::rig::{App, on_board};

fn hinted(app: &App) -> Vec<String> {
    app.controls().into_iter().filter(|cell| cell.name.ends_with(", hint")).map(|cell| cell.id).collect()
}

#[test]
fn only_the_gaps_neighbours_move_by_click_or_arrow() {
    let app = App::start(on_board("726548103"));
    app.click("cell-1 cell-2 cell-3 cell-4 cell-8 cell-6");
    app.says("status", "Tile 8 is not next to the gap");
    assert_eq!((app.cells().as_str(), app.name("moves").as_str()), ("7265481.3", "Move 0"));
    app.click("cell-5");
    app.keys("Left Left");
    app.says("status", "No tile can slide");
    assert_eq!((app.cells().as_str(), app.number("moves")), ("72658.143", 2));
}

#[test]
fn either_goal_is_shown_and_wins_and_a_new_game_follows() {
    for (deal, goal, cell) in
        [("123456708", "1 2 3 / 4 5 6 / 7 8 _", "cell-9"), ("103824765", "1 2 3 / 8 _ 4 / 7 6 5", "cell-5")]
    {
        let app = App::start(on_board(deal));
        app.says("goal", goal);
        app.click(cell);
        assert_eq!(
            app.name("dialog"),
            "Congratulations - You Win\nYou took 1 move. Nobody can do it in fewer! A new prize for your shelf!\n3 stars"
        );
        let won = app.cells();
        app.keys("Esc");
        assert!(app.cells() != won && app.number("moves") == 0 && app.focused().starts_with("cell-"));
    }
}

#[test]
fn the_button_the_menu_and_a_level_each_deal_anew() {
    let app = App::start(on_board("726548103"));
    for deal in [|app: &App| app.click("new-game"), |app: &App| app.keys("alt+g n"), |app: &App| app.keys("alt+g l a")]
    {
        app.keys("Up Down Down");
        let before = app.cells();
        deal(&app);
        assert!(app.cells() != before && app.number("moves") == 0);
    }
    app.click("menu-game menu-level");
    assert_eq!([app.control("menu-beginner").checked, app.control("menu-advance").checked], [false, true]);
    app.click("menu-beginner");
    assert!((6..=12).contains(&app.number("par")));
}

#[test]
fn tab_goes_through_the_cells_and_then_the_buttons() {
    let app = App::start(on_board("012345678"));
    assert_eq!(
        app.tab_order().join(" "),
        "cell-1 cell-2 cell-3 cell-4 cell-5 cell-6 cell-7 cell-8 cell-9 player hint pictures new-game home help"
    );
}

#[test]
fn undo_and_redo_retrace_and_never_strand_the_focus() {
    let app = App::start(on_board("726548103"));
    app.keys("Down Left ctrl+z");
    assert_eq!((app.cells().as_str(), app.number("moves")), ("7265.8143", 1));
    app.click("undo");
    assert_eq!((app.enabled(&["undo", "redo"]), app.focused().as_str()), (vec!["redo"], "cell-8"));
    app.keys("ctrl+y");
    app.click("redo");
    assert_eq!(app.cells(), "72658.143");
}

#[test]
fn following_hints_wins_at_par_and_counts_as_help() {
    let app = App::start(on_board("726548103"));
    for _ in 0..21 {
        app.click("hint");
        app.until(|app| hinted(app).len() == 1);
        app.says("status", "Try tile");
        app.click(&hinted(&app)[0]);
    }
    app.says("dialog", "You took 21 moves. You had help. A new prize for your shelf!\n1 star");
}

#[test]
fn show_me_plays_steps_and_stops() {
    let app = App::start(on_board("123705846"));
    app.keys("alt+g m");
    app.wait(500);
    app.click("step");
    app.wait(2000);
    assert_eq!(app.number("moves"), 2);
    app.click("stop");
    assert!(!app.has("step") && app.focused().starts_with("cell-"));
    app.keys("alt+g m");
    app.wait(6000);
    app.says("status", "The last move is yours");
    app.click(&hinted(&app)[0]);
    assert!(app.name("dialog").contains("You Win") && !app.name("dialog").contains("You took") && !app.has("prize"));
}

#[test]
fn the_timer_starts_at_the_first_move_and_pauses_when_the_form_is_left() {
    let app = App::start(on_board("726548103"));
    app.wait(3000);
    app.keys("Down");
    app.wait(2100);
    app.keys("ctrl+1");
    app.wait(5000);
    app.keys("ctrl+2");
    assert_eq!((app.name("timer").as_str(), app.cells().as_str()), ("Time: 0:02", "7265.8143"));
}

#[test]
fn a_5x5_hint_does_not_claim_to_be_the_best() {
    let app = App::start(on_board("726548103"));
    app.keys("alt+g s 5 alt+g l a");
    app.click("hint");
    app.until(|app| hinted(app).len() == 1);
    app.says("status", "looks like a good move");
    app.says("par", "Par at most");
    assert!(app.has("cell-25"));
}

#[test]
fn a_deal_is_copied_and_entered() {
    let app = App::start(on_board("726548103"));
    app.keys("Down alt+g d");
    app.click("copy");
    assert_eq!(CLIPBOARD.take(), "7 2 6/5 4 8/1 0 3");
    app.type_text("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0\n");
    app.says("dialog-error", "cannot be solved");
    app.fill("deal-text", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n");
    app.keys("Left");
    app.says("dialog", "You Win");
}

#[test]
fn a_dragged_tile_follows_the_pointer_and_slides_or_falls_back() {
    for (from, share, milliseconds, moves) in [
        ("cell-5", 0.4, 600, 0),
        ("cell-5", 0.6, 600, 1),
        ("cell-5", 0.3, 50, 1),
        ("cell-5", -0.3, 50, 0),
        ("cell-2", 0.4, 50, 0),
    ] {
        let app = App::start(on_board("726548103"));
        let gap = app.control("cell-8").area;
        let top_of_gap = || *app.picture().get_pixel(gap.center().to_u32().x, gap.origin.to_u32().y + 10);
        let (empty, let_go) = (top_of_gap(), app.drag(from, "cell-8", share, milliseconds));
        assert_eq!((top_of_gap() != empty, app.number("moves")), (from == "cell-5" && share > 0.0, 0));
        let_go();
        app.draw();
        app.wait(300);
        assert_eq!((app.number("moves"), top_of_gap() != empty), (moves, moves == 1), "{share} in {milliseconds} ms");
    }
}

#[test]
fn a_win_names_the_detour_and_offers_the_deal_again_as_a_second_try() {
    let app = App::start(on_board("123456078"));
    app.keys("Left Down Up Left");
    app.says(
        "dialog",
        "It can be done in 2. A new prize for your shelf! You went the long way at move 2, with tile 5.\n1 star",
    );
    app.click("dialog-again");
    assert_eq!((app.cells().as_str(), app.number("moves")), ("123456.78", 0));
    app.keys("Left alt+g r Left Left");
    app.says("dialog", "You took 2 moves. Nobody can do it in fewer! That was a second try.");
}

#[test]
fn a_deal_is_pasted_in_brackets_over_several_lines() {
    let app = App::start(on_board("726548103"));
    CLIPBOARD.set("[[1,\t2, 3],\r\n [4, 5, 6],\n [7, 0, 8]]\n".into());
    app.keys("alt+g d ctrl+v Enter");
    assert_eq!(app.cells(), "1234567.8");
}
