//! Several pupils on one list, and the view of who missed what.

use parlour::internals::launch::Launch;
use parlour::internals::rules::Game;
use parlour::internals::store::Database;

use crate::rig::{App, on_word};
use crate::word_lists::kept;

/// On a list of one word, Ada has lost, Bo has won, and Cy has given up after a guess.
fn after_a_lesson() -> App {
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
    app.until(|app| app.names("class-row") == ["zoo: missed by 2 of 3. Ada, Cy"]);
    assert_eq!((app.name("class-list"), app.names("class-pupil").concat()), ("Week 3".into(), "AdaBoCy".into()));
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
    assert_eq!(Database::open_existing(&folder.path().join("data")).unwrap().played_lists(), Ok(Vec::new()));
}

#[test]
fn a_right_to_left_letter_or_name_does_not_turn_its_sentence_round() {
    let app = App::start(on_word("שלום"));
    app.type_text("ש");
    app.says("status", "\u{2068}ש\u{2069} is correct");
    app.play_as("דן");
    assert_eq!(app.name("player"), "Playing: \u{2068}דן\u{2069}");
}
