//! Adding, playing and looking after a teacher's word list.

use i_slint_core::lengths::LogicalVector;
use parlour::internals::launch::GivenList;
use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::{Entry, WordList};

use crate::kiosk::kiosk;
use crate::rig::platform::CLIPBOARD;
use crate::rig::{App, seeded};

pub fn previewing(bytes: &[u8]) -> App {
    let app = App::start(seeded(Game::Hangman));
    std::fs::write(app.path("Week 3.CSV"), bytes).unwrap();
    app.click("add-list list-file");
    app.fill("path", &format!("{}\n", app.path("Week 3.CSV").display()));
    app.until(|app| app.has("list-name"));
    app
}

pub fn kept(bytes: &[u8]) -> App {
    let app = previewing(bytes);
    app.click("dialog-ok");
    app.until(|app| app.name("topic") == "Topic: Week 3");
    app
}

pub fn type_in_a_list(app: &App, name: &str, text: &str) {
    app.click("add-list");
    app.type_text(text);
    app.click("dialog-ok");
    app.until(|app| app.has("list-name"));
    app.type_text(&format!("{name}\n"));
    app.until(|app| app.name("topic").contains(name));
}

#[test]
fn what_was_found_is_shown_before_anything_is_kept() {
    let app = previewing("Word,Clue\nniño,A child\n42,A number\ngato".as_bytes());
    app.says("dialog", "2 words, 1 clue, 2 lines left out");
    assert_eq!((app.names("finding")[1].as_str(), app.has("list-separator")), ("niño  –  A child", false));
    let left_out = [
        "Line 1 is left out: “Word, Clue”. It looks like a header.",
        "Line 3 is left out: “42, A number”. It has no letters.",
    ];
    assert_eq!(app.names("list-note"), [left_out[0]]);
    app.click("list-notes list-options");
    assert_eq!((app.names("list-note"), app.has("list-separator")), (left_out.map(String::from).to_vec(), true));
    app.says("list-letters", "N Ñ O");
    app.click("dialog-cancel");
    let app = app.restart(kiosk());
    app.tap("open-hangman topic");
    assert!(app.has("topic-animals") && !app.has("topic-list-1"));
}

#[test]
fn the_teacher_settles_the_column_and_the_encoding() {
    let app = previewing(b"cat;caf\xe9\ndog;th\xe9");
    app.click("list-words-2");
    app.until(|app| app.control("list-clues-1").checked);
    for encoding in ["windows-1250", "windows-1251"] {
        app.click("list-encoding-next");
        app.until(|app| app.name("list-encoding") == format!("Encoding: {encoding}"));
    }
    app.until(|app| app.names("finding") == ["cat  –  cafй", "dog  –  thй"]);
}

#[test]
fn pasted_text_is_read_and_a_file_that_is_no_list_is_refused() {
    let app = App::start(seeded(Game::Hangman));
    std::fs::write(app.path("list.pdf"), "%PDF-1.7").unwrap();
    app.click("add-list list-file");
    app.fill("path", &format!("{}\n", app.path("list.pdf").display()));
    app.until(|app| app.has("path"));
    app.says("dialog-error", "not a word list");
    CLIPBOARD.set("1. cat\r\n2. dog".into());
    app.click("dialog-cancel list-paste dialog-ok");
    app.until(|app| app.names("finding") == ["1. cat", "2. dog"]);
}

fn on_two_words() -> App {
    let mut launch = seeded(Game::Hangman);
    let list = WordList::in_language(Entry::from_lines("a\t\nzz\t"), "en");
    launch.hangman.list = Some(GivenList::new("Week 3", list));
    App::start(launch)
}

#[test]
fn a_word_that_is_left_after_a_guess_is_not_found_even_if_it_is_the_last() {
    let app = on_two_words();
    app.keys("q alt+g n a z Enter");
    app.says("dialog", "Play the word that you missed again?");
    let app = on_two_words();
    app.keys("q alt+g n q alt+g n");
    app.says("dialog", "Play the 2 words that you missed again?");
}

#[test]
fn a_list_is_played_through_and_its_missed_words_come_again() {
    let app = on_two_words();
    app.type_text("abcdefghij\nabcdefghij\n");
    app.says("dialog", "Play the word that you missed again?");
    app.type_text("\nz");
    app.says("dialog", "You found it: zz");
    app.keys("Enter");
    app.says("dialog", "You found every word");
}

#[test]
fn a_kept_list_is_renamed_and_removed() {
    let app = kept(b"cat\ndog");
    app.click("topic rename-list-1");
    app.type_text("Pets\n");
    app.until(|app| app.names("topic-list-1") == ["Pets"]);
    app.click("remove-list-1 dialog-ok");
    app.until(|app| app.has("topic-animals"));
    assert_eq!((app.has("topic-list-1"), app.name("topic").as_str()), (false, "Topic: Animals"));
}

#[test]
fn typed_words_and_the_name_outlast_back_cancel_and_a_name_in_use() {
    let app = kept(b"cat\ndog");
    app.click("add-list");
    app.type_text("emu\nfox");
    app.click("dialog-cancel add-list dialog-ok");
    app.until(|app| app.has("list-name"));
    app.type_text("Week 3\n");
    app.until(|app| app.name("dialog").starts_with("Replace Week 3?"));
    app.click("dialog-cancel");
    assert_eq!((app.focused(), app.value("list-name")), ("list-name".into(), "Week 3".into()));
    app.click("list-back");
    assert_eq!(app.value("list-text"), "emu\nfox");
    app.click("dialog-ok");
    app.until(|app| app.has("list-name"));
    app.click("dialog-ok");
    app.until(|app| app.name("dialog").starts_with("Replace"));
    app.click("dialog-ok");
    app.until(|app| !app.has("dialog"));
    app.click("topic edit-list-1");
    app.until(|app| app.has("list-text"));
    assert_eq!(app.value("list-text"), "emu\nfox\n");
}

#[test]
fn a_typo_is_mended_on_any_page_and_the_list_is_exported() {
    let words = ('a'..='z').flat_map(|first| ['a', 'b'].map(|second| format!("{first}{second}é\n")));
    let app = kept(words.collect::<String>().as_bytes());
    app.click("topic edit-list-1");
    app.until(|app| app.has("list-text"));
    app.click("list-page-next list-text");
    assert_eq!(app.value("list-text"), "zaé\nzbé\n");
    app.keys("ctrl+a");
    app.type_text("zebra, =Striped, and fast");
    app.click("list-page-next dialog-ok");
    app.until(|app| app.name("dialog").starts_with("51 words, 1 clue"));
    app.click("dialog-ok");
    app.until(|app| !app.has("dialog"));
    app.click("topic export-list-1");
    app.fill("path", &format!("{}\n", app.path("out.csv").display()));
    app.until(|app| app.name("dialog").contains("Saved as"));
    let csv = std::fs::read_to_string(app.path("out.csv")).unwrap();
    assert!(csv.starts_with("\u{feff}word,clue,language\naaé,,fr\n"), "{csv}");
    assert!(csv.ends_with("ybé,,fr\nzebra,\"'=Striped, and fast\",fr\n") && !app.has("topic-list-2"), "{csv}");
}

#[test]
fn the_other_reading_of_the_lines_is_offered() {
    let app = previewing(b"go,went,gone\nsee,saw,seen");
    app.click("list-options");
    assert_eq!(app.name("list-lines"), "Lines: One word a line");
    app.click("list-lines-next");
    app.until(|app| app.name("dialog").starts_with("6 words"));
}

#[test]
fn text_that_cannot_be_decoded_waits_for_its_encoding() {
    let app = previewing(b"c\0a\0t\0");
    app.says("dialog-error", "Try another encoding");
    app.click("list-encoding-previous");
    app.until(|app| app.names("finding") == ["cat"]);
}

#[test]
fn letters_that_no_font_has_are_explained_and_a_clue_keeps_its_secret() {
    // Hardly any font has Mende Kikakui's letters, and none has one that Unicode has only just added.
    let app = previewing("\u{1e800}\u{10940}".as_bytes());
    app.says("list-letters", "No font here");
    app.click("dialog-ok");
    app.until(|app| app.name("status").contains("fonts-noto"));
    let app = kept("кот,Кот спит".as_bytes());
    app.until(|app| app.names("clue") == ["Clue: ___ спит"]);
    app.says("status", "Pick a letter");
}

#[test]
fn a_kiosks_visitor_can_pick_a_kept_list() {
    let app = kept(b"hippopotamus\n");
    app.click("topic topic-sea");
    let app = app.restart(kiosk());
    app.tap("open-hangman topic");
    app.until(|app| app.has("topic-list-1"));
    app.tap("topic-list-1");
    app.until(|app| app.name("word") == "Word: ************");
    app.tap("topic");
    assert!(
        ["add-list", "edit-list-1", "export-list-1", "rename-list-1", "remove-list-1"].iter().all(|id| !app.has(id))
    );
}

#[test]
fn one_press_leaves_out_a_header_or_picks_the_clues() {
    let app = previewing(b"Now\tThen\tSense\ngo\twent\tto leave\nsee\tsaw\tto look");
    app.click_at(app.controls().iter().find(|it| it.id == "finding").unwrap().area.center());
    app.until(|app| app.name("dialog").starts_with("2 words, 2 clues, 1 line left out"));
    app.click("list-clues-3");
    app.until(|app| app.control("list-clues-3").checked);
    app.click("dialog-ok");
    app.until(|app| ["Clue: to leave", "Clue: to look"].contains(&app.names("clue").concat().as_str()));
}

#[test]
fn a_long_grid_makes_only_the_rows_in_view_and_scrolls_to_its_end() {
    let app = previewing((0..50_000).map(|row| format!("word{row}")).collect::<Vec<_>>().join("\n").as_bytes());
    app.click("list-page-previous");
    assert!(app.names("finding").len() < 8 && app.name("finding") == "word49999");
}

#[test]
fn any_row_in_view_is_left_out_by_a_press_or_by_keys_and_the_focus_stays_in_view() {
    let list: String = ('a'..='z').flat_map(|letter| ['z', letter, '\n']).collect();
    let rows = |app: &App| app.controls().into_iter().filter(|it| it.id == "finding").collect::<Vec<_>>();
    for scrolled in [0.0, 20.0, 40.0] {
        let app = previewing(list.as_bytes());
        app.wheel("finding", scrolled);
        let last = rows(&app).pop().unwrap();
        app.click_at(last.area.center() - LogicalVector::new(0.0, last.area.height() / 2.0 - 2.0));
        app.until(|app| app.has("list-note"));
        app.says("list-note", &last.name);
        assert_ne!(app.focused(), "");
    }
    let app = previewing(list.as_bytes());
    app.tab_to("list-page-previous");
    app.keys("shift+Tab shift+Tab Space");
    app.until(|app| app.has("list-note"));
    assert_eq!(app.focused(), "finding");
    app.keys("Space");
    app.until(|app| !app.has("list-note"));
    for height in [700, 320] {
        app.resize(800, height);
        assert_ne!(app.focused(), "", "at a height of {height}");
    }
}

#[test]
fn a_resize_that_changes_the_columns_in_view_keeps_the_keys_working() {
    let app = previewing(b"go\twent\tgone\nsee\tsaw\tseen");
    app.tab_to("list-words-3");
    app.resize(480, 800);
    assert_eq!(app.focused(), "list-name");
}

#[test]
fn a_doubt_opens_the_choices_and_marks_its_rows() {
    let app = App::start(seeded(Game::Hangman));
    CLIPBOARD.set("cat (n.)\tgato\ndog (n.)\tperro\nhen\tgallina".into());
    app.click("add-list list-paste dialog-ok");
    app.until(|app| app.has("list-separator"));
    app.says("list-note", "hold a bracket, such as “cat (n.)”");
    app.resize(1280, 800);
    let rows = app.controls().into_iter().filter(|it| it.id == "finding");
    assert_eq!(rows.map(|it| it.description.contains("misread")).collect::<Vec<_>>(), [true, true, false]);
}
