//! A window that a settings file has set up.

use std::collections::BTreeSet;
use std::fs;
use std::rc::Rc;
use std::time::Duration;

use parlour::internals::config;
use parlour::internals::gui::ui::{Shell, Theme};
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::store::{Access, Database};
use slint::ComponentHandle;

use crate::kiosk::kiosk;
use crate::rig::App;

pub const MUSEUM: &str = r##"
name = "The Harbour and Fishing Museum's Games"
logo = "red.png"
kiosk = true
menus = false
free-text = false
sound = false
theme = { mode = "light", background = "#f4ead5", accent = "#ffe000" }
puzzle.pictures = [
    { file = "red.png", caption = "A fishing boat, about 1900" },
    { file = "blue.png", caption = "The outer harbour at low water, with the herring fleet drawn up along the quay and its nets hung out to dry in the sun" },
]
hangman = { rules = "ten-misses", lists = ["ships.csv"], built-in = false }
tictactoe.opponent = "perfect"
"##;

/// The files last as long as the folder.
pub fn set_up(settings: &str) -> (Rc<tempfile::TempDir>, Launch) {
    let folder = tempfile::tempdir().unwrap();
    for (name, colour) in [("red.png", [255, 0, 0]), ("blue.png", [0, 0, 255])] {
        image::RgbImage::from_pixel(90, 30, image::Rgb(colour)).save(folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("ships.csv"), "ketch,Two masts").unwrap();
    fs::write(folder.path().join("a.toml"), settings).unwrap();
    let launch = config::read(&folder.path().join("a.toml"), config::Depth::Headers).unwrap().launch;
    (folder.into(), Launch { seed: Some(1), idle_reset: launch.kiosk.then_some(Duration::from_secs(30)), ..launch })
}

fn started(settings: &str) -> App {
    let (folder, launch) = set_up(settings);
    App::start_in(folder, launch)
}

#[test]
fn with_no_menus_home_has_the_languages_and_about_and_help_speaks_of_touch() {
    let app = started(&format!("languages = ['de', 'en']\n{MUSEUM}"));
    app.keys("alt+g F10");
    assert_eq!(
        ["language-de", "language-en", "language-fr", "menu-game"].map(|id| app.has(id)),
        [true, true, false, false]
    );
    assert_eq!(
        (app.name("name").as_str(), app.name("about").as_str()),
        ("The Harbour and Fishing Museum's Games", "Info")
    );
    app.tap("language-en about");
    app.says("dialog", "Parlour 0.");
    for screen in 0..=4 {
        app.keys(&format!("Esc ctrl+{screen}"));
        app.tap("help");
        let help = app.name("dialog");
        assert!(
            help.contains("Touch") && !["key", "Ctrl", "Type", "menu"].iter().any(|it| help.contains(it)),
            "{help}"
        );
    }
}

#[test]
fn nothing_that_a_visitor_types_is_shown() {
    let app = started("free-text = false");
    for screen in 0..=4 {
        app.keys(&format!("ctrl+{screen} alt+o"));
        assert!(!app.has("menu-names"));
        app.keys("Esc alt+g");
        assert!(["menu-deal", "name-x", "own-word", "player", "add-list"].iter().all(|id| !app.has(id)));
        app.keys("Esc");
    }
    app.keys("ctrl+1 Enter");
    app.type_text("rude 80085");
    assert_eq!(app.value("guess-1"), "80");
    app.keys("alt+c o");
    app.type_text("rude");
    assert!(app.value("colour-hex").starts_with('#'));
}

#[test]
fn a_classroom_cannot_change_lists_or_records_and_none_of_the_file_is_stored() {
    let app = started(
        "locked = true\nsound = false\ntheme.background = '#102030'\ntictactoe.opponent = 'easy'\nhangman.rules = 'until-solved'",
    );
    let list = WordList::in_language(Entry::from_lines("cat\t"), "en");
    Database::open(&app.path("data"), Access::Write).unwrap().add_list("Pets", &list).unwrap();
    app.keys("ctrl+4 ctrl+3 alt+o m");
    app.click("topic topic-list-1");
    app.click("topic");
    assert!(
        app.has("export-list-1")
            && ["add-list", "edit-list-1", "rename-list-1", "remove-list-1"].iter().all(|id| !app.has(id))
    );
    app.keys("Esc alt+o r");
    assert!(!app.has("records-manage"));
    app.click("records-class");
    assert!(app.has("records-export") && !app.has("records-import") && !app.has("class-folder"));
    assert!(app.ui().global::<Theme>().get_coloured() && !app.ui().global::<Shell>().get_sound());
    let folder = app.close();
    let database = Database::open_existing(&folder.path().join("data")).unwrap();
    assert_eq!(
        database.state().unwrap()["settings"],
        r#"{"theme":"system","still":true,"moving":false,"silent":false,"colour":null,"language":null}"#
    );
    let kept: String = database.room().unwrap().belongings().values().map(|kept| kept.to_json()).collect();
    assert!(kept.contains("ten-guesses") && !kept.contains("until-solved") && !kept.contains("easy"), "{kept}");
}

#[test]
fn the_games_have_the_owners_pictures_words_and_opponent() {
    let app = started(MUSEUM);
    let shows = |colour| {
        let tile = app.controls().into_iter().find(|it| it.id.starts_with("cell-") && !it.name.starts_with("Empty"));
        let centre = tile.unwrap().area.center().to_u32();
        app.picture().get_pixel(centre.x, centre.y).0 == colour
    };
    app.tap("open-puzzle");
    for (colour, caption) in
        [([255, 0, 0], "A fishing boat"), ([0, 0, 255], "The outer harbour"), ([255, 0, 0], "A fishing")]
    {
        app.until(|app| app.names("caption").concat().starts_with(caption) && shows(colour));
        app.tap("new-game");
    }
    app.tap("home open-hangman topic");
    assert_eq!((app.name("topic").as_str(), app.name("rules").as_str()), ("Topic: ships", "Rules: Ten misses"));
    assert!(app.has("topic-given-ships") && !app.has("topic-animals"));
    app.tap("dialog-ok home open-tictactoe cell-1");
    app.wait(600);
    assert_eq!((app.cells().as_str(), app.sounds()), ("X...O....", Vec::new()));
}

#[test]
fn home_shows_that_it_can_be_played_until_it_sleeps_and_the_waking_touch_presses_nothing() {
    let app = started("kiosk = true\nsleep-after = 60");
    let resting = app.picture();
    app.wait(13_000);
    assert_ne!(app.picture(), resting);
    app.wait(48_000);
    assert!(app.picture().pixels().all(|pixel| pixel.0 == [0; 3]));
    for _ in 0..40 {
        app.wait(1000);
        assert_eq!(app.draw(), 0);
    }
    app.tap("open-puzzle");
    assert_eq!((app.has("asleep"), app.has("open-puzzle")), (false, true));
    app.wait(61_000);
    app.keys("Enter");
    assert_eq!((app.has("asleep"), app.focused().as_str()), (false, "open-guess"));
}

#[test]
fn a_game_that_is_never_reset_sleeps_with_its_clock_stopped() {
    let app = started("sleep-after = 5");
    app.keys("ctrl+2 Left Right Up");
    app.wait(5500);
    let time = app.name("timer");
    app.finish_artwork();
    app.wait(9000);
    assert_eq!((app.draw(), app.name("timer")), (0, time));
}

#[test]
fn a_kiosk_with_one_game_opens_in_it_resets_to_it_and_asks_only_those_who_played() {
    let app = App::start(Launch { games: vec![Game::TicTacToe], ..kiosk() });
    app.wait(25_000);
    assert!(app.has("cell-1") && !app.has("idle-warning"));
    app.tap("cell-5");
    app.wait(25_000);
    assert!(app.has("idle-warning"));
    app.wait(6000);
    assert_eq!((app.cells().as_str(), app.focused().starts_with("cell-")), (".........", true));

    let app = App::start(kiosk());
    app.tap("open-hangman");
    app.wait(25_000);
    assert!(!app.has("idle-warning"));
    app.wait(6000);
    assert!(app.has("open-hangman"));
}

#[test]
fn arrows_and_enter_alone_reach_every_control() {
    for app in [App::start(kiosk()), started(MUSEUM)] {
        for (screen, opening) in [(0, "Right"), (1, "Enter"), (2, "Enter"), (3, "Right"), (4, "Right")] {
            app.keys(&format!("ctrl+{screen} {opening}"));
            let mut reached = BTreeSet::new();
            for _ in 0..60 {
                reached.insert(app.focused());
                // On the puzzle's board the arrows slide the tiles.
                app.keys("Right");
            }
            let wanted = app.controls().into_iter().filter(|it| it.interactive && it.enabled).map(|it| it.id);
            let is_reached = |id: &String| {
                reached.contains(id) || screen == 2 && id.starts_with("cell-") || id.starts_with("computer-")
            };
            assert_eq!(wanted.filter(|id| !is_reached(id)).collect::<Vec<_>>(), [""; 0], "{reached:?}");
        }
        app.tap("home open-hangman topic");
        app.keys("Down Down Down Enter");
        assert!(!app.has("dialog"));
    }
}

#[test]
fn a_kiosk_keeps_the_picture_that_its_owner_chose() {
    let app = App::start(Launch::default());
    app.steps("ctrl+2 pictures picture-fish");
    app.until(crate::pictures::is_pictured);
    let app = app.restart(kiosk());
    app.tap("open-puzzle");
    app.until(crate::pictures::is_pictured);
}

#[test]
fn a_fault_takes_the_place_of_the_games() {
    let app = App::start(Launch { fault: Some("line 3: a slip".into()), ..kiosk() });
    app.tap("open-puzzle");
    app.keys("ctrl+2 Enter");
    assert_eq!((app.name("fault").as_str(), app.has("cell-1"), app.has("ready")), ("line 3: a slip", false, false));
}
