//! What each older version of `parlour.db` becomes.

use std::fmt::Display;
use std::fs;

use parlour::internals::rules::belongings::{Belonging, Key, Owner, Part};
use parlour::internals::rules::lists::{ListId, Subject, Topic};
use parlour::internals::rules::players::{Player, Robot};
use parlour::internals::rules::tictactoe::Scores;
use parlour::internals::rules::{Game, puzzle};
use parlour::internals::store::{Access, Change, Database, FILE_NAME, StoreThread};
use tempfile::TempDir;

use crate::support::NOON;

/// A fixture, after `sql` has changed it.
fn changed(version: impl Display, sql: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("tests/fixtures/parlour-{version}.db"), folder.path().join(FILE_NAME)).unwrap();
    rusqlite::Connection::open(folder.path().join(FILE_NAME)).unwrap().execute_batch(sql).unwrap();
    folder
}

fn migrated(folder: &TempDir) -> Database {
    Database::open(folder.path(), Access::Write).unwrap()
}

#[test]
fn a_stored_game_goes_to_whoever_was_seated_at_it() {
    let folder = changed(
        3,
        r#"INSERT INTO players VALUES (7, 'Bo', 1); INSERT INTO aliases VALUES (8, 7);
           REPLACE INTO state VALUES ('seats', '{"games":{"puzzle":[8,null],"guess":[null,7],"tictactoe":[7,null]}}'),
               ('tictactoe.settings', '[null,"easy"]'), ('puzzle.picture', '{"picture":"fish"}')"#,
    );
    let room = migrated(&folder).room().unwrap();
    let bo = Player::Named(room.roster().find("Bo").unwrap().id);
    let is_in_progress = |game, owner| room.get_at(Key { game, part: Part::Play, owner }).unwrap().is_in_progress();
    assert!(is_in_progress(Game::Puzzle, Owner::One(bo)));
    assert_eq!(room.puzzle_choices().picture, puzzle::Picture::Fish);
    let resumed = room.puzzle().unwrap();
    assert_eq!(resumed.picture(), puzzle::Picture::Fish);
    assert!(is_in_progress(Game::Guess, Owner::Pair([Player::Nameless, bo])));
    assert_eq!(room.opponent(Game::TicTacToe), Some(Robot::Easy));
    assert_eq!(room.tictactoe().scores(), Scores { wins: [1, 0], draws: 0 });
    // The round says that two people played it.
    assert!(is_in_progress(Game::TicTacToe, Owner::Pair([bo, Player::Nameless])));
}

#[test]
fn a_round_in_which_a_seat_had_changed_hands_goes_on_but_is_nobodys_win() {
    let folder = changed(3, r#"UPDATE state SET value = replace(value, '"handed_over":false', '"handed_over":true')"#);
    let mut database = migrated(&folder);
    let room = database.room().unwrap();
    let mut game = room.tictactoe();
    [0, 1, 2, 7].into_iter().try_for_each(|square| game.play(square)).unwrap();
    let before = database.records_csv();
    database.commit(&[Change::Finish(game.finish(room.pair(Game::TicTacToe)).unwrap(), NOON)]).unwrap();
    assert_eq!(database.records_csv(), before);
}

#[test]
fn whoever_had_begun_a_word_finds_it_in_their_topic_and_a_secret_word_too() {
    let folder = changed(
        3,
        "INSERT INTO turns SELECT 2, 2, (SELECT id FROM players WHERE name = 'Ada'), -1, word, 1, round FROM turns;
         INSERT INTO turns SELECT 3, 3, NULL, NULL, word, 1, round FROM turns WHERE id = 1",
    );
    let database = migrated(&folder);
    let room = database.room().unwrap();
    let ada = room.player();
    let topic = |player| match room.get_at(Key { game: Game::Hangman, part: Part::Choices, owner: Owner::One(player) })
    {
        Some(Belonging::HangmanChoices(choices)) => choices.topic,
        _ => Topic::default(),
    };
    assert_eq!([topic(ada), topic(Player::Nameless)], [Topic::BuiltIn(Subject::Animals), Topic::Kept(ListId(1))]);
    let turns = database.progress(ada).unwrap().turns;
    let found: Vec<_> = turns.iter().map(|turn| (turn.source.topic(), turn.is_secret)).collect();
    let kept = Topic::Kept(ListId(1));
    assert_eq!(found, [(kept.clone(), false), (Topic::BuiltIn(Subject::Animals), false), (kept, true)]);
}

#[test]
fn copies_of_an_old_file_agree_on_the_lasting_ids_and_strangers_do_not() {
    let ids = |sql| {
        let folder = changed(2, sql);
        drop(migrated(&folder));
        let file = rusqlite::Connection::open(folder.path().join(FILE_NAME)).unwrap();
        let query = "SELECT player, lists.uid FROM rounds JOIN lists ON lists.id = list WHERE rounds.id = 1";
        file.query_row(query, [], |row| <(i64, i64)>::try_from(row)).unwrap()
    };
    let (player, list) = ids("");
    assert_eq!(ids("UPDATE rounds SET misses = 1"), (player, list));
    let stranger =
        ids("UPDATE players SET name = name || 'x'; UPDATE lists SET name = 'Y'; UPDATE rounds SET list = 'Y'");
    assert!(stranger.0 != player && stranger.1 != list);
}

#[test]
fn an_older_file_that_is_only_read_is_migrated_once_and_again_when_it_changes() {
    let folder = changed(2, "");
    let store = StoreThread::open(folder.path(), Access::Read).0;
    let first_list = || store.ask(Access::Read, |database| Ok(database.lists()?.remove(0).name)).recv_blocking();
    // This reaches only the copy in memory, and so shows whether that lasts.
    drop(store.ask(Access::Read, |database| database.rename_list(ListId(1), "In memory")));
    assert_eq!(first_list(), Ok(Ok("In memory".into())));
    migrated(&folder).rename_list(ListId(1), "On disk").unwrap();
    assert_eq!(first_list(), Ok(Ok("On disk".into())));
}

#[test]
fn whoever_played_o_against_a_robot_goes_on_doing_so() {
    let folder = changed(
        3,
        r#"INSERT INTO players VALUES (7, 'Bo', 1);
           REPLACE INTO state VALUES ('seats', '{"games":{"tictactoe":[null,7]}}'), ('tictactoe.settings', '["easy",null]')"#,
    );
    let room = migrated(&folder).room().unwrap();
    let bo = Player::Named(room.roster().find("Bo").unwrap().id);
    assert_eq!(room.pair(Game::TicTacToe), [Player::Robot(Robot::Easy), bo]);
    assert_eq!(room.tictactoe().scores(), Scores { wins: [1, 0], draws: 0 });
}

/// The guessing game has Ann and Bo, and tic-tac-toe Cy and Di. The puzzle and the word were begun under no name.
#[test]
fn a_file_with_seats_for_each_game_opens_with_one_pair_and_every_game_is_still_there() {
    let seat = |screen, seat, name| {
        format!("INSERT INTO seats SELECT '{screen}', {seat}, id FROM players WHERE name = '{name}';")
    };
    let own_puzzle = "INSERT INTO belongings SELECT id, '', game, part, 1, replace(value, '[4,8]', '[4]')
                      FROM belongings, players WHERE game = 'puzzle' AND name = 'Di';";
    for (sql, names, moves) in [
        (String::new(), ["Ann", "Cy"], 2),
        (seat("home", 0, "Cy"), ["Cy", "Di"], 2),
        (seat("home", 0, "Di") + own_puzzle, ["Di", "Cy"], 1),
        ("DELETE FROM seats WHERE screen = 'tictactoe'".into(), ["Ann", "Bo"], 2),
    ] {
        let folder = changed("4-seats", &sql);
        let database = migrated(&folder);
        let room = database.room().unwrap();
        let named = |name| Player::Named(room.roster().find(name).unwrap().id);
        assert_eq!((room.seats(), room.puzzle().unwrap().moves()), (names.map(named), moves));
        assert_eq!(database.progress(room.player()).unwrap().turns.len(), 1);
        let games = room.belongings().iter().filter(|(key, game)| key.part == Part::Play && game.is_in_progress());
        assert_eq!(games.count(), 5 + usize::from(moves == 1));
        if names[0] == "Cy" {
            assert_eq!(room.pair(Game::TicTacToe), [Player::Robot(Robot::Perfect), named("Cy")]);
        }
    }
}

#[test]
fn every_older_choice_of_opponent_is_read() {
    for (old, opponent, robots_place) in [
        ("[null,null]", None, None),
        (r#"[null,"medium"]"#, Some(Robot::Medium), Some(1)),
        (r#"["medium",null]"#, Some(Robot::Medium), Some(0)),
        (r#"["easy","medium"]"#, Some(Robot::Medium), Some(1)),
    ] {
        let sql = format!(
            "DELETE FROM seats WHERE screen = 'guess'; UPDATE belongings SET value = '{old}' WHERE part = 'choices'"
        );
        let room = migrated(&changed("4-seats", &sql)).room().unwrap();
        assert!(room.get(Game::TicTacToe, Part::Choices).is_some(), "{old}");
        let place = room.pair(Game::TicTacToe).iter().position(|player| player.skill().is_some());
        assert_eq!((room.opponent(Game::TicTacToe), place), (opponent, robots_place), "{old}");
    }
}
