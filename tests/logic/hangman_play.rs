//! A run of hangman's rounds: which word comes next, and the way through a list.

use std::collections::BTreeSet;
use std::sync::Arc;

use parlour::internals::rules::hangman::{Dice, Entry, Play, Progress, Rules, Secret, Stage, WordList, Words};
use parlour::internals::rules::lists::{Source, Subject};
use parlour::internals::rules::players::Player;
use parlour::internals::rules::results::Finish;
use parlour::internals::words::built_in;
use proptest::prelude::*;

use crate::support::{random, seeded};

fn given(name: &str, lines: &str) -> Words {
    Words { source: Source::Given(name.into()), list: Arc::new(WordList::in_language(Entry::from_lines(lines), "en")) }
}

fn animals(language: &str) -> Words {
    let source = Source::BuiltIn { subject: Subject::Animals, language: language.into() };
    Words { source, list: Arc::new(built_in(language, Subject::Animals).unwrap()) }
}

struct Run {
    play: Play,
    dice: Dice,
}

impl Run {
    fn on(words: Words, seed: u64) -> Self {
        let mut dice = Dice { words: random(seed), uids: random(0) };
        Self { play: Play::start(Player::Nameless, Rules::TenGuesses, words, Progress::default(), &mut dice), dice }
    }

    fn turn_to(mut self, words: Words) -> Self {
        let progress = self.play.stop();
        self.play = Play::start(Player::Nameless, Rules::TenGuesses, words, progress, &mut self.dice);
        self
    }

    fn word(&self) -> String {
        self.play.round().unwrap().entry().word().to_owned()
    }

    fn guess(&mut self, typed: &str) {
        self.play.guess(typed);
    }

    fn next_word(&mut self) -> Option<Finish> {
        self.play.next_word(&mut self.dice)
    }

    fn skip(&mut self) {
        self.next_word();
    }
}

#[test]
fn no_word_repeats_until_its_topic_is_used_up_whether_it_is_played_or_skipped() {
    let list = animals("en").list;
    let offered = list.entries().iter().filter(|entry| list.offers(entry, Rules::TenGuesses)).count();
    for guesses in ["", "q"] {
        let mut run = Run::on(animals("en"), 1);
        let next = |_| {
            let shown = run.word();
            run.guess(guesses);
            run.skip();
            shown
        };
        let words: Vec<_> = (0..2 * offered).map(next).collect();
        assert_eq!(words[..3], ["sheep", "puppy", "cat"], "a seed gives pinned words");
        assert!(words.chunks(offered).all(|pass| pass.iter().collect::<BTreeSet<_>>().len() == offered));
        assert!(words.iter().all(|word| word.chars().collect::<BTreeSet<_>>().len() <= 6));
        assert_ne!(words[offered - 1], words[offered]);
    }
}

#[test]
fn a_begun_word_waits_in_its_topic_and_stays_through_a_change_of_language() {
    let mut run = Run::on(animals("en"), 1);
    run.guess("qz");
    run = run.turn_to(given("other", "emu\t"));
    assert_eq!(run.word(), "emu");
    run = run.turn_to(animals("de"));
    assert_eq!((run.word().as_str(), run.play.round().unwrap().score()), ("sheep", 2));
}

#[test]
fn a_secret_word_waits_in_the_topic_that_it_was_typed_in() {
    let mut run = Run::on(given("first", "cat\t"), 1);
    run.play.play_secret(Secret { entry: Entry::new("yak", "").unwrap(), is_kept: true }, "en", &mut run.dice);
    run.guess("y");
    run = run.turn_to(given("second", "emu\t"));
    assert_eq!(run.word(), "emu");
    assert_eq!(run.turn_to(given("first", "cat\t")).play.round().unwrap().mask(), "y**");
}

#[test]
fn new_rules_apply_from_the_next_word() {
    let mut run = Run::on(given("list", "ab\t\nba\t"), 1);
    run.guess("a");
    run.play.choose_rules(Rules::UntilSolved, &mut run.dice);
    assert_eq!(run.play.round().unwrap().guesses_left(), Some(9));
    run.skip();
    assert_eq!(run.play.round().unwrap().guesses_left(), None);
}

#[test]
fn a_hinted_word_is_missed() {
    let mut run = Run::on(given("list", "a\t"), 1);
    run.play.hint(&mut run.dice);
    run.skip();
    assert_eq!(run.play.stage(), Stage::ListOver { missed: 1 });
}

#[test]
fn only_a_listed_word_that_is_left_after_a_guess_is_a_round_and_none_is_a_result() {
    let mut run = Run::on(given("list", "ab\t\nba\t"), 1);
    let left = |run: &mut Run| run.next_word().map(|finish| (finish.round().is_some(), finish.is_result()));
    assert_eq!(left(&mut run), None);
    run.guess("z");
    assert_eq!(left(&mut run), Some((true, false)));
    run.play.play_secret(Secret { entry: Entry::new("x", "").unwrap(), is_kept: true }, "en", &mut run.dice);
    run.guess("z");
    assert_eq!(left(&mut run), Some((false, false)));
}

#[test]
fn a_move_changes_one_row() {
    let mut run = Run::on(animals("en"), 1);
    run.guess("a");
    assert_eq!(run.play.take_changes().len(), 1);
}

#[test]
fn a_mended_list_keeps_its_progress_and_never_asks_for_the_typo_again() {
    let mut run = Run::on(given("list", "a\t\nbb\t"), 1);
    for _ in 0..2 {
        run.guess(if run.word() == "a" { "a" } else { "cdefghijkl" });
        run.skip();
    }
    run = run.turn_to(given("list", "a\t\nb\t"));
    assert_eq!(run.word(), "b");
    run = run.turn_to(given("list", "a\t\nb\tA clue"));
    assert_eq!(run.play.round().unwrap().entry().clue(), "A clue");
    run.guess("b");
    run.skip();
    assert_eq!(run.play.stage(), Stage::ListOver { missed: 0 });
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
        let mut run = Run::on(given("list", "a\t\nb\t\nc\t\nd\t"), seed);
        let mut found = BTreeSet::new();
        for input in inputs {
            match input {
                0 => run.guess("z"),
                1 => run.guess("efghijklmn"),
                2 | 3 => {
                    run.guess(&run.word());
                    found.extend(run.play.round().is_some_and(|round| round.solved()).then(|| run.word()));
                }
                4 => run.play.bring_back(),
                5 => {
                    let other = if run.play.rules() == Rules::TenMisses { Rules::TenGuesses } else { Rules::TenMisses };
                    run.play.choose_rules(other, &mut run.dice);
                }
                _ => run.skip(),
            }
            if let Stage::ListOver { missed } = run.play.stage() {
                prop_assert_eq!(missed, 4 - found.len());
                run.play.go_on(true, &mut run.dice);
                found.retain(|_| missed > 0);
                prop_assert_eq!(run.play.stage(), Stage::Guessing);
            }
            prop_assert!(run.play.stage() != Stage::Guessing || !found.contains(&run.word()));
        }
    }
}

#[test]
fn first_words_are_played_under_ten_misses_and_with_no_sharp_s_among_capitals() {
    for language in ["en", "de", "es", "fr"] {
        let source = Source::BuiltIn { subject: Subject::FirstWords, language: language.into() };
        let mut run = Run::on(Words { source, list: Arc::new(built_in(language, Subject::FirstWords).unwrap()) }, 1);
        run.play.choose_rules(Rules::TenGuesses, &mut run.dice);
        let round = run.play.round().unwrap();
        assert_eq!((round.rules(), round.keyboard().contains(&'ß')), (Rules::TenMisses, false));
        run.play.choose_rules(Rules::UntilSolved, &mut run.dice);
        assert_eq!(run.play.round().unwrap().rules(), Rules::UntilSolved);
    }
    assert!(Run::on(animals("de"), 1).play.round().unwrap().keyboard().contains(&'ß'));
}
