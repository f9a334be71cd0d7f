//! Files that are dropped on the window, and the names of those that it saves.

use std::fs;

use parlour::internals::gui::ui::{Puzzle, Shell};
use parlour::internals::rules::Game;
use slint::ComponentHandle;

use crate::rig::{App, seeded};
use crate::word_lists::type_in_a_list;

fn drop_file(app: &App, name: &str) {
    app.ui().global::<Shell>().invoke_file_dropped(app.path(name).display().to_string().into());
    app.wait(0);
}

#[test]
fn a_photo_or_a_list_that_is_dropped_is_taken_unless_the_window_is_locked() {
    for is_locked in [false, true] {
        let mut launch = seeded(Game::Puzzle);
        launch.restrictions.locked = is_locked;
        let app = App::start(launch);
        image::RgbImage::new(9, 9).save_with_format(app.path("dog.jfif"), image::ImageFormat::Jpeg).unwrap();
        fs::write(app.path("Pets.txt"), "cat\ndog").unwrap();
        drop_file(&app, "dog.jfif");
        let puzzle = app.ui().global::<Puzzle>();
        if is_locked {
            assert!(!puzzle.get_reading_photo() && !puzzle.get_opening_picture());
        } else {
            app.until(|_| puzzle.get_image().size().width > 0);
        }
        app.keys("ctrl+3");
        drop_file(&app, "Pets.txt");
        assert_eq!(app.has("dialog"), !is_locked);
        app.until(|app| is_locked || app.has("list-name") && app.value("list-name") == "Pets");
    }
}

#[test]
fn a_file_that_is_saved_gets_its_ending_and_overwrites_nothing_by_that() {
    let app = App::start(seeded(Game::Hangman));
    type_in_a_list(&app, "Pets", "cat");
    app.keys("alt+o r");
    app.click("records-class");
    for (typed, saved) in [("Class 3", "Class 3.xlsx"), ("Week 1.2", "Week 1.2.xlsx"), ("A.XLSX", "A.XLSX")] {
        app.click("class-markbook");
        app.fill("path", &format!("{}\n", app.path(typed).display()));
        app.until(|app| app.path(saved).exists());
    }
    app.click("class-markbook");
    app.fill("path", &format!("{}\n", app.path("Class 3").display()));
    app.says("dialog-error", "already in use");
}

#[test]
fn a_path_of_nothing_is_refused_in_plain_words() {
    for typed in ["", "  ", "\"\""] {
        let app = App::start(seeded(Game::Hangman));
        app.click("add-list list-file");
        app.until(|app| app.has("path"));
        app.fill("path", &format!("{typed}\n"));
        assert_eq!(app.name("dialog-error"), "Type a path first.");
    }
}
