//! A run of hangman's rounds: which word comes next, and the way through a list.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parlour::internals::rules::hangman::{Deck, Entry, Play, Rules, Stage, WordList};
use proptest::prelude::*;

use crate::support::{random, seeded};

fn list(lines: &str) -> Arc<WordList> {
    Arc::new(WordList::in_language(Entry::from_lines(lines), "en"))
}

fn on(lines: &str, seed: u64) -> Play {
    let mut play = Play::new(Rules::TenGuesses, "", BTreeMap::new(), None, random(seed));
    play.use_list("list", Some(list(lines)));
    play
}

fn word(play: &Play) -> String {
    play.round().unwrap().entry().word().to_owned()
}

#[test]
fn there_is_no_word_until_the_list_is_read() {
    let mut play = Play::new(Rules::TenGuesses, "", BTreeMap::new(), None, random(1));
    play.use_list("list", None);
    assert_eq!((play.stage(), play.guess("a").is_some(), play.hint().is_some()), (Stage::Waiting, false, false));
    play.use_list("list", Some(list("a\t")));
    assert_eq!((play.stage(), play.guess("a").is_some(), play.stage()), (Stage::Guessing, true, Stage::RoundOver));
}

#[test]
fn a_word_in_play_outlasts_a_change_of_language_but_not_a_choice_of_list() {
    let mut play = on("cat\t", 1);
    play.use_list("second", Some(list("dog\t")));
    play.guess("d");
    play.use_list("third", Some(list("emu\t")));
    assert_eq!(word(&play), "dog");
    play.choose_list("third", Some(list("emu\t")));
    assert_eq!((word(&play).as_str(), play.can_bring_back()), ("emu", true));
}

#[test]
fn each_player_has_their_own_way_through_a_list_and_a_hinted_word_is_missed() {
    let mut play = on("a\t", 1);
    play.choose_player("Ada");
    play.hint();
    play.next_word();
    assert_eq!(play.stage(), Stage::ListOver { missed: 1 });
    play.choose_player("Bo");
    play.guess("a");
    play.next_word();
    assert_eq!(play.stage(), Stage::ListOver { missed: 0 });
    play.rename_player("Ada", Some("Ida"));
    play.choose_player("Ida");
    assert_eq!(play.stage(), Stage::ListOver { missed: 1 });
    play.choose_player("");
    assert_eq!(play.stage(), Stage::Guessing);
}

#[test]
fn progress_from_before_there_were_players_is_the_named_players() {
    let mut shared = on("a\t", 1);
    shared.guess("a");
    let mut play = Play::new(Rules::TenGuesses, "Ada", shared.decks().clone(), None, random(1));
    play.use_list("list", Some(list("a\t")));
    assert_eq!(play.stage(), Stage::ListOver { missed: 0 });
}

#[test]
fn a_word_that_is_given_up_is_reported_as_its_players_and_a_secret_one_never() {
    let mut play = on("ab\t\nba\t", 1);
    let endings =
        |play: &mut Play| play.take_endings().into_iter().map(|it| (it.player, it.is_undone)).collect::<Vec<_>>();
    play.guess("a");
    play.choose_player("Ada");
    play.next_word();
    play.bring_back();
    play.choose_player("Bo");
    assert_eq!(endings(&mut play), [("Ada".into(), false), ("Ada".into(), true), ("Ada".into(), false)]);
    play.play_own(Entry::new("x", "").unwrap(), "en");
    assert!(play.guess("x").is_some() && endings(&mut play).is_empty());
}

#[test]
fn a_mended_list_keeps_its_progress_and_never_asks_for_the_typo_again() {
    let mut play = on("a\t\nbb\t", 1);
    for _ in 0..2 {
        _ = if word(&play) == "a" { play.guess("a") } else { play.guess("cdefghijkl") };
        play.next_word();
    }
    play.use_list("list", Some(list("a\t\nb\t")));
    assert_eq!(word(&play), "b");
    play.use_list("list", Some(list("a\t\nb\tA clue")));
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

#[test]
fn two_windows_progress_through_one_list_adds_up() {
    let (words, mut stored) = ("a\t\nb\t", Deck::default());
    let mut plays = [1, 2, 3, 4].map(|seed| on(words, seed));
    for play in &mut plays {
        play.guess("ab");
        stored.follow(&Deck::default(), &play.decks()["list"]);
    }
    assert_eq!((stored.is_played_through(&list(words)), stored.missed()), (true, 0));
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
                0 => _ = play.guess("z"),
                1 => _ = play.guess("efghijklmn"),
                2 | 3 => found.extend(play.guess(&word(&play)).map(|round| round.entry().word().to_owned())),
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
