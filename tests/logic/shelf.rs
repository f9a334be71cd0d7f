//! What goes on a player's shelf, and what is left to win.

use parlour::internals::rules::Game;
use parlour::internals::rules::lists::{Source, Subject, Topic};
use parlour::internals::rules::players::{Player, Robot, Seat, Skill};
use parlour::internals::rules::puzzle::{Board, Level, Picture, Puzzle, Size};
use parlour::internals::rules::results::{Finish, Solve, Uid, Verdict};
use parlour::internals::rules::shelf::{Feat, Frame, Prize, PrizeNews, Shelf};
use parlour::internals::store::{Access, Change, Database};

use crate::support::{NOON, named, new_player, random};

const AT_PAR: Solve =
    Solve { side: 3, level: Level::Beginner, moves: 8, par: Some(8), seconds: 9, hinted: false, shown: false };

fn frame(picture: Picture) -> Frame {
    Frame::new(Size::Three, Level::Beginner, picture)
}

#[test]
fn a_picture_is_always_dealt_for_the_goal_in_rows() {
    for seed in 0..200 {
        for level in [Level::Beginner, Level::Advance] {
            let dealt = Puzzle::new_game(Size::Three, level, Picture::Fish, &mut random(seed));
            assert_eq!(dealt.deal().goal(), Board::in_rows(Size::Three));
        }
    }
    let for_the_ring = Puzzle::from_board("123840765".parse().unwrap());
    assert_eq!(for_the_ring.with_picture(Picture::Fish).picture(), Picture::None);
}

#[test]
fn the_next_picture_is_one_with_no_stars_and_a_full_wall_is_followed_by_the_next_board() {
    let mut shelf = Shelf::default();
    shelf.add(&Feat::Solved(Picture::Rocket, Solve { side: 4, ..AT_PAR }));
    let mut picture = Picture::Fish;
    for _ in Picture::drawings() {
        assert_eq!(shelf.stars(frame(picture)), 0);
        assert!(shelf.laid_out([]).contains(&Prize::Picture(frame(picture))));
        shelf.add(&Feat::Solved(picture, AT_PAR));
        picture = shelf.picture_after(frame(picture));
    }
    let left: Vec<_> = shelf.laid_out([]).difference(shelf.won()).cloned().collect();
    assert_eq!(left[0], Prize::Picture(Frame::new(Size::Three, Level::Advance, Picture::Balloon)));
    assert_eq!(left.len(), 12 + 3 + 1);
    assert_eq!(shelf.picture_after(frame(Picture::IceCream)), Picture::Balloon);
    assert_eq!(shelf.picture_after(frame(Picture::None)), Picture::None);
}

#[test]
fn each_game_says_once_that_it_has_won_a_prize() {
    use PrizeNews::{LostToHelp, None as Nothing, Won};
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    database.commit(&[new_player("Ann"), new_player("Bo")]).unwrap();
    let ann = named("Ann");
    let solved = |picture: &str, solve| Finish {
        solve: Some(solve),
        picture: Some(picture.into()),
        assisted: solve.hinted,
        ..Finish::new(Game::Puzzle, [(ann, Verdict::Won)])
    };
    let against = |robot, winner| Finish::between(Game::TicTacToe, [Player::Robot(robot), ann], winner);
    let found = |word: usize| Finish {
        misses: Some(1),
        word: Some((Source::BuiltIn { subject: Subject::Sea, language: "en".into() }, format!("word{word}"))),
        ..Finish::new(Game::Hangman, [(ann, Verdict::Won)])
    };
    let mut games = vec![
        (solved("fish", Solve { shown: true, ..AT_PAR }), LostToHelp),
        (solved("fish", Solve { hinted: true, ..AT_PAR }), Won),
        (solved("fish", AT_PAR), Nothing),
        (solved("fish", Solve { side: 4, ..AT_PAR }), Won),
        (solved("given", AT_PAR), Nothing),
        (against(Robot::Easy, None), Nothing),
        (Finish { assisted: true, ..against(Robot::Easy, Some(Seat::Second)) }, LostToHelp),
        (against(Robot::Easy, Some(Seat::Second)), Won),
        (against(Robot::Easy, Some(Seat::Second)), Nothing),
        (Finish { assisted: true, ..against(Robot::Easy, Some(Seat::Second)) }, Nothing),
        (against(Robot::Perfect, None), Won),
        (Finish::between(Game::Guess, [named("Bo"), ann], Some(Seat::First)), Nothing),
        (Finish::between(Game::Guess, [named("Bo"), ann], Some(Seat::Second)), Won),
    ];
    games.extend(
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 11].map(|word| (found(word), if word == 10 { Won } else { Nothing })),
    );
    for (number, (finish, news)) in (1..).zip(games) {
        let uid = Uid(10 * number);
        database.commit(&[Change::Finish(Finish { uid: Some(uid), ..finish }, NOON)]).unwrap();
        assert_eq!(database.prize_news(ann, uid), Ok(news), "game {number}");
    }
    let shelf = database.shelf(ann).unwrap();
    let others = [Prize::Robot(Skill::Easy), Prize::Robot(Skill::Perfect), Prize::Guess];
    assert!(
        shelf.won().iter().skip(2).cloned().eq(others.into_iter().chain([Prize::Topic(Topic::BuiltIn(Subject::Sea))]))
    );
    assert_eq!((shelf.stars(frame(Picture::Fish)), database.shelf(Player::Nameless)), (3, Ok(Shelf::default())));
}

#[test]
fn a_claim_takes_what_won_the_prizes_and_never_both_sides_of_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    let nobody = Player::Nameless;
    let word = |subject, word: usize, verdict| Finish {
        misses: Some(1),
        word: Some((Source::BuiltIn { subject, language: "en".into() }, format!("word{word}"))),
        ..Finish::new(Game::Hangman, [(nobody, verdict)])
    };
    let mut games = vec![
        Finish::between(Game::TicTacToe, [Player::Robot(Robot::Easy), nobody], Some(Seat::Second)),
        Finish::between(Game::TicTacToe, [nobody; 2], Some(Seat::First)),
        Finish::between(Game::Guess, [nobody; 2], Some(Seat::First)),
        Finish::between(Game::Guess, [nobody; 2], Some(Seat::Second)),
        word(Subject::Sea, 10, Verdict::Lost),
        word(Subject::Food, 1, Verdict::Won),
    ];
    games.extend((0..10).map(|number| word(Subject::Sea, number, Verdict::Won)));
    database.commit(&[new_player("Ann")]).unwrap();
    for (time, finish) in (NOON..).zip(games) {
        database.commit(&[Change::Finish(finish, time)]).unwrap();
    }
    let won = database.shelf(nobody).unwrap().won().clone();
    database.claim_prizes(named("Ann").id().unwrap()).unwrap();
    assert_eq!((won.len(), database.shelf(named("Ann")).unwrap().won()), (3, &won));
    assert!(database.shelf(nobody).unwrap().won().is_empty());
    let [games, rounds] =
        [database.records_csv(), database.rounds_csv()].map(|csv| String::from_utf8(csv.unwrap()).unwrap());
    for (row, count) in
        [("Ann,Ann", 0), ("hangman,Ann,,won", 10), ("guess,Player 2,Ann,lost", 1), ("(Easy),Ann,lost", 1)]
    {
        assert_eq!(games.matches(row).count(), count, "{row}");
    }
    assert_eq!((games.matches(",Ann,").count(), rounds.matches(",Ann,").count()), (14, 10));
}
