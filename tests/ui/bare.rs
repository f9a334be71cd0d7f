//! The parts of the bare display that need no device. packaging/check-kiosk tries the rest.

use std::time::Duration;

use parlour::internals::gui::ui::Input;
use parlour::internals::launch::Launch;
use parlour::internals::platform::bare::backlight;
use parlour::internals::platform::bare::canvas::{Bits, Buffer, Canvas, Format};
use parlour::internals::platform::bare::fingers::Fingers;
use parlour::internals::platform::bare::layout::Layout;
use parlour::internals::rules::{Game, Random};
use rand::SeedableRng;
use slint::platform::WindowEvent;
use slint::{ComponentHandle, LogicalPosition, PhysicalSize};

use crate::rig::{App, on_board, on_word, seeded};

fn touched(launch: Launch) -> App {
    let app = App::start(launch);
    app.ui().global::<Input>().set_pointer_is_finger(true);
    app
}

fn middle(app: &App, id: &str) -> LogicalPosition {
    let point = app.control(id).area.center();
    LogicalPosition::new(point.x, point.y)
}

fn send(app: &App, events: Vec<WindowEvent>) {
    for event in events {
        app.send(event);
    }
    app.wait(120);
}

#[test]
fn a_second_finger_does_not_spoil_a_drag_even_one_that_pauses() {
    let app = touched(on_board("726548103"));
    let mut fingers = Fingers::default();
    let gap = middle(&app, "cell-8");
    let elsewhere = middle(&app, "new-game");
    send(&app, fingers.land(0, middle(&app, "cell-5"), Duration::ZERO));
    send(&app, fingers.slide(0, gap));
    send(&app, fingers.land(1, elsewhere, Duration::from_secs(5)));
    send(&app, fingers.slide(1, middle(&app, "cell-1")));
    send(&app, fingers.lift(1));
    assert_eq!(app.number("moves"), 0);
    send(&app, fingers.lift(0));
    assert_eq!(app.number("moves"), 1);
    app.says("cell-8", "4,");
}

#[test]
fn a_palm_that_rests_presses_nothing_and_gives_way_to_a_finger() {
    let app = touched(seeded(Game::TicTacToe));
    let mut fingers = Fingers::default();
    send(&app, fingers.land(0, middle(&app, "cell-9"), Duration::ZERO));
    send(&app, fingers.land(1, middle(&app, "cell-1"), Duration::from_secs(3)));
    send(&app, fingers.lift(1));
    send(&app, fingers.lift(0));
    send(&app, fingers.land(0, middle(&app, "cell-5"), Duration::from_secs(4)));
    send(&app, fingers.cancel(0));
    assert_eq!(app.cells(), "X........");
}

#[test]
fn a_fingers_long_press_shows_the_tooltip_and_its_tap_the_keyboard() {
    let app = touched(seeded(Game::TicTacToe));
    let mut fingers = Fingers::default();
    send(&app, fingers.land(0, middle(&app, "cell-1"), Duration::ZERO));
    app.wait(800);
    send(&app, fingers.lift(0));
    assert!(app.has("tooltip") && app.cells() == ".........");
    send(&app, fingers.land(0, middle(&app, "name-x"), Duration::from_secs(1)));
    send(&app, fingers.lift(0));
    assert!(app.has("key-done"));
}

#[test]
fn after_long_play_the_screen_is_what_a_whole_repaint_gives() {
    for (seed, &game) in (0..).zip(Game::ALL) {
        let app = App::start(seeded(game));
        let mut random = Random::seed_from_u64(seed);
        for _ in 0..25 {
            app.keys("Enter 5 Left Down e 1 Up");
            let controls = app.controls();
            let wanted = rand::seq::IndexedRandom::choose(&controls[..], &mut random).unwrap();
            app.hover(&wanted.id);
            for _ in 0..3 {
                app.wait(40);
                app.draw();
            }
        }
        let shown = app.picture();
        let whole = app.window().take_snapshot().unwrap();
        let differs = |(shown, whole): &(&image::Rgb<u8>, &slint::Rgba8Pixel)| shown.0 != [whole.r, whole.g, whole.b];
        // Slint shades a round corner a little differently where the edge of a repaint runs through it.
        let count = shown.pixels().zip(whole.as_slice()).filter(differs).count();
        assert!(count < 10, "{count} pixels differ in {game:?}");
    }
}

#[test]
fn hangman_draws_nothing_at_rest() {
    let app = App::start(on_word("happy"));
    app.keys("p");
    app.wait(2000);
    app.finish_artwork();
    for _ in 0..10 {
        app.wait(300);
        assert_eq!(app.draw(), 0);
    }
}

#[test]
fn rows_are_written_at_the_displays_own_pitch_and_in_its_own_format() {
    let app = App::start(Launch::default());
    app.resize(480, 272);
    let picture = app.picture();
    let mut red_first = Format::XRGB_8888;
    red_first.blue_green_red.reverse();
    for format in [Format::XRGB_8888, Format::RGB_565, red_first, Format { bytes: 3, ..red_first }] {
        let pitch = 480 * format.bytes + 128;
        let mut bytes = vec![7; 272 * pitch];
        let mut buffer = Buffer { bytes: &mut bytes, pitch, format, missed_last_frame: false };
        Canvas::new(PhysicalSize::new(480, 272), 0).draw(&app.adapter, &mut buffer);
        for (row, wanted) in bytes.chunks(pitch).zip(picture.rows()).step_by(9) {
            assert_eq!(row[480 * format.bytes..], [7; 128]);
            for (pixel, wanted) in row.chunks(format.bytes).zip(wanted) {
                let number = pixel.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte));
                for (Bits { lowest, count }, level) in format.blue_green_red.into_iter().rev().zip(wanted.0) {
                    assert_eq!((number >> lowest) % (1 << count), u32::from(level) >> (8 - count));
                }
            }
        }
    }
}

#[test]
fn the_systems_keyboard_layout_is_read() {
    let file = "# XKBLAYOUT=us\nXKBMODEL=\"pc105\"\nXKBLAYOUT='de'\nXKBVARIANT=\"\"\nBACKSPACE=guess\n";
    assert_eq!(Layout::read(file), Layout { model: "pc105".into(), name: "de".into(), ..Layout::default() });
}

#[test]
fn each_backlight_is_switched() {
    let class = tempfile::tempdir().unwrap();
    std::fs::create_dir(class.path().join("panel")).unwrap();
    for (is_lit, power) in [(false, "4"), (true, "0")] {
        backlight::switch(class.path(), is_lit).unwrap();
        assert_eq!(std::fs::read_to_string(class.path().join("panel/bl_power")).unwrap(), power);
    }
}
