//! Who sits where, and which game is whose.

use parlour::internals::rules::belongings::{Owner, Robots};
use parlour::internals::rules::players::{Player, Robot, Seat};
use parlour::internals::rules::puzzle::{Puzzle, Saved};
use parlour::internals::rules::room::{self, Hold, Room};
use parlour::internals::rules::tictactoe::{Match, Round, Scores};
use parlour::internals::rules::{Game, hangman};
use parlour::internals::store::{Access, Change, Database};
use proptest::prelude::*;

use crate::support::{named, person, seeded};

const BOARD: Option<Game> = Some(Game::TicTacToe);
const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];

fn family() -> (Room, Vec<room::Change>) {
    let mut room = Room::default();
    let changes = NAMES.iter().filter_map(|name| room.add(name, person(name).id)).collect();
    (room, changes)
}

fn puzzle_after(tiles: &[u8]) -> Saved {
    let mut puzzle = Puzzle::from_board("123456078".parse().unwrap());
    for &tile in tiles {
        puzzle.slide(tile).unwrap();
    }
    puzzle.save()
}

fn slide(room: &mut Room, tiles: &[u8]) -> Option<room::Change> {
    Hold::new(room, Game::Puzzle, None).keep(room, puzzle_after(tiles))
}

fn round_after(square: usize) -> Round {
    let mut game = Match::default();
    game.play(square).unwrap();
    game.save()
}

/// The first seat wins a round.
fn score(room: &mut Room) -> room::Change {
    let scores = room.get::<Scores>(Game::TicTacToe).unwrap_or_default().plus(Scores { wins: [1, 0], draws: 0 });
    room.keep(Game::TicTacToe, Owner::Pair(room.pair(Game::TicTacToe)), &scores)
}

fn wins(room: &Room) -> [u32; 2] {
    room.get::<Scores>(Game::TicTacToe).unwrap_or_default().wins
}

#[test]
fn a_nameless_puzzle_goes_to_the_first_name_unless_it_is_solved_or_would_push_one_out() {
    for (anns, nameless, found) in [(&[][..], &[7][..], &[7][..]), (&[4], &[7], &[4]), (&[], &[7, 8], &[])] {
        let mut room = family().0;
        room.sit(None, Seat::First, named("Ann"));
        slide(&mut room, anns);
        room.sit(None, Seat::First, Player::Nameless);
        slide(&mut room, nameless);
        room.sit(None, Seat::First, named("Ann"));
        assert_eq!(room.get(Game::Puzzle), Some(puzzle_after(found)));
        room.sit(None, Seat::First, named("Bob"));
        assert_eq!(room.get::<Saved>(Game::Puzzle), None);
    }
}

#[test]
fn a_game_on_trial_replaces_the_stored_one_at_its_first_move_and_not_before() {
    let mut room = family().0;
    slide(&mut room, &[4]);
    let mut hold = Hold::new(&room, Game::Puzzle, None).on_trial(true);
    assert_eq!(hold.keep(&mut room, puzzle_after(&[])), None);
    hold.keep(&mut room, puzzle_after(&[7]));
    assert_eq!(room.get(Game::Puzzle), Some(puzzle_after(&[7])));
}

#[test]
fn a_score_is_its_pairs_whichever_way_round_they_sit_and_each_robot_is_someone_else() {
    let mut room = family().0;
    score(&mut room);
    room.sit(BOARD, Seat::First, named("Ann"));
    room.sit(BOARD, Seat::Second, named("Bob"));
    score(&mut room);
    room.choose_robots(Game::TicTacToe, Robots([None, Some(Robot::Perfect)]));
    assert_eq!(wins(&room), [0, 0]);
    room.sit(BOARD, Seat::First, named("Bob"));
    room.sit(BOARD, Seat::Second, named("Ann"));
    assert_eq!(wins(&room), [0, 2]);
}

#[test]
fn a_round_waits_for_its_pair_unless_the_name_is_typed_beside_the_board() {
    let mut room = family().0;
    room.sit(BOARD, Seat::Second, named("Ann"));
    Hold::new(&room, Game::TicTacToe, None).keep(&mut room, round_after(4));
    room.sit(BOARD, Seat::Second, named("Bob"));
    assert_eq!(room.get::<Round>(Game::TicTacToe), None);
    room.sit(BOARD, Seat::Second, named("Ann"));
    room.sit_at_the_board(Seat::Second, named("Cy"));
    assert_eq!(room.get(Game::TicTacToe), Some(round_after(4)));
}

#[test]
fn a_new_player_has_the_rules_on_the_form_and_the_default_opponent() {
    let mut room = family().0;
    room.sit(None, Seat::First, named("Ann"));
    room.choose(Game::Hangman, |choices: &mut hangman::Choices| choices.rules = hangman::Rules::TenMisses);
    room.choose_robots(Game::TicTacToe, Robots([None, Some(Robot::Easy)]));
    room.sit(None, Seat::First, named("Bob"));
    assert_eq!(room.get::<hangman::Choices>(Game::Hangman).unwrap().rules, hangman::Rules::TenMisses);
    assert_eq!(room.robots(Game::TicTacToe), Robots::default());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_the_steps_no_point_is_lost_and_the_file_is_the_room(
        steps in prop::collection::vec((0..8_u8, 0..4_usize, 0..2_usize), 0..60),
    ) {
        let (mut room, mut changes) = family();
        let mut points = 0;
        for (step, who, seat) in steps {
            let player = NAMES.get(who).map_or(Player::Nameless, |name| named(name));
            let seat = Seat::BOTH[seat];
            match step {
                0 => changes.extend(room.sit(None, Seat::First, player)),
                1 => changes.extend(room.sit(BOARD, seat, player)),
                2 => changes.extend(room.sit_at_the_board(seat, player)),
                3 => {
                    let robots = Robots::default().with(seat, Robot::ALL[..3].get(who).copied());
                    changes.push(room.choose_robots(Game::TicTacToe, robots));
                }
                4 => changes.extend(slide(&mut room, &[7, 8][..who.min(2)])),
                5 => changes.extend(Hold::new(&room, Game::TicTacToe, None).keep(&mut room, round_after(who))),
                _ => {
                    changes.push(score(&mut room));
                    points += 1;
                }
            }
        }
        let scores = room.belongings().values().filter_map(|kept| serde_json::from_str::<Scores>(&kept.json).ok());
        prop_assert_eq!(scores.flat_map(|scores| scores.wins).sum::<u32>(), points);
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(folder.path(), Access::Write).unwrap();
        database.commit(&changes.into_iter().map(Change::Room).collect::<Vec<_>>()).unwrap();
        prop_assert_eq!(database.room().unwrap(), room);
    }
}
