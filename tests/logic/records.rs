//! Records and kept lists in a real file.

use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::rules::players::Skill;
use parlour::internals::rules::puzzle::{Level, Solve};
use parlour::internals::rules::records::{Finish, Player, Summary, Tally, Verdict};
use parlour::internals::store::{Access, Changes, Database, Fault};
use tempfile::TempDir;

use crate::support::victory;

fn holding(finishes: impl IntoIterator<Item = Finish>) -> (TempDir, Database) {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    let finishes = finishes.into_iter().map(|finish| (finish, 1_800_000_000)).collect();
    database.commit(&Changes { finishes, ..Changes::default() }).unwrap();
    (folder, database)
}

fn id(database: &Database, name: &str) -> i64 {
    database.players().unwrap().iter().find(|player| player.1 == name).unwrap().0
}

fn summary(database: &Database, name: &str, game: Game) -> Summary {
    database.summary(id(database, name), game).unwrap()
}

#[test]
fn streaks_and_head_to_head_leave_assisted_games_apart() {
    let assisted = Finish { assisted: true, ..victory("Bo", "Ada") };
    let games = [victory("Ada", "Bo"), assisted, victory("Ada", "Cy"), victory("Bo", "Ada"), victory("Ada", "Bo")];
    let (_folder, database) = holding(games);
    let ada = summary(&database, "Ada", Game::TicTacToe);
    assert_eq!((ada.unassisted, ada.assisted.played()), (Tally { won: 3, drawn: 0, lost: 1 }, 1));
    assert_eq!((ada.streak, ada.best_streak, ada.recent.len()), (1, 2, 5));
    assert_eq!(ada.head_to_head[&id(&database, "Bo")], Tally { won: 2, drawn: 0, lost: 1 });
    assert_eq!(summary(&database, "Ada", Game::Guess), Summary::default());
}

#[test]
fn puzzle_figures_are_kept_by_size_and_level() {
    let solved = |side, moves, par, seconds| Finish {
        game: Game::Puzzle,
        players: vec![(Player::Person(String::new()), Verdict::Won)],
        assisted: false,
        solve: Some(Solve { side, level: Level::Advance, moves, par, seconds }),
        misses: None,
    };
    let (_folder, database) =
        holding([solved(3, 24, Some(20), 30), solved(3, 30, Some(20), 61), solved(4, 99, None, 200)]);
    let solves = summary(&database, "Player 1", Game::Puzzle).solves;
    let (small, large) = (solves[&(3, Level::Advance)], solves[&(4, Level::Advance)]);
    assert_eq!((small.over_par.best_and_mean(), small.seconds.best_and_mean()), (Some((4, 7.0)), Some((30, 45.5))));
    assert_eq!((large.over_par.best_and_mean(), large.seconds.count), (None, 1));
}

#[test]
fn players_are_renamed_and_deleted_without_touching_others() {
    let (_folder, database) = holding([victory("Ada", "Bo")]);
    let ada = id(&database, "Ada");
    assert_eq!(database.rename_player(ada, " Bo"), Err(Fault::NameTaken));
    assert_eq!(database.rename_player(ada, " "), Err(Fault::NameBlank));
    database.rename_player(ada, "'); DROP TABLE results; --").unwrap();
    assert_eq!(summary(&database, "'); DROP TABLE results; --", Game::TicTacToe).unassisted.won, 1);
    database.delete_player(ada).unwrap();
    let bo = summary(&database, "Bo", Game::TicTacToe);
    assert_eq!((database.players().unwrap().len(), bo.unassisted.lost, bo.head_to_head.len()), (1, 1, 0));
}

#[test]
fn a_name_stays_text_in_the_csv() {
    let (_folder, database) = holding([victory("=1+1", "Bo, \"B\""), victory("+a", "-b"), victory("@c", "d")]);
    let csv = String::from_utf8(database.records_csv().unwrap()).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines[0], "finished,game,player,opponent,result,assisted,size,level,moves,par,seconds,misses");
    assert_eq!(lines[1], r#"2027-01-15T08:00:00Z,tictactoe,'=1+1,"Bo, ""B""",won,no,,,,,,"#);
    assert!(lines[3].contains(",'+a,'-b,") && lines[5].contains(",'@c,d,"));
}

#[test]
fn a_list_is_kept_renamed_and_removed() {
    let (_folder, database) = holding([]);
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
    let against =
        |first, second| Finish::new(Game::TicTacToe, [(first, Verdict::Won), (second, Verdict::Lost)]).counts();
    let (person, perfect) = (|name: &str| Player::Person(name.into()), || Player::Computer(Skill::Perfect));
    assert!(against(person("Ada"), person("")) && against(person(""), person("")) && against(person("Ada"), perfect()));
    assert!(!against(person("Ada"), person("Ada")) && !against(person("Player O"), person("")));
    assert!(!against(person("Ada"), person("Computer (Perfect)")) && !against(perfect(), perfect()));
    let (_folder, database) = holding([victory("Ada", "Ada"), victory("Ada", "Bo")]);
    assert_eq!(
        summary(&database, "Ada", Game::TicTacToe).unassisted.played(),
        1,
        "nor does one that is on file already"
    );
}
