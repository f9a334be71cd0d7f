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
    let mut play = Play::new(Rules::TenGuesses, BTreeMap::new(), None, random(seed));
    play.use_list("list", Some(list(lines)));
    play
}

fn word(play: &Play) -> String {
    play.round().unwrap().entry().word().to_owned()
}

#[test]
fn there_is_no_word_until_the_list_is_read() {
    let mut play = Play::new(Rules::TenGuesses, BTreeMap::new(), None, random(1));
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
    assert_eq!((word(&play).as_str(), play.can_restore()), ("emu", true));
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
                4 => play.restore(),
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
