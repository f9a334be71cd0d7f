//! The settings file, through the real program where it can be.

use std::fs;

use parlour::internals::config;
use parlour::internals::rules::Game;
use tempfile::TempDir;

use crate::support::parlour;

/// A folder with the sample's keys all in use, and the files that they name.
fn museum() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let is_key = |line: &&str| line.starts_with(char::is_alphabetic);
    let lines = config::SAMPLE.lines().map(|line| line.strip_prefix('#').filter(is_key).unwrap_or(line));
    fs::create_dir(folder.path().join("etc")).unwrap();
    fs::write(folder.path().join("etc/all.toml"), lines.collect::<Vec<_>>().join("\n")).unwrap();
    fs::write(folder.path().join("etc/ships.csv"), "Word;Clue\nketch;Two masts").unwrap();
    for name in ["etc/logo.png", "etc/ship.jpg"] {
        image::RgbImage::new(8, 6).save(folder.path().join(name)).unwrap();
    }
    folder
}

fn faults(folder: &TempDir, text: &str) -> Vec<String> {
    fs::write(folder.path().join("etc/bad.toml"), text).unwrap();
    let [checked, started] = [&["config", "check"][..], &["--config"]]
        .map(|it| parlour(folder.path(), &[it, &["etc/bad.toml"]].concat(), b""));
    assert_eq!((checked.status, started.status, &checked.errors), (2, 2, &started.errors));
    checked.errors.lines().filter_map(|line| Some(line.split_once("etc/bad.toml, ")?.1.to_owned())).collect()
}

#[test]
fn the_sample_passes_as_it_is_and_with_every_key_in_use() {
    let folder = museum();
    fs::write(folder.path().join("sample.toml"), parlour(folder.path(), &["config", "sample"], b"").output).unwrap();
    for file in ["sample.toml", "etc/all.toml"] {
        let run = parlour(folder.path(), &["config", "check", file], b"");
        assert_eq!(run.status, 0, "{}", run.errors);
    }
    let launch = config::read(&folder.path().join("etc/all.toml"), config::Depth::Headers).unwrap().launch;
    assert_eq!(
        (launch.branding.name.unwrap().get("en"), launch.branding.accent),
        ("Harbour Museum Games", Some([138, 28, 28]))
    );
    assert_eq!(
        (launch.games, launch.rotation, launch.hangman.lists[0].name.as_str()),
        (vec![Game::Guess, Game::Puzzle, Game::Hangman, Game::TicTacToe], Some(90), "ships")
    );
    assert!(
        launch.kiosk
            && launch.restrictions.no_menus
            && launch.restrictions.free_text == Some(false)
            && launch.restrictions.locked
    );
}

#[test]
fn every_fault_is_given_with_its_line_key_and_cause() {
    let text = "nmae = 'A'\nrotate = 45\ngames = ['chess']\nmenus = 'no'\nsize = 3\nidle-reset = -1\n[theme]\naccent = 'red'\n\
                sound = false\n[puzzle]\nlevel = 'hard'\npictures = [\n{ file = 'ships.csv' },\n{ file = 'ship.jpg', captoin = '' },\n]\n\
                [hangman]\nlists = ['ships.csv', 'lost.csv', 'logo.png']\n[chess]";
    let wanted = [
        "line 1, `nmae`: there is no such key",
        "line 2, `rotate`: it takes 0, 90, 180 or 270",
        "line 3, `games`: there is no `chess`",
        "line 4, `menus`: it takes true or false, and not a text",
        "line 5, `size`: it belongs under [puzzle]",
        "line 6, `idle-reset`: it takes 0 to 86400 seconds",
        "line 8, `theme.accent`: a colour is 3 or 6 hex digits",
        "line 9, `theme.sound`: it belongs at the top",
        "line 11, `puzzle.level`: there is no `hard`",
        "line 13, `puzzle.pictures`: etc/ships.csv: it is not a PNG",
        "line 14, `puzzle.pictures`: there is no `captoin`",
        "line 17, `hangman.lists`: etc/lost.csv: it cannot be read",
        "line 17, `hangman.lists`: etc/logo.png: it is not a word list",
        "line 18, `chess`: there is no such key",
    ];
    let found = faults(&museum(), text);
    assert!(
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(it, start)| it.starts_with(start)),
        "{found:#?}"
    );
}

#[test]
fn so_is_a_slip_in_the_syntax_or_a_setting_that_leaves_nothing_to_play() {
    let folder = museum();
    for (text, start) in [
        ("kiosk = true\nname = Harbour", "line 2, `name`: "),
        ("[hangman]\nbuilt-in = false", "line 2, `hangman.built-in`: it leaves no words"),
        ("sound = { on = true }", "line 1, `sound`: it takes true or false, and not a table"),
        ("name = { en = 'A', it = 'B' }", "line 1, `name`: there is no `it`"),
        ("name = ['A']", "line 1, `name`: it takes a text, in quotes, and not a list"),
        (
            "[hangman]\nlists = [{ file = 'ships.csv', language = 'en' }]\nbuilt-in = false",
            "line 3, `hangman.built-in`: it leaves no words, since there are no `lists` for `de`",
        ),
        ("games = []", "line 1, `games`: it needs at least one"),
    ] {
        let found = faults(&folder, text);
        assert!(found[0].starts_with(start), "{found:?}");
    }
}

#[test]
fn a_file_from_notepad_and_names_in_capitals_are_read() {
    let (folder, text) = (museum(), "\u{feff}name = 'Musée'\r\ngames = ['Puzzle']\r\n[theme]\r\nmode = 'Dark'\r\n");
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(folder.path().join("a.toml"), bytes).unwrap();
        let launch = config::read(&folder.path().join("a.toml"), config::Depth::Headers).unwrap().launch;
        assert_eq!((launch.branding.name.unwrap().get("fr"), launch.games), ("Musée", vec![Game::Puzzle]));
    }
}

#[test]
fn a_flag_wins_over_its_key() {
    let folder = museum();
    fs::write(folder.path().join("a.toml"), "games = ['puzzle']").unwrap();
    let run = |flags: &[&str]| parlour(folder.path(), &[&["guess", "--config", "a.toml"], flags].concat(), b"");
    assert!(run(&[]).errors.contains("the settings file leaves out guess"));
    assert_eq!(run(&["--games", "guess"]).status, 1, "it gets as far as the display");
}

#[test]
fn kept_lists_stand_in_for_the_built_in_ones() {
    let folder = museum();
    fs::write(folder.path().join("a.toml"), "kiosk = true\nhangman.built-in = false").unwrap();
    assert_eq!(parlour(folder.path(), &["words", "add", "etc/ships.csv"], b"").status, 0);
    let run = parlour(folder.path(), &["config", "check", "a.toml"], b"");
    assert!(run.status == 0 && run.errors.is_empty(), "{}", run.errors);
}

#[test]
fn only_the_check_tells_of_a_lists_header() {
    let folder = museum();
    fs::write(folder.path().join("a.csv"), "Word,Clue\nketch,Two masts").unwrap();
    fs::write(folder.path().join("a.toml"), "hangman.lists = ['a.csv']").unwrap();
    let tells = |arguments: &[&str]| parlour(folder.path(), arguments, b"").errors.contains("header");
    assert_eq!([tells(&["config", "check", "a.toml"]), tells(&["--config", "a.toml"])], [true, false]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_picture_that_is_too_large_for_the_memory_gets_a_message() {
    let (folder, mut huge) = (museum(), b"\x89PNG\r\n\x1a\n".to_vec());
    // It says that it is 14,000 pixels square.
    for chunk in [&b"IHDR\0\0\x36\xb0\0\0\x36\xb0\x08\x02\0\0\0"[..], b"IDAT"] {
        huge.extend([&(chunk.len() as u32 - 4).to_be_bytes(), chunk, &crc32fast::hash(chunk).to_be_bytes()].concat());
    }
    fs::write(folder.path().join("huge.png"), huge).unwrap();
    fs::write(folder.path().join("a.toml"), "logo = 'huge.png'").unwrap();
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -d 450000 && exec \"$0\" config check a.toml", env!("CARGO_BIN_EXE_parlour")]);
    let run = crate::support::run(command, folder.path(), b"");
    assert!(run.status == 2 && run.errors.contains("not enough memory"), "{}", run.errors);
}

#[test]
fn the_check_notes_each_text_that_is_missing_in_a_language() {
    let folder = museum();
    let text = "languages = ['de', 'en']\nname = 'All'\ncredits = { fr = 'Merci', de = 'Danke' }\n\
                puzzle.pictures = [{ file = 'ship.jpg', caption = { en = 'A', de = 'B' }, fact = { en = 'C' } }]";
    fs::write(folder.path().join("etc/a.toml"), text).unwrap();
    let run = parlour(folder.path(), &["config", "check", "etc/a.toml"], b"");
    let notes = [
        "parlour: note: `credits` has no text in en, so the de one stands in",
        "parlour: note: the `fact` of etc/ship.jpg has no text in de, so the en one stands in",
    ];
    assert_eq!((run.status, run.errors.lines().collect::<Vec<_>>()), (0, notes.into()));
}

#[test]
fn a_picture_that_is_damaged_past_its_header_is_found_by_the_check_alone() {
    let folder = museum();
    let png = fs::read(folder.path().join("etc/logo.png")).unwrap();
    fs::write(folder.path().join("cut.png"), &png[..45]).unwrap();
    fs::write(folder.path().join("a.toml"), "puzzle.pictures = ['cut.png']").unwrap();
    let passes = |depth| config::read(&folder.path().join("a.toml"), depth).is_ok();
    assert_eq!([config::Depth::Headers, config::Depth::Whole].map(passes), [true, false]);
}

#[test]
fn a_key_or_a_name_cannot_forge_a_line_of_the_log() {
    let folder = museum();
    for text in [r#""a\nparlour: visit" = 1"#, r#"games = ["a\rb\u001b[2J"]"#, r#"logo = "a\u0085\u2028b.png""#] {
        fs::write(folder.path().join("a.toml"), text).unwrap();
        let errors = parlour(folder.path(), &["config", "check", "a.toml"], b"").errors;
        assert!(!errors.trim_end().contains(|it: char| it.is_control() || it == '\u{2028}'), "{errors:?}");
    }
}

#[test]
fn a_file_with_very_many_faults_names_the_first_hundred() {
    let text = (0..50_000).map(|number| format!("k{number} = 1")).collect::<Vec<_>>().join("\n");
    assert_eq!(faults(&museum(), &text).len(), 100);
}

#[test]
fn the_check_notes_a_language_that_has_no_list_and_a_list_that_has_no_name() {
    let folder = museum();
    fs::write(folder.path().join("etc/ships.csv"), "ketch\nyawl").unwrap();
    let no_list = "parlour: note: none of the `lists` is offered in de";
    let no_name = "parlour: note: the list ships has no `name`, so it has its file's in en, de";
    for (languages, list, notes) in [
        ("'en', 'de'", "{ file = 'ships.csv', language = 'en', name = 'Ships' }", &[no_list][..]),
        ("'en', 'de'", "'ships.csv'", &[no_name]),
        ("'en', 'de'", "{ file = 'ships.csv', name = { en = 'Ships', de = 'Schiffe' } }", &[]),
        ("'en'", "'ships.csv'", &[]),
    ] {
        fs::write(folder.path().join("etc/a.toml"), format!("languages = [{languages}]\nhangman.lists = [{list}]"))
            .unwrap();
        let run = parlour(folder.path(), &["config", "check", "etc/a.toml"], b"");
        assert_eq!((run.status, run.errors.lines().collect::<Vec<_>>()), (0, notes.into()), "{list}");
    }
}
