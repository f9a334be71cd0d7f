//! A term in a computer room, through the windows alone.

use std::path::Path;
use std::rc::Rc;

use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use parlour::internals::store::Database;
use parlour::internals::store::class_folder::{Computer, Step, Trouble};
use tempfile::TempDir;

use crate::class::{add_pupils, after_a_lesson};
use crate::rig::{App, playing};
use crate::word_lists::type_in_a_list;

pub fn choose_folder(app: &App, button: &str, folder: &Path) {
    app.keys("alt+o r");
    app.click(&format!("records-class class-folder {button}"));
    app.fill("path", &format!("{}\n", folder.display()));
}

pub fn lesson(desk: Rc<TempDir>) -> App {
    App::start_in(desk, Launch { pupil_mode: Some(true), ..playing(Game::Hangman) })
}

#[test]
fn after_the_folder_is_chosen_a_week_takes_no_step_but_adding_the_list() {
    let folder = tempfile::tempdir().unwrap();
    let teacher = App::start(playing(Game::Hangman));
    add_pupils(&teacher, 2);
    teacher.keys("Esc");
    choose_folder(&teacher, "class-share", folder.path());
    teacher.says("dialog", "This is the teacher's computer.");
    let mut teacher = teacher.end();
    let desk = App::start(Launch::default());
    choose_folder(&desk, "class-join", folder.path());
    desk.says("dialog", "This is a pupils' computer.");
    let mut desk = desk.end();

    for (list, word, keys, row) in [
        ("Week 1", "zoo", "z o", "zoo. Found easily: Pupil 02."),
        ("Week 2", "owl", "o alt+g n", "owl. Not found: Pupil 02."),
    ] {
        let app = App::start_in(teacher, playing(Game::Hangman));
        type_in_a_list(&app, list, word);
        teacher = app.end();

        let app = lesson(desk);
        app.click("known-name-2");
        app.says("topic", list);
        app.keys(keys);
        desk = app.end();

        let app = App::start_in(teacher, Launch::default());
        app.keys("alt+o r");
        app.click("records-class");
        assert_eq!((app.name("class-list"), app.name("class-row")), (list.into(), row.into()));
        app.click("class-folder");
        app.says("class-computer", "just now");
        teacher = app.end();
    }

    let app = App::start_in(desk, playing(Game::Hangman));
    assert!(!app.control("rules").enabled);
    app.keys("Enter alt+o r");
    assert!(app.has("records-class") && !app.has("records-manage"));
    app.click("records-class");
    assert!(!app.has("class-new-year"));
    app.click("class-folder class-leave dialog-ok");
    assert!(app.has("class-new-year"));
}

#[test]
fn a_folder_that_has_a_teacher_is_taken_over_only_when_that_is_confirmed() {
    let folder = tempfile::tempdir().unwrap();
    let first = after_a_lesson();
    choose_folder(&first, "class-share", folder.path());
    let first = first.end();
    let second = App::start(Launch::default());
    choose_folder(&second, "class-share", folder.path());
    second.says("dialog", "Take over from");
    second.click("dialog-ok dialog-ok");
    second.says("class-row", "Found easily: Bo");
    second.click("dialog-ok records-manage records-delete");
    second.says("dialog", "reaches every computer");
    second.end();
    let first = App::start_in(first, Launch::default());
    first.keys("alt+o r");
    first.click("records-class");
    first.says("class-problem", "The teacher's computer is now");
}

#[test]
fn a_new_year_says_how_many_go_and_offers_a_copy_and_the_lists_stay() {
    let app = after_a_lesson();
    app.keys("alt+o r");
    app.click("records-class class-new-year");
    app.says("dialog", "Delete all 3 pupils");
    app.click("class-save-copy");
    app.fill("path", &format!("{}\n", app.path("data").display()));
    app.says("dialog-error", "already in use");
    app.fill("path", &format!("{}\n", app.path("last year").display()));
    app.says("dialog", "Saved as");
    app.click("dialog-ok");
    assert_eq!((app.has("class-pupil"), app.name("class-row")), (false, "zoo.".into()));
    assert_eq!(Database::open_existing(&app.path("last year")).unwrap().roster().unwrap().people.len(), 3);
}

#[test]
#[cfg(unix)]
fn closing_exchanges_once() {
    let folder = tempfile::tempdir().unwrap();
    let app = App::start(Launch::default());
    choose_folder(&app, "class-share", folder.path());
    // Each exchange opens this pipe, which lets one writer through.
    let pipe = folder.path().join("computer-0000000000000000.parlour");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let (opened, exchanges) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        while std::fs::OpenOptions::new().write(true).open(&pipe).map(|_file| opened.send(())).is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(300));
        }
    });
    app.end();
    assert_eq!(exchanges.try_iter().count(), 1);
}

#[test]
fn windows_that_stay_open_keep_in_step_and_disturb_no_word() {
    let folder = tempfile::tempdir().unwrap();
    let teacher = App::start(playing(Game::Hangman));
    add_pupils(&teacher, 2);
    teacher.keys("Esc");
    type_in_a_list(&teacher, "Week 1", "zoo\nooz");
    choose_folder(&teacher, "class-share", folder.path());
    teacher.steps("dialog-ok dialog-ok dialog-ok");
    let desk = App::start(Launch::default());
    choose_folder(&desk, "class-join", folder.path());
    let desk = lesson(desk.end());
    desk.steps("known-name-2 z");

    type_in_a_list(&teacher, "Week 2", "owl");
    teacher.wait(10_000);
    desk.wait(60_000);
    desk.says("topic", "Week 1");
    desk.keys("o Enter");
    desk.says("topic", "Week 2");
    desk.wait(10_000);
    let sent = |file: std::fs::DirEntry| std::fs::read_to_string(file.path()).unwrap().contains(r#""word":"#);
    assert!(std::fs::read_dir(folder.path()).unwrap().flatten().any(sent));
}

#[test]
fn a_folder_that_stays_away_gives_one_notice() {
    let folder = tempfile::tempdir().unwrap();
    let app = App::start(Launch::default());
    choose_folder(&app, "class-share", folder.path());
    let data = app.end();
    drop(folder);
    let app = App::start_in(data, Launch::default());
    app.says("notice", "Nothing is exchanged with the class.");
    app.click("notice-close");
    app.wait(120_000);
    assert!(!app.has("notice"));
}

#[test]
fn a_teachers_computer_under_another_name_goes_on_after_one_press() {
    let (folder, data) = (tempfile::tempdir().unwrap(), Rc::new(tempfile::tempdir().unwrap()));
    let as_it_was = Computer { host: "an old name".into(), data_folder: data.path().join("data") };
    as_it_was.exchange(&Step::Share { folder: folder.path().into(), take_over: false }, 1).unwrap();
    let pupils = App::start_in(data, Launch { pupil_mode: Some(true), ..Launch::default() });
    assert!(!pupils.has("class-take-over"));
    let app = App::start_in(pupils.end(), Launch::default());
    app.says("notice", "another name");
    app.click("class-take-over");
    assert!(!app.has("notice"));
    assert!(matches!(as_it_was.exchange(&Step::Sync, 2), Err(Trouble::Renamed)));
}
