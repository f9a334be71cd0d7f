//! Records and kept lists in a real file.

use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::rules::players::{Face, Player, PlayerId, Robot, Seat, name_key, tidy_name};
use parlour::internals::rules::records::{Summary, Tally};
use parlour::internals::rules::results::{Finish, Level, Solve, Verdict};
use parlour::internals::rules::room::RoomChange;
use parlour::internals::store::{Access, Change, Database, Fault, Renamed};
use tempfile::TempDir;

use crate::support::{changes, named, person, victory};

fn holding(names: &[&str], finishes: impl IntoIterator<Item = Finish>) -> (TempDir, Database) {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    database.commit(&changes(names, finishes)).unwrap();
    (folder, database)
}

fn id(database: &Database, name: &str) -> PlayerId {
    database.roster().unwrap().find(name).unwrap().id
}

fn summary(database: &Database, name: &str, game: Game) -> Summary {
    database.summary(id(database, name), game).unwrap()
}

#[test]
fn streaks_and_head_to_head_leave_assisted_games_apart() {
    let assisted = Finish { assisted: true, ..victory("Bo", "Ada") };
    let games = [victory("Ada", "Bo"), assisted, victory("Ada", "Cy"), victory("Bo", "Ada"), victory("Ada", "Bo")];
    let (_folder, database) = holding(&["Ada", "Bo", "Cy"], games);
    let ada = summary(&database, "Ada", Game::TicTacToe);
    assert_eq!((ada.unassisted, ada.assisted.played()), (Tally { won: 3, drawn: 0, lost: 1 }, 1));
    assert_eq!((ada.streak, ada.best_streak, ada.recent.len()), (1, 2, 5));
    assert_eq!(ada.head_to_head[&id(&database, "Bo")], Tally { won: 2, drawn: 0, lost: 1 });
    assert_eq!(summary(&database, "Ada", Game::Guess), Summary::default());
}

#[test]
fn puzzle_figures_are_kept_by_size_and_level() {
    let solved = |side, moves, par, seconds| Finish {
        solve: Some(Solve { side, level: Level::Advance, moves, par, seconds, hinted: false, shown: false }),
        ..Finish::new(Game::Puzzle, [(Player::Nameless, Verdict::Won)])
    };
    let (_folder, database) =
        holding(&[], [solved(3, 24, Some(20), 30), solved(3, 30, Some(20), 61), solved(4, 99, None, 200)]);
    let nameless = database.roster().unwrap().in_first_seat(Player::Nameless, Game::Puzzle).unwrap().id;
    let solves = database.summary(nameless, Game::Puzzle).unwrap().solves;
    let (small, large) = (solves[&(3, Level::Advance)], solves[&(4, Level::Advance)]);
    assert_eq!((small.over_par.best_and_mean(), small.seconds.best_and_mean()), (Some((4, 7.0)), Some((30, 45.5))));
    assert_eq!((large.over_par.best_and_mean(), large.seconds.count), (None, 1));
}

#[test]
fn players_are_renamed_and_deleted_without_touching_others() {
    let (_folder, mut database) = holding(&["Ada", "Bo"], [victory("Ada", "Bo")]);
    let ada = id(&database, "Ada");
    assert_eq!(database.rename_player(ada, " bo"), Ok(Renamed::Taken(person("Bo"))));
    assert_eq!(database.rename_player(ada, "Computer"), Err(Fault::NameTaken));
    assert_eq!(database.rename_player(ada, " "), Err(Fault::NameBlank));
    database.rename_player(ada, "'); DROP TABLE results; --").unwrap();
    assert_eq!(summary(&database, "'); DROP TABLE results; --", Game::TicTacToe).unassisted.won, 1);
    database.delete_players(&[ada]).unwrap();
    let bo = summary(&database, "Bo", Game::TicTacToe);
    assert_eq!((database.roster().unwrap().people.len(), bo.unassisted.lost, bo.head_to_head.len()), (1, 1, 0));
}

#[test]
fn a_name_stays_text_in_the_csv() {
    let (_folder, database) = holding(
        &["=1+1", "Bo, \"B\"", "+a", "-b", "@c", "d"],
        [victory("=1+1", "Bo, \"B\""), victory("+a", "-b"), victory("@c", "d")],
    );
    let csv = String::from_utf8(database.records_csv().unwrap()).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines[0], "finished,game,player,opponent,result,assisted,size,level,moves,par,seconds,misses");
    assert_eq!(lines[1], r#"2027-01-15T08:00:00Z,tictactoe,'=1+1,"Bo, ""B""",won,no,,,,,,"#);
    assert!(lines[3].contains(",'+a,'-b,") && lines[5].contains(",'@c,d,"));
}

#[test]
fn a_list_is_kept_renamed_and_removed() {
    let (_folder, database) = holding(&[], []);
    let list = WordList::in_language(Entry::from_lines("bär\tRött\nå\t"), "sv");
    let id = database.add_list("Week 1", &list).unwrap();
    assert_eq!(database.add_list("Week 1", &list), Err(Fault::NameTaken));
    database.rename_list(id, "Vecka 1").unwrap();
    let kept = database.list(id).unwrap().unwrap();
    assert_eq!((kept.entries(), kept.alphabet().keys()), (list.entries(), list.alphabet().keys()));
    assert_eq!(database.lists().unwrap()[0].name, "Vecka 1");
    database.remove_list(id).unwrap();
    assert!(database.list(id).unwrap().is_none());
    assert_ne!(database.add_list("Week 2", &list).unwrap(), id);
}

#[test]
fn a_game_counts_only_where_a_person_played_somebody_else() {
    let against = |first, second| Finish::between(Game::TicTacToe, [first, second], Some(Seat::First)).is_result();
    let (ada, nobody, perfect) = (named("Ada"), Player::Nameless, Player::Robot(Robot::Perfect));
    assert!(against(ada, nobody) && against(nobody, nobody) && against(ada, perfect));
    assert!(!against(ada, ada) && !against(perfect, perfect));
}

#[test]
fn names_that_differ_in_case_form_or_invisible_space_have_one_key() {
    for like in ["zoë", "ZOË", "Zoe\u{308}", " Zoë\r\n", "Z\u{200b}oë\u{feff}", "Ｚｏë", "Zo\u{200d}ë\u{a0}"] {
        assert_eq!(name_key(like), name_key("Zoë"), "{like:?}");
    }
    assert!(["O’Neil", "o‘neil", "Oʼneil", "O´Neil", "O`Neil"].iter().all(|like| name_key(like) == name_key("O'Neil")));
    assert_ne!(name_key("Zoe"), name_key("Zoë"));
    assert_eq!(["\u{200b}", "\u{200d} \u{3164}", "\u{2060}"].map(tidy_name), [""; 3]);
}

#[test]
fn two_windows_that_make_the_same_player_make_one_and_a_merged_id_still_counts() {
    let (_folder, mut database) = holding(&["Ada", "Bo", "Cy", "ADA"], [victory("ADA", "Bo"), victory("Cy", "Ada")]);
    database.merge_players(person("Cy").id, person("Ada").id).unwrap();
    database.commit(&changes(&[], [victory("Cy", "Bo")])).unwrap();
    assert_eq!(database.roster().unwrap().people, [person("Ada"), person("Bo")]);
    assert_eq!(summary(&database, "Ada", Game::TicTacToe).unassisted, Tally { won: 2, drawn: 0, lost: 0 });
}

#[test]
fn a_late_result_does_not_bring_a_deleted_player_back() {
    let (_folder, mut database) = holding(&["Ada", "Bo"], []);
    database.delete_players(&[person("Ada").id]).unwrap();
    let new_face = Change::Room(RoomChange::Face(person("Ada").id, Face(3)));
    database.commit(&[changes(&[], [victory("Ada", "Bo")]), vec![new_face]].concat()).unwrap();
    assert_eq!(database.roster().unwrap().people, [person("Bo")]);
    assert_eq!(summary(&database, "Bo", Game::TicTacToe).unassisted.lost, 1);
}

#[test]
#[cfg(unix)]
fn a_new_data_folder_is_its_users_alone() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    Database::open(&folder.path().join("new"), Access::Write).unwrap();
    assert_eq!(folder.path().join("new").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn numbers_in_names_sort_by_their_value() {
    let (_folder, database) = holding(&["Pupil 10", "émile", "Pupil 2", "Zoë"], []);
    let names: Vec<_> = database.roster().unwrap().people.into_iter().map(|person| person.name).collect();
    assert_eq!(names, ["émile", "Pupil 2", "Pupil 10", "Zoë"]);
}

#[test]
fn a_robot_is_never_renamed_merged_or_deleted() {
    let win = Finish::between(Game::TicTacToe, [named("Ada"), Player::Robot(Robot::Easy)], Some(Seat::First));
    let (_folder, mut database) = holding(&["Ada"], [win]);
    let ada = id(&database, "Ada");
    let robot = database.roster().unwrap().in_first_seat(Player::Robot(Robot::Easy), Game::TicTacToe).unwrap().id;
    assert!(database.rename_player(robot, "Robbie").is_err());
    assert!(database.merge_players(robot, ada).is_err() && database.merge_players(ada, robot).is_err());
    assert!(database.delete_players(&[robot]).is_err());
    assert_eq!(database.shelf(named("Ada")).unwrap().won().len(), 1);
}
