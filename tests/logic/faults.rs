//! What can go wrong with `parlour.db`, each on a real file.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use parlour::internals::rules::Game;
use parlour::internals::store::{Access, Change, Database, FILE_NAME, Fault, Health, StoreThread, Stored, write_whole};
use rand::RngExt;

use crate::support::{changes, person, random, victory};

/// Set for the copy of this test program that a test starts as its second process.
pub const CHILD_FOLDER: &str = "PARLOUR_TEST_FOLDER";

/// A finished game, and a count of such games in the state that goes with it.
pub fn game(number: usize) -> Vec<Change> {
    let count = Change::State("count".into(), Arc::new(move |_| number.to_string()));
    [changes(&["Ada", "Bo"], [victory("Ada", "Bo")]), vec![count]].concat()
}

pub fn open(folder: &Path) -> StoreThread {
    StoreThread::open(folder, Access::Write).0
}

/// The count in the state, and the games on record.
pub fn stored(folder: &Path) -> (usize, usize) {
    let database = Database::open_existing(folder).unwrap();
    let count = database.state().unwrap().get("count").map_or(0, |count| count.parse().unwrap());
    (count, String::from_utf8(database.records_csv().unwrap()).unwrap().matches(",won,").count())
}

pub fn all(news: &async_channel::Receiver<Health>) -> Vec<Health> {
    std::iter::from_fn(|| news.recv_blocking().ok()).collect()
}

fn last(news: &async_channel::Receiver<Health>) -> Option<Health> {
    all(news).pop()
}

pub fn as_child<'a>(command: &'a mut Command, test: &str, folder: &Path) -> &'a mut Command {
    command.args(["--exact", test, "--nocapture", "--include-ignored"]).env(CHILD_FOLDER, folder)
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
        as_child(&mut command, "faults::killed_200_times_it_loses_and_doubles_nothing", folder.path());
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
    on_a_small_disk("faults::on_a_full_disk_the_old_data_stays_and_saving_resumes");
}

fn on_a_small_disk(test: &str) {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(r#"mount -t tmpfs -o size=1m small "${CHILD_FOLDER}" && exec "$@""#);
    let mut command = Command::new("unshare");
    command.args(["-rm", "sh", "-c", &script, "sh"]).arg(std::env::current_exe().unwrap());
    let child = as_child(&mut command, test, folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&child.stdout).contains("1 passed"), "{child:?}");
}

#[test]
#[ignore = "needs leave to mount a small disk with `unshare`"]
fn a_player_is_deleted_with_70_kb_free_and_the_file_is_rebuilt_once_there_is_room() {
    let Some(folder) = std::env::var_os(CHILD_FOLDER) else {
        return on_a_small_disk(
            "faults::a_player_is_deleted_with_70_kb_free_and_the_file_is_rebuilt_once_there_is_room",
        );
    };
    let folder = Path::new(&folder);
    let mut database = Database::open(folder, Access::Write).unwrap();
    database.commit(&changes(&["Ada", "Bo", "Cy"], vec![victory("Bo", "Cy"); 500])).unwrap();
    let used = folder.join(FILE_NAME).metadata().unwrap().len() as usize;
    fs::write(folder.join("filler"), vec![0; (1 << 20) - used - 70_000]).unwrap();
    assert_eq!(database.delete_players(&[person("Ada").id]), Ok(()));
    assert!(database.roster().unwrap().find("Ada").is_none() && database.state().unwrap().contains_key("sweep"));
    fs::remove_file(folder.join("filler")).unwrap();
    drop(open(folder));
    assert!(database.state().unwrap().is_empty());
}

#[test]
fn what_cannot_be_saved_is_still_seen_and_is_named_on_closing() {
    let parent = tempfile::tempdir().unwrap();
    fs::write(parent.path().join("data"), "").unwrap();
    let mut store = open(&parent.path().join("data"));
    drop(store.save(changes(&["Ada", "Bo"], [victory("Ada", "Bo")])));
    let summary = store.ask(Access::Read, |database| database.summary(person("Ada").id, Game::TicTacToe));
    assert_eq!(summary.recv_blocking().unwrap().unwrap().unassisted.won, 1);
    assert_eq!(
        store.close().unwrap().to_string(),
        "the folder cannot be written, so this was not saved: 1 finished game, 2 new players"
    );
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
