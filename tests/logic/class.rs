//! Who missed which word, and the version of the file that keeps it.

use std::fs;
use std::process::{Command, Stdio};

use parlour::internals::rules::class::Tries;
use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::store::{Access, Changes, Database, FILE_NAME, RoundChange, WordRound};
use tempfile::TempDir;

use crate::support::parlour;

fn round(player: &str, word: &str, won: bool) -> WordRound {
    WordRound {
        player: player.into(),
        list: "Week 1".into(),
        word: word.into(),
        won,
        misses: 2,
        ..WordRound::default()
    }
}

fn add(database: &mut Database, rounds: impl IntoIterator<Item = WordRound>) {
    let rounds = rounds.into_iter().map(|round| RoundChange::Add(round, 1_800_000_000)).collect();
    database.commit(&Changes { rounds, ..Changes::default() }).unwrap();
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
    let hinted = WordRound { assisted: true, ..round("Bo", "yacht", true) };
    let elsewhere = WordRound { list: "Week 2".into(), ..round("Cy", "cat", false) };
    let rounds = [round("Ada", "cat", true), round("Ada", "knee", false), round("Ada", "knee", true)];
    add(&mut database, rounds.into_iter().chain([round("Ada", "yacht", false), hinted, elsewhere]));
    let class = database.class("Week 1").unwrap();
    let words: Vec<_> = class.words.iter().map(|word| (word.word.as_str(), word.missed_by())).collect();
    assert_eq!((words, class.pupils.len()), (vec![("yacht", 2), ("knee", 1), ("cat", 0)], 2));
    assert_eq!(class.words[1].tries[&class.pupils[0].0], Tries { found: 1, missed: 1 });
    assert_eq!(database.played_lists().unwrap(), ["Week 2", "Week 1"]);
    database.delete_player(class.pupils[0].0).unwrap();
    assert_eq!(database.class("Week 1").unwrap().words.len(), 1);
}

#[test]
fn the_rounds_follow_a_renamed_list_and_are_printed_as_text() {
    let home = tempfile::tempdir().unwrap();
    let mut database = Database::open(home.path(), Access::Write).unwrap();
    let id = database.add_list("Wek 1", &WordList::in_language(Entry::from_lines("=été\t"), "fr")).unwrap();
    add(&mut database, [WordRound { kept_list: Some(id), list: String::new(), ..round("Zoë", "=été", false) }]);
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
    assert!(!old.lists().unwrap().is_empty() && !old.players().unwrap().is_empty());
    let existing = Database::open_existing(folder.path()).unwrap();
    assert_eq!(
        (existing.played_lists().unwrap().len(), existing.rounds_csv().unwrap().len(), version(&folder)),
        (0, 49, 1)
    );
    let mut new = Database::open(folder.path(), Access::Write).unwrap();
    add(&mut new, [round("Ada", "cat", true)]);
    assert_eq!((contents(&new), new.played_lists().unwrap().len(), version(&folder)), (before, 1, 2));
}

#[test]
fn version_2_opens_whole() {
    let folder = fixture(2);
    let database = Database::open(folder.path(), Access::Write).unwrap();
    let class = database.class("Week 1").unwrap();
    let words: Vec<_> = class.words.iter().map(|word| (word.word.as_str(), word.missed_by())).collect();
    assert_eq!((words, class.pupils.len()), (vec![("knee", 2), ("edge", 0)], 2));
    assert_eq!(database.lists().unwrap()[0].words, 2);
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
