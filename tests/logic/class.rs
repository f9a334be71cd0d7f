//! The marks, and the version of the file that keeps it.

use std::fs;
use std::process::{Command, Stdio};

use parlour::internals::rules::Game;
use parlour::internals::rules::class::{Class, Mark, Marks, Moment, Try};
use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::rules::lists::{ListId, Source};
use parlour::internals::rules::results::{Finish, Verdict};
use parlour::internals::store::{Access, Change, Database, FILE_NAME};
use tempfile::TempDir;

use crate::support::{NOON, changes, fixture, named, parlour, person};

fn round(player: &str, word: &str, won: bool) -> Finish {
    let finish = Finish::new(Game::Hangman, [(named(player), if won { Verdict::Won } else { Verdict::Lost })]);
    Finish { word: Some((Source::Given("Week 1".into()), word.into())), misses: Some(2), ..finish }
}

fn add(database: &mut Database, rounds: impl IntoIterator<Item = Finish>) {
    database.commit(&changes(&["Ada", "Bo", "Zoë"], rounds)).unwrap();
}

fn list_id(database: &Database, name: &str) -> ListId {
    database.class_lists().unwrap().into_iter().find(|list| list.name == name).unwrap().id
}

/// All that version 1 can hold.
fn contents(database: &Database) -> String {
    let lists = database.lists().unwrap();
    let entries = lists.iter().map(|list| database.list(list.id).unwrap().unwrap().entries().to_vec());
    format!(
        "{:?}",
        (
            database.state().unwrap(),
            database.room().unwrap(),
            database.records_csv().unwrap(),
            entries.collect::<Vec<_>>(),
            &lists
        )
    )
}

fn version(folder: &TempDir) -> u8 {
    fs::read(folder.path().join(FILE_NAME)).unwrap()[63]
}

fn class(database: &Database, list: &str) -> Class {
    Class::new(database.roster().unwrap().people, None, database.marks(list_id(database, list)).unwrap())
}

#[test]
fn every_run_of_three_tries_gets_the_mark_and_the_practice_that_the_rules_give() {
    // Found or not, the misses, and a hint.
    let kinds = [(true, 0, false), (true, 3, false), (true, 4, false), (true, 0, true), (false, 0, false)];
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    let runs: Vec<Vec<usize>> = (1..=3)
        .flat_map(|length| {
            (0..5_usize.pow(length)).map(move |n| (0..length).map(|at| n / 5_usize.pow(at) % 5).collect())
        })
        .collect();
    let play = |run: &Vec<usize>, (won, misses, assisted)| Finish {
        misses: Some(misses),
        assisted,
        ..round("Ada", &format!("{run:?}"), won)
    };
    add(&mut database, runs.iter().flat_map(|run| run.iter().map(move |&kind| play(run, kinds[kind]))));
    let (class, own) = (class(&database, "Week 1"), database.marks_of(person("Ada").id).unwrap());
    for run in &runs {
        let mark = match run[run.len() - 1] {
            0 | 1 => Mark::FoundEasily,
            2 | 3 => Mark::FoundWithHelp,
            _ => Mark::NotFound,
        };
        assert_eq!(class.marks(&format!("{run:?}")).collect::<Vec<_>>(), [Some(mark), None, None], "{run:?}");
        let is_to_practise = own[&Source::Given("Week 1".into())].is_to_practise(&format!("{run:?}"), person("Ada").id);
        assert_eq!(is_to_practise, mark != Mark::FoundEasily);
    }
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
        (existing.class_lists().unwrap().len(), existing.rounds_csv().unwrap().len(), version(&folder)),
        (existing.lists().unwrap().len(), 49, 1)
    );
    let new = Database::open(folder.path(), Access::Write).unwrap();
    assert_eq!((contents(&new), version(&folder)), (before, 5));
}

#[test]
fn version_2_opens_whole() {
    let folder = fixture(2);
    let database = Database::open(folder.path(), Access::Write).unwrap();
    let class = class(&database, "Week 1");
    assert_eq!((&class.words, class.pupils.len()), (&vec!["edge".into(), "knee".into()], 2));
    assert_eq!(class.marks("knee").next(), Some(Some(Mark::NotFound)));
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
        assert_eq!((contents(&migrated), migrated.rounds_csv().unwrap().len()), (before.clone(), 49));
    }
    assert!(cut_short > 0, "no kill came during a migration");
}

#[test]
fn a_round_comes_after_all_that_the_file_held_whatever_the_clock_says() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    add(&mut database, [round("Ada", "owl", false)]);
    database.commit(&[Change::Finish(round("Ada", "owl", true), NOON - 86_400)]).unwrap();
    assert_eq!(class(&database, "Week 1").marks("owl").next(), Some(Some(Mark::FoundEasily)));
}

#[test]
fn a_word_keeps_its_marks_when_its_case_is_corrected_and_its_row_when_it_leaves_the_list() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    add(&mut database, [round("Ada", "ÉTÉ", true), round("Ada", "febuary", true), round("Ada", "été", false)]);
    let marks = database.marks(list_id(&database, "Week 1")).unwrap();
    let class = Class::new(database.roster().unwrap().people, Some(vec!["zoo".into(), "Été".into()]), marks);
    assert_eq!((class.words.join(" "), class.listed), ("zoo Été febuary".into(), 2));
    assert_eq!(class.marks("Été").next(), Some(Some(Mark::NotFound)));
    assert_eq!(class.totals(person("Ada").id), [0, 0, 1]);
}

#[test]
fn totals_count_the_lists_present_words_and_only_case_makes_two_words_one() {
    let ada = person("Ada");
    let mut marks = Marks::default();
    for (stamp, (word, found)) in (0..).zip([("freind", false), ("Maße", false), ("Masse", true), ("owl", true)]) {
        marks.add(word, ada.id, Moment { stamp, uid: 0 }, Try { found, misses: 0, assisted: false });
    }
    let listed = ["friend", "Maße", "Masse", "Owl"].map(String::from).to_vec();
    let class = Class::new(vec![ada.clone()], Some(listed), marks);
    assert_eq!((class.totals(ada.id), class.words.last().unwrap().as_str()), ([2, 0, 1], "freind"));
}

#[test]
fn long_names_that_begin_alike_are_told_apart_within_their_first_letters() {
    let names = ["Muhammad Abdullah Khan", "Muhammad Abdullah Ali", "Muhammad Rahman", "Tove Lindqvist-Berg", "Bo"];
    let short = parlour::internals::rules::short_names::short_names(&names);
    assert_eq!(short, ["Muh…Khan", "Muh…Ali", "Muh…Rahman", "Tove Lindqv…", "Bo"]);
}
