//! Tic-tac-toe's rules and its computer, over the whole game tree.

use std::collections::{HashMap, HashSet};

use parlour::internals::rules::players::Seat::{self, First, Second};
use parlour::internals::rules::players::Skill;
use parlour::internals::rules::tictactoe::{Board, Ending, Hint, Match, Reason, Refusal, Scores};
use proptest::prelude::*;

use crate::support::{from_json, random, seeded, through_json};

fn after(squares: &[usize]) -> Match {
    let mut game = Match::default();
    for &square in squares {
        game.play(square).unwrap();
    }
    game
}

fn set_computer(game: &mut Match, seat: Seat, skill: Option<Skill>) {
    let mut computers = game.computers();
    computers[seat.index()] = skill;
    *game = Match::from_saved(computers, game.scores(), game.save());
}

fn children(board: Board) -> impl Iterator<Item = Board> {
    (0..9).filter_map(move |square| board.play(square).ok())
}

/// From each position, the games won by X, won by O and drawn.
fn count_games(board: Board, known: &mut HashMap<Board, [u32; 3]>) -> [u32; 3] {
    if let Some(&counts) = known.get(&board) {
        return counts;
    }
    let counts = match board.ending() {
        Some(Ending::Win(First)) => [1, 0, 0],
        Some(Ending::Win(Second)) => [0, 1, 0],
        Some(Ending::Draw) => [0, 0, 1],
        None => {
            children(board).map(|child| count_games(child, known)).fold([0; 3], |a, b| [0, 1, 2].map(|i| a[i] + b[i]))
        }
    };
    known.insert(board, counts);
    counts
}

fn positions() -> HashMap<Board, [u32; 3]> {
    let mut known = HashMap::new();
    count_games(Board::new(First), &mut known);
    known
}

#[test]
fn the_game_tree_matches_the_published_counts() {
    let known = positions();
    assert_eq!((known.len(), known[&Board::new(First)]), (5478, [131_184, 77_904, 46_080]));
    let endings: Vec<_> = known.keys().filter_map(|board| board.ending()).collect();
    assert_eq!((endings.len(), endings.iter().filter(|&&ending| ending == Ending::Win(First)).count()), (958, 626));
}

#[test]
fn perfect_never_loses_from_either_seat() {
    fn survives(board: Board, seat: Seat, seen: &mut HashSet<Board>) -> bool {
        if !seen.insert(board) || board.ending().is_some() {
            return board.ending() != Some(Ending::Win(seat.other()));
        }
        let squares =
            if board.turn() == seat { Skill::Perfect.candidates(board) } else { board.free_squares().collect() };
        !squares.is_empty() && squares.into_iter().all(|square| survives(board.play(square).unwrap(), seat, seen))
    }
    for (seat, starter) in [(First, First), (First, Second), (Second, First), (Second, Second)] {
        assert!(survives(Board::new(starter), seat, &mut HashSet::new()));
    }
}

#[test]
fn perfect_takes_the_quickest_win() {
    fn wins_within(board: Board, turns: u32) -> bool {
        turns > 0 && children(board).any(|child| forces_win(child, turns))
    }
    fn forces_win(moved: Board, turns: u32) -> bool {
        moved
            .ending()
            .map_or_else(|| children(moved).all(|reply| wins_within(reply, turns - 1)), |end| end != Ending::Draw)
    }
    for &board in positions().keys() {
        if let Some(turns) = (1..=3).find(|&turns| wins_within(board, turns)) {
            assert!(
                Skill::Perfect.candidates(board).iter().all(|&square| forces_win(board.play(square).unwrap(), turns))
            );
        }
    }
}

#[test]
fn the_skills_differ_and_perfect_varies() {
    let threatened = after(&[0, 4, 1]).board();
    assert_eq!((Skill::Easy.candidates(threatened).len(), Skill::Medium.candidates(threatened)), (6, vec![2]));
    let opening = |seed| {
        let mut game = Match::default();
        set_computer(&mut game, First, Some(Skill::Perfect));
        game.play_computer(&mut random(seed));
        game.moves()[0]
    };
    assert!((0..12).map(opening).collect::<HashSet<_>>().len() > 3);
}

#[test]
fn a_hint_says_why() {
    assert_eq!(after(&[0, 3, 1, 4]).hint(), Some(Hint { square: 2, reason: Reason::Wins }));
    assert_eq!(after(&[0, 4, 1]).hint(), Some(Hint { square: 2, reason: Reason::Blocks }));
    assert_eq!(after(&[0, 1, 4, 8]).hint(), Some(Hint { square: 6, reason: Reason::Forks }));
    assert_eq!(after(&[]).hint(), Some(Hint { square: 4, reason: Reason::HoldsDraw }));
}

/// 1, 0 or -1 for the player to move, by plain minimax.
fn worth(board: Board, known: &mut HashMap<Board, i8>) -> i8 {
    if let Some(&worth) = known.get(&board) {
        return worth;
    }
    let found = match board.ending() {
        Some(ending) => -i8::from(ending != Ending::Draw),
        None => children(board).map(|child| -worth(child, known)).max().unwrap(),
    };
    *known.entry(board).or_insert(found)
}

/// How many lines `seat` could complete in one move if it had `extra` too, counted by the square that does it.
fn threats(board: Board, seat: Seat, extra: Option<usize>) -> HashSet<usize> {
    let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let missing = |line: [usize; 3]| {
        line.into_iter().filter(|&it| board.mark(it) != Some(seat) && Some(it) != extra).collect::<Vec<_>>()
    };
    lines.into_iter().map(missing).filter(|gaps| gaps.len() == 1 && board.mark(gaps[0]).is_none()).flatten().collect()
}

/// One way to each position.
fn matches() -> Vec<Match> {
    let (mut seen, mut found, mut next) = (HashSet::new(), vec![Match::default()], 0);
    while let Some(game) = found.get(next).cloned() {
        for square in 0..9 {
            let mut later = game.clone();
            found.extend((later.play(square).is_ok() && seen.insert(later.board())).then_some(later));
        }
        next += 1;
    }
    found
}

#[test]
fn in_all_5478_positions_the_hint_is_best_and_its_reason_is_true() {
    let (games, mut known, mut reasons) = (matches(), HashMap::new(), HashSet::new());
    assert_eq!(games.len(), 5478);
    for mut game in games {
        let (board, seat) = (game.board(), game.board().turn());
        let Some(Hint { square, reason }) = game.hint() else {
            assert!(game.is_over());
            continue;
        };
        let (next, worth_now) = (board.play(square).unwrap(), worth(board, &mut known));
        assert_eq!(-worth(next, &mut known), worth_now);
        let is_forked = board.free_squares().any(|it| threats(board, seat.other(), Some(it)).len() > 1);
        let truths = [
            (Reason::Lost, worth_now < 0),
            (Reason::Wins, next.ending() == Some(Ending::Win(seat))),
            (Reason::Blocks, threats(board, seat.other(), None).contains(&square)),
            (Reason::Forks, threats(next, seat, None).len() > 1 && worth_now > 0),
            (Reason::LeadsToWin, worth_now > 0),
            (Reason::StopsFork, is_forked),
            (Reason::HoldsDraw, true),
        ];
        assert_eq!(Some(reason), truths.iter().find(|truth| truth.1).map(|truth| truth.0), "{:?}", game.moves());
        reasons.insert(reason as u8);
    }
    assert_eq!(reasons.len(), 7);
}

#[test]
fn after_every_loss_the_lesson_is_the_last_move_that_threw_the_round_away() {
    let (mut known, mut losses) = (HashMap::new(), 0);
    for mut game in matches() {
        assert_eq!(game.lesson(), None, "two people get no lesson");
        let winner = game.last_mover();
        set_computer(&mut game, winner, Some(Skill::Perfect));
        let Some(lesson) = game.lesson() else {
            assert!(game.board().ending().and_then(Ending::winner).is_none());
            continue;
        };
        let at = game.moves().iter().position(|&square| square == lesson.lost_by).unwrap();
        let board = |count: usize| after(&game.moves()[..count]).board();
        assert_eq!((board(at), board(at).turn()), (lesson.board, game.board().turn()));
        assert!(
            worth(board(at).play(lesson.held_by).unwrap(), &mut known) <= 0 && worth(board(at + 1), &mut known) > 0
        );
        assert!((at + 2..game.moves().len()).step_by(2).all(|later| worth(board(later), &mut known) < 0));
        losses += 1;
    }
    assert_eq!(losses, 942);
}

#[test]
fn a_seed_gives_the_computers_pinned_moves() {
    let (mut game, mut source) = (Match::default(), random(1));
    set_computer(&mut game, First, Some(Skill::Easy));
    set_computer(&mut game, Second, Some(Skill::Perfect));
    while game.play_computer(&mut source) {}
    assert_eq!(game.moves(), [7, 8, 0, 1, 2, 6, 5, 3, 4]);
}

#[test]
fn a_ninth_move_that_completes_two_lines_scores_once() {
    let game = after(&[0, 1, 2, 3, 6, 5, 8, 7, 4]);
    assert_eq!((game.board().winning_lines().count(), game.scores()), (2, Scores { wins: [1, 0], draws: 0 }));
}

#[test]
fn against_the_computer_undo_and_redo_take_both_moves() {
    let mut game = after(&[4]);
    set_computer(&mut game, Second, Some(Skill::Perfect));
    assert_eq!(game.play(0), Err(Refusal::ComputersTurn));
    assert!(game.play_computer(&mut random(1)));
    let both = game.board();
    game.undo().unwrap();
    assert_eq!((game.board(), game.can_undo()), (Board::new(First), false));
    game.redo().unwrap();
    assert_eq!(game.board(), both);
}

#[test]
fn a_round_that_does_not_replay_is_dropped_and_the_scores_stay() {
    let scores = Scores { wins: [2, 1], draws: 3 };
    let round = from_json(r#"{"starter":"first","moves":{"played":[4,44],"undone":[]},"assisted":false}"#);
    let game = Match::from_saved([None; 2], scores, round);
    assert_eq!((game.moves().len(), game.scores()), (0, scores));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_inputs_leave_a_legal_match(seed: u64, inputs in prop::collection::vec(0..30_usize, 0..200)) {
        let (mut game, mut source, mut endings) = (Match::default(), random(seed), 0);
        for input in inputs {
            let before = game.clone();
            let outcome = match input {
                0..20 => game.play(input / 2),
                20 => game.undo(),
                21 => game.redo(),
                _ => {
                    match input {
                        22 => set_computer(&mut game, Second, [None, Some(Skill::Medium)][before.moves().len() % 2]),
                        23..25 if game.is_over() => game.next_round(),
                        _ => drop(game.play_computer(&mut source)),
                    }
                    Ok(())
                }
            };
            prop_assert!(outcome.is_ok() || game == before);
            endings += u32::from(game.is_over() && !before.is_over());
            let marks = |seat| (0..9).filter(|&square| game.board().mark(square) == Some(seat)).count();
            prop_assert!(marks(First).abs_diff(marks(Second)) <= 1);
            prop_assert_eq!(game.scores().wins.iter().sum::<u32>() + game.scores().draws, endings);
            prop_assert_eq!(&Match::from_saved(game.computers(), game.scores(), through_json(&game.save())), &game);
        }
    }
}
