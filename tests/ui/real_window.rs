//! The real program in a real window, under Xvfb. Each test says what it needs, and runs with `--include-ignored`.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::{fs, thread};

use zbus::blocking::MessageIterator;

use crate::desktop::{Desktop, PARLOUR, Stopped, eventually};
use crate::screen_reader::ScreenReader;

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn with_no_font_it_says_what_to_install() {
    let desktop = Desktop::start();
    let configuration = desktop.home.path().join("fonts.conf");
    fs::write(&configuration, "<fontconfig/>").unwrap();
    let ended = desktop.command("timeout", "60").arg(PARLOUR).env("FONTCONFIG_FILE", configuration).output().unwrap();
    let said = String::from_utf8(ended.stderr).unwrap();
    assert!(said.contains("no font was found") && !said.contains("panicked"), "{said}");
    assert_eq!(ended.status.code(), Some(1));
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn the_puzzle_is_won_in_a_real_window_and_sigterm_ends_it_cleanly() {
    let desktop = Desktop::start();
    let mut game = desktop.open("puzzle --board 123456078");
    desktop
        .press_until("Left", || desktop.run(PARLOUR, "records").contains(",puzzle,Player 1,,won,no,3,beginner,2,2,"));
    Command::new("sh").args(["-c", &format!("kill {}", game.0.id())]).status().unwrap();
    assert_eq!(game.0.wait().unwrap().code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn dead_keys_and_the_users_own_compose_sequences_type_a_name() {
    let desktop = Desktop::start();
    fs::write(desktop.home.path().join(".XCompose"), "include \"%L\"\n<Multi_key> <q> <q> : \"ŋ\"\n").unwrap();
    // The first key from xdotool brings its own keyboard's layout.
    desktop.run("xdotool", "key shift");
    desktop.run("setxkbmap", "de -option compose:menu");
    let _game = desktop.open("tictactoe");
    let name = "O dead_acute space dead_acute e dead_grave BackSpace space Multi_key q q";
    let records = || desktop.run(PARLOUR, "records");
    desktop
        .press_until(&format!("Escape alt+g n alt+o n ctrl+a {name} Return 1 4 2 5 3"), || records().contains("won"));
    assert!(records().contains(",O'é ŋ,"), "{}", records());
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon and at-spi2-core"]
fn a_screen_reader_is_told_which_controls_have_gone_in_the_form_that_it_accepts() {
    let desktop = Desktop::start();
    let bus = ScreenReader::start(&desktop).bus;
    let removals = MessageIterator::for_match_rule("type='signal',member='RemoveAccessible'", &bus, None).unwrap();
    let (tell, told) = mpsc::channel();
    // zbus reads a structure and its flattened fields alike, so the signature is sought in the bytes.
    let is_structure = |signal: &zbus::Message| signal.data().windows(6).any(|bytes| bytes == b"\x04(so)\0");
    thread::spawn(move || removals.map_while(Result::ok).filter(is_structure).try_for_each(|_| tell.send(())));

    let _game = desktop.open("tictactoe");
    desktop.press_until("F1 Escape", || told.try_recv().is_ok());
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and dbus-daemon"]
fn shortcuts_and_access_keys_work_under_russian_and_greek_layouts() {
    for (layout, [g, n, z]) in
        [("ru", ["Cyrillic_pe", "Cyrillic_te", "Cyrillic_ya"]), ("gr", ["Greek_gamma", "Greek_nu", "Greek_zeta"])]
    {
        let desktop = Desktop::start();
        desktop.run("xdotool", "key shift");
        desktop.run("setxkbmap", layout);
        let _game = desktop.open("tictactoe");
        // Alt+G and N start afresh; the move to 9 is taken back with Ctrl+Z; without that, X does not win.
        let keys = format!("Escape alt+{g} {n} 9 ctrl+{z} 1 4 2 5 3");
        desktop.press_until(&keys, || desktop.run(PARLOUR, "records").contains(",Player X,Player O,won,"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and dbus-daemon"]
fn a_french_keyboards_top_row_needs_no_shift() {
    let desktop = Desktop::start();
    desktop.run("xdotool", "key shift");
    desktop.run("setxkbmap", "fr");
    let _game = desktop.open("");
    // Ctrl+4, and then 1, 4, 2, 5 and 3.
    let keys = "Escape ctrl+apostrophe alt+r ampersand apostrophe eacute parenleft quotedbl";
    desktop.press_until(keys, || desktop.run(PARLOUR, "records").contains(",Player X,Player O,won,"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn the_window_opens_on_two_thirds_of_the_screen_and_then_as_it_was_left() {
    let desktop = Desktop::start();
    let has_size = |size| desktop.run("xdotool", "getwindowfocus getwindowgeometry").contains(size);
    let mut game = desktop.open("");
    eventually(|| has_size("853x533"));
    desktop.run("xdotool", "getwindowfocus windowsize --sync 700 500");
    desktop.run("xdotool", "sleep 1 key alt+x");
    assert!(game.0.wait().unwrap().success());
    let _game = desktop.open("");
    eventually(|| has_size("700x500"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn a_window_too_wide_to_draw_is_made_narrower() {
    let desktop = Desktop::start();
    let mut game = desktop.open("puzzle --board 123456078");
    desktop.run("xdotool", "search --name Parlour windowsize 32767 480");
    eventually(|| desktop.run("xdotool", "search --name Parlour getwindowgeometry").contains("16000x480"));
    desktop.press_until("Left", || desktop.run(PARLOUR, "records").contains(",won,"));
    assert!(game.0.try_wait().unwrap().is_none());
}

/// With no desktop portal the picker is zenity, and this script stands in for it.
fn with_picker(script: &str) -> Desktop {
    let mut desktop = Desktop::start();
    let picker = desktop.home.path().join("zenity");
    fs::write(&picker, format!("#!/bin/sh\necho $$ >>pickers\n{script}")).unwrap();
    fs::set_permissions(picker, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", desktop.home.path().display(), std::env::var("PATH").unwrap());
    desktop.variables.insert(0, ("PATH", path));
    desktop
}

#[test]
#[ignore = "needs Xvfb, xdotool, dbus-daemon and pkill"]
fn there_is_one_file_picker_at_most_and_it_goes_with_the_window() {
    let desktop = with_picker("while sleep 0.1; do :; done");
    let reader = ScreenReader::start(&desktop);
    let mut game = desktop.open("puzzle");
    let pickers = || fs::read_to_string(desktop.home.path().join("pickers")).unwrap_or_default();
    reader.press("pictures picture-photo");
    eventually(|| !pickers().is_empty());
    reader.press("pictures picture-photo");
    eventually(|| reader.name("picture-photo").is_none());
    desktop.run("xdotool", "key alt+x");
    game.0.wait().unwrap();
    assert_eq!(pickers().lines().count(), 1);
    eventually(|| fs::read(format!("/proc/{}/cmdline", pickers().trim())).unwrap_or_default().is_empty());
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn a_picker_that_fails_slowly_is_followed_by_the_path_box() {
    let desktop = with_picker("sleep 1; exit 1");
    let reader = ScreenReader::start(&desktop);
    let _game = desktop.open("puzzle");
    reader.press("pictures picture-photo");
    eventually(|| reader.name("path").is_some());
}

#[test]
#[ignore = "needs Xvfb, xdotool, dbus-daemon and pulseaudio"]
fn a_move_is_heard_and_the_device_is_let_go_at_rest_or_lost_in_silence() {
    let desktop = Desktop::start();
    let modules = "-n --exit-idle-time=-1 -L module-native-protocol-unix -L module-null-sink";
    let server = Stopped(desktop.command("pulseaudio", modules).stderr(Stdio::null()).spawn().unwrap());
    eventually(|| desktop.command("pactl", "info").output().unwrap().status.success());
    let [recording, errors] = ["recording", "errors"].map(|name| desktop.home.path().join(name));
    let mut record = desktop.command("parec", "-d null.monitor --format=s16le --channels=1 --latency-msec=50");
    let _recorder =
        Stopped(record.stdout(fs::File::create(&recording).unwrap()).stderr(Stdio::null()).spawn().unwrap());
    let _game =
        desktop.focus(desktop.command(PARLOUR, "puzzle --board 123456078").stderr(fs::File::create(&errors).unwrap()));
    let is_playing = || !desktop.run("pactl", "list short sink-inputs").is_empty();
    assert!(!is_playing());
    let loudest = || fs::read(&recording).unwrap().as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).max();
    desktop.press_until("Right", || loudest() > Some(2000));
    assert!(loudest() < Some(i16::MAX / 2) && is_playing());
    eventually(|| !is_playing());
    desktop.press_until("Right", is_playing);
    drop(server);
    desktop.press_until("Left", || desktop.run(PARLOUR, "records").contains(",won,"));
    assert_eq!(fs::read_to_string(errors).unwrap(), "");
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn with_no_sound_device_play_goes_on_and_nothing_is_printed() {
    let desktop = Desktop::start();
    let errors = desktop.home.path().join("errors");
    let _game =
        desktop.focus(desktop.command(PARLOUR, "puzzle --board 123456078").stderr(fs::File::create(&errors).unwrap()));
    desktop.press_until("Left", || desktop.run(PARLOUR, "records").contains(",won,"));
    assert_eq!(fs::read_to_string(errors).unwrap(), "");
}
