//! Hangman's rules and its built-in lists. docs/hangman-design.md has the test plan.

use std::collections::HashSet;

use parlour::internals::rules::hangman::{Entry, Outcome, Refusal, Round, Rules, WordError};
use parlour::internals::rules::lists::Subject;
use parlour::internals::words::{built_in, subjects};
use proptest::prelude::*;

use crate::support::{random, seeded, through_json};

fn after(word: &str, rules: Rules, letters: &str) -> Round {
    let mut round = Round::on_own_word(Entry::new(word, "").unwrap(), "en", rules);
    for letter in letters.chars() {
        round.guess(letter).unwrap();
    }
    round
}

fn state(round: &Round) -> (String, usize, Option<usize>, bool) {
    (round.mask(), round.score(), round.guesses_left(), round.is_over())
}

#[test]
fn a_correct_letter_is_shown_at_all_its_places() {
    assert_eq!(state(&after("happy", Rules::TenGuesses, "p")), ("**pp*".into(), 0, Some(9), false));
}

#[test]
fn an_incorrect_letter_scores_one() {
    let mut round = after("happy", Rules::TenGuesses, "");
    assert_eq!(round.guess('z'), Ok(Outcome::Incorrect('z')));
    assert_eq!(state(&round), ("*****".into(), 1, Some(9), false));
}

#[test]
fn repeats_and_other_keys_cost_nothing() {
    let mut round = after("happy", Rules::TenGuesses, "pz");
    let refusals = ['P', 'z', '1', 'ж'].map(|typed| round.guess(typed).unwrap_err());
    assert_eq!(
        refusals,
        [Refusal::AlreadyTried('p'), Refusal::AlreadyTried('z'), Refusal::NotALetter, Refusal::NotOnTheKeys]
    );
    assert_eq!(state(&round), ("**pp*".into(), 1, Some(8), false));
}

#[test]
fn the_last_guess_can_win() {
    let round = after("happy", Rules::TenGuesses, "bcdefghapy");
    assert_eq!((state(&round), round.solved()), (("happy".into(), 6, Some(0), true), true));
}

#[test]
fn each_set_of_rules_ends_a_round_in_its_own_way() {
    assert_eq!(state(&after("happy", Rules::TenGuesses, "pbcdefgijk")), ("**pp*".into(), 9, Some(0), true));
    assert_eq!(state(&after("happy", Rules::TenMisses, "pbcdefgijk")), ("**pp*".into(), 9, Some(1), false));
    assert_eq!(state(&after("happy", Rules::TenMisses, "pbcdefgijkl")), ("**pp*".into(), 10, Some(0), true));
    assert_eq!(state(&after("happy", Rules::UntilSolved, "pbcdefgijklmn")), ("**pp*".into(), 12, None, false));
}

#[test]
fn more_than_eight_letters_are_played_under_ten_misses() {
    assert_eq!(after("computer", Rules::TenGuesses, "").rules(), Rules::TenGuesses);
    assert_eq!(after("computers", Rules::TenGuesses, "").rules(), Rules::TenMisses);
}

#[test]
fn case_is_kept_and_punctuation_is_shown() {
    assert_eq!(after("Mary-Jo O'Neil", Rules::TenMisses, "mO").mask(), "M***-*o O'****");
}

#[test]
fn a_word_that_cannot_be_played_is_refused() {
    let errors = ["123", &"a".repeat(46), "ca\u{fffd}"].map(|word| Entry::new(word, "").unwrap_err());
    assert_eq!(errors, [WordError::NoLetters, WordError::TooLong, WordError::Unreadable]);
}

#[test]
fn a_hint_reveals_a_letter_and_marks_the_round() {
    let mut round = after("happy", Rules::TenGuesses, "hap");
    assert_eq!((round.hint(&mut random(1)), round.solved(), round.assisted()), (Ok('y'), true, true));
}

#[test]
fn the_built_in_lists_are_large_enough_and_their_clues_keep_the_secret() {
    for (language, least_topics, least_words) in [("en", 12, 600), ("de", 3, 150), ("es", 3, 150), ("fr", 3, 150)] {
        let mut words = HashSet::new();
        for topic in subjects(language) {
            let list = built_in(language, topic).unwrap();
            assert!(
                list.entries().iter().filter(|entry| list.offers(entry, Rules::TenGuesses)).count() >= 25,
                "{topic:?}"
            );
            for entry in list.entries() {
                let (word, clue) = (entry.word().to_lowercase(), entry.clue().to_lowercase());
                assert!(!clue.is_empty() && !clue.contains(&word), "{word}: {clue}");
                assert!(topic == Subject::FirstWords || words.insert(word), "{} stands twice", entry.word());
            }
        }
        assert!(subjects(language).count() >= least_topics && words.len() >= least_words, "{language}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_inputs_leave_a_legal_round(word in "[a-hé][a-mA-Cñß '-]{0,12}", rules in 0..3_usize, typed in "[a-zA-Fé1 ]{0,40}") {
        let mut round = after(&word, [Rules::TenGuesses, Rules::TenMisses, Rules::UntilSolved][rules], "");
        for letter in typed.chars() {
            let before = state(&round);
            match round.guess(letter) {
                Ok(Outcome::Correct(_)) => prop_assert!(round.mask() != before.0 && round.score() == before.1),
                Ok(Outcome::Incorrect(_)) => prop_assert!(round.mask() == before.0 && round.score() == before.1 + 1),
                Err(_) => prop_assert_eq!(&state(&round), &before),
            }
            prop_assert_eq!(round.solved(), round.mask() == round.entry().word());
        }
        prop_assert_eq!(state(&Round::from_saved(&through_json(&round.save())).unwrap()), state(&round));
    }
}
