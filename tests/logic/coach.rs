//! What goes on round a puzzle: hints, Show me, dragging, taking a game back, and the review of a win.

use std::sync::atomic::AtomicBool;

use parlour::internals::rules::puzzle::{Coach, Help, Level, News, Picture, Puzzle, Size, read_deal};
use parlour::internals::rules::results::Solve;
use parlour::internals::rules::solver::{Distances, solve};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::support::random;

fn coach(deal: &str) -> Coach {
    Coach::new(Puzzle::from_board(read_deal(deal).unwrap()))
}

fn slide(coach: &mut Coach, tile: u8) -> Option<News> {
    coach.attempt(|puzzle| puzzle.slide(tile), News::Moved)
}

/// Answers every search that is wanted, as the window's threads would.
fn search(coach: &mut Coach) -> Option<News> {
    let mut news = None;
    while let Some(&board) = coach.boards_to_solve().first() {
        news = coach.learn(solve(board, || unreachable!(), &AtomicBool::new(false)).unwrap()).or(news);
    }
    news
}

#[test]
fn a_hint_waits_for_its_search_and_ends_with_the_players_move() {
    let mut coach = coach("726548103");
    coach.ask_for(Help::Hint);
    assert_eq!((coach.news(), coach.hinted(), coach.puzzle().assisted()), (News::Thinking, None, false));
    search(&mut coach);
    let tile = coach.hinted().unwrap();
    assert_eq!((coach.news(), coach.puzzle().assisted()), (News::Hint { tile, shortest: true }, true));
    assert_eq!((slide(&mut coach, tile), coach.help(), coach.hinted()), (Some(News::Moved(tile)), Help::None, None));
}

#[test]
fn a_step_is_made_once_when_it_is_known_and_showing_leaves_the_last_move_to_the_player() {
    let mut coach = coach("726548103");
    assert_eq!(coach.ask_for(Help::Stepping { due: true }), None);
    assert!(matches!(search(&mut coach), Some(News::Stepped(_))));
    assert_eq!((coach.show_next(), coach.puzzle().moves()), (None, 1));
    coach.ask_for(Help::Showing);
    let Some(News::LastMove(tile)) = std::iter::from_fn(|| coach.show_next()).last() else { panic!("it went on") };
    assert_eq!((coach.puzzle().moves(), coach.is_showing(), coach.hinted()), (20, false, Some(tile)));
    assert_eq!(coach.ask_for(Help::Stepping { due: true }), Some(News::LastMove(tile)));
    assert_eq!((slide(&mut coach, tile), coach.ask_for(Help::Hint)), (Some(News::Solved), None));
}

#[test]
fn the_solvers_progress_goes_when_its_search_does() {
    let far = "8 4 15 3/9 13 7 0/5 12 11 14/1 2 6 10";
    let cancellations: [fn(&mut Coach); 3] = [Coach::pause, Coach::stop, |it| {
        it.start(Puzzle::new_game(Size::Five, Level::Advance, Picture::None, &mut random(1)));
    }];
    for cancel in cancellations {
        let mut coach = coach(far);
        coach.ask_for(Help::Hint);
        coach.note_progress(coach.puzzle().board(), 0.47);
        assert_eq!(coach.news(), News::MakingTables { percent: 40 });
        cancel(&mut coach);
        assert_eq!(coach.news(), News::Dealt);
    }
}

#[test]
fn a_dragged_tile_moves_past_halfway_or_when_flicked() {
    for (share, speed, moves) in [(0.5, 1.0, 0), (0.51, 0.1, 1), (0.2, 4.0, 1), (0.0, 9.0, 0)] {
        let mut coach = coach("726548103");
        coach.let_go(4, share, speed);
        assert_eq!(coach.puzzle().moves(), moves);
    }
}

#[test]
fn stars_fall_as_the_moves_pass_par_and_with_help() {
    let solve =
        |par, moves| Solve { side: 3, level: Level::Beginner, moves, par, seconds: 0, hinted: false, shown: false };
    for par in 1..=31 {
        for moves in par..3 * par {
            let solve = solve(Some(par), moves);
            let wanted = 1 + u32::from(moves == par) + u32::from(2 * moves <= 3 * par);
            let with_help = [Solve { hinted: true, ..solve }, Solve { shown: true, ..solve }].map(Solve::stars);
            assert_eq!((solve.stars(), with_help), (wanted, [1, 0]), "{moves} for {par}");
        }
    }
    assert_eq!(solve(None, 1).stars(), 1);
}

#[test]
fn help_with_a_deal_still_counts_after_again() {
    for (help, stars) in [(None, 3), (Some(Help::Hint), 1), (Some(Help::Stepping { due: true }), 0)] {
        let mut coach = coach("123056478");
        if let Some(help) = help {
            coach.ask_for(help);
        }
        coach.start(Puzzle::from_saved(coach.puzzle().again().save()).unwrap());
        for tile in [4, 7, 8] {
            slide(&mut coach, tile);
        }
        assert_eq!((coach.puzzle().solved(), coach.puzzle().figures().stars()), (true, stars));
    }
}

#[test]
fn the_review_names_the_first_move_that_did_not_come_nearer() {
    let (distances, mut source) = (Distances::shared(), random(5));
    for _ in 0..300 {
        let mut coach = Coach::new(Puzzle::new_game(Size::Three, Level::Advance, Picture::None, &mut source));
        let mut first_astray = None;
        while !coach.puzzle().solved() {
            let (board, wanders) = (coach.puzzle().board(), source.random_ratio(1, 12));
            let is_nearer = |next| distances.of(&next) < distances.of(&board);
            let (tile, next) = board.moves().filter(|it| wanders || is_nearer(it.1)).choose(&mut source).unwrap();
            slide(&mut coach, tile);
            first_astray = first_astray.or((!is_nearer(next)).then_some((coach.puzzle().moves(), tile)));
        }
        search(&mut coach);
        assert_eq!(coach.detour().map(|detour| (detour.number, detour.tile)), first_astray);
    }
}

#[test]
fn a_deal_that_has_been_played_is_a_second_try_the_next_time() {
    let mut coach = coach("123456078");
    assert!(!coach.puzzle().again().is_second_try());
    slide(&mut coach, 7);
    let (before, again) = (coach.puzzle().clone(), coach.puzzle().again());
    assert_eq!(
        (again.is_second_try(), again.assisted(), again.moves(), again.board()),
        (true, false, 0, before.deal())
    );
    coach.start(again);
    coach.bring_back();
    assert_eq!((coach.puzzle(), coach.can_bring_back()), (&before, false));
}
