//! Who missed which word, and the version of the file that keeps it.

use std::fs;
use std::process::{Command, Stdio};

use parlour::internals::rules::Game;
use parlour::internals::rules::class::Tries;
use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::rules::lists::{ListId, Source};
use parlour::internals::rules::results::{Finish, Verdict};
use parlour::internals::store::{Access, Database, FILE_NAME};
use tempfile::TempDir;

use crate::support::{changes, named, parlour};

fn round(player: &str, word: &str, won: bool) -> Finish {
    let finish = Finish::new(Game::Hangman, [(named(player), if won { Verdict::Won } else { Verdict::Lost })]);
    Finish { word: Some((Source::Given("Week 1".into()), word.into())), misses: Some(2), ..finish }
}

fn add(database: &mut Database, rounds: impl IntoIterator<Item = Finish>) {
    database.commit(&changes(&["Ada", "Bo", "Zoë"], rounds)).unwrap();
}

fn list_id(database: &Database, name: &str) -> ListId {
    database.played_lists().unwrap().into_iter().find(|list| list.1 == name).unwrap().0
}

fn fixture(version: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("tests/fixtures/parlour-{version}.db"), folder.path().join(FILE_NAME)).unwrap();
    folder
}

/// All that version 1 can hold.
fn contents(database: &Database) -> String {
    let lists = database.lists().unwrap();
    let entries = lists.iter().map(|list| database.list(list.id).unwrap().unwrap().entries().to_vec());
    format!("{:?}", (database.state().unwrap(), database.records_csv().unwrap(), entries.collect::<Vec<_>>(), &lists))
}

fn version(folder: &TempDir) -> u8 {
    fs::read(folder.path().join(FILE_NAME)).unwrap()[63]
}

#[test]
fn the_hardest_words_come_first_and_a_hinted_one_is_missed() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    let hinted = Finish { assisted: true, ..round("Bo", "yacht", true) };
    let elsewhere =
        Finish { word: Some((Source::Given("Week 2".into()), "cat".into())), ..round("Zoë", "cat", false) };
    let rounds = [round("Ada", "cat", true), round("Ada", "knee", false), round("Ada", "knee", true)];
    add(&mut database, rounds.into_iter().chain([round("Ada", "yacht", false), hinted, elsewhere]));
    let class = database.class(list_id(&database, "Week 1")).unwrap();
    let words: Vec<_> = class.words.iter().map(|word| (word.word.as_str(), word.missed_by())).collect();
    assert_eq!((words, class.pupils.len()), (vec![("yacht", 2), ("knee", 1), ("cat", 0)], 2));
    assert_eq!(class.words[1].tries[&class.pupils[0].id], Tries { found: 1, missed: 1 });
    assert!(database.played_lists().unwrap().iter().map(|list| &list.1).eq(["Week 2", "Week 1"]));
    database.delete_player(class.pupils[0].id).unwrap();
    assert_eq!(database.class(list_id(&database, "Week 1")).unwrap().words.len(), 1);
}

#[test]
fn the_rounds_follow_a_renamed_list_and_are_printed_as_text() {
    let home = tempfile::tempdir().unwrap();
    let mut database = Database::open(home.path(), Access::Write).unwrap();
    let id = database.add_list("Wek 1", &WordList::in_language(Entry::from_lines("=été\t"), "fr")).unwrap();
    add(&mut database, [Finish { word: Some((Source::Kept(id), "=été".into())), ..round("Zoë", "=été", false) }]);
    database.rename_list(id, "Week, 1").unwrap();
    let printed = |arguments: &[&str]| parlour(home.path(), &[&["--data-dir", "."], arguments].concat(), b"").output;
    assert_eq!(
        printed(&["records", "--words"]),
        "finished,player,list,word,result,misses,assisted\n2027-01-15T08:00:00Z,Zoë,\"Week, 1\",'=été,lost,2,no\n"
    );
    assert_eq!(printed(&["words", "export", "Week, 1"]), "\u{feff}word,clue,language\n'=été,,fr\n");
}

#[test]
fn version_1_is_read_as_it_is_and_migrated_whole_by_the_first_write() {
    let folder = fixture(1);
    let old = Database::open(folder.path(), Access::Read).unwrap();
    let before = contents(&old);
    assert!(!old.lists().unwrap().is_empty() && !old.roster().unwrap().people.is_empty());
    let existing = Database::open_existing(folder.path()).unwrap();
    assert_eq!(
        (existing.played_lists().unwrap().len(), existing.rounds_csv().unwrap().len(), version(&folder)),
        (0, 49, 1)
    );
    let new = Database::open(folder.path(), Access::Write).unwrap();
    assert_eq!((contents(&new), version(&folder)), (before, 3));
}

#[test]
fn version_2_opens_whole() {
    let folder = fixture(2);
    let database = Database::open(folder.path(), Access::Write).unwrap();
    let class = database.class(list_id(&database, "Week 1")).unwrap();
    let words: Vec<_> = class.words.iter().map(|word| (word.word.as_str(), word.missed_by())).collect();
    assert_eq!((words, class.pupils.len()), (vec![("knee", 2), ("edge", 0)], 2));
    assert_eq!(database.lists().unwrap()[0].words, 2);
    assert_eq!(list_id(&database, "Week 1"), database.lists().unwrap()[0].id);
    assert_eq!(
        String::from_utf8(database.rounds_csv().unwrap()).unwrap().lines().nth(2),
        Some("2026-12-25T19:45:32Z,Pupil 1,Week 1,knee,lost,10,no")
    );
    assert!(!database.state().unwrap().keys().any(|key| ["names", "hangman.decks", "hangman.game"].contains(&&**key)));
}

/// Each run is killed a little later after its journal appears, which is when the migration has begun to write.
#[test]
fn a_kill_during_the_migration_loses_nothing() {
    let before = contents(&Database::open(fixture(1).path(), Access::Read).unwrap());
    let mut cut_short = 0;
    for delay in 0..60 {
        let folder = fixture(1);
        fs::write(folder.path().join("none.txt"), "cat").unwrap();
        let name = Database::open(folder.path(), Access::Read).unwrap().lists().unwrap().remove(0).name;
        // A name that is taken: it migrates, and then writes nothing.
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
        command.current_dir(folder.path()).args(["--data-dir", ".", "words", "add", "none.txt", "--name", &name]);
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let journal = folder.path().join("parlour.db-journal");
        while !journal.exists() && child.try_wait().unwrap().is_none() {}
        std::thread::sleep(std::time::Duration::from_micros(delay / 3 * delay));
        child.kill().and_then(|()| child.wait()).unwrap();
        cut_short += usize::from(journal.exists());
        assert_eq!(contents(&Database::open_existing(folder.path()).unwrap()), before);
        let migrated = Database::open(folder.path(), Access::Write).unwrap();
        assert_eq!((contents(&migrated), migrated.played_lists()), (before.clone(), Ok(Vec::new())));
    }
    assert!(cut_short > 0, "no kill came during a migration");
}
