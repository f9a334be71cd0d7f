//! `parlour class`, as a teacher and a technician use it.

use std::fs;
use std::path::Path;

use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::WordChange;
use parlour::internals::rules::lists::Source;
use parlour::internals::rules::players::{Person, Player, PlayerId};
use parlour::internals::rules::results::{Finish, Manner, Uid, Verdict};
use parlour::internals::rules::room::RoomChange;
use parlour::internals::store::class_folder::{Computer, Step, Trouble};
use parlour::internals::store::{Access, Change, Database, FILE_NAME};
use tempfile::TempDir;

use crate::support::{NOON, Run, changes, parlour, person};

struct Room(TempDir);

impl Room {
    /// The teacher has shared Ada, Bo and the list "Week 1".
    fn new() -> Self {
        let room = Self(tempfile::tempdir().unwrap());
        fs::create_dir(room.0.path().join("class")).unwrap();
        room.open("teacher").commit(&changes(&["Ada", "Bo"], [])).unwrap();
        room.add_list("teacher", "Week 1", "owl");
        room.succeeds("teacher class share class");
        room
    }

    /// The first word is the computer.
    fn run(&self, line: &str) -> Run {
        parlour(self.0.path(), &["--data-dir"].into_iter().chain(line.split(' ')).collect::<Vec<_>>(), b"")
    }

    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}: {}", run.errors);
        run.output
    }

    #[track_caller]
    fn fails(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert!(run.status != 0 && run.errors.contains(cause), "{line}: {}", run.errors);
    }

    fn sync(&self, computers: &str) {
        for computer in computers.split(' ') {
            self.succeeds(&format!("{computer} class sync"));
        }
    }

    fn open(&self, computer: &str) -> Database {
        Database::open(&self.0.path().join(computer), Access::Write).unwrap()
    }

    fn add_list(&self, computer: &str, name: &str, word: &str) {
        fs::write(self.0.path().join("list.txt"), word).unwrap();
        assert_eq!(
            parlour(self.0.path(), &["--data-dir", computer, "words", "add", "list.txt", "--name", name], b"").status,
            0
        );
    }

    fn play(&self, computer: &str, pupil: &str, list: &str, manner: Manner) -> Uid {
        let mut database = self.open(computer);
        let player = Player::Named(database.roster().unwrap().find(pupil).unwrap().id);
        let word = Some((Source::Kept(database.list_named(list).unwrap().unwrap()), "owl".into()));
        let uid = Uid(rand::random());
        let finish = Finish::new(Game::Hangman, [(player, Verdict::Lost)]);
        database
            .commit(&[Change::Finish(Finish { uid: Some(uid), word, manner, misses: Some(1), ..finish }, NOON)])
            .unwrap();
        uid
    }

    fn rounds(&self, computer: &str) -> String {
        let csv = self.succeeds(&format!("{computer} records --words"));
        let mut rows: Vec<_> =
            csv.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()[1..3].join(" ")).collect();
        rows.sort();
        rows.join(", ")
    }

    fn names(&self, computer: &str) -> String {
        self.open(computer).roster().unwrap().named().map(|pupil| pupil.name.clone()).collect::<Vec<_>>().join(", ")
    }

    fn copy(&self, from: &str, to: &str) {
        fs::create_dir_all(self.0.path().join(to)).unwrap();
        fs::copy(self.0.path().join(from).join(FILE_NAME), self.0.path().join(to).join(FILE_NAME)).unwrap();
    }

    fn computer(&self, name: &str, host: &str) -> Computer {
        Computer { host: host.into(), data_folder: self.0.path().join(name) }
    }

    fn files(&self) -> Vec<(String, String)> {
        let read =
            |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
        let mut files: Vec<_> = fs::read_dir(self.0.path().join("class")).unwrap().flatten().map(read).collect();
        files.sort();
        files
    }
}

#[test]
fn on_joining_what_matches_becomes_the_teachers_and_the_rest_stays_with_its_rounds() {
    let room = Room::new();
    let own_ada = Person { id: PlayerId(1 << 40), ..person("ADA") };
    room.open("desk").commit(&[Change::Room(RoomChange::NewPlayer(own_ada))]).unwrap();
    room.open("desk").commit(&changes(&["Guest"], [])).unwrap();
    room.add_list("desk", "week 1", "old");
    room.add_list("desk", "Week 2", "mine");
    for (pupil, list) in [("Ada", "week 1"), ("Guest", "week 1"), ("Ada", "Week 2")] {
        room.play("desk", pupil, list, Manner::PlayedOut);
    }
    room.succeeds("desk class join class");
    room.add_list("teacher", "Week 2", "theirs");
    room.sync("teacher desk teacher");
    assert_eq!((room.names("teacher"), room.rounds("teacher")), ("Ada, Bo".into(), "Ada Week 1".into()));
    assert_eq!(room.rounds("desk"), "Ada Week 1, Ada Week 2 (2), Guest Week 1");
    assert_eq!(room.succeeds("desk words list"), "Week 1\t1\ten\nWeek 2\t1\ten\nWeek 2 (2)\t1\ten\n");
    for (name, text) in room.files() {
        assert_eq!(text.contains("Ada"), name == "teacher.parlour");
        assert!(!text.contains("Guest") && !text.contains("mine"));
    }
    assert_eq!(room.succeeds("teacher records").lines().count(), 1);
}

#[test]
fn a_word_that_was_left_is_not_sent_while_it_can_be_brought_back() {
    let room = Room::new();
    room.succeeds("desk class join class");
    let word = room.play("desk", "Bo", "Week 1", Manner::Left);
    room.sync("desk teacher");
    assert_eq!(room.rounds("teacher"), "");
    room.open("desk").commit(&[Change::Room(RoomChange::Word(WordChange::LeftForGood(word)))]).unwrap();
    room.sync("desk teacher");
    assert_eq!(room.rounds("teacher"), "Bo Week 1");
}

#[test]
fn a_computer_that_is_restored_from_a_backup_catches_up_and_keeps_what_it_has_done_since() {
    let room = Room::new();
    room.succeeds("desk class join class");
    room.copy("teacher", "old-teacher");
    room.copy("desk", "old-desk");
    room.open("teacher").commit(&changes(&["Cy", "Di"], [])).unwrap();
    room.open("teacher").rename_player(person("Ada").id, "Ada L").unwrap();
    room.add_list("teacher", "Week 2", "zoo");
    room.sync("teacher desk");
    room.play("desk", "Cy", "Week 2", Manner::PlayedOut);
    room.sync("desk");
    room.copy("old-teacher", "teacher");
    room.copy("old-desk", "desk");
    room.open("teacher").rename_player(person("Bo").id, "Bo K").unwrap();
    room.play("desk", "Bo", "Week 1", Manner::PlayedOut);
    room.sync("desk teacher desk");
    room.succeeds("new class join class");
    for computer in ["teacher", "desk", "new"] {
        assert_eq!(room.names(computer), "Ada L, Bo K, Cy, Di");
        assert_eq!(room.rounds(computer), "Bo K Week 1, Cy Week 2");
    }
}

#[test]
fn a_second_teacher_is_refused_unless_it_takes_over_and_then_the_first_writes_nothing() {
    let room = Room::new();
    room.fails("other class share class", "--take-over");
    room.fails("other class sync", "no class");
    room.fails("teacher class join class", "teacher's computer");
    room.succeeds("desk class join class");
    room.succeeds("other class share class --take-over");
    room.add_list("other", "Week 2", "zoo");
    room.sync("other desk");
    assert_eq!((room.names("other"), room.succeeds("desk words list").lines().count()), ("Ada, Bo".into(), 2));
    let before = room.files();
    room.fails("teacher class sync", "taken over");
    assert_eq!(room.files(), before);
}

#[test]
fn a_copy_and_a_folder_that_is_not_the_classs_write_nothing() {
    let room = Room::new();
    room.succeeds("desk class join class");
    room.copy("desk", "copy");
    room.copy("teacher", "teachers-copy");
    let before = room.files();
    room.fails("copy class sync", "outside the class");
    room.fails("teachers-copy class sync", "outside the class");
    room.fails("desk class join nowhere", "cannot be reached");
    assert_eq!(room.files(), before);
    room.succeeds("copy class join class");
    assert_eq!(room.files().len(), before.len() + 1);

    let folder = room.0.path().join("class");
    fs::remove_dir_all(&folder).unwrap();
    assert_eq!(room.run("desk class sync").status, 1);
    fs::create_dir(&folder).unwrap();
    room.fails("desk class sync", "no teacher's file");
    room.fails("teacher class sync", "no file of this class");
    assert_eq!(room.files(), []);
    room.succeeds("stranger class share class");
    room.fails("desk class sync", "another class's");
    room.fails("teacher class sync", "another class's");
    assert_eq!((room.files().len(), room.names("desk")), (2, "Ada, Bo".into()));
}

#[test]
fn a_newer_file_is_left_as_it_is() {
    let room = Room::new();
    room.succeeds("desk class join class");
    for (name, text) in room.files().into_iter().filter(|file| file.0.starts_with("computer")) {
        fs::write(room.0.path().join("class").join(name), text.replacen("format 1", "format 2", 1)).unwrap();
    }
    let before = room.files();
    room.fails("desk class sync", "newer version");
    assert_eq!(room.files(), before);
    let run = room.run("new class join class");
    assert!(run.status == 0 && run.errors.contains("newer version"));
}

#[test]
#[cfg(unix)]
fn an_exchange_that_is_still_running_does_not_undo_leaving_the_class() {
    let room = Room::new();
    room.succeeds("desk class join class");
    // Whoever reads a pipe waits, as on a slow drive, until its writer closes it.
    let pipe = room.0.path().join("class/computer-0000000000000000.parlour");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        scope.spawn(|| room.run("desk class sync"));
        let _slow_file = fs::File::create(&pipe).unwrap();
        room.open("desk").leave_class().unwrap();
    });
    assert_eq!(room.open("desk").membership(), Ok(None));
}

#[test]
fn with_nothing_new_only_an_hourly_sign_of_life_is_written() {
    let room = Room::new();
    let desk = room.computer("desk", "desk");
    desk.exchange(&Step::Join(room.0.path().join("class")), 0).unwrap();
    room.sync("teacher");
    let before = room.files();
    room.sync("teacher");
    desk.exchange(&Step::Sync, 1).unwrap();
    assert!(!desk.exchange(&Step::Sync, 3_599_000).unwrap().has_news);
    assert_eq!(room.files(), before);
    desk.exchange(&Step::Sync, 3_600_000).unwrap();
    assert_ne!(room.files(), before);
}

#[test]
fn a_restored_desk_leaves_its_half_copied_file_alone_until_it_is_whole() {
    let room = Room::new();
    let others = room.files();
    room.succeeds("desk class join class");
    room.copy("desk", "backup");
    room.play("desk", "Bo", "Week 1", Manner::PlayedOut);
    room.sync("desk");
    room.copy("backup", "desk");
    let (name, text) = room.files().into_iter().find(|file| !others.contains(file)).unwrap();
    let file = room.0.path().join("class").join(name);
    for length in [60, text.len() - 1] {
        fs::write(&file, &text[..length]).unwrap();
        room.fails("desk class sync", "half copied");
    }
    fs::write(file, text).unwrap();
    room.sync("desk teacher");
    assert_eq!([room.rounds("desk"), room.rounds("teacher")], ["Bo Week 1"; 2]);
}

#[test]
fn clones_that_keep_one_name_share_a_file_and_lose_nothing() {
    let room = Room::new();
    room.succeeds("desk class join class");
    room.copy("desk", "image");
    for pupil in ["Ada", "Bo"] {
        room.copy("image", "desk");
        room.play("desk", pupil, "Week 1", Manner::PlayedOut);
        room.sync("desk");
    }
    room.sync("teacher");
    assert_eq!(room.rounds("teacher"), "Ada Week 1, Bo Week 1");
}

#[test]
fn a_desks_own_player_gets_a_number_when_the_teacher_gives_that_name_later() {
    let room = Room::new();
    room.open("desk").commit(&changes(&["Cy"], [])).unwrap();
    room.succeeds("desk class join class");
    room.open("teacher").rename_player(person("Bo").id, "Cy").unwrap();
    room.sync("teacher desk");
    assert_eq!(room.names("desk"), "Ada, Cy, Cy (2)");
}

#[test]
fn a_join_that_is_refused_leaves_an_older_file_as_it_is() {
    let room = Room::new();
    let file = room.0.path().join("desk").join(FILE_NAME);
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::copy("tests/fixtures/parlour-3.db", &file).unwrap();
    room.fails("desk class join desk", "no teacher's file");
    assert!(fs::read(file).unwrap() == fs::read("tests/fixtures/parlour-3.db").unwrap());
}

#[test]
#[cfg(unix)]
fn whoever_may_read_the_folder_may_read_its_files_whatever_the_umask() {
    use std::os::unix::fs::PermissionsExt;
    for (of_folder, of_file) in [(0o755, 0o644), (0o770, 0o640), (0o700, 0o600)] {
        let room = Room::new();
        let folder = room.0.path().join("class");
        fs::set_permissions(&folder, fs::Permissions::from_mode(of_folder)).unwrap();
        room.add_list("teacher", "Week 2", "zoo");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", "umask 077; $0 --data-dir teacher class sync", env!("CARGO_BIN_EXE_parlour")]);
        assert_eq!(crate::support::run(command, room.0.path(), b"").status, 0);
        assert_eq!(folder.join("teacher.parlour").metadata().unwrap().permissions().mode() & 0o777, of_file);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_file_of_the_folder_is_held_open_while_the_next_is_read() {
    let room = Room::new();
    let desk = room.computer("desk", "desk");
    let folder = room.0.path().join("class");
    desk.exchange(&Step::Join(folder.clone()), 0).unwrap();
    let pipe = folder.join("computer-ffffffffffffffff.parlour");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        scope.spawn(|| desk.exchange(&Step::Sync, 1));
        let _slow_file = fs::File::create(&pipe).unwrap();
        let open = fs::read_dir("/proc/self/fd").unwrap().flatten().flat_map(|entry| fs::read_link(entry.path()));
        assert_eq!(open.filter(|file| file.starts_with(&folder) && *file != pipe).count(), 0);
    });
}

/// The fixture was made by version 0.4.0 in `/srv/school`, on the computers `teacher-pc` and `desk-1`.
#[test]
fn a_room_of_format_1_goes_on_with_the_same_files_and_no_round_twice() {
    let room = Room(tempfile::tempdir().unwrap());
    for part in ["class", "teacher", "desk"] {
        fs::create_dir(room.0.path().join(part)).unwrap();
        for file in fs::read_dir(Path::new("tests/fixtures/room-1").join(part)).unwrap().flatten() {
            fs::copy(file.path(), room.0.path().join(part).join(file.file_name())).unwrap();
        }
    }
    let [teacher, desk] = [("teacher", "teacher-pc"), ("desk", "desk-1")].map(|(name, host)| {
        let computer = room.computer(name, host);
        assert_eq!(computer.exchange(&Step::Sync, 0), Err(Trouble::Outside));
        drop(room.open(name));
        // The room has been moved, which a real one has not.
        let place = |folder: u32| format!(r#""data_folder":{folder}"#);
        let old_place = place(crc32fast::hash(format!("/srv/school/{name}").as_bytes()));
        let sql = "UPDATE state SET value = replace(replace(value, '/srv/school', ?), ?, ?) WHERE key = 'class-folder'";
        let file = rusqlite::Connection::open(computer.data_folder.join(FILE_NAME)).unwrap();
        file.execute(sql, (room.0.path().to_str(), old_place, place(computer.home().data_folder))).unwrap();
        computer
    });
    room.play("desk", "Ada", "Week 9", Manner::PlayedOut);
    room.add_list("teacher", "Week 10", "zoo");
    for computer in [&desk, &teacher, &desk] {
        assert_eq!(computer.exchange(&Step::Sync, 0).unwrap().passed_over, []);
    }
    assert_eq!([room.rounds("teacher"), room.rounds("desk")], ["Ada Week 9, Ada Week 9"; 2]);
    assert!(room.succeeds("desk words list").contains("Week 10"));
    assert_eq!(room.files().len(), 3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_device_that_cannot_flush_has_not_failed() {
    let device = fs::File::create("/dev/null").unwrap();
    assert!(device.sync_all().is_err() && parlour::internals::store::flush(&device).is_ok());
}
