//! Several pupils on one list, and what their teacher sees and does.

use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use parlour::internals::store::Database;

use crate::rig::platform::CLIPBOARD;
use crate::rig::{App, on_word, playing, seeded};
use crate::word_lists::{kept, type_in_a_list};

/// On a list of one word, Ada has lost, Bo has won, and Cy has given up after a guess.
pub fn after_a_lesson() -> App {
    let app = kept(b"zoo");
    app.until(|app| app.name("word") == "Word: ***");
    app.play_as("Ada");
    app.type_text("abcdefghij\n");
    app.says("dialog", "Play the word that you missed again?");
    app.keys("Enter");
    app.play_as("Bo");
    app.type_text("zo\n");
    app.says("dialog", "You found every word");
    app.keys("Enter");
    app.play_as("Cy");
    app.type_text("z");
    app.click("new-game");
    app.says("dialog", "Play the word that you missed again?");
    app.keys("Enter");
    app
}

#[test]
fn a_known_name_is_one_press_away() {
    let app = after_a_lesson().restart(Launch { game: Some(Game::Hangman), ..Launch::default() });
    assert_eq!(app.name("player"), "Playing: Cy");
    app.click("player");
    app.until(|app| app.names("known-name-3") == ["Cy"]);
    app.click("known-name-1");
    assert_eq!((app.name("player").as_str(), app.has("dialog")), ("Playing: Ada", false));
}

#[test]
fn the_class_view_says_who_missed_each_word_and_is_exported() {
    let app = after_a_lesson();
    app.keys("alt+o r");
    app.until(|app| app.name("records-player") == "Cy");
    app.click("records-class");
    app.until(|app| app.names("class-row") == ["zoo. Found easily: Bo. Not found: Ada, Cy."]);
    assert_eq!((app.name("class-list"), app.names("class-pupil").concat()), ("Week 3".into(), "AdaCyBo".into()));
    app.click("class-export");
    app.fill("path", &format!("{}\n", app.path("class.csv").display()));
    app.until(|app| app.name("dialog").contains("Saved as"));
    let csv = std::fs::read_to_string(app.path("class.csv")).unwrap();
    let rows: Vec<_> = csv.lines().filter_map(|line| Some(line.split_once(',')?.1)).skip(1).collect();
    assert_eq!(rows, ["Ada,Week 3,zoo,lost,10,no", "Bo,Week 3,zoo,won,0,no", "Cy,Week 3,zoo,lost,0,no"]);
}

#[test]
fn neither_a_secret_word_nor_one_that_was_brought_back_is_kept() {
    let app = App::start(on_word("zoo"));
    app.type_text("zo\nq");
    app.click("new-game restore");
    let folder = app.close();
    assert_eq!(Database::open_existing(&folder.path().join("data")).unwrap().class_lists(), Ok(Vec::new()));
}

#[test]
fn a_right_to_left_letter_or_name_does_not_turn_its_sentence_round() {
    let app = App::start(on_word("שלום"));
    app.type_text("ש");
    app.says("status", "\u{2068}ש\u{2069} is correct");
    app.play_as("דן");
    assert_eq!(app.name("player"), "Playing: \u{2068}דן\u{2069}");
}

pub fn add_pupils(app: &App, count: usize) {
    CLIPBOARD.set((1..=count).map(|pupil| format!("{pupil}. Pupil {pupil:02}")).collect::<Vec<_>>().join("\r\n"));
    app.click("player add-players players-paste dialog-ok");
}

#[test]
fn a_class_is_pasted_in_and_seen_whole_on_one_screen_or_scrolled_on_a_smaller() {
    let app = kept(('a'..='t').flat_map(|letter| ['z', letter, '\n']).collect::<String>().as_bytes());
    add_pupils(&app, 2);
    app.keys("Esc");
    add_pupils(&app, 30);
    app.says("dialog", "28 names added. Known already: Pupil 01, Pupil 02");
    app.keys("Esc alt+o r");
    app.click("records-class");
    let (top, corner) = (app.names("class-row")[0].clone(), app.control("class-key").area);
    app.click("class-words-next class-pupils-next class-pupils-next");
    assert!(app.names("class-row")[0] != top && app.names("class-pupil").contains(&"Pupil 30".into()));
    assert_eq!(app.control("class-key").area, corner);
    app.resize(1920, 1080);
    assert_eq!(app.names("class-pupil").len(), 30);
    assert!(!app.has("class-pupils-next"));
}

#[test]
fn the_keys_go_on_working_when_the_focus_is_scrolled_out_of_view() {
    let app = App::start(seeded(Game::Hangman));
    app.resize(480, 320);
    add_pupils(&app, 30);
    app.keys("Esc");
    for name in ["Week 1", "Week 2", "Week 3"] {
        type_in_a_list(&app, name, "zoo");
    }
    for (button, first) in [("topic", "topic-list-1"), ("player", "known-name-1")] {
        app.click(button);
        app.tab_to(first);
        app.wheel(first, 400.0);
        assert_ne!(app.focused(), first);
        app.keys("Esc");
        assert!(!app.has("dialog"), "{button}");
    }
}

#[test]
fn a_pupils_page_names_their_words_and_is_one_press_from_the_class_or_the_names() {
    let app = after_a_lesson();
    app.keys("alt+o r");
    app.click("records-player records-name-2");
    assert_eq!((app.name("records-player").as_str(), app.has("records-practise")), ("Bo", false));
    app.click("records-class");
    app.tab_to("class-pupil");
    app.keys("Tab Enter");
    assert_eq!((app.name("records-player"), app.names("records-practise")), ("Cy".into(), vec!["zoo".into()]));
    app.click("records-manage records-merge records-name-1");
    app.says("dialog", "Merge Cy into Ada?");
    app.click("dialog-ok");
    assert_eq!(app.name("records-player"), "Ada");
}

#[test]
fn a_pupils_own_words_are_a_topic_and_are_filed_under_their_list() {
    let app = after_a_lesson();
    app.click("topic topic-sea topic topic-practice");
    assert_eq!((app.name("topic").as_str(), app.name("word").as_str()), ("Topic: My words to practise", "Word: ***"));
    app.type_text("abcdzo\n");
    app.says("topic", "practise");
    app.type_text("zo\n");
    app.click("topic");
    assert_eq!((app.has("topic-practice"), app.name("topic").as_str()), (false, "Topic: The sea"));
    assert_eq!(app.records()[1][3..], ["Cy,Week 3,zoo,won,4,no", "Cy,Week 3,zoo,won,0,no"]);
}

#[test]
fn the_markbook_has_a_row_for_each_pupil_and_keeps_text_as_text() {
    use calamine::{Data, Reader};
    let app = after_a_lesson();
    app.play_as("=1+1");
    app.keys("alt+o r");
    app.click("records-class class-markbook");
    app.fill("path", &format!("{}\n", app.path("marks.xlsx").display()));
    app.until(|app| app.name("dialog").contains("Saved as"));
    let sheet = calamine::open_workbook_auto(app.path("marks.xlsx")).unwrap().worksheet_range("Week 3").unwrap();
    let rows: Vec<_> = sheet.rows().map(|row| format!("{}|{}", row[0], row[1])).collect();
    assert_eq!(rows, ["Week 3|zoo", "=1+1|", "Ada|Not found", "Bo|Found easily", "Cy|Not found"]);
    let totals = calamine::open_workbook_auto(app.path("marks.xlsx")).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let rows: Vec<_> = totals.rows().map(|row| format!("{}|{}|{}", row[0], row[1], row[3])).collect();
    assert_eq!(rows, ["|Week 3|", "|Found easily|Not found", "=1+1|0|0", "Ada|0|1", "Bo|1|0", "Cy|0|1"]);
    assert_eq!(sheet[(1, 0)], Data::String("=1+1".into()));
}

#[test]
fn another_computers_results_are_added_in_the_window() {
    let (other, app) = (after_a_lesson().close(), App::start(Launch::default()));
    app.keys("alt+o r");
    app.click("records-class records-import");
    app.fill("path", "Cargo.toml\n");
    app.says("dialog-error", "another program");
    app.fill("path", &format!("{}\n", other.path().join("data/parlour.db").display()));
    app.says("dialog", "Added. Players: 3, results: 2, words: 3");
    app.says("class-row", "Found easily: Bo");
    app.keys("Esc Esc");
    app.click("player");
    assert_eq!(app.name("known-name-3"), "Cy");
}

#[test]
fn pupil_mode_locks_the_window_until_its_pin_or_the_flag() {
    let app = after_a_lesson();
    app.click("menu-options menu-pupil-mode");
    app.type_text("12a\n");
    app.says("dialog-error", "four digits");
    app.fill("pin", "2468\n");
    app.type_text("2469\n");
    app.says("dialog-error", "differ");
    app.type_text("2468");
    assert!(!app.texts().iter().any(|text| text.words.contains("2468")));
    app.type_text("\n2468\n");
    app.click("known-name-1");
    let app = app.restart(playing(Game::Hangman));
    app.says("dialog", "Who is playing?");
    assert!(!app.control("player-name-1").editable && !app.has("add-players"));
    app.steps("known-name-2 z o");
    app.says("dialog", "You found it");
    app.keys("Enter Enter");
    assert!(!app.has("add-list") && !app.has("own-word") && !app.control("rules").enabled);
    app.click("topic");
    assert!(!app.has("edit-list-1") && !app.has("export-list-1") && !app.has("topic-sea"));
    app.keys("Esc");
    app.click("player known-name-2");
    assert_eq!((app.name("player").as_str(), app.name("topic").as_str()), ("Playing: Bo", "Topic: Week 3"));
    app.click("menu-options");
    assert!(!app.has("menu-language") && !app.has("menu-records"));
    app.keys("Esc ctrl+4");
    assert!(!app.has("name-x"));
    app.click("menu-options menu-pupil-mode");
    app.type_text("1111\n");
    app.says("dialog-error", "not the PIN");
    let other = app.beside(Launch { pupil_mode: Some(false), ..playing(Game::Hangman) });
    assert!(other.has("add-list"));
    app.fill("pin", "2468\n");
    assert!(app.has("name-x"));
    let app = app.restart(Launch { pupil_mode: Some(true), ..playing(Game::Hangman) });
    app.click("known-name-1 menu-options");
    assert!(!app.has("add-list") && !app.has("menu-pupil-mode"));
    let app = app.restart(playing(Game::Hangman));
    assert!(app.has("add-list"));
    assert_eq!(app.records()[1].len(), 4);
}

#[test]
fn a_list_is_looked_after_without_being_chosen_and_stands_in_for_the_built_in_topics() {
    let app = kept(b"zoo,Animals live here");
    app.says("status", "Clue: Animals live here");
    app.click("topic topic-sea topic rename-list-1");
    app.type_text("Places\n");
    assert_eq!((app.name("topic-list-1").as_str(), app.name("topic").as_str()), ("Places", "Topic: The sea"));
    let mut launch = playing(Game::Hangman);
    launch.hangman.without_built_in = true;
    let app = app.restart(launch);
    assert_eq!((app.name("topic").as_str(), app.name("word").as_str()), ("Topic: Places", "Word: ***"));
}

#[test]
fn a_long_register_is_taken_whole_and_an_unclear_one_is_asked_about() {
    let app = App::start(Launch::default());
    let row = |number| format!("Name{number}\tAnn\t{number} A Long Way Down The Lane, Somewhere\t01/03/2018");
    CLIPBOARD.set(
        ["Surname\tForename\tAddress\tDOB".to_owned()]
            .into_iter()
            .chain((0..199).map(row))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    app.click("player add-players players-paste");
    app.says("dialog", "199 names added");
    assert_eq!(app.name("known-name-1"), "Ann Name0");
    CLIPBOARD.set("Jo Lee\tAnn Lee\nMin Kim\tBo Kim".into());
    app.click("add-players players-paste dialog-ok register-column-1 register-column-2");
    assert_eq!(app.name("register-names"), "Names: Ann Lee, Bo Kim");
    app.click("dialog-ok");
    assert_eq!(app.name("known-name-1"), "Ann Lee");
}
