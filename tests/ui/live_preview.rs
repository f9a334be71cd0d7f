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
fn every_game_is_played_and_each_edit_shows_with_the_game_and_its_dialog_as_they_were() {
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

    let edit = |file: &str, from: &str, to: &str| {
        let file = copy.join("ui").join(file);
        let text = fs::read_to_string(&file).unwrap();
        assert!(text.contains(from), "{from}");
        fs::write(&file, text.replace(from, to)).unwrap();
    };
    edit("games/puzzle/form.slint", r#""Move {}""#, r#""Slide {}""#);
    eventually(|| shows("moves", "Slide 1"));
    assert!(shows("cell-7", "7, row 3"));
    play("Left", "cell-8", "5, row 3");

    // Nothing else in the window has these colours.
    let has_colour = |colour: &str| desktop.run("convert", "x:root -depth 8 -unique-colors txt:-").contains(colour);
    let patch = |colour: &str| format!(r#"<rect width="9999" height="9999" fill="{colour}"/></svg>"#);
    edit("games/puzzle/art/meadow-day.svg", "</svg>", &patch("#FF00FE"));
    eventually(|| has_colour("#FF00FE"));
    reader.press("pictures picture-fish");
    eventually(|| shows("moves", "Slide 0"));
    edit("games/puzzle/pictures/fish.svg", "</svg>", &patch("#01FF02"));
    eventually(|| has_colour("#01FF02"));
    let new = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">"#.to_owned() + &patch("#03FEFD");
    fs::write(copy.join("ui/kit/faces/newt.svg"), new).unwrap();
    edit(
        "kit/faces.slint",
        r#""fox", image: @image-url("faces/fox.svg")"#,
        r#""newt", image: @image-url("faces/newt.svg")"#,
    );
    eventually(|| has_colour("#03FEFD"));

    play("ctrl+0 F1", "dialog", "Pick a card");
    // This one is saved as by an editor's "safe write".
    let file = copy.join("ui/games/puzzle/state.slint");
    fs::write(copy.join("new"), fs::read_to_string(&file).unwrap().replace("Sliding Puzzle", "Shuffle")).unwrap();
    fs::rename(copy.join("new"), file).unwrap();
    eventually(|| shows("open-puzzle", "Shuffle"));
    assert!(shows("dialog", "Pick a card"));
}
