//! The sliding puzzle's rules.

use parlour::internals::rules::puzzle::{
    Board, BoardError, Direction, Level, Picture, Puzzle, Refusal, Size, read_deal,
};
use parlour::internals::rules::solver::{Distances, nearby};
use proptest::prelude::*;

use crate::support::{from_json, random, seeded, through_json};

fn puzzle(text: &str) -> Puzzle {
    Puzzle::from_board(read_deal(text).unwrap())
}

#[test]
fn a_board_is_read_in_every_spelling() {
    for text in [
        "7 2 6/5 4 8/1 _ 3",
        "726548103",
        "7,2,6,5,4,8,1,0,3",
        "726/548/1_3",
        " 7, 2, 6 / 5, 4, 8 / 1, 0, 3 ",
        "[[7,2,6],[5,4,8],[1,0,3]]",
        "(7, 2, 6, 5, 4, 8, 1, 0, 3)",
        "{{7,2,6},{5,4,8},{1,0,3}}",
        "[7 2 6; 5 4 8; 1 0 3]",
        "7;2;6;5;4;8;1;0;3",
        "7\t2\t6\r\n5\t4\t8\r\n1\t0\t3\r\n",
        "[\n  [7, 2, 6],\n  [5, 4, 8],\n  [1, 0, 3]\n]",
    ] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), "7 2 6/5 4 8/1 0 3");
    }
}

#[test]
fn a_bad_board_names_its_fault() {
    for (text, error) in [
        ("", BoardError::WrongCount(0)),
        ("1 2 3", BoardError::WrongCount(3)),
        ("12345678", BoardError::WrongCount(8)),
        ("1 2 x/4 5 6/7 8 0", BoardError::NotANumber("x".into())),
        ("1 2 3 4/5 6/7 0 8", BoardError::UnevenRows),
        ("[[1,2],[3,4,5,6],[7,0,8]]", BoardError::UnevenRows),
        ("123456790", BoardError::TooHigh { tile: 9, highest: 8 }),
        ("113456780", BoardError::Repeated(1)),
        ("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", BoardError::Unsolvable),
        ("123804765", BoardError::AlreadySolved),
    ] {
        assert_eq!(read_deal(text), Err(error), "{text}");
    }
}

#[test]
fn only_the_gaps_neighbours_move() {
    let movable: Vec<_> = (0..=9).filter(|&tile| puzzle("726548103").slide(tile).is_ok()).collect();
    assert_eq!(movable, [1, 3, 4]);
    assert_eq!(puzzle("726548103").slide_towards(Direction::Left), Ok(3));
    assert_eq!(puzzle("726548103").slide_towards(Direction::Up), Err(Refusal::NoTileThere));
    assert_eq!(puzzle("123045678").slide(3), Err(Refusal::NotNextToGap(3)), "a row does not wrap round");
}

#[test]
fn a_seed_gives_pinned_deals() {
    let deal = |size, level| Puzzle::new_game(size, level, Picture::None, &mut random(1)).board().to_string();
    let deals =
        [deal(Size::Three, Level::Beginner), deal(Size::Three, Level::Advance), deal(Size::Four, Level::Advance)];
    assert_eq!(deals, ["3 4 5/1 2 0/8 7 6", "4 2 8/1 6 0/3 7 5", "8 4 15 3/9 13 7 0/5 12 11 14/1 2 6 10"]);
}

#[test]
fn beginner_is_6_to_12_moves_from_its_goal() {
    for (seed, size) in (0..300).zip(Size::ALL.into_iter().cycle()) {
        let dealt = Puzzle::new_game(size, Level::Beginner, Picture::None, &mut random(seed));
        let par = dealt.par().unwrap();
        assert!(par.exact && (6..=12).contains(&par.moves));
        assert!(size != Size::Three || usize::from(Distances::shared().of(&dealt.board())) == par.moves);
    }
}

#[test]
fn advance_deals_evenly_and_to_both_goals() {
    let mut source = random(3);
    let deals: Vec<_> =
        (0..1800).map(|_| Puzzle::new_game(Size::Three, Level::Advance, Picture::None, &mut source).board()).collect();
    assert!(deals.iter().all(|deal| !deal.solved()));
    assert!((820..980).contains(&deals.iter().filter(|deal| deal.goal() == Board::ring()).count()));
    for place in 0..9 {
        assert!((150..250).contains(&deals.iter().filter(|deal| deal.gap() == place).count()));
    }
}

#[test]
fn the_clock_runs_from_the_first_move_to_the_last() {
    let mut game = puzzle("123456078");
    for tile in [7, 8] {
        game.count_second();
        game.slide(tile).unwrap();
    }
    game.count_second();
    assert_eq!((game.seconds(), game.solved(), game.undo()), (1, true, Err(Refusal::Solved)));
}

#[test]
fn help_follows_the_player_and_marks_the_game() {
    let mut game = puzzle("123456078");
    game.slide(4).unwrap();
    assert_eq!((game.take_help(), game.assisted()), (None, false));
    game.learn(nearby(game.board()).unwrap());
    assert_eq!(game.take_help().unwrap().tiles(), [4, 7, 8]);
    assert_eq!((game.assisted(), game.par().unwrap().moves), (true, 2));
}

#[test]
fn a_saved_game_with_an_impossible_move_is_rejected() {
    for moves in [r#"{"played":[7],"undone":[]}"#, r#"{"played":[4],"undone":[7]}"#] {
        let mut saved =
            serde_json::to_value(Puzzle::new_game(Size::Three, Level::Advance, Picture::None, &mut random(1)).save())
                .unwrap();
        saved["deal"] = "726548103".into();
        saved["moves"] = from_json(moves);
        assert_eq!(Puzzle::from_saved(from_json(&saved.to_string())), None);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_inputs_leave_a_legal_game(seed: u64, side in 3..=5_usize, inputs in prop::collection::vec(0..40_usize, 0..150)) {
        let mut game = Puzzle::new_game(Size::from_side(side).unwrap(), Level::Beginner, Picture::None, &mut random(seed));
        let goal = game.board().goal();
        for input in inputs {
            let before = game.clone();
            let outcome = match input {
                0..4 => game.undo(),
                4..7 => game.redo(),
                7..15 => game.slide_towards([Direction::Up, Direction::Down, Direction::Left, Direction::Right][input % 4]),
                _ => game.slide_from(input - 15),
            };
            if let Ok(tile) = outcome {
                prop_assert_eq!(before.board().slide(tile), Some(game.board()));
                prop_assert_eq!(before.moves().abs_diff(game.moves()), 1);
            } else {
                prop_assert_eq!(&game, &before);
            }
            prop_assert_eq!(game.board().to_string().parse::<Board>().unwrap().goal(), goal);
        }
        prop_assert_eq!(Puzzle::from_saved(through_json(&game.save())), Some(game));
    }

    #[test]
    fn no_text_makes_the_board_reader_panic(text in "[0-9_/, xé-]{0,40}") {
        if let Ok(board) = text.parse::<Board>() {
            prop_assert_eq!(board.to_string().parse(), Ok(board));
        }
    }
}
