//! `cargo preview`, run on a copy of the project whose markup is edited meanwhile.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::desktop::{Desktop, eventually};
use crate::screen_reader::ScreenReader;

const SOURCES: [&str; 11] = [
    ".cargo",
    "Cargo.lock",
    "Cargo.toml",
    "benches",
    "build.rs",
    "examples",
    "packaging",
    "solver",
    "src",
    "tests",
    "ui",
];

/// The copy keeps its build from one run to the next. `--version` builds the program without opening its window.
fn built_copy() -> PathBuf {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("live-preview");
    fs::create_dir_all(&copy).unwrap();
    let succeeds = |command: &mut Command| command.status().unwrap().success();
    assert!(succeeds(Command::new("rm").arg("-rf").args(SOURCES).current_dir(&copy)));
    assert!(succeeds(Command::new("cp").arg("-a").args(SOURCES).arg(&copy).current_dir(env!("CARGO_MANIFEST_DIR"))));
    assert!(succeeds(Command::new(env!("CARGO")).args(["preview", "--version"]).current_dir(&copy)));
    copy
}

#[test]
#[ignore = "needs Xvfb, xdotool, dbus-daemon and at-spi2-core, and some minutes for a build of its own"]
fn every_game_is_played_and_an_edited_label_shows_with_the_game_as_it_was() {
    let (copy, desktop) = (built_copy(), Desktop::start());
    let reader = ScreenReader::start(&desktop);
    let program = copy.join("target/preview/debug/parlour");
    let _game = desktop.focus(&mut desktop.command(program.to_str().unwrap(), "puzzle --board 281463075 --seed 1"));
    let shows = |id: &str, words: &str| reader.name(id).is_some_and(|name| name.contains(words));
    let play = |keys: &str, id: &str, words: &str| {
        desktop.run("xdotool", &format!("key --delay 300 {keys}"));
        eventually(|| shows(id, words));
    };
    eventually(|| shows("cell-1", "2, row 1"));
    play("Left", "cell-7", "7, row 3");
    play("ctrl+1 Return 9 Return", "score-1", "score: 1");
    play("ctrl+3 e", "word", "**ee*");
    play("ctrl+4 1 5", "cell-5", "O, row 2");
    play("ctrl+2", "moves", "Move 1");

    let form = copy.join("ui/games/puzzle/form.slint");
    fs::write(&form, fs::read_to_string(&form).unwrap().replace(r#""Move {}""#, r#""Slide {}""#)).unwrap();
    eventually(|| shows("moves", "Slide 1"));
    assert!(shows("cell-7", "7, row 3"));
    play("Left", "cell-8", "5, row 3");
}
