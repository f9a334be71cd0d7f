//! A run of hangman's rounds: which word comes next, and the way through a list.

use std::collections::BTreeSet;
use std::sync::Arc;

use parlour::internals::rules::hangman::{Entry, Play, Rules, Stage, WordList};
use parlour::internals::rules::lists::Source;
use parlour::internals::words::{Subject, built_in};
use proptest::prelude::*;

use crate::support::{person, random, seeded};

fn list(lines: &str) -> Arc<WordList> {
    Arc::new(WordList::in_language(Entry::from_lines(lines), "en"))
}

fn given(name: &str) -> Source {
    Source::Given(name.into())
}

fn waiting(seed: u64) -> Play {
    let mut play = Play::new(Rules::TenGuesses, None, given("list"), random(seed), random(0));
    play.take_progress(None);
    play
}

fn on(lines: &str, seed: u64) -> Play {
    let mut play = waiting(seed);
    play.use_list(given("list"), Some(list(lines)));
    play
}

fn word(play: &Play) -> String {
    play.round().unwrap().entry().word().to_owned()
}

fn seat(play: &mut Play, name: &str) {
    play.choose_player(Some(person(name).id));
    play.take_progress(None);
}

#[test]
fn there_is_no_word_until_the_list_is_read() {
    let mut play = waiting(1);
    play.guess("a");
    play.hint();
    assert_eq!((play.stage(), play.take_finish()), (Stage::Waiting, None));
    play.use_list(given("list"), Some(list("a\t")));
    play.guess("a");
    assert_eq!((play.stage(), play.take_finish().is_some()), (Stage::RoundOver, true));
}

#[test]
fn no_word_repeats_until_its_topic_is_used_up() {
    let (list, mut play) = (Arc::new(built_in("en", Subject::Animals).unwrap()), waiting(1));
    let offered = list.entries().iter().filter(|entry| list.offers(entry, Rules::TenGuesses)).count();
    play.use_list(Source::built_in("animals", "en"), Some(list));
    let next = |_| {
        let shown = word(&play);
        play.next_word();
        shown
    };
    let words: Vec<_> = (0..2 * offered).map(next).collect();
    assert_eq!(words[..3], ["sheep", "puppy", "cat"], "a seed gives pinned words");
    assert!(words.chunks(offered).all(|pass| pass.iter().collect::<BTreeSet<_>>().len() == offered));
    assert!(words.iter().all(|word| word.chars().collect::<BTreeSet<_>>().len() <= 6));
    assert_ne!(words[offered - 1], words[offered]);
}

#[test]
fn a_word_in_play_outlasts_a_change_of_language_and_comes_round_again_after_a_choice_of_list() {
    let mut play = on("cat\t", 1);
    play.use_list(given("second"), Some(list("dog\t")));
    play.guess("d");
    play.use_list(given("third"), Some(list("emu\t")));
    assert_eq!(word(&play), "dog");
    play.choose_list(given("third"), Some(list("emu\t")));
    assert_eq!((word(&play).as_str(), play.take_finish()), ("emu", None));
    play.choose_list(given("second"), Some(list("dog\t")));
    assert_eq!((word(&play).as_str(), play.stage()), ("dog", Stage::Guessing));
}

#[test]
fn each_player_has_their_own_way_through_a_list_and_a_hinted_word_is_missed() {
    let mut play = on("a\t", 1);
    seat(&mut play, "Ada");
    play.hint();
    play.next_word();
    assert_eq!(play.stage(), Stage::ListOver { missed: 1 });
    seat(&mut play, "Bo");
    play.guess("a");
    play.next_word();
    assert_eq!(play.stage(), Stage::ListOver { missed: 0 });
    seat(&mut play, "Ada");
    assert_eq!(play.stage(), Stage::ListOver { missed: 1 });
}

#[test]
fn a_word_that_is_left_is_a_round_and_no_result_and_a_secret_one_is_neither() {
    let mut play = on("ab\t\nba\t", 1);
    let left = |play: &mut Play| {
        play.next_word();
        play.take_finish().map(|finish| (finish.round().is_some(), finish.is_result()))
    };
    assert_eq!(left(&mut play), Some((true, false)));
    play.play_own(Entry::new("x", "").unwrap(), "en", true);
    assert_eq!(left(&mut play), Some((false, false)));
}

#[test]
fn a_move_changes_one_row_however_much_has_been_played() {
    let mut play = on("ab\t\nba\t", 1);
    for pupil in 0..30 {
        seat(&mut play, &format!("Pupil {pupil}"));
        play.next_word();
    }
    play.take_changes();
    play.guess("a");
    assert_eq!(play.take_changes().len(), 1);
}

#[test]
fn a_mended_list_keeps_its_progress_and_never_asks_for_the_typo_again() {
    let mut play = on("a\t\nbb\t", 1);
    for _ in 0..2 {
        play.guess(if word(&play) == "a" { "a" } else { "cdefghijkl" });
        play.next_word();
    }
    play.use_list(given("list"), Some(list("a\t\nb\t")));
    assert_eq!(word(&play), "b");
    play.use_list(given("list"), Some(list("a\t\nb\tA clue")));
    assert_eq!(play.round().unwrap().entry().clue(), "A clue");
    play.guess("b");
    play.next_word();
    assert_eq!(play.stage(), Stage::ListOver { missed: 0 });
}

#[test]
fn a_clue_does_not_give_its_word_away() {
    for (word, clue, shown) in [
        ("cat", "A Cat chases cats, not cattle or a bobcat", "A ___ chases ___s, not cattle or a bobcat"),
        ("jump", "Jumping is fun", "____ing is fun"),
        ("a", "An apple", "An apple"),
        ("ice cream", "Ice cream, cold", "_________, cold"),
        ("猫", "小猫很可爱", "小_很可爱"),
    ] {
        assert_eq!(Entry::new(word, clue).unwrap().riddle(), shown);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_list_ends_only_when_each_word_has_had_its_turn_and_counts_all_that_were_not_found(
        seed: u64,
        inputs in prop::collection::vec(0..8_u8, 0..60),
    ) {
        let (mut play, mut found) = (on("a\t\nb\t\nc\t\nd\t", seed), BTreeSet::new());
        for input in inputs {
            match input {
                0 => play.guess("z"),
                1 => play.guess("efghijklmn"),
                2 | 3 => { play.guess(&word(&play)); found.extend(play.round().filter(|it| it.solved()).map(|it| it.entry().word().to_owned())); }
                4 => play.bring_back(),
                5 => play.choose_rules(if play.rules() == Rules::TenMisses { Rules::TenGuesses } else { Rules::TenMisses }),
                _ => play.next_word(),
            }
            if let Stage::ListOver { missed } = play.stage() {
                prop_assert_eq!(missed, 4 - found.len());
                play.go_on(true);
                found.retain(|_| missed > 0);
                prop_assert_eq!(play.stage(), Stage::Guessing);
            }
            prop_assert!(play.stage() != Stage::Guessing || !found.contains(&word(&play)));
        }
    }
}
