//! What every form shares: the home screen, menus, message boxes, colours and tooltips.

use parlour::internals::gui::ui::Theme;
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use slint::ComponentHandle;

use crate::rig::{App, on_board, seeded};

fn background(app: &App) -> [u8; 3] {
    app.picture().get_pixel(2, 240).0
}

#[test]
fn a_form_at_rest_has_no_timer_unless_a_box_has_the_focus() {
    let app = App::start(Launch::default());
    for keys in ["Tab", "ctrl+1 Enter 5 Tab", "ctrl+2", "ctrl+3 q Tab", "ctrl+4 alt+o n a Esc"] {
        app.keys(keys);
        app.wait(3000);
        assert_eq!(slint::platform::duration_until_next_timer_update(), None, "after {keys}");
    }
}

#[test]
fn the_cards_and_ctrl_keys_switch_games_and_a_game_stays_as_it_was() {
    let app = App::start(Launch::default());
    app.keys("Right Right Right Enter 5");
    app.click("home open-puzzle");
    assert!(app.has("moves"));
    app.keys("ctrl+3");
    assert!(app.has("word"));
    app.keys("ctrl+1");
    assert_eq!(app.focused(), "ready");
    app.keys("ctrl+4");
    assert_eq!(app.cells(), "....X....");
}

#[test]
fn the_arrows_enter_and_esc_work_the_menus() {
    let app = App::start(on_board("726548103"));
    for (keys, focused) in [
        ("alt+g", "menu-new-game"),
        ("Up", "menu-exit"),
        ("Down Down Down Right", "menu-beginner"),
        ("Down", "menu-advance"),
        ("Esc", "menu-level"),
        ("Up Right", "menu-red"),
        ("Left", "menu-new-game"),
        ("Down Down Right alt+g", "menu-new-game"),
        ("alt+o l alt+o", "menu-names"),
        ("Left", "menu-red"),
        ("Left", "menu-new-game"),
        ("Esc", "cell-8"),
    ] {
        app.keys(keys);
        assert_eq!(app.focused(), focused, "after {keys}");
    }
    assert_eq!(app.cells(), "7265481.3");
    app.keys("F10 Up Enter");
    assert!(!app.window().is_visible());
}

#[test]
fn a_menu_entry_shows_its_shortcut_in_the_language_that_is_chosen() {
    let app = App::start(Launch::default());
    for (keys, shortcut) in [("alt+g", "Alt+X"), ("alt+o", "F1"), ("l d alt+s", "Alt+B")] {
        app.keys(keys);
        assert!(app.texts().iter().any(|text| text.words == shortcut), "after {keys}");
    }
}

#[test]
fn a_click_outside_a_menu_only_closes_it() {
    let app = App::start(on_board("726548103"));
    app.click("menu-options cell-7");
    assert_eq!((app.has("menu-theme"), app.cells().as_str()), (false, "7265481.3"));
}

#[test]
fn nothing_behind_a_message_box_answers() {
    let app = App::start(seeded(Game::TicTacToe));
    app.type_text("14253");
    let before = app.controls();
    app.click("cell-9 name-x reset home menu-game menu-about help");
    app.keys("9 alt+r alt+g alt+a ctrl+1 ctrl+z F1 F10 Left");
    assert_eq!((app.controls(), app.tab_order()), (before, vec!["dialog-ok".into()]));
    app.keys("Enter");
    assert_eq!(app.focused(), "cell-5");
}

#[test]
fn f11_fills_the_screen_under_a_dialog_or_a_menu_too_but_is_nothing_to_a_kiosk() {
    for first in ["shift", "F1", "F10"] {
        let app = App::start(seeded(Game::Hangman));
        app.keys(&format!("{first} F11"));
        assert!(app.window().is_fullscreen(), "after {first}");
        app.keys("F11");
        assert!(!app.window().is_fullscreen(), "after {first}");
    }
    let kiosk = App::start(Launch { kiosk: true, ..Launch::default() });
    let before = kiosk.window().is_fullscreen();
    kiosk.keys("F11");
    assert_eq!(kiosk.window().is_fullscreen(), before);
}

#[test]
fn about_names_the_authors_and_the_version_and_f1_gives_the_keys() {
    let app = App::start(seeded(Game::Puzzle));
    app.keys("alt+a");
    app.says("dialog", env!("CARGO_PKG_AUTHORS"));
    app.says("dialog", env!("CARGO_PKG_VERSION"));
    app.keys("Esc F1");
    app.says("dialog", "arrow keys");
}

#[test]
fn the_colour_menu_paints_the_background_and_brings_it_back() {
    let app = App::start(seeded(Game::Guess));
    let default = background(&app);
    for (key, channel) in [("r", 0), ("g", 1), ("b", 2)] {
        app.keys(&format!("alt+c {key}"));
        let colour = background(&app);
        assert!((0..3).all(|other| other == channel || colour[channel] > colour[other] + 80), "{colour:?}");
    }
    app.keys("alt+c d");
    assert_eq!(background(&app), default);
}

#[test]
fn any_colour_is_picked_by_hex_pointer_or_keys_and_cancel_changes_nothing() {
    let app = App::start(seeded(Game::Guess));
    app.keys("alt+c o");
    app.fill("colour-hex", "#12345g\n");
    app.says("dialog-error", "hex digits");
    app.fill("colour-hex", "123456\n");
    assert_eq!(background(&app), [0x12, 0x34, 0x56]);
    app.keys("alt+c o");
    app.click("colour-swatch-1");
    assert_eq!(app.value("colour-hex"), "#ff8a3d");
    app.click("colour-hue colour-shade");
    app.keys(&["Up Right"; 13].join(" "));
    assert_eq!(app.value("colour-hex"), "#00ffff");
    app.click("dialog-cancel");
    assert_eq!(background(&app), [0x12, 0x34, 0x56]);
}

#[test]
fn a_tooltip_comes_by_hovering_or_by_a_long_press_that_presses_nothing() {
    let app = App::start(seeded(Game::TicTacToe));
    app.hover("exit");
    app.wait(800);
    assert_eq!(app.name("tooltip"), app.control("exit").description);
    assert!(app.control("tooltip").area.max_x() <= 800.0);
    app.hold("cell-1", 800);
    assert_eq!((app.name("tooltip"), app.cells().as_str()), (app.control("cell-1").description, "........."));
    app.tap("cell-1");
    assert_eq!((app.has("tooltip"), app.cells().as_str()), (false, "X........"));
}

#[test]
fn the_language_comes_from_the_flag_or_else_the_locale() {
    let locales = vec!["it-IT".into(), "fr_CA".into()];
    let app = App::start(Launch { locales: locales.clone(), ..Launch::default() });
    assert_eq!(app.name("menu-game"), "Jeu");
    let app = app.restart(Launch { locales, language: Some("de".into()), ..Launch::default() });
    app.keys("alt+s");
    assert_eq!(app.name("menu-exit"), "Beenden");
}

#[test]
fn nothing_is_repainted_at_rest_and_with_motion_off_a_move_takes_one_frame() {
    let app = App::start(on_board("726548103"));
    app.until(|app| !app.name("par").contains('…'));
    for motion in [true, false] {
        assert_eq!(app.ui().global::<Theme>().get_motion(), motion);
        app.finish_artwork();
        app.keys(if motion { "Down" } else { "Up" });
        app.draw();
        app.wait(50);
        assert_eq!(app.draw() > 0, motion);
        app.wait(200);
        app.draw();
        app.wait(200);
        assert_eq!(app.draw(), 0);
        app.keys("alt+o m");
    }
}

#[test]
fn a_slide_leaves_most_of_the_window_unpainted() {
    let app = App::start(on_board("726548103"));
    app.until(|app| !app.name("par").contains('…'));
    app.keys("Left");
    app.wait(500);
    app.finish_artwork();
    app.keys("Down");
    assert!(app.draw() < 800 * 480 / 2);
}

#[test]
fn ctrl_z_is_harmless_in_a_box_that_the_program_has_emptied() {
    let app = App::start(seeded(Game::Guess));
    app.keys("Enter 1 0 Enter 1 Enter 5 Enter ctrl+z ctrl+z ctrl+y ctrl+3 字 e ctrl+z ctrl+z");
    assert_eq!(app.number("guesses-left"), 9);
}

#[test]
fn a_tooltip_sits_beside_its_control_or_on_a_large_one() {
    let app = App::start(Launch::default());
    for screen in 1..=Game::ALL.len() {
        app.keys(&format!("ctrl+{screen}"));
        for control in app.controls().iter().filter(|control| control.interactive).step_by(3) {
            app.hover(&control.id);
            app.wait(800);
            let tip = app.control("tooltip").area;
            let is_large = control.area.width().min(control.area.height()) > 86.4;
            assert!(tip.inflate(1.0, 1.0).intersects(&control.area), "{control:?}");
            assert_eq!(tip.inflate(-1.0, -1.0).intersects(&control.area), is_large, "{control:?}");
        }
    }
}

#[test]
fn the_focus_ring_is_drawn_only_after_a_key() {
    let app = App::start(on_board("726548103"));
    let edge = app.control("cell-8").area.to_u32();
    let has_ring = || {
        let ring = app.ui().global::<Theme>().get_ring_outer();
        app.picture().get_pixel(edge.center().x, edge.min_y() + 2).0 == [ring.red(), ring.green(), ring.blue()]
    };
    assert!(!has_ring());
    app.keys("Tab shift+Tab");
    assert!(has_ring());
    app.click("cell-8");
    assert!(!has_ring() && app.focused() == "cell-8");
}

#[test]
fn the_celebration_reaches_beyond_the_message_box_and_any_key_cuts_it_short() {
    let app = App::start(on_board("123456708"));
    app.keys("Left");
    app.draw();
    app.wait(350);
    let board = || image::imageops::crop_imm(&app.picture(), 0, 50, 400, 400).to_image();
    let early = board();
    app.wait(100);
    assert_ne!(board(), early);
    app.keys("shift");
    app.finish_artwork();
    app.wait(100);
    assert_eq!(app.draw(), 0);
}

#[test]
fn the_screens_keyboard_has_every_letter_of_the_four_languages() {
    let app = App::start(seeded(Game::TicTacToe));
    app.tap("name-x key-more");
    let missing: String =
        "àâæçéèêëîïôœùûüÿäößáíñóú".chars().filter(|letter| !app.has(&format!("key-{letter}"))).collect();
    assert_eq!(missing, "");
}

#[test]
fn a_celebration_repaints_little_and_leaves_no_mark() {
    let wins =
        [(Game::Guess, "Enter 9 Enter 8 Enter 2 Enter"), (Game::Hangman, "s h e p"), (Game::TicTacToe, "1 4 2 5 3")];
    for (game, keys) in wins {
        let [watched, unwatched] = [40, 0].map(|frames| {
            let app = App::start(seeded(game));
            for key in keys.split(' ') {
                app.finish_artwork();
                app.keys(key);
            }
            app.finish_artwork();
            for frame in 0..frames {
                assert!(app.draw() < 800 * 480 / 5 || frame < 20, "{game:?} repaints more than its fireworks");
                app.wait(48);
            }
            app.draw();
            app.wait(5000);
            app.picture()
        });
        // The renderer hardens the edges of paths near an animation, so a mark is a blot and not a lone pixel.
        let differs = |x, y| (0..3).any(|part| watched[(x, y)][part].abs_diff(unwatched[(x, y)][part]) > 60);
        let is_blot = |&(x, y): &(u32, u32)| (0..9).all(|near| differs(x + near % 3, y + near / 3));
        let mut places = (0..watched.width() - 2).flat_map(|x| (0..watched.height() - 2).map(move |y| (x, y)));
        assert_eq!(places.find(is_blot), None, "{game:?}");
    }
}
