//! A player is one person, and only play writes a record.

use std::fs;

use parlour::internals::launch::{GivenList, Launch};
use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::{Entry, Rules, WordList};
use parlour::internals::rules::players::Skill;

use crate::resume::holding;
use crate::rig::{App, on_board, on_word, playing, seeded};
use crate::word_lists::kept;

const NOTHING: [[&str; 0]; 2] = [[], []];

/// Ann has found the z of "zoo", the one word of the list Week 3.
fn in_mid_word() -> App {
    let app = kept(b"zoo");
    app.play_as("Ann");
    app.type_text("z");
    app
}

fn with_file(lines: &str) -> Launch {
    let mut launch = playing(Game::Hangman);
    launch.hangman.list = Some(GivenList::new("Pets", WordList::in_language(Entry::from_lines(lines), "en")));
    launch
}

fn rename(app: &App, name: &str) {
    app.keys("alt+o r");
    app.click("records-manage records-rename");
    app.type_text(&format!("{name}\n"));
}

#[test]
fn a_flag_for_the_rules_neither_drops_nor_loses_the_word() {
    let mut launch = playing(Game::Hangman);
    launch.hangman.rules = Some(Rules::TenMisses);
    let app = App::start(launch.clone());
    app.type_text("q");
    let clue = app.name("clue");
    let app = app.restart(launch);
    assert_eq!((app.name("clue"), app.control("letter-q").enabled), (clue, false));
    assert_eq!(app.records(), NOTHING);
}

#[test]
fn a_word_waits_for_its_player_while_another_window_picks_somebody_else() {
    let app = in_mid_word().restart(playing(Game::Hangman));
    let other = app.beside(playing(Game::Hangman));
    other.play_as("Bob");
    other.says("word", "***");
    other.close();
    app.type_text("o");
    assert_eq!(app.records()[1], ["Ann,Week 3,zoo,won,0,no"]);
}

#[test]
fn a_round_that_two_windows_have_open_is_recorded_once() {
    let app = in_mid_word().restart(playing(Game::Hangman));
    let other = app.beside(playing(Game::Hangman));
    other.type_text("o");
    other.close();
    app.type_text("abcdefghi");
    assert_eq!(app.records(), [["hangman,Ann,,won,no,,,,,,0"], ["Ann,Week 3,zoo,won,0,no"]]);
}

#[test]
fn correcting_a_name_in_mid_word_is_no_loss_and_the_word_waits() {
    let app = in_mid_word();
    app.play_as("Anna");
    app.says("word", "***");
    app.play_as("ANN ");
    assert_eq!([app.name("player"), app.name("word")], ["Playing: Ann", "Word: z**"]);
    assert_eq!(app.records(), NOTHING);
}

#[test]
fn a_round_keeps_the_name_of_a_list_that_was_removed_or_given_for_one_run() {
    let app = in_mid_word().restart(playing(Game::Hangman));
    let other = app.beside(playing(Game::Hangman));
    other.click("topic remove-list-1 dialog-ok");
    other.close();
    app.type_text("o");
    let app = app.restart(with_file("cat\t\nact\t"));
    app.type_text("cat\nc");
    let [_, rounds] = app.restart(playing(Game::Hangman)).records();
    assert!(rounds.len() == 2 && rounds[0].starts_with("Ann,Week 3,zoo,won") && rounds[1].starts_with("Ann,Pets,"));
}

#[test]
fn the_saved_round_waits_through_a_run_with_a_word_or_a_file() {
    for launch in [with_file("cat\t"), Launch { seed: None, ..on_word("cat") }] {
        let app = in_mid_word().restart(launch);
        app.type_text("c");
        app.says("word", "c**");
        app.restart(playing(Game::Hangman)).says("word", "z**");
    }
}

#[test]
fn a_secret_word_is_resumed_and_the_word_before_it_waits() {
    let app = in_mid_word();
    app.click("own-word");
    app.type_text("cat\nc");
    let app = app.restart(playing(Game::Hangman));
    app.type_text("at\n");
    app.says("word", "z**");
}

#[test]
fn delete_never_takes_somebody_who_came_later() {
    let app = in_mid_word();
    app.keys("alt+o r");
    let other = app.beside(playing(Game::Hangman));
    other.keys("alt+o r");
    other.click("records-manage records-delete dialog-ok dialog-ok");
    other.play_as("Bob");
    other.type_text("zo");
    other.close();
    app.click("records-manage records-delete dialog-ok");
    assert_eq!(app.records()[1], ["Bob,Week 3,zoo,won,0,no"]);
}

#[test]
fn a_deleted_name_is_nowhere_in_the_folder() {
    let app = App::start_in(holding(include_bytes!("../fixtures/parlour-2.db")), playing(Game::Hangman));
    app.keys("k alt+o r");
    app.click("records-manage records-delete dialog-ok dialog-ok");
    assert_eq!(app.name("player"), "Playing: Player 1");
    let folder = app.close();
    let files = fs::read_dir(folder.path().join("data")).unwrap();
    let bytes: Vec<u8> = files.flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    let holds = |name: &[u8]| bytes.windows(name.len()).any(|part| part == name);
    assert_eq!([holds(b"Pupil 1"), holds(b"Pupil 2")], [true, false]);
}

#[test]
fn like_names_are_one_player_and_an_invisible_one_is_none() {
    let app = App::start(Launch::default());
    for (typed, playing) in [("Zoë", "Zoë"), ("\u{200b}", "Player 1"), ("zoe\u{308}\u{200b}", "Zoë")] {
        app.play_as(typed);
        assert_eq!(app.name("player"), format!("Playing: {playing}"));
    }
    app.click("player");
    assert_eq!((app.has("known-name-1"), app.has("known-name-2")), (true, false));
}

#[test]
fn a_rename_to_a_name_in_use_offers_to_merge() {
    let app = kept(b"zoo");
    for name in ["Abzo", "Abzoo"] {
        app.play_as(name);
        app.type_text("zo\n\n");
    }
    rename(&app, "abzo");
    app.says("dialog", "Merge Abzoo into Abzo?");
    app.click("dialog-ok");
    assert_eq!((app.name("records-player").as_str(), app.number("records-won")), ("Abzo", 2));
    app.keys("Esc");
    app.says("player", "Playing: Abzo");
    assert_eq!(app.records()[1], ["Abzo,Week 3,zoo,won,0,no"; 2]);
}

#[test]
fn new_game_records_nothing_before_a_guess_and_a_lost_round_after_one_until_it_is_taken_back() {
    let app = kept(b"zoo\nooz");
    app.click("new-game new-game");
    assert!(!app.has("restore") && !app.has("dialog"));
    app.type_text("q");
    app.click("new-game restore new-game");
    let [games, rounds] = app.records();
    assert!(games.is_empty() && rounds.len() == 1 && rounds[0].ends_with(",lost,1,no"), "{rounds:?}");
}

#[test]
fn a_round_begun_under_no_name_goes_to_the_first_name_and_comes_once() {
    for goes_home in [false, true] {
        let app = kept(b"zoo");
        app.type_text("z");
        let app = if goes_home { app.restart(Launch::default()) } else { app };
        app.play_as("Ann");
        app.keys("ctrl+3 o Enter");
        app.says("dialog", "You found every word");
        assert_eq!(app.records()[1], ["Ann,Week 3,zoo,won,0,no"]);
    }
}

#[test]
fn a_new_list_does_not_take_over_the_rounds_of_one_that_had_its_name() {
    let app = in_mid_word();
    app.type_text("o\n\n");
    app.click("topic remove-list-1 dialog-ok dialog-ok add-list");
    app.type_text("emu");
    app.click("dialog-ok");
    app.until(|app| app.has("list-name"));
    app.type_text("Week 3\n");
    app.click("topic rename-list-2");
    app.type_text("Week 4\n");
    app.says("topic", "Week 4");
    assert_eq!(app.records()[1], ["Ann,Week 3,zoo,won,0,no"]);
}

#[test]
fn a_round_between_friends_waits_while_a_settings_file_seats_the_computer() {
    let app = App::start(seeded(Game::TicTacToe));
    app.type_text("1425");
    let app = app.restart(Launch { opponent: Some(Some(Skill::Perfect)), ..playing(Game::TicTacToe) });
    assert_eq!(app.cells(), ".........");
    app.type_text("3");
    assert_eq!(app.restart(playing(Game::TicTacToe)).cells(), "XX.OO....");
}

#[test]
fn a_hint_on_a_restarted_deal_is_help_with_the_try_that_is_brought_back() {
    let app = App::start(on_board("123456078"));
    app.keys("Left ctrl+z alt+g r");
    app.click("hint restore");
    app.keys("Left Left");
    assert!(app.records()[0][0].starts_with("puzzle,Player 1,,won,yes,"));
}

#[test]
fn a_list_that_is_chosen_while_the_file_is_locked_comes_when_the_lock_ends() {
    let app = kept(b"zoo");
    app.click("topic topic-sea topic");
    let other_program = rusqlite::Connection::open(app.path("data/parlour.db")).unwrap();
    other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();
    app.click("topic-list-1");
    app.says("status", "Another program is using");
    drop(other_program);
    app.until(|app| app.name("word") == "Word: ***");
    app.says("topic", "Week 3");
}

#[test]
fn whoever_is_picked_at_home_takes_the_first_seat_everywhere_and_a_name_is_made_only_when_finished() {
    let app = App::start(Launch::default());
    app.play_as("Ann");
    app.keys("ctrl+1");
    app.says("score-1", "Ann score");
    app.keys("ctrl+4");
    app.fill("name-o", "Bob");
    app.keys("ctrl+3");
    app.click("player");
    let known = [1, 2, 3].map(|place| app.names(&format!("known-name-{place}")).concat());
    assert_eq!(known, ["Ann", "Bob", ""]);
    app.keys("Esc alt+o r");
    assert_eq!(app.name("records-player"), "Ann");
}
