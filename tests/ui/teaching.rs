//! What a teacher sets for the class, and that a mark is the right pupil's.

use calamine::Reader;
use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;

use crate::class::{add_pupils, after_a_lesson};
use crate::class_folder::{choose_folder, lesson};
use crate::rig::platform::CLIPBOARD;
use crate::rig::{App, playing};
use crate::word_lists::type_in_a_list;

fn with_lists(lists: &[(&str, &str)]) -> App {
    let app = App::start(playing(Game::Hangman));
    add_pupils(&app, 2);
    app.keys("Esc");
    for (name, words) in lists {
        type_in_a_list(&app, name, words);
    }
    app
}

fn open_class(app: &App) {
    app.steps("alt+o r records-class");
}

#[test]
fn the_classs_list_is_the_one_last_added_or_chosen_and_no_edit_or_built_in_topic_changes_it() {
    let mut app = with_lists(&[("Week 1", "zoo"), ("Week 2", "owl"), ("Week 3", "ant")]);
    for (steps, topic) in [
        ("topic edit-list-1 dialog-ok dialog-ok", "Week 3"),
        ("topic topic-list-1 topic topic-sea", "Week 1"),
        ("topic remove-list-1 dialog-ok Esc", "Week 3"),
        ("topic remove-list-2 dialog-ok remove-list-3 dialog-ok Esc", "The sea"),
    ] {
        for step in steps.split(' ') {
            app.until(|app| step == "Esc" || app.has(step) && app.control(step).enabled);
            app.steps(step);
            app.wait(100);
        }
        let pupils = lesson(app.close());
        pupils.click("known-name-1");
        pupils.says("topic", topic);
        app = pupils.restart(playing(Game::Hangman));
    }
}

#[test]
fn a_pupil_has_to_pick_a_name_at_first_and_after_five_idle_minutes() {
    let app = with_lists(&[("Week 1", "zoo")]);
    app.steps("menu-options menu-pupil-mode");
    app.type_text("2468\n2468\n");
    for way_out in ["dialog-ok", "Esc", "F1 Esc", "ctrl+2 ctrl+3", "unlock dialog-cancel"] {
        app.steps(way_out);
        app.says("dialog", "Who is playing?");
    }
    app.steps("known-name-2 z o");
    app.says("dialog", "Pupil 02");
    app.wait(290_000);
    app.says("dialog", "You found it");
    app.wait(11_000);
    assert_eq!(
        (app.names("dialog"), app.name("player")),
        (vec!["Who is playing?\n".into()], "Playing: Player 1".into())
    );
    app.click("unlock");
    app.type_text("2468\n");
    assert!(!app.has("dialog"));
    assert_eq!(app.records()[1], ["Pupil 02,Week 1,zoo,won,0,no"]);
}

#[test]
fn a_half_played_word_gives_way_to_a_later_round_and_the_pupils_page_counts_that() {
    let folder = tempfile::tempdir().unwrap();
    let teacher = with_lists(&[("Week 1", "zoo")]);
    choose_folder(&teacher, "class-share", folder.path());
    let [first, second] = [(); 2].map(|()| {
        let desk = App::start(Launch::default());
        choose_folder(&desk, "class-join", folder.path());
        assert!(desk.has("class-pupil-mode") && !desk.has("class-share"));
        desk.end()
    });
    let first = lesson(first);
    first.steps("known-name-1 z");
    let second = lesson(second);
    second.steps("known-name-1 z o");
    second.end();
    first.wait(60_000);
    first.says("status", "another computer");
    first.click("new-game");
    first.end();
    teacher.click("class-sync dialog-ok");
    assert_eq!((teacher.name("class-row"), teacher.has("class-heard")), ("zoo. Found easily: Pupil 01.".into(), false));
    teacher.tab_to("class-pupil");
    teacher.keys("Enter");
    assert_eq!((teacher.number("records-played"), teacher.has("records-empty")), (1, false));
}

#[test]
fn the_teachers_own_try_is_not_the_classs_and_goes_with_the_year() {
    let app = with_lists(&[("Week 1", "zoo")]);
    app.type_text("zo\n\n");
    open_class(&app);
    assert_eq!((app.names("class-pupil").len(), app.name("class-row")), (2, "zoo.".into()));
    app.says("dialog", "The class's list");
    app.click("class-new-year class-save-copy");
    app.fill("path", &format!("{}\n", app.path("copy").display()));
    assert!(app.name("dialog").starts_with("Delete all 2 pupils"));
    app.click("dialog-ok");
    assert_eq!(app.records()[1], [""; 0]);
}

#[test]
fn those_who_need_help_come_first_and_twenty_are_seen_with_ten_words() {
    let app = after_a_lesson();
    open_class(&app);
    assert_eq!(app.names("class-pupil"), ["Ada", "Cy", "Bo"]);
    assert!(app.controls().iter().any(|it| it.description.starts_with("Words to practise: 1. Show the page of Ada")));
    let app = with_lists(&[("Week 1", &('a'..='l').flat_map(|letter| ['z', letter, '\n']).collect::<String>())]);
    app.resize(1280, 800);
    for pupils in [2, 20] {
        add_pupils(&app, pupils);
        app.keys("Esc");
        open_class(&app);
        assert_eq!((app.names("class-row").len(), app.has("class-pupils-next")), (10, false));
        app.keys("Esc Esc");
    }
}

#[test]
fn a_pasted_list_is_offered_its_title_or_a_name_that_is_free() {
    let app = with_lists(&[("My words", "zoo")]);
    for (pasted, name) in [("owl\nant\nbee", "My words (2)"), ("Week 7 spellings\n\nowl\nant\nbee", "Week 7 spellings")]
    {
        CLIPBOARD.set(pasted.into());
        app.click("add-list list-paste dialog-ok");
        app.until(|app| app.has("list-name"));
        assert_eq!(app.value("list-name"), name);
        app.click("dialog-ok");
    }
}

#[test]
fn the_markbook_has_its_lists_as_they_were_added_whatever_their_names() {
    let emoji = "🦉".repeat(20);
    let app = with_lists(&[("Week 2", "zoo"), (&emoji, "owl")]);
    app.steps("player known-name-1 o w l Enter Enter topic topic-list-1 z o Enter Enter");
    open_class(&app);
    app.click("class-markbook");
    app.fill("path", &format!("{}\n", app.path("marks.xlsx").display()));
    app.until(|app| app.name("dialog").contains("Saved as"));
    let book = calamine::open_workbook_auto(app.path("marks.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["Totals", "Week 2", &"🦉".repeat(13)]);
}
