//! What can go wrong with `parlour.db`, each on a real file.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::store::{
    Access, Change, Database, Edit, FILE_NAME, Fault, Health, Part, Salvage, StoreThread, Stored, write_whole,
};
use rand::RngExt;

use crate::support::{changes, random, victory};

/// Set for the copy of this test program that a test starts as its second process.
const CHILD_FOLDER: &str = "PARLOUR_TEST_FOLDER";

/// A finished game, and a count of such games in the state that goes with it.
fn game(number: usize) -> Vec<Change> {
    let count = Change::State("count".into(), Edit::Replace(number.to_string()));
    [changes(&["Ada", "Bo"], [victory("Ada", "Bo")]), vec![count]].concat()
}

fn open(folder: &Path) -> StoreThread {
    StoreThread::open(folder, Access::Write).0
}

/// The count in the state, and the games on record.
fn stored(folder: &Path) -> (usize, usize) {
    let database = Database::open_existing(folder).unwrap();
    let count = database.state().unwrap().get("count").map_or(0, |count| count.parse().unwrap());
    (count, String::from_utf8(database.records_csv().unwrap()).unwrap().matches(",won,").count())
}

fn all(news: &async_channel::Receiver<Health>) -> Vec<Health> {
    std::iter::from_fn(|| news.recv_blocking().ok()).collect()
}

fn last(news: &async_channel::Receiver<Health>) -> Option<Health> {
    all(news).pop()
}

fn as_child<'a>(command: &'a mut Command, test: &str, folder: &Path) -> &'a mut Command {
    command.args(["--exact", &format!("faults::{test}"), "--nocapture", "--include-ignored"]).env(CHILD_FOLDER, folder)
}

#[test]
fn killed_200_times_it_loses_and_doubles_nothing() {
    if let Some(folder) = std::env::var_os(CHILD_FOLDER) {
        let (store, Stored { state, .. }, health) = StoreThread::open(folder.as_ref(), Access::Write);
        assert_eq!(health, Health::Saving);
        eprintln!("0");
        for number in state.get("count").map_or(0, |count| count.parse().unwrap()) + 1..usize::MAX {
            assert_eq!(store.save(game(number)).recv_blocking(), Ok(Health::Saving));
            eprintln!("{number}");
        }
    }
    let (folder, mut source) = (tempfile::tempdir().unwrap(), random(7));
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        as_child(&mut command, "killed_200_times_it_loses_and_doubles_nothing", folder.path());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut confirmations = BufReader::new(child.stderr.take().unwrap()).lines();
        assert_eq!(confirmations.next().unwrap().unwrap(), "0");
        std::thread::sleep(Duration::from_micros(source.random_range(0..20_000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let confirmed = confirmations.map(|line| line.unwrap().parse().unwrap()).max().unwrap_or(0);
        let (count, games) = stored(folder.path());
        assert!(count == games && games >= confirmed, "{count} counted, {games} on record, {confirmed} confirmed");
    }
    assert!(stored(folder.path()).1 > 0);
}

#[test]
#[ignore = "needs leave to mount a small disk with `unshare`"]
fn on_a_full_disk_the_old_data_stays_and_saving_resumes() {
    if let Some(folder) = std::env::var_os(CHILD_FOLDER) {
        let folder = Path::new(&folder);
        let store = open(folder);
        assert_eq!(store.save(game(1)).recv_blocking(), Ok(Health::Saving));
        let export = folder.join("export.csv");
        write_whole(&export, b"good").unwrap();
        fs::write(folder.join("filler"), vec![0; 2 << 20]).unwrap_err();
        for path in [&export, &folder.join("new.csv")] {
            assert_eq!(write_whole(path, &vec![b'x'; 100_000]).unwrap_err().kind(), std::io::ErrorKind::StorageFull);
        }
        assert_eq!((fs::read(export).unwrap().as_slice(), fs::read_dir(folder).unwrap().count()), (&b"good"[..], 3));
        let news = store.save(game(2));
        assert_eq!((news.recv_blocking(), stored(folder)), (Ok(Health::Failing(Fault::Full)), (1, 1)));
        fs::remove_file(folder.join("filler")).unwrap();
        return assert_eq!((last(&news), stored(folder)), (Some(Health::Saving), (2, 2)));
    }
    let folder = tempfile::tempdir().unwrap();
    let script = format!(r#"mount -t tmpfs -o size=1m small "${CHILD_FOLDER}" && exec "$@""#);
    let mut command = Command::new("unshare");
    command.args(["-rm", "sh", "-c", &script, "sh"]).arg(std::env::current_exe().unwrap());
    let child =
        as_child(&mut command, "on_a_full_disk_the_old_data_stays_and_saving_resumes", folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&child.stdout).contains("1 passed"), "{child:?}");
}

#[test]
fn saving_resumes_once_the_folder_can_be_written() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("data");
    // Permissions would not stop root, but a file in the folder's place stops anyone.
    fs::write(&folder, "").unwrap();
    let store = open(&folder);
    assert_eq!(store.save(game(1)).recv_blocking(), Ok(Health::Failing(Fault::Unwritable)));
    let news = store.save(game(2));
    fs::remove_file(&folder).unwrap();
    assert_eq!((last(&news), stored(&folder)), (Some(Health::Saving), (2, 2)));
}

#[test]
fn a_damaged_file_is_set_aside_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    for (number, rubbish) in [(1, "not a database at all"), (2, "nor is this one, either")] {
        fs::write(folder.path().join(FILE_NAME), rubbish).unwrap();
        let (store, Stored { state, .. }, health) = StoreThread::open(folder.path(), Access::Write);
        let aside = folder.path().join(format!("parlour-damaged-{number}.db"));
        assert_eq!(
            (state.len(), fs::read_to_string(&aside).unwrap().as_str(), health),
            (
                0,
                rubbish,
                Health::Salvaged(Salvage { path: aside.clone(), lost: vec![Part::Games, Part::Records, Part::Lists] })
            )
        );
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

fn lost(news: &[Health]) -> &[Part] {
    let [Health::Salvaged(salvage), Health::Saving] = news else { panic!("{news:?}") };
    &salvage.lost
}

#[test]
fn a_damaged_index_loses_nothing() {
    let folder = well_used();
    damage(folder.path(), &root_of("sqlite_autoindex_state_1"));
    assert_eq!(lost(&all(&open(folder.path()).save(game(2001)))), []);
    assert_eq!(
        (stored(folder.path()), Database::open_existing(folder.path()).unwrap().lists().unwrap().len()),
        ((2001, 2001), 1)
    );
}

#[test]
fn a_damaged_page_loses_only_its_own_rows_and_says_so() {
    // The table's first two leaves come straight after the pages that the schema makes.
    let middle_of_results = "SELECT max(rootpage) + 2 FROM sqlite_schema";
    for (page, part, games) in
        [(middle_of_results.into(), Part::Records, 1900..2001), (root_of("lists"), Part::Lists, 2001..2002)]
    {
        let folder = well_used();
        damage(folder.path(), &page);
        let store = open(folder.path());
        let met = store.ask(Access::Read, |database| database.records_csv().and(database.lists())).recv_blocking();
        assert_eq!(met, Ok(Err(Fault::Damaged)), "{page}");
        assert_eq!(lost(&all(&store.save(game(2001)))), [part]);
        assert!(games.contains(&stored(folder.path()).1), "{page}: {:?}", stored(folder.path()));
    }
}

#[test]
fn players_whose_names_are_lost_keep_their_games() {
    let folder = well_used();
    damage(folder.path(), &root_of("players"));
    let (_, Stored { roster, .. }, health) = StoreThread::open(folder.path(), Access::Write);
    assert!(matches!(health, Health::Salvaged(Salvage { lost, .. }) if lost == [Part::Records]));
    assert_eq!((roster.people.len(), stored(folder.path()).1), (2, 2000));
}

#[test]
fn a_file_of_each_older_version_is_salvaged_whole_past_a_damaged_index() {
    for version in [1, 2] {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(format!("tests/fixtures/parlour-{version}.db"), folder.path().join(FILE_NAME)).unwrap();
        let contents = || {
            Database::open_existing(folder.path()).and_then(|it| Ok((it.records_csv()?, it.rounds_csv()?, it.state()?)))
        };
        let before = contents();
        damage(folder.path(), &root_of("sqlite_autoindex_state_1"));
        let (_, _, health) = StoreThread::open(folder.path(), Access::Write);
        assert!(matches!(health, Health::Salvaged(Salvage { lost, .. }) if lost.is_empty()));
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

#[test]
fn a_newer_file_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(FILE_NAME);
    drop(open(folder.path()).save(game(1)));
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&file).unwrap();
    let (store, _, health) = StoreThread::open(folder.path(), Access::Write);
    assert_eq!(
        [health, store.save(game(2)).recv_blocking().unwrap()],
        [Health::Unread(Fault::Newer), Health::Failing(Fault::Newer)]
    );
    drop(store);
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn a_kiosk_writes_nothing_even_to_a_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE_NAME), "not a database at all").unwrap();
    drop(StoreThread::open(folder.path(), Access::Read).0.save(game(1)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join(FILE_NAME)).unwrap(), "not a database at all");
}

#[test]
fn two_windows_lose_none_of_each_others_records() {
    let folder = tempfile::tempdir().unwrap();
    let play = || {
        let store = open(folder.path());
        (1..=50).for_each(|number| assert_eq!(last(&store.save(game(number))), Some(Health::Saving)));
    };
    std::thread::scope(|scope| drop([scope.spawn(play), scope.spawn(play)]));
    assert_eq!(stored(folder.path()), (50, 100));
}
