//! The commands that open the window: their arguments are checked against each other first.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::arguments::{Arguments, Command};
use super::{Failure, lists};
use crate::launch::{HangmanLaunch, Launch, PuzzleLaunch};
use crate::platform::folders;
use crate::rules::Game;
use crate::words;

const DEFAULT_IDLE_SECONDS: u32 = 120;

pub fn run(arguments: &Arguments, data_folder: PathBuf) -> Result<(), Failure> {
    let idle_seconds = arguments.idle_reset.unwrap_or(DEFAULT_IDLE_SECONDS);
    let mut launch = Launch {
        game: arguments.game,
        games: Game::ALL
            .iter()
            .copied()
            .filter(|game| arguments.games.is_empty() || arguments.games.contains(game))
            .collect(),
        seed: arguments.seed,
        language: arguments.language.as_deref().map(str::to_lowercase),
        data_folder,
        cache_folder: folders::cache(),
        kiosk: arguments.kiosk,
        idle_reset: (arguments.kiosk && idle_seconds > 0).then(|| Duration::from_secs(idle_seconds.into())),
        rotation: arguments.rotate,
        ..Launch::default()
    };
    match arguments.command {
        Some(Command::Puzzle { board, level, size }) => launch.puzzle = PuzzleLaunch { board, level, size },
        Some(Command::Hangman { ref word, rules, ref words, ref reading }) => {
            let read = |file: &PathBuf| {
                lists::read(file, reading, arguments).map(|list| (words::name_from_path(file), Arc::new(list)))
            };
            let list = words.as_ref().map(read).transpose()?;
            launch.hangman = HangmanLaunch { word: word.clone(), rules, list };
        }
        _ => {}
    }
    match conflict(arguments, &launch) {
        Some(message) => Err(Failure::Input(message)),
        None => open(launch).map_err(Failure::System),
    }
}

fn conflict(arguments: &Arguments, launch: &Launch) -> Option<String> {
    if let Some(game) = launch.game.filter(|game| !launch.games.contains(game)) {
        return Some(format!("--games leaves out {}", game.id()));
    }
    if let PuzzleLaunch { board: Some(board), size: Some(size), .. } = launch.puzzle
        && board.size() != size
    {
        return Some(format!("--size is {}, but --board has {} tiles a side", size.side(), board.size().side()));
    }
    if arguments.idle_reset.is_some() && !launch.kiosk {
        return Some("--idle-reset needs --kiosk".into());
    }
    let turned = launch.rotation.is_some_and(|degrees| degrees != 0);
    (turned && cfg!(feature = "desktop"))
        .then(|| "--rotate is for a bare display; on a desktop, turn the screen in the system's settings".into())
}

#[cfg(feature = "gui")]
use crate::gui::open;

#[cfg(not(feature = "gui"))]
fn open(_: Launch) -> Result<(), String> {
    Err("this build has no display: build it with the `desktop` or the `kms` feature".into())
}
