//! A teacher and three computers do random things, with a folder that is unreliable, and have to end up agreeing.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::rules::lists::Source;
use parlour::internals::rules::players::{Person, Player, PlayerId};
use parlour::internals::rules::results::{Finish, Verdict};
use parlour::internals::rules::{Game, Random};
use parlour::internals::store::class_folder::{Computer, Step};
use parlour::internals::store::{Access, Change, Database, Fault, KeptList, Renamed};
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
        let folder = home.path().join("class");
        fs::create_dir(&folder).unwrap();
        let computer =
            |number| Computer { host: format!("desk{number}"), data_folder: home.path().join(format!("{number}")) };
        let mut school = School {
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
        for step in 0..160 {
            school.steps = step;
            let computer = school.random.random_range(0..4);
            match school.random.random_range(0..20) {
                0..6 => school.play(computer),
                6..11 => school.teach(),
                11 => school.spoil_a_file(),
                _ => drop(school.exchange(computer, &Step::Sync)),
            }
        }
        // The first round mends the files.
        let clean = [0, 1, 2, 3, 3, 1, 0, 2].map(|computer| school.exchange(computer, &Step::Sync));
        assert_eq!(clean[4..], [true; 4], "seed {seed}");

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
        let folders = school.computers.iter().map(|computer| &computer.data_folder).chain([&folder]);
        for file in folders.flat_map(|folder| fs::read_dir(folder).unwrap()) {
            let text = String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).into_owned();
            assert!(!school.deleted_names.iter().any(|name| text.contains(name)), "seed {seed}");
        }
    }
}
