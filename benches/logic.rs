//! Times word lists, the store and the 5×5 solver. docs/performance.md has the figures.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use divan::{Bencher, black_box};
use parlour::internals::rules::hangman::{Entry, Play, Rules, WordList};
use parlour::internals::rules::lists::Source;
use parlour::internals::rules::players::{Face, Person, Player, PlayerId};
use parlour::internals::rules::puzzle::{Level, Puzzle, Size};
use parlour::internals::rules::results::{Finish, Verdict};
use parlour::internals::rules::{Game, Random, solver};
use parlour::internals::store::{Access, Change, Database, StoreThread};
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
    let finish = Finish { solve, ..Finish::new(Game::Puzzle, [(Player::Unnamed, Verdict::Won)]) };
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
    Change::NewPlayer(Person { id: PlayerId(number), name: format!("Pupil {number}"), face: Face(0) })
}

/// One guess, from the key to the disk, once one pupil has been through one list, or 30 through 40 each.
#[divan::bench(args = [1, 30], sample_count = 200, sample_size = 1)]
fn guess_a_letter(bencher: Bencher, pupils: i64) {
    let lists = if pupils == 1 { 1 } else { 40 };
    let (folder, seeded) = (tempfile::tempdir().unwrap(), || Random::seed_from_u64(1));
    let entries = (0..20).flat_map(|number| Entry::new(&format!("word {number}"), "")).collect();
    let list = Arc::new(WordList::in_language(entries, "en"));
    let mut play = Play::new(Rules::UntilSolved, None, Source::Given(String::new()), seeded(), seeded());
    for number in 0..pupils {
        play.choose_player(Some(PlayerId(number)));
        play.take_progress(None);
        for week in 0..lists {
            play.choose_list(Source::Given(format!("Week {week}")), Some(Arc::clone(&list)));
            (0..19).for_each(|_| play.next_word());
        }
    }
    let save = |play: &mut Play, players: Vec<Change>| {
        let changes: Vec<_> = players.into_iter().chain(play.take_changes().into_iter().map(Change::Hangman)).collect();
        Database::open(folder.path(), Access::Write).unwrap().commit(&changes).unwrap();
    };
    save(&mut play, (0..pupils).map(pupil).collect());
    bencher.bench_local(|| {
        // Each run starts the word afresh, by a change of rules.
        play.choose_rules(if play.rules() == Rules::TenMisses { Rules::UntilSolved } else { Rules::TenMisses });
        play.guess("w");
        save(&mut play, Vec::new());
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

#[divan::bench(sample_count = 100, sample_size = 1)]
fn plan_5x5(bencher: Bencher) {
    let (mut random, mut lengths) = (Random::seed_from_u64(1), Vec::new());
    bencher
        .with_inputs(|| Puzzle::new_game(Size::Five, Level::Advance, &mut random).board())
        .bench_local_values(|board| lengths.push(solver::good_plan(board, &AtomicBool::new(false)).unwrap().length()));
    eprintln!("{:.1} moves on average", lengths.iter().sum::<usize>() as f64 / lengths.len() as f64);
}
