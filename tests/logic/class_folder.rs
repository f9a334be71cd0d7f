//! `parlour class`, as a teacher and a technician use it.

use std::fs;

use parlour::internals::rules::Game;
use parlour::internals::rules::hangman::WordChange;
use parlour::internals::rules::lists::Source;
use parlour::internals::rules::players::{Person, Player, PlayerId};
use parlour::internals::rules::results::{Finish, Manner, Uid, Verdict};
use parlour::internals::rules::room::RoomChange;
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
