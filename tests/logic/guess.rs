//! The guessing game's rules.

use parlour::internals::rules::guess::GuessMatch;
use parlour::internals::rules::guess::{GuessGame, Phase, Refusal};
use parlour::internals::rules::players::Seat;
use proptest::prelude::*;

use crate::support::{from_json, random, seeded, through_json};

fn begun() -> GuessGame {
    let mut game = GuessGame::default();
    game.begin();
    game
}

fn numbers(seed: u64) -> impl Iterator<Item = u8> {
    let mut random = random(seed);
    std::iter::repeat_with(move || begun().guess(Seat::First, "5", &mut random).unwrap().number)
}

#[test]
fn all_100_pairs_win_only_within_one() {
    let mut wins = 0;
    for (guess, number) in (1..=10).flat_map(|guess| (1..=10).map(move |number| (guess, number))) {
        let saved = format!(r#"{{"starter":"first","begun":true,"attempts":[{{"guess":{guess},"number":{number}}}]}}"#);
        let game = GuessGame::from_saved(from_json(&saved)).unwrap();
        let near = [number - 1, number, number + 1].contains(&guess);
        assert_eq!(game.panel(Seat::First).score, u8::from(near));
        assert_eq!(game.phase(), Phase::Turn(if near { Seat::First } else { Seat::Second }));
        wins += u32::from(near);
    }
    assert_eq!(wins, 28);
}

#[test]
fn a_seed_gives_pinned_numbers() {
    assert_eq!(numbers(1).take(8).collect::<Vec<_>>(), [9, 8, 2, 8, 2, 6, 10, 6]);
}

#[test]
fn every_number_is_as_likely() {
    let mut counts = [0; 10];
    numbers(2).take(20_000).for_each(|number| counts[usize::from(number) - 1] += 1);
    assert!(counts.iter().all(|count| (1850..2150).contains(count)), "{counts:?}");
}

#[test]
fn a_refusal_names_its_cause_and_draws_no_number() {
    use Refusal::{Empty, NotWhole, OutOfRange};
    let cases = [(" ", Empty), ("abc", NotWhole), ("2.5", NotWhole), ("1 0", NotWhole), ("-", NotWhole)];
    let ranges = ["0", "11", "-3", "99999999999999999999"].map(|typed| (typed, OutOfRange));
    for (typed, refusal) in cases.into_iter().chain(ranges) {
        let (mut game, mut source) = (begun(), random(1));
        assert_eq!(game.guess(Seat::First, typed, &mut source), Err(refusal), "{typed}");
        assert_eq!((game, source), (begun(), random(1)));
    }
    assert_eq!(begun().guess(Seat::First, " 10 ", &mut random(1)).unwrap().guess, 10);
}

#[test]
fn an_impossible_saved_game_is_rejected() {
    for saved in [
        r#"{"starter":"first","begun":false,"attempts":[{"guess":1,"number":1}]}"#,
        r#"{"starter":"first","begun":true,"attempts":[{"guess":1,"number":11}]}"#,
    ] {
        assert_eq!(GuessGame::from_saved(from_json(saved)), None);
    }
}

#[test]
fn a_seed_draws_pinned_numbers_against_a_friend_and_against_the_computer() {
    for against_computer in [false, true] {
        let mut play = GuessMatch::new(GuessGame::default(), against_computer, random(1));
        play.begin();
        let mut numbers = Vec::new();
        while numbers.len() < 5 {
            let before = play.game().attempts();
            if play.step_computer().is_none() {
                play.guess(if play.game().is_up(Seat::First) { Seat::First } else { Seat::Second }, "5");
            }
            numbers.extend(play.game().latest().filter(|_| play.game().attempts() > before).map(|it| it.1.number));
        }
        assert_eq!(numbers, [9, 8, 2, 8, 2]);
    }
}

#[test]
fn a_pair_who_change_seats_keep_their_own_stars_and_their_turn() {
    let mut game = begun();
    game.guess(Seat::First, "9", &mut random(1)).unwrap();
    let swapped = GuessGame::from_saved(game.save().swapped()).unwrap();
    assert_eq!((swapped.panel(Seat::Second).score, swapped.phase()), (1, Phase::Turn(Seat::Second)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_inputs_leave_a_legal_game(seed: u64, inputs in prop::collection::vec((0..40_u8, 0..12_u8), 0..200)) {
        let (mut game, mut source) = (GuessGame::default(), random(seed));
        for (action, guess) in inputs {
            let before = game.clone();
            match action {
                0 => game = GuessGame::default(),
                1..5 => game.begin(),
                _ => if game.guess(Seat::BOTH[usize::from(action % 2)], &guess.to_string(), &mut source).is_err() {
                    prop_assert_eq!(&game, &before);
                },
            }
            for seat in Seat::BOTH {
                let panel = game.panel(seat);
                prop_assert!(panel.score <= 3);
                prop_assert_eq!(panel.score == 3, game.phase() == Phase::Won(seat));
                prop_assert!(!game.is_up(seat) || panel.attempt.is_none_or(|attempt| attempt.wins()));
            }
            prop_assert_eq!(GuessGame::from_saved(through_json(&game.save())), Some(game.clone()));
        }
    }
}
