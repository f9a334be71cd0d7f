//! Adding another computer's records.

use std::fs;
use std::path::Path;

use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::{self, Entry, WordList};
use parlour::internals::rules::lists::{ListId, Source};
use parlour::internals::rules::results::{Finish, Manner, Uid, Verdict};
use parlour::internals::rules::room::RoomChange;
use parlour::internals::store::{Access, Change, Counts, Database, FILE_NAME, Import, Imported};
use tempfile::TempDir;

use crate::support::{NOON, Run, changes, fixture, named, new_player, parlour, person};

fn round(player: &str, word: &str, won: bool) -> Finish {
    let finish = Finish::new(Game::Hangman, [(named(player), if won { Verdict::Won } else { Verdict::Lost })]);
    Finish { word: Some((Source::Given("Week 1".into()), word.into())), misses: Some(2), ..finish }
}

fn open(folder: &TempDir) -> Database {
    Database::open(folder.path(), Access::Write).unwrap()
}

fn copy_of(folder: &TempDir) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    fs::copy(folder.path().join(FILE_NAME), copy.path().join(FILE_NAME)).unwrap();
    copy
}

fn take(into: &TempDir, from: &TempDir) -> Imported {
    open(into).import(&Import::read(&from.path().join(FILE_NAME)).unwrap()).unwrap()
}

/// Each round's player, list, word and result.
fn rounds(folder: &TempDir) -> Vec<String> {
    let csv = String::from_utf8(open(folder).rounds_csv().unwrap()).unwrap();
    let mut rows: Vec<_> =
        csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()[1..5].join(" ")).collect();
    rows.sort();
    rows
}

fn sql(folder: &TempDir, statements: &str) {
    rusqlite::Connection::open(folder.path().join(FILE_NAME)).unwrap().execute_batch(statements).unwrap();
}

fn import(home: &Path, into: &str, file: &str) -> Run {
    parlour(home, &["--data-dir", into, "records", "import", file], b"")
}

fn sorted_tables(folder: &Path) -> [Vec<String>; 2] {
    let database = Database::open(folder, Access::Read).unwrap();
    [database.records_csv(), database.rounds_csv()].map(|csv| {
        let mut lines: Vec<_> = String::from_utf8(csv.unwrap()).unwrap().lines().map(String::from).collect();
        lines.sort();
        lines
    })
}

#[test]
fn a_file_of_any_version_is_imported_whole_and_once_and_is_left_as_it_was() {
    for version in 1..=5 {
        let other = fixture(version);
        let (home, bytes) = (other.path(), fs::read(other.path().join(FILE_NAME)).unwrap());
        assert_eq!(import(home, "new", FILE_NAME).status, 0);
        assert_eq!(sorted_tables(&home.join("new")), sorted_tables(home));
        assert_eq!(import(home, "new", FILE_NAME).output, "players added: 0\nresults added: 0\nrounds added: 0\n");
        assert_eq!(fs::read(home.join(FILE_NAME)).unwrap(), bytes);
    }
}

#[test]
fn a_computer_room_comes_together_in_any_order() {
    let home = fixture(2);
    for (folder, pupil, time) in [("a", "Ada", NOON), ("b", "Bo", NOON)] {
        fs::create_dir(home.path().join(folder)).unwrap();
        fs::copy(home.path().join(FILE_NAME), home.path().join(folder).join(FILE_NAME)).unwrap();
        // Both finish the round that was in progress when the folder was copied.
        let finish = Finish { uid: Some(Uid(7)), ..round(pupil, "knee", true) };
        let changes = [new_player(pupil), Change::Finish(finish, time)];
        Database::open(&home.path().join(folder), Access::Write).unwrap().commit(&changes).unwrap();
    }
    let before = sorted_tables(home.path());
    for (into, file) in
        [(".", "a/parlour.db"), ("a", "b/parlour.db"), (".", "a/parlour.db"), (".", "b/parlour.db"), ("b", FILE_NAME)]
    {
        assert_eq!(import(home.path(), into, file).status, 0);
    }
    let after = sorted_tables(home.path());
    assert_eq!([0, 1].map(|table| after[table].len() - before[table].len()), [2, 2]);
    assert_eq!([&after; 2], ["a", "b"].map(|folder| sorted_tables(&home.path().join(folder))).each_ref());
    let lists = Database::open(home.path(), Access::Read).unwrap().class_lists().unwrap();
    assert_eq!(lists.iter().filter(|list| list.name == "Week 1").count(), 1);
}

#[test]
fn a_file_that_cannot_be_imported_is_named_and_changes_nothing() {
    let home = fixture(3);
    let good = fs::read(home.path().join(FILE_NAME)).unwrap();
    let changed = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (good[..good.len() / 2].to_vec(), "damaged"),
        (changed(63, 99), "newer version"),
        (changed(68, 0), "another program"),
        (b"word,clue".to_vec(), "another program"),
        (Vec::new(), "another program"),
    ] {
        fs::write(home.path().join("other.db"), bytes).unwrap();
        let run = import(home.path(), "new", "other.db");
        assert!(run.status == 2 && run.errors.contains(cause), "{}", run.errors);
    }
    assert_eq!((import(home.path(), "new", "missing.db").status, home.path().join("new").exists()), (2, false));
}

#[test]
fn week_after_week_an_import_undoes_no_rename_merge_or_deletion() {
    let names = ["Ada", "Bo", "Cy", "Di"];
    let list = WordList::in_language(Entry::from_lines("owl\t"), "en");
    let on_list = |name| Finish { word: Some((Source::Kept(ListId(1)), "owl".into())), ..round(name, "owl", true) };
    for is_a_copy in [true, false] {
        let teacher = tempfile::tempdir().unwrap();
        open(&teacher).add_list("Wek 1", &list).unwrap();
        let desk = if is_a_copy { copy_of(&teacher) } else { tempfile::tempdir().unwrap() };
        if !is_a_copy {
            open(&desk).add_list("wek 1", &list).unwrap();
        }
        open(&desk).commit(&changes(&names, names.map(on_list))).unwrap();
        take(&teacher, &desk);
        let mut database = open(&teacher);
        database.rename_player(person("Ada").id, "Ada L").unwrap();
        database.merge_players(person("Bo").id, person("Cy").id).unwrap();
        database.delete_players(&[person("Di").id]).unwrap();
        database.rename_list(ListId(1), "Week 1").unwrap();
        open(&desk).commit(&changes(&[], names.map(on_list))).unwrap();
        open(&desk).merge_players(person("Cy").id, person("Ada").id).unwrap();

        let Imported { added, left_out } = take(&teacher, &desk);
        assert_eq!(added, Counts { players: 0, results: 3, rounds: 3 });
        assert_eq!(left_out, Counts { players: 1, results: 2, rounds: 2 });
        assert_eq!(rounds(&teacher), [["Ada L Week 1 owl won"; 3], ["Cy Week 1 owl won"; 3]].concat());
        assert_eq!(take(&teacher, &desk).added, Counts::default());
    }
}

#[test]
fn a_word_that_was_left_imported_brought_back_and_won_counts_once() {
    let (teacher, desk) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let left = Finish { uid: Some(Uid(7)), manner: Manner::Left, ..round("Ada", "owl", false) };
    open(&desk).commit(&changes(&["Ada"], [left])).unwrap();
    let early = copy_of(&desk);
    take(&teacher, &desk);
    open(&desk).commit(&[Change::Room(RoomChange::Word(hangman::WordChange::BroughtBack(Uid(7))))]).unwrap();
    take(&desk, &teacher);
    open(&desk).commit(&[Change::Finish(Finish { uid: Some(Uid(7)), ..round("Ada", "owl", true) }, NOON + 9)]).unwrap();
    take(&teacher, &desk);
    take(&teacher, &early);
    assert_eq!([rounds(&teacher), rounds(&desk)], [["Ada Week 1 owl won"]; 2]);
}

#[test]
fn what_version_3_imported_is_not_added_again_whatever_it_is_now_called() {
    let (teacher, desk) = (fixture(3), fixture(3));
    let old = rusqlite::Connection::open(teacher.path().join(FILE_NAME)).unwrap();
    old.execute_batch("PRAGMA foreign_keys = OFF; UPDATE lists SET name = name || '!' WHERE kind = 'kept'").unwrap();
    old.execute_batch("UPDATE players SET id = id / 2 + (1 << 40), name = name || '!'").unwrap();
    for table in ["results", "rounds"] {
        let mut query = old.prepare(&format!("SELECT id, uid, finished FROM {table}")).unwrap();
        let rows: Vec<(i64, i64, i64)> = query.query_map([], |row| row.try_into()).unwrap().flatten().collect();
        for (id, uid, finished) in rows {
            let hashed = uid ^ i64::from(crc32fast::hash(&finished.to_le_bytes()));
            let update = format!("UPDATE {table} SET uid = ?, player = player / 2 + (1 << 40) WHERE id = ?");
            old.execute(&update, (hashed, id)).unwrap();
        }
    }
    old.execute_batch("UPDATE results SET opponent = opponent / 2 + (1 << 40)").unwrap();
    old.execute_batch("DELETE FROM turns; DELETE FROM progress; DELETE FROM aliases; DELETE FROM state").unwrap();
    let before = rounds(&teacher);
    let added = take(&teacher, &desk).added;
    assert_eq!((added.results, added.rounds, rounds(&teacher)), (0, 0, before));
}

#[test]
fn two_pupils_who_finished_a_copied_round_in_version_3_in_one_second_count_as_two() {
    let teacher = fixture(3);
    let before = rounds(&copy_of(&teacher)).len();
    let desks = [(1_i64 << 50, "Tove"), (1 << 51, "Uma")].map(|(id, name)| {
        let desk = fixture(3);
        sql(&desk, &format!("INSERT INTO players VALUES ({id}, '{name}', 0)"));
        sql(&desk, &format!("INSERT INTO rounds SELECT NULL, 77, 9, {id}, max(id), 'owl', 'won', 0, 0, 0 FROM lists"));
        desk
    });
    for desk in desks.iter().chain(&desks) {
        take(&teacher, desk);
    }
    assert_eq!(rounds(&teacher).len(), before + 2);
}

#[test]
fn a_half_written_file_is_told_to_be_opened_once() {
    let (other, cut_short) = (fixture(4), tempfile::tempdir().unwrap());
    let writer = rusqlite::Connection::open(other.path().join(FILE_NAME)).unwrap();
    writer
        .execute_batch("PRAGMA cache_size = 1; BEGIN; INSERT INTO state VALUES ('big', hex(zeroblob(500000)))")
        .unwrap();
    for name in [FILE_NAME, "parlour.db-journal"] {
        fs::copy(other.path().join(name), cut_short.path().join(name)).unwrap();
    }
    let run = import(cut_short.path(), "new", FILE_NAME);
    assert!(run.status == 2 && run.errors.contains("open it in Parlour once"), "{}", run.errors);
    Database::open_existing(cut_short.path()).unwrap();
    assert_eq!(import(cut_short.path(), "new", FILE_NAME).status, 0);
}
