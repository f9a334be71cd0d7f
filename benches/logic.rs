//! Times word lists, the store and the 5×5 solver. docs/performance.md has the figures.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use divan::{Bencher, black_box};
use parlour::internals::rules::belongings::{Belonging, Key, Owner, Part};
use parlour::internals::rules::hangman::{Dice, Entry, Play, Progress, Rules, Standing, WordChange, WordList, Words};
use parlour::internals::rules::lists::{ListId, Source};
use parlour::internals::rules::players::{Face, Person, Player, PlayerId};
use parlour::internals::rules::puzzle::{Level, Picture, Puzzle, Size};
use parlour::internals::rules::results::{Finish, Verdict};
use parlour::internals::rules::room::RoomChange;
use parlour::internals::rules::{Game, Random, solver};
use parlour::internals::store::class_folder::{Computer, Step};
use parlour::internals::store::{Access, Change, Database, FILE_NAME, Import, StoreThread};
use parlour::internals::words::{self, ReadingChoices};
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

fn main() {
    divan::main();
}

#[divan::bench(args = [100_000, 1_000_000], sample_count = 5)]
fn read_word_list(bencher: Bencher, count: usize) {
    let mut random = Random::seed_from_u64(1);
    let mut word = || (0..9).map(|_| random.random_range('a'..='z')).collect::<String>();
    let text: String = (0..count).flat_map(|_| [word(), "é,A clue for ".into(), word(), "\n".into()]).collect();
    let input = words::Input::pasted(text);
    bencher.bench(|| words::read(black_box(&input), &ReadingChoices::default()).unwrap());
}

/// The worst case for Records: every game is one player's, at one game.
fn folder_with(games: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let solve =
        Some(Puzzle::new_game(Size::Three, Level::Beginner, Picture::None, &mut Random::seed_from_u64(1)).figures());
    let finish = Finish { solve, ..Finish::new(Game::Puzzle, [(Player::Nameless, Verdict::Won)]) };
    Database::open(folder.path(), Access::Write).unwrap().commit(&vec![Change::Finish(finish, 0); games]).unwrap();
    folder
}

#[divan::bench(args = [0, 10_000, 100_000])]
fn start_up(bencher: Bencher, games: usize) {
    let folder = folder_with(games);
    bencher.bench(|| StoreThread::open(folder.path(), Access::Write));
}

#[divan::bench(args = [10_000, 100_000], sample_count = 20)]
fn open_records(bencher: Bencher, games: usize) {
    let folder = folder_with(games);
    bencher.bench(|| {
        let database = Database::open_existing(folder.path()).unwrap();
        database.summary(database.roster().unwrap().people[0].id, Game::Puzzle).unwrap()
    });
}

fn pupil(number: i64) -> Change {
    let person = Person { id: PlayerId(number), name: format!("Pupil {number}"), face: Face(0), stand_in: None };
    Change::Room(RoomChange::NewPlayer(person))
}

/// Each pupil has a puzzle, and has been through 40 lists.
fn school(pupils: i64) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = Puzzle::new_game(Size::Three, Level::Beginner, Picture::None, &mut Random::seed_from_u64(1)).save();
    let mut changes: Vec<_> = (0..pupils).map(pupil).collect();
    for player in (0..pupils).map(|number| Player::Named(PlayerId(number))) {
        let key = Key { game: Game::Puzzle, part: Part::Play, owner: Owner::One(player) };
        changes.push(Change::Room(RoomChange::Keep(key, Belonging::Puzzle(puzzle.clone()))));
        for number in 0..800 {
            let source = Source::Given(format!("Week {}", number / 20));
            let word = format!("word {}", number % 20);
            changes.push(Change::Room(RoomChange::Word(WordChange::Mark {
                player,
                source,
                word,
                standing: Some(Standing::Found),
            })));
        }
    }
    Database::open(folder.path(), Access::Write).unwrap().commit(&changes).unwrap();
    folder
}

#[divan::bench(args = [1, 300])]
fn start_up_in_a_school(bencher: Bencher, pupils: i64) {
    let folder = school(pupils);
    bencher.bench(|| StoreThread::open(folder.path(), Access::Write));
}

/// One guess, from the key to the disk.
#[divan::bench(args = [1, 300], sample_count = 200, sample_size = 1)]
fn guess_a_letter(bencher: Bencher, pupils: i64) {
    let folder = school(pupils);
    let list = Arc::new(WordList::in_language(Entry::from_lines("word\t"), "en"));
    let words = Words { source: Source::Given("Week 1".into()), list };
    let dice = || Dice { words: Random::seed_from_u64(1), uids: rand::make_rng() };
    let player = Player::Named(PlayerId(0));
    bencher
        .with_inputs(|| Play::start(player, Rules::TenGuesses, words.clone(), Progress::default(), &mut dice()))
        .bench_local_values(|mut play| {
            play.guess("w");
            let changes: Vec<_> = play.take_changes().into_iter().map(RoomChange::Word).map(Change::Room).collect();
            Database::open(folder.path(), Access::Write).unwrap().commit(&changes).unwrap();
        });
}

/// 30 pupils have played 100,000 rounds, all on one list.
#[divan::bench(args = [20, 3000], sample_count = 20)]
fn open_class_view(bencher: Bencher, words: usize) {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::seed_from_u64(1));
    let round = |time| {
        let side = (
            Player::Named(PlayerId(random.random_range(0..30))),
            [Verdict::Won, Verdict::Lost][random.random_range(0..2)],
        );
        let word = Some((Source::Given("Week 1".into()), format!("word {}", random.random_range(0..words))));
        Change::Finish(Finish { word, misses: Some(2), ..Finish::new(Game::Hangman, [side]) }, time)
    };
    let changes: Vec<_> = (0..30).map(pupil).chain((0..100_000).map(round)).collect();
    Database::open(folder.path(), Access::Write).unwrap().commit(&changes).unwrap();
    bencher.bench(|| {
        let database = Database::open_existing(folder.path()).unwrap();
        let marks = database.marks(database.class_lists().unwrap()[0].id).unwrap();
        parlour::internals::rules::class::Class::new(database.roster().unwrap().people, None, marks)
    });
}

/// 30 pupils have played `count` rounds on these lists.
fn lessons(lists: &[ListId], count: usize) -> Vec<Change> {
    let mut random = Random::seed_from_u64(1);
    let round = |time| {
        let side = (Player::Named(PlayerId(random.random_range(1..=30))), Verdict::Won);
        let word =
            (Source::Kept(lists[random.random_range(0..lists.len())]), format!("word {}", random.random_range(0..20)));
        Change::Finish(Finish { word: Some(word), misses: Some(2), ..Finish::new(Game::Hangman, [side]) }, time)
    };
    (0..).take(count).map(round).collect()
}

/// With 30 pupils and 400 lists.
fn class_in(folder: &Path) -> (Database, Vec<ListId>) {
    let mut database = Database::open(folder, Access::Write).unwrap();
    database.commit(&(1..=30).map(pupil).collect::<Vec<_>>()).unwrap();
    let list = WordList::in_language(Entry::from_lines("word\t"), "en");
    let lists = (0..400).map(|week| database.add_list(&format!("Week {week}"), &list).unwrap()).collect();
    (database, lists)
}

/// 100,000 rounds and as many results, all of them new.
#[divan::bench(sample_count = 3)]
fn import(bencher: Bencher) {
    let other = tempfile::tempdir().unwrap();
    let (mut database, lists) = class_in(other.path());
    database.commit(&lessons(&lists, 100_000)).unwrap();
    let teacher = || {
        let folder = tempfile::tempdir().unwrap();
        (class_in(folder.path()).0, folder)
    };
    bencher.with_inputs(teacher).bench_local_refs(|(database, _)| {
        database.import(&Import::read(&other.path().join(FILE_NAME)).unwrap()).unwrap()
    });
}

/// The teacher's, which is 0, or a desk's, among 30 computers that have played 100,000 rounds.
#[divan::bench(args = [0, 30], sample_count = 10)]
fn exchange_with_nothing_new(bencher: Bencher, number: usize) {
    let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let computer = |number: usize| Computer { host: "desk".into(), data_folder: home.path().join(number.to_string()) };
    let (_, lists) = class_in(&computer(0).data_folder);
    computer(0).exchange(&Step::Share { folder: folder.path().into(), take_over: false }, 1).unwrap();
    for desk in (1..=30).map(computer) {
        desk.exchange(&Step::Join(folder.path().into()), 2).unwrap();
    }
    for desk in (1..=30).map(computer) {
        Database::open(&desk.data_folder, Access::Write).unwrap().commit(&lessons(&lists, 3334)).unwrap();
        desk.exchange(&Step::Sync, 3).unwrap();
    }
    computer(number).exchange(&Step::Sync, 4).unwrap();
    bencher.bench(|| computer(number).exchange(&Step::Sync, 5).unwrap());
}

#[divan::bench(sample_count = 100, sample_size = 1)]
fn plan_5x5(bencher: Bencher) {
    let (mut random, mut lengths) = (Random::seed_from_u64(1), Vec::new());
    bencher
        .with_inputs(|| Puzzle::new_game(Size::Five, Level::Advance, Picture::None, &mut random).board())
        .bench_local_values(|board| lengths.push(solver::good_plan(board, &AtomicBool::new(false)).unwrap().length()));
    eprintln!("{:.1} moves on average", lengths.iter().sum::<usize>() as f64 / lengths.len() as f64);
}
