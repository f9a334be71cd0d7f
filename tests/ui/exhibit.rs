//! A museum's own exhibit, in two languages.

use std::fs;

use image::{Rgba, RgbaImage};
use parlour::internals::colour::luminance;
use parlour::internals::config;
use parlour::internals::gui::ui::{Attract, Brand, Look, Puzzle, Shell, Theme};
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use slint::{Color, ComponentHandle};

use crate::rig::App;
use crate::settings_file::set_up;

const EXHIBIT: &str = r##"
name = { en = "Harbour Games", de = "Hafenspiele" }
credits = { en = "Photos: Harbour Trust", de = "Fotos: Hafenverein" }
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
lists = ["ships.csv", { file = "schiffe.csv", language = "de", name = "Alte Schiffe" }]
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
    let mut launch = config::read(&folder.path().join("a.toml"), config::Depth::Headers).unwrap().launch;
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
    app.says("topic", "Alte Schiffe");
    app.tap("home about");
    app.says("dialog", "Fotos: Hafenverein");
    app.tap("dialog-ok open-puzzle");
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
    app.tap("name");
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

#[test]
fn a_touch_on_a_languages_words_starts_in_that_language() {
    let app = exhibit("");
    for (words, name) in [("attract-de", "Hafenspiele"), ("attract-en", "Harbour Games")] {
        app.wait(31_000);
        app.tap(words);
        assert_eq!((app.name("name").as_str(), app.has("attract")), (name, false));
    }
}

/// Its caption, and the colour on its tiles.
fn on_show(app: &App) -> (String, Option<[u8; 3]>) {
    let picture = app.ui().global::<Puzzle>().get_image().to_rgb8();
    (app.names("caption").concat(), picture.map(|it| it.as_slice()[0].into()))
}

#[test]
fn the_album_is_the_museums_and_a_caption_comes_with_its_picture() {
    let app = exhibit("");
    app.tap("open-puzzle pictures");
    let pages: Vec<_> = app.controls().into_iter().filter(|it| it.id.starts_with("picture-")).collect();
    assert!(pages.iter().map(|page| &page.name).eq(["Numbers", "Red", "Blue"]), "{pages:?}");
    let middle = app.control("picture-2").area.center().to_u32();
    app.until(|app| app.picture().get_pixel(middle.x, middle.y).0 == [0, 0, 255]);
    let [red, blue] = [("Red".into(), Some([255, 0, 0])), ("Blue".into(), Some([0, 0, 255]))];
    let numbers = (String::new(), None);
    for (steps, wanted) in [("picture-2", &blue), ("new-game", &red), ("pictures picture-numbers new-game", &numbers)] {
        app.tap(steps);
        app.until(|app| {
            assert!([&red, &blue, &numbers].contains(&&on_show(app)));
            on_show(app) == *wanted
        });
    }
}

#[test]
fn a_picture_that_turns_out_to_be_damaged_is_skipped() {
    let app = exhibit("");
    fs::write(app.path("red.png"), &fs::read(app.path("red.png")).unwrap()[..45]).unwrap();
    app.tap("open-puzzle");
    app.until(|app| app.names("caption") == ["Blue"]);
    app.tap("new-game pictures");
    assert!(app.control("picture-2").checked && !app.has("picture-1"));
}

#[test]
fn a_logo_with_transparency_keeps_its_colour_at_its_edges() {
    let (folder, _) = set_up("");
    let lines = RgbaImage::from_fn(900, 900, |x, _| Rgba(if x % 2 == 0 { [200, 150, 0, 255] } else { [0; 4] }));
    lines.save(folder.path().join("gold.png")).unwrap();
    fs::write(folder.path().join("a.toml"), "logo = 'gold.png'").unwrap();
    let launch = config::read(&folder.path().join("a.toml"), config::Depth::Headers).unwrap().launch;
    let app = App::start_in(folder, launch);
    let logo = app.ui().global::<Shell>().invoke_logo_at(slint::Image::default(), 30, 30).to_rgba8().unwrap();
    let middle = logo.as_slice()[465];
    assert!(middle.a < 200 && middle.r.abs_diff(200) < 8 && middle.g.abs_diff(150) < 8, "{middle:?}");
}

#[test]
fn with_no_menus_a_visitor_sees_the_logo_and_changes_the_language_in_a_game() {
    let app = exhibit("menus = false");
    app.tap("open-hangman language-de");
    assert_eq!((app.name("topic").as_str(), app.has("logo")), ("Thema: Alte Schiffe", true));
}

#[test]
fn a_pictures_fact_is_the_largest_text_of_the_message_box() {
    let app = exhibit("");
    app.tap("open-puzzle");
    app.until(|app| app.has("caption"));
    app.tap("cell-9");
    let size_of = |start: &str| app.texts().iter().rfind(|text| text.words.starts_with(start)).unwrap().font_size;
    assert!(size_of("Port is red") > 1.2 * size_of("Congratulations"));
}

#[test]
fn an_accent_that_is_the_bars_colour_still_stands_out_on_it() {
    for colour in ["#0b2a5b", "#f2a900", "#808080"] {
        let (folder, launch) = set_up(&format!("menus = false\ntheme = {{ accent = '{colour}', bar = '{colour}' }}"));
        let app = App::start_in(folder, Launch { game: Some(Game::Puzzle), ..launch });
        let theme = app.ui().global::<Theme>();
        let lightness = |colour: Color| luminance([colour.red(), colour.green(), colour.blue()]) + 0.05;
        let contrast = lightness(theme.get_accent_on_bar().fill) / lightness(theme.get_bar().fill);
        assert!(contrast.max(1.0 / contrast) > 1.8, "{colour}");
    }
}
