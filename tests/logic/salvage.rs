//! What is saved from a damaged `parlour.db`, each on a real file.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::store::{Access, Database, FILE_NAME, Fault, Health, Import, LostPart, StoreThread, Stored};
use rand::RngExt;

use crate::faults::{CHILD_FOLDER, all, as_child, game, open, stored};
use crate::support::{changes, person, random, victory};

const PAGE: usize = 4096;

#[test]
fn a_damaged_file_is_set_aside_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    for (number, rubbish) in [(1, "not a database at all"), (2, "nor is this one, either")] {
        fs::write(folder.path().join(FILE_NAME), rubbish).unwrap();
        let (store, Stored { state, .. }, health) = StoreThread::open(folder.path(), Access::Write);
        let aside = folder.path().join(format!("parlour-damaged-{number}.db"));
        let Health::Salvaged(salvage) = health else { panic!("{health:?}") };
        assert_eq!((state.len(), fs::read_to_string(&aside).unwrap().as_str()), (0, rubbish));
        assert_eq!((salvage.path, salvage.lost), (aside, vec![LostPart::Games, LostPart::Records, LostPart::Lists]));
        assert_eq!(store.save(game(1)).recv_blocking(), Ok(Health::Saving));
    }
}

#[test]
fn damage_found_in_play_costs_no_game_in_progress() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(folder.path());
    store.save(game(1)).recv_blocking().unwrap();
    let mut bytes = fs::read(folder.path().join(FILE_NAME)).unwrap();
    bytes[4096..].fill(0xff);
    fs::write(folder.path().join(FILE_NAME), bytes).unwrap();
    let news = all(&store.save(changes(&["Ada", "Bo"], [victory("Ada", "Bo")])));
    assert!(matches!(news[..], [Health::Salvaged(_), Health::Saving]), "{news:?}");
    assert_eq!(stored(folder.path()), (1, 1));
}

/// A file with 2,000 games and a word list.
fn well_used() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    database.commit(&[game(2000), changes(&[], vec![victory("Ada", "Bo"); 1999])].concat()).unwrap();
    database.add_list("Week 1", &WordList::in_language(Entry::from_lines("cat\t"), "en")).unwrap();
    folder
}

/// Flips a bit in the first byte of a page, which says what kind of page it is. `page` is a query for its number.
fn damage(folder: &Path, page: &str) {
    let file = folder.join(FILE_NAME);
    let page: u32 = rusqlite::Connection::open(&file).unwrap().query_row(page, [], |row| row.get(0)).unwrap();
    let mut bytes = fs::read(&file).unwrap();
    bytes[(page as usize - 1) * 4096] ^= 0x40;
    fs::write(file, bytes).unwrap();
}

fn root_of(name: &str) -> String {
    format!("SELECT rootpage FROM sqlite_schema WHERE name = '{name}'")
}

fn lost(news: &[Health]) -> &[LostPart] {
    let [Health::Salvaged(salvage), Health::Saving] = news else { panic!("{news:?}") };
    &salvage.lost
}

#[test]
fn a_damaged_index_loses_nothing() {
    let folder = well_used();
    damage(folder.path(), &root_of("results_by_player"));
    assert_eq!(lost(&all(&open(folder.path()).save(game(2001)))), []);
    assert_eq!(
        (stored(folder.path()), Database::open_existing(folder.path()).unwrap().lists().unwrap().len()),
        ((2001, 2001), 1)
    );
}

#[test]
fn a_damaged_page_loses_only_its_own_rows_and_says_so() {
    // The table's first leaves come soon after the pages that the schema makes.
    let folder = well_used();
    damage(folder.path(), "SELECT max(rootpage) + 4 FROM sqlite_schema");
    let store = open(folder.path());
    let met = store.ask(Access::Read, |database| database.records_csv()).recv_blocking();
    assert_eq!(met, Ok(Err(Fault::Damaged)));
    assert_eq!(lost(&all(&store.save(game(2001)))), [LostPart::Records]);
    assert!((1900..2001).contains(&stored(folder.path()).1));

    let folder = well_used();
    damage(folder.path(), &root_of("lists"));
    let (_, _, health) = StoreThread::open(folder.path(), Access::Write);
    assert!(matches!(health, Health::Salvaged(salvage) if salvage.lost == [LostPart::Lists]));
    assert_eq!(stored(folder.path()).1, 2000);
}

#[test]
fn players_whose_names_are_lost_keep_their_games() {
    let folder = well_used();
    damage(folder.path(), &root_of("players"));
    damage(folder.path(), &root_of("sqlite_autoindex_players_1"));
    let (_, Stored { room, .. }, health) = StoreThread::open(folder.path(), Access::Write);
    assert!(matches!(health, Health::Salvaged(salvage) if salvage.lost == [LostPart::Records]));
    assert_eq!((room.roster().people.len(), stored(folder.path()).1), (2, 2000));
}

#[test]
fn a_file_of_each_older_version_is_salvaged_whole_past_a_damaged_index() {
    for version in 1..=3 {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(format!("tests/fixtures/parlour-{version}.db"), folder.path().join(FILE_NAME)).unwrap();
        let contents = || {
            Database::open_existing(folder.path()).and_then(|it| Ok((it.records_csv()?, it.rounds_csv()?, it.state()?)))
        };
        let before = contents();
        damage(folder.path(), &root_of("sqlite_autoindex_state_1"));
        let (_, _, health) = StoreThread::open(folder.path(), Access::Write);
        assert!(matches!(health, Health::Salvaged(salvage) if salvage.lost.is_empty()));
        assert_eq!(contents(), before);
    }
}

#[test]
fn a_failure_of_the_machine_is_not_taken_for_damage() {
    for code in [rusqlite::ffi::SQLITE_IOERR_READ, rusqlite::ffi::SQLITE_NOMEM] {
        let error = rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(code), None);
        assert!(matches!(Fault::from(error), Fault::System(_)));
    }
}

#[test]
fn no_flipped_bit_panics_or_removes_the_file() {
    let (whole, mut source) = (include_bytes!("../fixtures/parlour-1.db"), random(3));
    let used: Vec<_> = (0..whole.len()).filter(|&at| whole[at] != 0).collect();
    for _ in 0..150 {
        let (folder, mut bytes) = (tempfile::tempdir().unwrap(), whole.to_vec());
        bytes[used[source.random_range(0..used.len())]] ^= 1 << source.random_range(0..8);
        fs::write(folder.path().join(FILE_NAME), &bytes).unwrap();
        assert!(open(folder.path()).save(game(1)).recv_blocking().is_ok() && folder.path().join(FILE_NAME).exists());
    }
}

#[test]
fn an_error_that_is_no_corruption_sets_nothing_aside() {
    for change in ["DROP TABLE results", "PRAGMA application_id = 7"] {
        let folder = well_used();
        rusqlite::Connection::open(folder.path().join(FILE_NAME)).unwrap().execute_batch(change).unwrap();
        let news = open(folder.path()).save(game(2)).recv_blocking();
        assert!(matches!(news, Ok(Health::Failing(Fault::Other(_) | Fault::Foreign))), "{news:?}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

fn spoil(folder: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(folder.join(FILE_NAME)).unwrap();
    change(&mut bytes);
    fs::write(folder.join(FILE_NAME), bytes).unwrap();
}

#[test]
fn of_300_players_a_zeroed_page_costs_none_their_name_and_only_its_own_their_faces() {
    let names: Vec<_> = (0..300).map(|number| format!("Pupil number {number} of a very large school")).collect();
    let folder = tempfile::tempdir().unwrap();
    let pupils = changes(&names.iter().map(String::as_str).collect::<Vec<_>>(), []);
    Database::open(folder.path(), Access::Write).unwrap().commit(&pupils).unwrap();
    let file = rusqlite::Connection::open(folder.path().join(FILE_NAME)).unwrap();
    file.execute_batch("UPDATE players SET face = 5, id = id << 30").unwrap();
    let whole = fs::read(folder.path().join(FILE_NAME)).unwrap();
    // A table's leaf starts with 13, and has its count of rows in its fifth byte.
    let has_pupils = |page: &[u8]| page.windows(12).any(|part| part == b"Pupil number");
    let leaves: Vec<_> = whole.chunks(PAGE).enumerate().filter(|(_, page)| page[0] == 13 && has_pupils(page)).collect();
    assert!(leaves.len() > 3);
    for (number, page) in leaves {
        spoil(folder.path(), |bytes| {
            bytes.clone_from(&whole);
            bytes[number * PAGE..][..PAGE].fill(0);
        });
        let people = StoreThread::open(folder.path(), Access::Write).1.room.roster().people.clone();
        let with_faces = people.iter().filter(|person| person.face.0 == 5).count();
        assert_eq!((people.len(), with_faces), (300, 300 - usize::from(page[4])), "page {number}");
    }
}

#[test]
fn no_wrong_bit_in_the_header_loses_a_game() {
    let folder = tempfile::tempdir().unwrap();
    Database::open(folder.path(), Access::Write).unwrap().commit(&game(1)).unwrap();
    let whole = fs::read(folder.path().join(FILE_NAME)).unwrap();
    for at in 0..100 {
        spoil(folder.path(), |bytes| {
            bytes.clone_from(&whole);
            bytes[at] ^= 1 << (at % 8);
        });
        let before = fs::read(folder.path().join(FILE_NAME)).unwrap();
        match StoreThread::open(folder.path(), Access::Write).2 {
            // It then reads as another program's or version's, which is left as it is.
            Health::Unread(_) if at >= 16 => assert_eq!(fs::read(folder.path().join(FILE_NAME)).unwrap(), before),
            _ => assert_eq!(stored(folder.path()), (1, 1), "byte {at}"),
        }
    }
}

#[test]
fn a_kill_as_the_damaged_file_is_set_aside_loses_nothing() {
    if let Some(folder) = std::env::var_os(CHILD_FOLDER) {
        return drop(open(folder.as_ref()));
    }
    for _ in 0..20 {
        let folder = tempfile::tempdir().unwrap();
        Database::open(folder.path(), Access::Write).unwrap().commit(&game(1)).unwrap();
        spoil(folder.path(), |bytes| bytes[0] ^= 1);
        let mut command = Command::new(std::env::current_exe().unwrap());
        as_child(&mut command, "salvage::a_kill_as_the_damaged_file_is_set_aside_loses_nothing", folder.path());
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while !folder.path().join("parlour-damaged-1.db").exists() && child.try_wait().unwrap().is_none() {}
        assert!(folder.path().join(FILE_NAME).exists());
        child.kill().and_then(|()| child.wait()).unwrap();
        drop(open(folder.path()));
        assert_eq!(stored(folder.path()), (1, 1));
    }
}

#[test]
fn a_name_that_is_deleted_after_a_salvage_is_in_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let players = changes(&["Wilhelmina", "Bartholomew"], [victory("Wilhelmina", "Bartholomew")]);
    Database::open(folder.path(), Access::Write).unwrap().commit(&players).unwrap();
    spoil(folder.path(), |bytes| bytes[0] ^= 1);
    drop(open(folder.path()));
    Database::open(folder.path(), Access::Write).unwrap().delete_players(&[person("Wilhelmina").id]).unwrap();
    let files_with = |name: &str| {
        let files = fs::read_dir(folder.path()).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
        files.filter(|bytes| bytes.windows(name.len()).any(|part| part == name.as_bytes())).count()
    };
    assert_eq!([files_with("Wilhelmina"), files_with("Bartholomew")], [0, 2]);
}

#[test]
fn another_files_damage_never_sets_our_own_aside() {
    let other = tempfile::tempdir().unwrap();
    let file = other.path().join(FILE_NAME);
    fs::copy("tests/fixtures/parlour-3.db", &file).unwrap();
    let orphan = "PRAGMA foreign_keys = OFF; INSERT INTO rounds SELECT 1, 1, 1, id, 99, 'owl', 'won', 0, 0, 0 FROM players LIMIT 1";
    rusqlite::Connection::open(&file).unwrap().execute_batch(orphan).unwrap();
    let folder = well_used();
    let store = open(folder.path());
    let imported = store.ask(Access::Write, move |database| database.import(&Import::read(&file)?));
    assert_eq!(imported.recv_blocking(), Ok(Err(Fault::Damaged)));
    assert_eq!((all(&store.save(game(2001))), fs::read_dir(folder.path()).unwrap().count()), (vec![Health::Saving], 1));
}

#[test]
fn deleting_a_player_leaves_longer_names_whole_in_the_damaged_copy() {
    let folder = tempfile::tempdir().unwrap();
    let others = ["Wilhelmina Brown", "Anna-wilhelmina"];
    let players = changes(&["Wilhelmina", others[0], others[1]], []);
    Database::open(folder.path(), Access::Write).unwrap().commit(&players).unwrap();
    spoil(folder.path(), |bytes| bytes[0] ^= 1);
    drop(open(folder.path()));
    let count = |name: &str| {
        let bytes = fs::read(folder.path().join("parlour-damaged-1.db")).unwrap();
        bytes.windows(name.len()).filter(|part| part.eq_ignore_ascii_case(name.as_bytes())).count()
    };
    let before = others.map(count);
    let mut database = Database::open(folder.path(), Access::Write).unwrap();
    database.delete_players(&[person("Wilhelmina").id]).unwrap();
    assert_eq!((others.map(count), count("Wilhelmina")), (before, before.iter().sum()));
    database.delete_players(&others.map(|name| person(name).id)).unwrap();
    assert_eq!(count("Wilhelmina"), 0);
}

#[test]
fn what_a_killed_salvage_was_working_in_goes_at_the_next_start() {
    for is_damaged in [true, false] {
        let folder = well_used();
        let left = ["parlour-damaged-aB3xYz.part", "parlour-damaged-aB3xYz.part-journal"];
        for name in left {
            fs::copy(folder.path().join(FILE_NAME), folder.path().join(name)).unwrap();
        }
        spoil(folder.path(), |bytes| bytes[0] ^= u8::from(is_damaged));
        drop(open(folder.path()));
        assert!(left.iter().all(|name| !folder.path().join(name).exists()));
    }
}

#[test]
#[cfg(unix)]
fn the_new_file_and_the_damaged_copy_have_the_old_ones_permissions() {
    use std::os::unix::fs::PermissionsExt;
    for mode in [0o644, 0o660] {
        let folder = well_used();
        spoil(folder.path(), |bytes| bytes[0] ^= 1);
        fs::set_permissions(folder.path().join(FILE_NAME), fs::Permissions::from_mode(mode)).unwrap();
        drop(open(folder.path()));
        for name in [FILE_NAME, "parlour-damaged-1.db"] {
            assert_eq!(fs::metadata(folder.path().join(name)).unwrap().permissions().mode() & 0o777, mode, "{name}");
        }
    }
}
