//! Who sits where, and which game is whose.

use parlour::internals::rules::Game;
use parlour::internals::rules::belongings::{Belonging, Owner, Part};
use parlour::internals::rules::hangman::{Dice, Rules};
use parlour::internals::rules::permissions::{HouseRules, Lock, Permissions};
use parlour::internals::rules::players::{Player, Robot, Seat};
use parlour::internals::rules::puzzle::{Gallery, Puzzle};
use parlour::internals::rules::room::{Arrival, Room, ThisRun};
use parlour::internals::rules::tictactoe::{Match, Scores};
use parlour::internals::store::{Access, Change, Database};
use proptest::prelude::*;

use crate::support::{named, person, random, seeded};

const BOARD: Option<Game> = Some(Game::TicTacToe);
const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];

fn at_home() -> Permissions {
    Permissions::of(HouseRules { is_kiosk: false, has_free_text: true, is_locked: false }, Lock::Open, None)
}

fn family() -> Room {
    let mut room = Room::default();
    for name in NAMES {
        room.find_or_add(name, person(name).id);
    }
    room
}

fn arrival(screen: Option<Game>, seat: Seat, player: Player) -> Arrival {
    Arrival { seat, player, is_new: false, screen, keeps_the_board: false }
}

fn sit(room: &mut Room, screen: Option<Game>, seat: Seat, player: Player) {
    room.sit(arrival(screen, seat, player), at_home());
}

fn type_beside_the_board(room: &mut Room, seat: Seat, player: Player) {
    room.sit(Arrival { keeps_the_board: true, ..arrival(BOARD, seat, player) }, at_home());
}

fn puzzle_after(tiles: &[u8]) -> Belonging {
    let mut puzzle = Puzzle::from_board("123456078".parse().unwrap());
    for &tile in tiles {
        puzzle.slide(tile).unwrap();
    }
    Belonging::Puzzle(puzzle.save())
}

fn slide(room: &mut Room, tiles: &[u8]) {
    let mut open = room.open_puzzle(None, &Gallery::new(0), &mut random(1)).1;
    room.keep_open(&mut open, puzzle_after(tiles));
}

fn round_after(square: usize) -> Belonging {
    let mut game = Match::default();
    game.play(square).unwrap();
    Belonging::TicTacToe(game.save())
}

fn mark(room: &mut Room, square: usize) {
    room.keep(Game::TicTacToe, Owner::Pair(room.pair(Game::TicTacToe)), round_after(square));
}

/// Whoever has X wins a round.
fn score(room: &mut Room) {
    let [x, o] = wins(room);
    let scores = Scores { wins: [x + 1, o], draws: 0 };
    room.keep(Game::TicTacToe, Owner::Pair(room.pair(Game::TicTacToe)), Belonging::Scores(scores));
}

fn wins(room: &Room) -> [u32; 2] {
    room.tictactoe().scores().wins
}

#[test]
fn a_nameless_puzzle_goes_to_the_first_name_unless_it_is_solved_or_would_push_one_out() {
    for (anns, nameless, found) in [(&[][..], &[7][..], &[7][..]), (&[4], &[7], &[4]), (&[], &[7, 8], &[])] {
        let mut room = family();
        sit(&mut room, None, Seat::First, named("Ann"));
        slide(&mut room, anns);
        sit(&mut room, None, Seat::First, Player::Nameless);
        slide(&mut room, nameless);
        sit(&mut room, None, Seat::First, named("Ann"));
        assert_eq!(room.get(Game::Puzzle, Part::Play), Some(puzzle_after(found)));
        sit(&mut room, None, Seat::First, named("Bob"));
        assert_eq!(room.get(Game::Puzzle, Part::Play), None);
    }
}

#[test]
fn a_seeded_game_replaces_the_stored_one_at_its_first_move_and_not_before() {
    let mut room = family();
    slide(&mut room, &[4]);
    room.take_changes();
    let mut room = room.during(ThisRun { afresh: vec![Game::Puzzle], ..ThisRun::default() });
    slide(&mut room, &[]);
    assert!(room.take_changes().is_empty());
    slide(&mut room, &[7]);
    assert_eq!(room.get(Game::Puzzle, Part::Play), Some(puzzle_after(&[7])));
}

#[test]
fn a_score_is_its_pairs_whichever_way_round_they_sit_and_each_robot_is_someone_else() {
    let mut room = family();
    sit(&mut room, BOARD, Seat::First, named("Ann"));
    sit(&mut room, BOARD, Seat::Second, named("Bob"));
    score(&mut room);
    mark(&mut room, 4);
    room.choose_opponent(Game::TicTacToe, Some(Robot::Perfect));
    assert_eq!(wins(&room), [0, 0]);
    sit(&mut room, BOARD, Seat::Second, named("Ann"));
    assert_eq!((room.seats(), wins(&room)), ([named("Bob"), named("Ann")], [0, 1]));
    room.swap_places(Game::TicTacToe);
    assert_eq!((room.seats(), wins(&room)), ([named("Bob"), named("Ann")], [1, 0]));
}

#[test]
fn a_new_name_keeps_the_seats_score_and_a_known_player_has_their_own() {
    for is_new in [true, false] {
        let mut room = family();
        score(&mut room);
        room.sit(Arrival { is_new, ..arrival(BOARD, Seat::First, named("Ann")) }, at_home());
        assert_eq!(wins(&room), [is_new.into(), 0]);
    }
}

#[test]
fn in_pupil_mode_nothing_that_was_begun_under_no_name_goes_to_a_pupil() {
    let mut room = family();
    slide(&mut room, &[7]);
    room.sit(arrival(None, Seat::First, named("Ann")), Permissions { play_nameless: false, ..at_home() });
    assert_eq!(room.puzzle(), None);
}

#[test]
fn a_round_waits_for_its_pair_unless_the_name_is_typed_beside_the_board() {
    let mut room = family();
    sit(&mut room, BOARD, Seat::Second, named("Ann"));
    mark(&mut room, 4);
    sit(&mut room, BOARD, Seat::Second, named("Bob"));
    assert_eq!(room.get(Game::TicTacToe, Part::Play), None);
    sit(&mut room, BOARD, Seat::Second, named("Ann"));
    type_beside_the_board(&mut room, Seat::Second, named("Cy"));
    assert_eq!(room.get(Game::TicTacToe, Part::Play), Some(round_after(4)));
}

#[test]
fn a_new_player_has_the_rules_on_the_form_and_the_default_opponent() {
    let mut room = family();
    sit(&mut room, None, Seat::First, named("Ann"));
    room.choose_rules(Rules::TenMisses, at_home(), &mut Dice { words: random(1), uids: random(1) });
    room.choose_opponent(Game::TicTacToe, Some(Robot::Easy));
    sit(&mut room, None, Seat::First, named("Bob"));
    assert_eq!(room.rules(at_home()), Rules::TenMisses);
    assert_eq!(room.opponent(Game::TicTacToe), None);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_the_steps_no_point_is_lost_and_the_file_is_the_room(
        steps in prop::collection::vec((0..10_u8, 0..4_usize, 0..2_usize), 0..60),
    ) {
        let mut room = family();
        let mut points = 0;
        for (step, who, seat) in steps {
            let robot = room.opponent(Game::TicTacToe);
            let player = NAMES.get(who).map_or(Player::Nameless, |name| named(name));
            let seat = Seat::BOTH[seat];
            match step {
                0 => sit(&mut room, None, Seat::First, player),
                1 => sit(&mut room, BOARD, seat, player),
                2 => type_beside_the_board(&mut room, seat, player),
                3 => room.choose_opponent(Game::TicTacToe, Robot::ALL[..3].get(who).copied()),
                4 => slide(&mut room, &[7, 8][..who.min(2)]),
                5 => mark(&mut room, who),
                6 => room.swap_places(Game::TicTacToe),
                7 => sit(&mut room, Some(Game::Guess), seat, player),
                _ => {
                    score(&mut room);
                    points += 1;
                }
            }
            let [first, second] = room.seats();
            prop_assert!(first != second || first == Player::Nameless);
            prop_assert!(room.pair(Game::TicTacToe).contains(&first) && room.pair(Game::Guess).contains(&first));
            if step == 1 || step == 2 {
                prop_assert_eq!(room.seats()[seat.index()], player);
                let stays = robot.filter(|_| seat == Seat::First);
                prop_assert!(room.opponent(Game::TicTacToe) == stays || seat == Seat::First && robot.is_none());
            }
        }
        let wins = |kept: &Belonging| if let Belonging::Scores(scores) = kept { scores.wins } else { [0; 2] };
        prop_assert_eq!(room.belongings().values().flat_map(wins).sum::<u32>(), points);
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(folder.path(), Access::Write).unwrap();
        database.commit(&room.take_changes().into_iter().map(Change::Room).collect::<Vec<_>>()).unwrap();
        let stored = database.room().unwrap();
        prop_assert_eq!((stored.belongings(), stored.roster()), (room.belongings(), room.roster()));
        prop_assert!(Game::ALL.iter().all(|&game| stored.pair(game) == room.pair(game)));
    }
}
