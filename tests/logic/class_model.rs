//! A teacher and three computers do random things, with a folder that is unreliable, and have to end up agreeing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::rules::lists::Source;
use parlour::internals::rules::players::{Person, Player, PlayerId};
use parlour::internals::rules::results::{Finish, Verdict};
use parlour::internals::rules::{Game, Random};
use parlour::internals::store::class_folder::{Computer, Step, Trouble};
use parlour::internals::store::{Access, Change, Concern, Database, Fault, KeptList, Renamed};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{NOON, new_player, person, random};

struct School {
    random: Random,
    folder: PathBuf,
    /// The teacher's is the first.
    computers: Vec<Computer>,
    steps: i64,
    /// The pupils as they should end up, and who each round is now down to. Each round has a word of its own.
    names: BTreeMap<PlayerId, String>,
    merged: BTreeMap<PlayerId, PlayerId>,
    rounds: BTreeMap<String, PlayerId>,
    deleted_names: Vec<String>,
}

impl School {
    fn new(seed: u64, home: &Path) -> Self {
        let folder = home.join("class");
        fs::create_dir(&folder).unwrap();
        // They are clones, as far as their names go.
        let computer = |number| Computer { host: "desk".into(), data_folder: home.join(format!("{number}")) };
        let mut school = Self {
            random: random(seed),
            folder: folder.clone(),
            computers: (0..4).map(computer).collect(),
            steps: 0,
            names: BTreeMap::new(),
            merged: BTreeMap::new(),
            rounds: BTreeMap::new(),
            deleted_names: Vec::new(),
        };
        assert!(school.exchange(0, &Step::Share { folder: folder.clone(), take_over: false }));
        assert!((1..4).all(|computer| school.exchange(computer, &Step::Join(folder.clone()))));
        school
    }

    fn work(&mut self, steps: usize) {
        for _ in 0..steps {
            self.steps += 1;
            let computer = self.random.random_range(0..4);
            match self.random.random_range(0..19) {
                0..6 => self.play(computer),
                6..11 => self.teach(),
                _ => _ = self.exchange(computer, &Step::Sync),
            }
        }
    }

    /// The first round mends the files. Returns whether the last went well.
    fn settle(&mut self) -> bool {
        let clean = [0, 1, 2, 3, 0, 1, 2, 3, 3, 1, 0, 2].map(|computer| self.exchange(computer, &Step::Sync));
        clean[8..] == [true; 4]
    }

    fn open(&self, computer: usize) -> Database {
        Database::open(&self.computers[computer].data_folder, Access::Write).unwrap()
    }

    /// No two clocks agree, and each goes back now and then.
    fn now(&mut self) -> i64 {
        NOON + self.steps + self.random.random_range(-500..500)
    }

    fn exchange(&mut self, computer: usize, step: &Step) -> bool {
        let now = self.now() * 1000;
        self.computers[computer].exchange(step, now).is_ok_and(|exchanged| exchanged.passed_over.is_empty())
    }

    fn any_pupil(&mut self, database: &Database) -> Option<Person> {
        database.roster().unwrap().people.choose(&mut self.random).cloned()
    }

    fn play(&mut self, computer: usize) {
        let mut database = self.open(computer);
        let Some(pupil) = self.any_pupil(&database) else { return };
        let Some(list) = database.lists().unwrap().choose(&mut self.random).map(|list| list.id) else { return };
        let word = format!("word{}", self.steps);
        let finish = Finish::new(Game::Hangman, [(Player::Named(pupil.id), Verdict::Won)]);
        let finish = Finish { word: Some((Source::Kept(list), word.clone())), misses: Some(0), ..finish };
        database.commit(&[Change::Finish(finish, self.now())]).unwrap();
        self.rounds.insert(word, pupil.id);
        if computer > 0 {
            assert_eq!(database.rename_player(pupil.id, "Mine"), Err(Fault::Teachers));
            assert_eq!(database.remove_list(list), Err(Fault::Teachers));
        }
    }

    fn teach(&mut self) {
        let mut database = self.open(0);
        let fresh = format!("Name{}x", self.steps);
        // Names come round again, so that two pupils or two lists swap theirs between exchanges.
        let usual = format!("Usual {}", self.random.random_range(0..4));
        let words = WordList::in_language(Entry::from_lines(&"a".repeat(self.random.random_range(2..20))), "en");
        let list = database.lists().unwrap().choose(&mut self.random).map(|list| list.id);
        match (self.random.random_range(0..12), self.any_pupil(&database), self.any_pupil(&database), list) {
            (0 | 1, Some(pupil), ..) => {
                if database.rename_player(pupil.id, &usual) == Ok(Renamed::Done) {
                    self.names.insert(pupil.id, usual);
                }
            }
            (2, Some(pupil), Some(other), _) if pupil != other => {
                database.merge_players(pupil.id, other.id).unwrap();
                self.names.remove(&pupil.id);
                self.merged.insert(pupil.id, other.id);
            }
            (3, Some(pupil), ..) => {
                database.delete_players(&[pupil.id]).unwrap();
                self.deleted_names.extend(self.names.remove(&pupil.id).filter(|name| name.starts_with("Name")));
            }
            (4, .., Some(list)) => drop(database.replace_list(list, &usual, &words)),
            (5, .., Some(list)) => database.remove_list(list).unwrap(),
            (6 | 7, ..) => drop(database.add_list(&usual, &words)),
            _ => {
                database.commit(&[new_player(&fresh)]).unwrap();
                self.names.insert(person(&fresh).id, fresh);
            }
        }
    }

    fn spoil_a_file(&mut self) {
        let mut files: Vec<_> = fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let Some(file) = files.choose(&mut self.random) else { return };
        let mut bytes = fs::read(file).unwrap();
        let place = self.random.random_range(0..=bytes.len());
        match self.random.random_range(0..3) {
            0 => return fs::remove_file(file).unwrap(),
            1 if place > 40 && place < bytes.len() => bytes[place] ^= 1,
            _ => bytes.truncate(place),
        }
        fs::write(file, bytes).unwrap();
    }

    fn view(&self, computer: usize) -> (String, Vec<String>) {
        let database = self.open(computer);
        let names: Vec<_> = database.roster().unwrap().people.into_iter().map(|pupil| (pupil.id, pupil.name)).collect();
        let with_words =
            |list: &KeptList| (list.name.clone(), database.list(list.id).unwrap().unwrap().entries().to_vec());
        let lists: Vec<_> = database.lists().unwrap().iter().map(with_words).collect();
        let rounds = String::from_utf8(database.rounds_csv().unwrap()).unwrap();
        (format!("{names:?} {lists:?}"), rounds.lines().skip(1).map(String::from).collect())
    }

    fn expected_rounds(&self) -> Vec<String> {
        let row = |(word, player): (&String, &PlayerId)| {
            let last = std::iter::successors(Some(player), |player| self.merged.get(player)).last()?;
            Some(format!("{word} {}", self.names.get(last)?))
        };
        self.rounds.iter().filter_map(row).collect()
    }
}

#[test]
fn after_two_clean_rounds_of_exchanges_all_agree_and_no_round_is_lost_or_doubled() {
    for seed in 0..12 {
        let home = tempfile::tempdir().unwrap();
        let mut school = School::new(seed, home.path());
        for _ in 0..8 {
            school.work(20);
            school.spoil_a_file();
        }
        assert!(school.settle(), "seed {seed}");

        let teachers = school.view(0);
        for computer in 1..4 {
            assert_eq!(school.view(computer), teachers, "seed {seed}");
        }
        let word_and_pupil = |row: &String| {
            let cells: Vec<_> = row.split(',').collect();
            format!("{} {}", cells[3], cells[1])
        };
        let mut rounds: Vec<_> = teachers.1.iter().map(word_and_pupil).collect();
        rounds.sort();
        assert!(!school.rounds.is_empty());
        assert_eq!(rounds, school.expected_rounds(), "seed {seed}");
        let folders = school.computers.iter().map(|computer| &computer.data_folder).chain([&school.folder]);
        for file in folders.flat_map(|folder| fs::read_dir(folder).unwrap()) {
            let text = String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).into_owned();
            assert!(!school.deleted_names.iter().any(|name| text.contains(name)), "seed {seed}");
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mishap {
    TeacherRestored,
    FolderRestored,
    DeskRestored,
    DesksFilesHalfCopied,
    ClockAhead,
    DeskRenamed,
    TeacherRenamed,
    NotMounted,
}

fn copy_folder(from: &Path, to: &Path) {
    _ = fs::remove_dir_all(to);
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().flatten() {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

impl School {
    fn back_up(&self) {
        for folder in [&self.folder, &self.computers[0].data_folder, &self.computers[1].data_folder] {
            copy_folder(folder, &folder.with_extension("backup"));
        }
    }

    fn suffer(&mut self, mishap: Mishap) {
        let restore = |folder: &Path| copy_folder(&folder.with_extension("backup"), folder);
        match mishap {
            Mishap::TeacherRestored => restore(&self.computers[0].data_folder),
            Mishap::FolderRestored => restore(&self.folder),
            Mishap::DeskRestored => restore(&self.computers[1].data_folder),
            Mishap::DesksFilesHalfCopied => {
                for file in
                    fs::read_dir(&self.folder).unwrap().flatten().filter(|it| it.file_name() != "teacher.parlour")
                {
                    let bytes = fs::read(file.path()).unwrap();
                    fs::write(file.path(), &bytes[..bytes.len() - 5]).unwrap();
                }
            }
            Mishap::ClockAhead => {
                self.open(0).commit(&[new_player("Early")]).unwrap();
                _ = self.computers[0].exchange(&Step::Sync, (NOON + 365 * 86_400) * 1000);
                self.exchange(2, &Step::Sync);
            }
            Mishap::DeskRenamed => self.computers[1].host = "roaming".into(),
            Mishap::TeacherRenamed => self.computers[0].host = "laptop".into(),
            Mishap::NotMounted => {
                let away = self.folder.with_extension("away");
                fs::rename(&self.folder, &away).unwrap();
                fs::create_dir(&self.folder).unwrap();
                assert!((0..4).all(|computer| !self.exchange(computer, &Step::Sync)));
                // This fails unless the folder is still empty.
                fs::remove_dir(&self.folder).unwrap();
                fs::rename(&away, &self.folder).unwrap();
            }
        }
    }

    /// Does what each computer's message says.
    fn follow_advice(&mut self) {
        for computer in [0, 0, 1, 2, 3] {
            match self.computers[computer].exchange(&Step::Sync, NOON * 1000) {
                Err(Trouble::Renamed) => {
                    _ = self.exchange(0, &Step::Share { folder: self.folder.clone(), take_over: true });
                }
                Err(Trouble::OwnFileInDoubt(name)) => fs::remove_file(self.folder.join(name)).unwrap(),
                _ => {}
            }
        }
    }

    fn is_teacher_told_of(&self, desk: usize) -> bool {
        let id = self.open(desk).membership().unwrap().unwrap().id_at(self.computers[desk].home());
        self.open(0).membership().unwrap().unwrap().heard[&id].concern == Some(Concern::HasMore)
    }
}

#[test]
fn after_any_two_mishaps_all_agree_or_the_teacher_is_told_which_does_not() {
    use Mishap::{
        ClockAhead, DeskRenamed, DeskRestored, DesksFilesHalfCopied, FolderRestored, NotMounted, TeacherRenamed,
        TeacherRestored,
    };
    let all = [
        ClockAhead,
        TeacherRestored,
        FolderRestored,
        DeskRestored,
        DesksFilesHalfCopied,
        DeskRenamed,
        TeacherRenamed,
        NotMounted,
    ];
    let pairs =
        all.iter().enumerate().flat_map(|(place, first)| all[place + 1..].iter().map(move |second| [*first, *second]));
    for (seed, pair) in (0..).zip(pairs) {
        let home = tempfile::tempdir().unwrap();
        let mut school = School::new(seed, home.path());
        school.work(30);
        assert!(school.settle());
        school.back_up();
        school.work(30);
        assert!(school.settle());
        let (deleted, rounds) = (school.deleted_names.clone(), school.view(2).1);
        for mishap in pair {
            school.suffer(mishap);
        }
        school.follow_advice();
        school.open(0).commit(&[new_player("Latest")]).unwrap();
        assert!(school.settle(), "{pair:?}");

        let teachers = school.view(0);
        for desk in 1..4 {
            let view = school.view(desk);
            let may_differ = pair == [TeacherRestored, FolderRestored] && school.is_teacher_told_of(desk);
            assert!(view == teachers || may_differ, "{pair:?}, desk {desk}:\n{view:?}\n{teachers:?}");
            assert_eq!((view.0.contains("Latest"), view.1.len()), (true, rounds.len()), "{pair:?}, desk {desk}");
            assert!(!deleted.iter().any(|name| view.0.contains(name) || teachers.0.contains(name)), "{pair:?}");
        }
    }
}
