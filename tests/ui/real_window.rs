//! The real program in a real window, under Xvfb. Each test says what it needs, and runs with `--include-ignored`.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use std::collections::HashMap;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::{fs, thread};

use zbus::blocking::{MessageIterator, connection};
use zbus::zvariant::OwnedValue;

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
fn the_puzzle_is_won_in_a_real_window_and_sigterm_or_sighup_ends_it_cleanly() {
    for signal in ["TERM", "HUP"] {
        let desktop = Desktop::start();
        let mut game = desktop.open("puzzle --board 123456078");
        let is_won = || desktop.run(PARLOUR, "records").contains(",puzzle,Player 1,,won,no,3,beginner,2,2,");
        desktop.press("Left Left", is_won);
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", game.0.id())]).status().unwrap();
        assert_eq!(game.0.wait().unwrap().code(), Some(0), "{signal}");
    }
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
    desktop.press(&format!("alt+o n {name} Return 1 4 2 5 3"), || records().contains("won"));
    assert!(records().contains(",O'é ŋ,"), "{}", records());
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon and at-spi2-core"]
fn a_screen_reader_is_told_which_controls_have_gone_in_the_form_that_it_accepts() {
    let desktop = Desktop::start();
    let reader = ScreenReader::start(&desktop);
    let rule = "type='signal',member='RemoveAccessible'";
    let removals = MessageIterator::for_match_rule(rule, &reader.bus, None).unwrap();
    let (tell, told) = mpsc::channel();
    // zbus reads a structure and its flattened fields alike, so the signature is sought in the bytes.
    let is_structure = |signal: &zbus::Message| signal.data().windows(6).any(|bytes| bytes == b"\x04(so)\0");
    thread::spawn(move || removals.map_while(Result::ok).filter(is_structure).try_for_each(|_| tell.send(())));

    let _game = desktop.open("tictactoe");
    eventually(|| reader.name("cell-1").is_some());
    desktop.press("F1", || reader.name("dialog").is_some());
    desktop.press("Escape", || told.try_recv().is_ok());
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
        let keys = format!("5 alt+{g} {n} 9 ctrl+{z} 1 4 2 5 3");
        desktop.press(&keys, || desktop.run(PARLOUR, "records").contains(",Player X,Player O,won,"));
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
    let keys = "ctrl+apostrophe ampersand apostrophe eacute parenleft quotedbl";
    desktop.press(keys, || desktop.run(PARLOUR, "records").contains(",Player X,Player O,won,"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn the_window_opens_on_two_thirds_of_the_screen_and_then_as_it_was_left() {
    let desktop = Desktop::start();
    let has_size = |size| desktop.run("xdotool", "getwindowfocus getwindowgeometry").contains(size);
    let mut game = desktop.open("");
    eventually(|| has_size("853x533"));
    desktop.run("xdotool", "getwindowfocus windowsize --sync 700 500");
    desktop.run("xdotool", "key alt+x");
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
    desktop.press("Left Left", || desktop.run(PARLOUR, "records").contains(",won,"));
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

/// A sound server, and a recording of all that it plays.
struct Loudspeaker {
    _recorder: Stopped,
    _server: Stopped,
    recording: PathBuf,
}

impl Loudspeaker {
    fn start(desktop: &Desktop) -> Self {
        let modules = "-n --exit-idle-time=-1 --use-pid-file=no -L module-native-protocol-unix -L module-null-sink";
        let server = Stopped(desktop.command("pulseaudio", modules).stderr(Stdio::null()).spawn().unwrap());
        eventually(|| desktop.command("pactl", "info").output().unwrap().status.success());
        let recording = desktop.home.path().join("recording");
        let mut record = desktop.command("parec", "-d null.monitor --format=s16le --channels=1 --latency-msec=50");
        let recorder = record.stdout(fs::File::create(&recording).unwrap()).stderr(Stdio::null()).spawn();
        let loudspeaker = Self { _recorder: Stopped(recorder.unwrap()), _server: server, recording };
        eventually(|| loudspeaker.loudest().is_some());
        loudspeaker
    }

    fn loudest(&self) -> Option<i16> {
        fs::read(&self.recording).unwrap().as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).max()
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, dbus-daemon and pulseaudio"]
fn a_move_is_heard_after_a_rest_and_after_the_sound_server_restarts() {
    let desktop = Desktop::start();
    let loudspeaker = Loudspeaker::start(&desktop);
    let errors = desktop.home.path().join("errors");
    let _game =
        desktop.focus(desktop.command(PARLOUR, "puzzle --board 123456078").stderr(fs::File::create(&errors).unwrap()));
    let is_playing = || !desktop.run("pactl", "list short sink-inputs").is_empty();
    assert!(!is_playing());
    desktop.press("Right", || loudspeaker.loudest() > Some(2000));
    assert!(loudspeaker.loudest() < Some(i16::MAX / 2) && is_playing());
    eventually(|| !is_playing());
    desktop.press("Right", is_playing);
    drop(loudspeaker);
    let loudspeaker = Loudspeaker::start(&desktop);
    // Sounds that follow one another closely must not keep the lost device in use.
    eventually(|| {
        desktop.run("xdotool", "key Right");
        loudspeaker.loudest() > Some(2000)
    });
    assert_eq!(fs::read_to_string(errors).unwrap(), "");
}

#[test]
#[ignore = "needs Xvfb, xdotool and dbus-daemon"]
fn with_no_sound_device_play_goes_on_and_nothing_is_printed() {
    let desktop = Desktop::start();
    let errors = desktop.home.path().join("errors");
    let _game =
        desktop.focus(desktop.command(PARLOUR, "puzzle --board 123456078").stderr(fs::File::create(&errors).unwrap()));
    desktop.press("Left Left", || desktop.run(PARLOUR, "records").contains(",won,"));
    assert_eq!(fs::read_to_string(errors).unwrap(), "");
}

#[test]
#[ignore = "needs Xvfb, xdotool, dbus-daemon and libpulse"]
fn sounds_leave_nothing_open_where_no_server_answers() {
    for server in [None, Some("unix:/nowhere"), Some("tcp:127.0.0.1:1")] {
        let desktop = Desktop::start();
        let mut command = desktop.command(PARLOUR, "puzzle --board 123456078");
        let game = desktop.focus(command.envs(server.map(|server| ("PULSE_SERVER", server))));
        let descriptors_after = |sounds: usize| {
            desktop.run("xdotool", &format!("key --delay 100 {}", vec!["Right"; sounds].join(" ")));
            fs::read_dir(format!("/proc/{}/fd", game.0.id())).unwrap().count()
        };
        let before = descriptors_after(10);
        assert!(descriptors_after(30) < before + 5, "{server:?}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, dbus-daemon and at-spi2-core"]
fn the_picker_offers_a_jfif_photo_and_suggests_a_name_that_windows_allows() {
    let desktop = with_picker("echo \"$@\" >>asked; exit 1");
    fs::write(desktop.home.path().join("a.txt"), "cat").unwrap();
    assert!(desktop.command(PARLOUR, "words add a.txt --name").arg("Who am I?").status().unwrap().success());
    let reader = ScreenReader::start(&desktop);
    let _game = desktop.open("");
    let was_asked = |words| fs::read_to_string(desktop.home.path().join("asked")).is_ok_and(|it| it.contains(words));
    reader.press("open-puzzle pictures picture-photo");
    eventually(|| was_asked("*.jfif") && reader.name("path").is_some());
    desktop.press("Escape ctrl+3", || reader.name("word").is_some());
    reader.press("topic export-list-1");
    eventually(|| was_asked("Who am I.csv") && was_asked("*.csv"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, dbus-daemon, openbox, wmctrl and xprop"]
fn it_opens_maximised_if_it_was_left_so_and_f11_leaves_a_full_screen_that_the_desktop_gave_it() {
    let desktop = Desktop::start();
    let _manager = Stopped(desktop.command("openbox", "").stderr(Stdio::null()).spawn().unwrap());
    eventually(|| desktop.command("wmctrl", "-m").output().unwrap().status.success());
    let is = |state| desktop.run("xprop", "-name Parlour _NET_WM_STATE").contains(state);
    let is_wide = || desktop.run("xdotool", "getactivewindow getwindowgeometry").contains("1280x");
    let mut game = desktop.open("");
    desktop.run("wmctrl", "-r Parlour -b add,fullscreen");
    eventually(|| is("FULLSCREEN") && is_wide());
    desktop.press("F11", || !is("FULLSCREEN") && !is_wide());
    desktop.press("F11", || is("FULLSCREEN") && is_wide());
    desktop.press("F11", || !is("FULLSCREEN") && !is_wide());
    desktop.run("wmctrl", "-r Parlour -b add,maximized_vert,maximized_horz");
    eventually(is_wide);
    desktop.run("xdotool", "key alt+x");
    assert!(game.0.wait().unwrap().success());
    let _game = desktop.open("");
    eventually(|| is("MAXIMIZED_VERT") && is_wide());
}

/// The settings of a portal that has only GNOME's names for them.
struct OlderPortal;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl OlderPortal {
    #[expect(clippy::unused_self, reason = "D-Bus calls it on the object")]
    fn read_all(&self, groups: Vec<String>) -> HashMap<String, HashMap<String, OwnedValue>> {
        let known = groups.into_iter().filter(|group| group == "org.gnome.desktop.a11y.interface");
        known.map(|group| (group, [("high-contrast".into(), true.into())].into())).collect()
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, dbus-daemon and imagemagick"]
fn high_contrast_is_followed_under_gnomes_name_for_it() {
    let desktop = Desktop::start();
    let bus = connection::Builder::address(&*desktop.variables.last().unwrap().1).unwrap();
    let portal = bus.name("org.freedesktop.portal.Desktop").unwrap();
    let _portal = portal.serve_at("/org/freedesktop/portal/desktop", OlderPortal).unwrap().build().unwrap();
    let _game = desktop.open("");
    let colours = || desktop.run("convert", "x:root -crop 800x20+240+137 -depth 8 -unique-colors txt:-");
    eventually(|| colours().contains("#FFFFFF") && !colours().contains("#6B4"));
}
