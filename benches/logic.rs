//! Times word lists, the store and the 5×5 solver. docs/performance.md has the figures.

use std::sync::atomic::AtomicBool;

use divan::{Bencher, black_box};
use parlour::internals::rules::puzzle::{Level, Puzzle, Size};
use parlour::internals::rules::records::{Finish, Player, Verdict};
use parlour::internals::rules::{Game, Random, solver};
use parlour::internals::store::{Access, Changes, Database, Edit, RoundChange, StoreThread, WordRound};
use parlour::internals::words::{self, Choices};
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
    bencher.bench(|| words::read(black_box(text.as_bytes()), &Choices::default()).unwrap());
}

/// The worst case for Records: every game is one player's, at one game.
fn folder_with(games: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let solve = Some(Puzzle::new_game(Size::Three, Level::Beginner, &mut Random::seed_from_u64(1)).figures());
    let finish = Finish { solve, ..Finish::new(Game::Puzzle, [(Player::Person("Ada".into()), Verdict::Won)]) };
    let edits = vec![("settings".into(), Edit::Replace("{}".into()))];
    let changes = Changes { finishes: vec![(finish, 0); games], edits, ..Changes::default() };
    Database::open(folder.path(), Access::Write).unwrap().commit(&changes).unwrap();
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
        database.summary(database.players().unwrap()[0].0, Game::Puzzle).unwrap()
    });
}

/// 30 pupils have played 100,000 rounds, all on one list.
#[divan::bench(args = [20, 3000], sample_count = 20)]
fn open_class_view(bencher: Bencher, words: usize) {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::seed_from_u64(1));
    let mut round = || WordRound {
        player: format!("Pupil {}", random.random_range(0..30)),
        word: format!("word {}", random.random_range(0..words)),
        list: "Week 1".into(),
        won: random.random(),
        ..WordRound::default()
    };
    let changes =
        Changes { rounds: (0..100_000).map(|_| RoundChange::Add(round(), 0)).collect(), ..Changes::default() };
    Database::open(folder.path(), Access::Write).unwrap().commit(&changes).unwrap();
    bencher.bench(|| {
        let database = Database::open_existing(folder.path()).unwrap();
        database.class(&database.played_lists().unwrap()[0]).unwrap()
    });
}

#[divan::bench(sample_count = 100, sample_size = 1)]
fn plan_5x5(bencher: Bencher) {
    let (mut random, mut lengths) = (Random::seed_from_u64(1), Vec::new());
    bencher
        .with_inputs(|| Puzzle::new_game(Size::Five, Level::Advance, &mut random).board())
        .bench_local_values(|board| lengths.push(solver::good_plan(board, &AtomicBool::new(false)).unwrap().length()));
    eprintln!("{:.1} moves on average", lengths.iter().sum::<usize>() as f64 / lengths.len() as f64);
}
