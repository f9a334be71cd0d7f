//! The commands that open the window: their arguments are checked against each other first.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::arguments::{Arguments, Command};
use super::{Failure, lists, print};
use crate::config::{self, Config, Depth};
use crate::launch::{GivenList, Launch};
use crate::platform::{folders, log};
use crate::rules::Game;
use crate::store::{Access, Database};
use crate::words;

const DEFAULT_IDLE_SECONDS: u32 = 120;

fn read_config(file: &Path, depth: Depth, data_folder: &Path) -> Result<Config, Failure> {
    let mut config = config::read(file, depth).map_err(Failure::Settings)?;
    let has_kept_lists =
        || Database::open(data_folder, Access::Read).and_then(|it| it.lists()).is_ok_and(|it| !it.is_empty());
    if let Some(fault) = config.fault_without_kept_lists.take().filter(|_| !has_kept_lists()) {
        return Err(Failure::Input(fault));
    }
    Ok(config)
}

/// Reports all that had to be guessed or left out in its lists.
pub fn check_config(file: &Path, data_folder: &Path) -> Result<(), Failure> {
    let Config { notes, remarks, .. } = read_config(file, Depth::Whole, data_folder)?;
    for (list, warnings, left_out) in &remarks {
        lists::report(&format!("{}: ", list.display()), warnings, left_out);
    }
    for note in notes {
        log(format!("note: {note}"));
    }
    print(format!("{}: no fault was found\n", file.display()))
}

/// A flag wins over the settings file.
pub fn run(arguments: &Arguments, data_folder: PathBuf) -> Result<(), Failure> {
    let config = arguments.config.as_deref().map(|file| read_config(file, Depth::Headers, &data_folder));
    let Config { launch: set, idle_seconds, remarks, .. } = config.transpose()?.unwrap_or_default();
    for (list, warnings, _) in &remarks {
        lists::report(&format!("{}: ", list.display()), warnings, &[]);
    }
    let idle_seconds = arguments.idle_reset.or(idle_seconds).unwrap_or(DEFAULT_IDLE_SECONDS);
    let kiosk = arguments.kiosk || set.kiosk;
    let games = if arguments.games.is_empty() { &set.games } else { &arguments.games };
    let mut launch = Launch {
        game: arguments.game,
        games: Game::ALL.iter().copied().filter(|game| games.is_empty() || games.contains(game)).collect(),
        seed: arguments.seed,
        language: arguments.language.as_deref().map(str::to_lowercase),
        data_folder,
        cache_folder: folders::cache(),
        kiosk,
        idle_reset: (kiosk && idle_seconds > 0).then(|| Duration::from_secs(idle_seconds.into())),
        rotation: arguments.rotate.or(set.rotation),
        ..set
    };
    if arguments.unlock {
        launch.pupil_mode = Some(false);
    }
    let puzzle = &mut launch.puzzle;
    let hangman = &mut launch.hangman;
    match arguments.command {
        Some(Command::Puzzle { board, level, size }) => {
            (puzzle.board, puzzle.level, puzzle.size) = (board, level.or(puzzle.level), size.or(puzzle.size));
        }
        Some(Command::Hangman { ref word, rules, ref words, ref reading }) => {
            let read = |file: &PathBuf| {
                lists::read(file, reading, arguments).map(|list| GivenList::new(words::name_from_path(file), list))
            };
            (hangman.word, hangman.rules) = (word.clone(), rules.or(hangman.rules));
            hangman.list = words.as_ref().map(read).transpose()?;
        }
        _ => {}
    }
    match conflict(arguments, &launch) {
        Some(message) => Err(Failure::Input(message)),
        None => open(launch).map_err(Failure::System),
    }
}

/// Whether this is a kiosk on a bare display, where nobody would see a message on standard error.
pub fn is_unattended() -> bool {
    let has = |word: &str| std::env::args_os().any(|given| given.to_string_lossy().split('=').next() == Some(word));
    let is_bare = cfg!(all(feature = "kms", not(feature = "desktop")));
    is_bare
        && (has("--kiosk") || has("--config"))
        && !["class", "config", "words", "records", "solve"].into_iter().any(has)
        && !io::stderr().is_terminal()
}

/// The fault stays on the screen until the program is stopped. The message is in the log already, so a display that fails adds nothing.
pub fn show_fault(message: String) {
    let games = Game::ALL.to_vec();
    let fault = Some(message);
    _ = open(Launch { games, fault, kiosk: true, ..Launch::default() });
}

fn conflict(arguments: &Arguments, launch: &Launch) -> Option<String> {
    if let Some(game) = launch.game.filter(|game| !launch.games.contains(game)) {
        return Some(format!(
            "{} leaves out {}",
            if arguments.games.is_empty() { "the settings file" } else { "--games" },
            game.id()
        ));
    }
    if let Some(Command::Puzzle { board: Some(board), size: Some(size), .. }) = arguments.command
        && board.size() != size
    {
        return Some(format!("--size is {}, but --board has {} tiles a side", size.side(), board.size().side()));
    }
    if arguments.idle_reset.is_some() && !launch.kiosk {
        return Some("--idle-reset needs --kiosk".into());
    }
    let turned = arguments.rotate.is_some_and(|degrees| degrees != 0);
    (turned && cfg!(feature = "desktop"))
        .then(|| "--rotate is for a bare display; on a desktop, turn the screen in the system's settings".into())
}

#[cfg(feature = "gui")]
use crate::gui::open;

#[cfg(not(feature = "gui"))]
fn open(_: Launch) -> Result<(), String> {
    Err("this build has no display: build it with the `desktop` or the `kms` feature".into())
}
