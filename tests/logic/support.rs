//! What several test modules share.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use parlour::internals::rules::players::{Face, Person, Player, PlayerId, Seat};
use parlour::internals::rules::results::Finish;
use parlour::internals::rules::room::RoomChange;
use parlour::internals::rules::{Game, Random};
use parlour::internals::store::Change;
use parlour::internals::words::{self, Reading, ReadingChoices};
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    from_json(&serde_json::to_string(value).unwrap())
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

/// A data folder with the file of that version.
pub fn fixture(version: u32) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(format!("tests/fixtures/parlour-{version}.db"), folder.path().join("parlour.db")).unwrap();
    folder
}

pub const NOON: i64 = 1_800_000_000;

/// The same name always gives the same player.
pub fn person(name: &str) -> Person {
    Person { id: PlayerId(crc32fast::hash(name.as_bytes()).into()), name: name.into(), face: Face(0), stand_in: None }
}

pub fn named(name: &str) -> Player {
    Player::Named(person(name).id)
}

/// A round of tic-tac-toe that `winner` won.
pub fn victory(winner: &str, loser: &str) -> Finish {
    Finish::between(Game::TicTacToe, [named(winner), named(loser)], Some(Seat::First))
}

pub fn new_player(name: &str) -> Change {
    Change::Room(RoomChange::NewPlayer(person(name)))
}

/// Makes these players, and records these games.
pub fn changes(names: &[&str], finishes: impl IntoIterator<Item = Finish>) -> Vec<Change> {
    let players = names.iter().map(|name| new_player(name));
    players.chain(finishes.into_iter().map(|finish| Change::Finish(finish, NOON))).collect()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Reading {
    words::read(
        &words::Input::pasted(bytes),
        &ReadingChoices { likely_languages: vec!["en".into()], ..ReadingChoices::default() },
    )
    .unwrap()
}

/// A reading as `word=clue` pairs joined by `|`.
pub fn found(reading: &Reading) -> String {
    let pairs = reading.list.entries().iter().map(|entry| format!("{}={}", entry.word(), entry.clue()));
    pairs.map(|pair| pair.trim_end_matches('=').to_owned()).collect::<Vec<_>>().join("|")
}

pub struct Run {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

/// Runs the real program with `home` as its home folder, and no display.
pub fn parlour(home: &Path, arguments: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
    command.args(arguments);
    run(command, home, input)
}

pub fn run(mut command: Command, home: &Path, input: &[u8]) -> Run {
    command.current_dir(home).env("HOME", home);
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
        command.env_remove(variable);
    }
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let ended = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: ended.status.code().unwrap(), output: text(ended.stdout), errors: text(ended.stderr) }
}
