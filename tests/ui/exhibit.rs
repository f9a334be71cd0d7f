//! A museum's own exhibit, in two languages.

use std::fs;

use parlour::internals::config;
use parlour::internals::gui::ui::{Attract, Brand, Look, Theme};
use parlour::internals::launch::Launch;
use slint::{Color, ComponentHandle};

use crate::rig::App;
use crate::settings_file::set_up;

const EXHIBIT: &str = r##"
name = { en = "Harbour Games", de = "Hafenspiele" }
logo = "logo.svg"
kiosk = true
attract = true
sleep-after = 100
languages = ["en", "de"]
theme = { accent = "#f2a900", bar = "#0b2a5b" }
[puzzle]
pictures = [
    { file = "red.png", caption = { en = "Red", de = "Rot" }, fact = { en = "Port is red.", de = "Backbord ist rot." } },
    { file = "blue.png", caption = { en = "Blue" } },
]
[hangman]
lists = ["ships.csv", { file = "schiffe.csv", language = "de" }]
built-in = false
"##;

fn exhibit(more: &str) -> App {
    let (folder, kiosk) = set_up("kiosk = true");
    let logo = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><circle cx="10" cy="5" r="4"/></svg>"#;
    for (name, text) in
        [("logo.svg", logo), ("schiffe.csv", "Ewer,Ein flaches Boot"), ("a.toml", &format!("{more}{EXHIBIT}"))]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut launch = config::read(&folder.path().join("a.toml")).unwrap().launch;
    launch.puzzle.board = "123456708".parse().ok();
    App::start_in(folder, Launch { idle_reset: kiosk.idle_reset, ..launch })
}

#[test]
fn its_texts_and_lists_follow_the_visitors_language() {
    let app = exhibit("menus = false");
    app.tap("open-hangman topic");
    assert!(app.name("topic") == "Topic: ships" && !app.has("topic-given-schiffe"));
    app.tap("dialog-ok home language-de");
    assert_eq!(app.name("name"), "Hafenspiele");
    app.tap("open-hangman");
    app.says("clue", "flaches");
    app.tap("home open-puzzle");
    app.until(|app| app.names("caption") == ["Rot"]);
    app.tap("cell-9");
    app.says("dialog", "Backbord ist rot.");
    app.tap("dialog-ok");
    app.until(|app| app.names("caption") == ["Blue"]);
}

#[test]
fn it_attracts_the_next_visitor_with_the_next_picture_until_it_sleeps() {
    let app = exhibit("");
    app.tap("open-puzzle");
    app.until(|app| app.names("caption") == ["Red"]);
    app.wait(31_000);
    assert_eq!([app.name("attract-en"), app.name("attract-de")], ["Touch to play", "Berühren und spielen"]);
    let is_red = |app: &App| {
        app.ui().global::<Attract>().get_picture().to_rgb8().is_some_and(|it| it.as_bytes()[..3] == [255, 0, 0])
    };
    app.until(is_red);
    app.until(|app| !is_red(app));
    app.tap("open-puzzle");
    assert!(!app.has("attract") && !app.has("cell-1"));
    app.tap("open-puzzle");
    app.until(|app| app.names("caption") == ["Blue"]);
    app.wait(101_000);
    assert!(app.has("asleep") && !app.has("attract"));
}

#[test]
fn the_attract_screens_tiles_meet_with_no_hairline() {
    let app = exhibit("");
    app.tap("open-puzzle");
    app.wait(31_000);
    app.until(|app| app.ui().global::<Attract>().get_picture().to_rgb8().is_some());
    app.wait(9_000);
    for (width, height) in (0..12).flat_map(|more| [(800 + more, 480 + more), (480, 800 + more)]) {
        app.resize(width, height);
        let picture = app.picture();
        let (across, down): (Vec<_>, Vec<_>) =
            picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255, 0, 0]).map(|(x, y, _)| (x, y)).unzip();
        let extent = |places: &[u32]| places.iter().max().unwrap() - places.iter().min().unwrap() + 1;
        assert_eq!(across.len() as u32, extent(&across) * extent(&down), "at {width}×{height}");
    }
}

#[test]
fn with_one_game_it_still_has_its_name_and_languages() {
    for menus in [true, false] {
        let app = exhibit(&format!("games = ['puzzle']\nmenus = {menus}"));
        app.tap("language-de");
        app.until(|app| app.names("caption") == ["Rot"]);
        assert!(app.name("name") == "Hafenspiele" && app.control("caption").area.max_y() <= 480.0);
    }
}

#[test]
fn its_colours_stay_themselves_and_a_dark_logo_has_a_light_ground() {
    let app = exhibit("");
    let (theme, brand) = (app.ui().global::<Theme>(), app.ui().global::<Brand>());
    for look in [Look::Light, Look::Dark] {
        theme.set_look(look);
        let colours = [theme.get_accent().fill, theme.get_bar().fill, theme.get_board().fill, brand.get_logo_ground()];
        assert_eq!(colours, [0xfff2_a900, 0xff0b_2a5b, 0xff0b_2a5b, 0xffff_ffff].map(Color::from_argb_encoded));
    }
    assert_eq!(brand.get_logo().size().to_array(), [640, 320]);
}
