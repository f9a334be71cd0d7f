//! The real program in a real window, under Xvfb.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;
use zbus::blocking::{MessageIterator, connection};

const PARLOUR: &str = env!("CARGO_BIN_EXE_parlour");
const PAUSE: Duration = Duration::from_millis(300);
/// Only a guard against a test that would hang.
const TRIES: usize = 200;

struct Stopped(Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

/// Starts a server, and reads the line in which it says where it listens.
fn serve(command: &mut Command) -> Option<(Stopped, String)> {
    let mut server = Stopped(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?);
    let place = BufReader::new(server.0.stdout.take()?).lines().next()?.ok()?;
    Some((server, place))
}

/// A display, a session bus and a home folder of the test's own.
struct Desktop {
    variables: Vec<(&'static str, String)>,
    servers: Vec<Stopped>,
    home: TempDir,
}

impl Desktop {
    fn start() -> Option<Self> {
        let desktop = Self::try_to_start();
        if desktop.is_none() {
            eprintln!("skipped: this test needs Xvfb, xdotool and dbus-daemon");
        }
        desktop
    }

    fn try_to_start() -> Option<Self> {
        Command::new("xdotool").arg("version").output().ok()?;
        let (x11, number) =
            serve(Command::new("Xvfb").args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]))?;
        let mut desktop = Self {
            variables: vec![("DISPLAY", format!(":{number}"))],
            servers: vec![x11],
            home: tempfile::tempdir().unwrap(),
        };
        let (bus, address) = serve(&mut desktop.command("dbus-daemon", "--session --nofork --print-address"))?;
        desktop.servers.push(bus);
        desktop.variables.push(("DBUS_SESSION_BUS_ADDRESS", address));
        Some(desktop)
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let (mut command, home) = (Command::new(program), self.home.path());
        command.args(arguments.split_whitespace()).current_dir(home).env_clear().envs(self.variables.clone());
        command.envs([("HOME", home), ("XDG_RUNTIME_DIR", home)]).env("LC_ALL", "C.UTF-8");
        command.envs(["PATH", "LD_LIBRARY_PATH"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("GSETTINGS_BACKEND", "memory");
        command
    }

    fn run(&self, program: &str, arguments: &str) -> String {
        let ended = self.command(program, arguments).output().unwrap();
        assert!(ended.status.success(), "{program} {arguments}: {ended:?}");
        String::from_utf8(ended.stdout).unwrap()
    }

    /// Gives Parlour's window the focus.
    fn open(&self, arguments: &str) -> Stopped {
        let game = Stopped(self.command(PARLOUR, arguments).spawn().unwrap());
        self.run("timeout", "60 xdotool search --sync --onlyvisible --name Parlour windowfocus --sync");
        game
    }

    /// Keys can arrive before the window is ready for them, so they are pressed until they have their effect.
    fn press_until(&self, keys: &str, done: impl Fn() -> bool) {
        let press = |_| {
            self.run("xdotool", &format!("key --delay 60 {keys}"));
            thread::sleep(PAUSE);
            done()
        };
        assert!((0..TRIES).any(press), "“{keys}” never had its effect");
    }
}

#[test]
fn with_no_font_it_says_what_to_install() {
    let Some(desktop) = Desktop::start() else { return };
    let configuration = desktop.home.path().join("fonts.conf");
    std::fs::write(&configuration, "<fontconfig/>").unwrap();
    let ended = desktop.command("timeout", "60").arg(PARLOUR).env("FONTCONFIG_FILE", configuration).output().unwrap();
    let said = String::from_utf8(ended.stderr).unwrap();
    assert!(said.contains("no font was found") && !said.contains("panicked"), "{said}");
    assert_eq!(ended.status.code(), Some(1));
}

#[test]
fn the_puzzle_is_won_in_a_real_window_and_sigterm_ends_it_cleanly() {
    let Some(desktop) = Desktop::start() else { return };
    let mut game = desktop.open("puzzle --board 123456078");
    desktop
        .press_until("Left", || desktop.run(PARLOUR, "records").contains(",puzzle,Player 1,,won,no,3,beginner,2,2,"));
    Command::new("sh").args(["-c", &format!("kill {}", game.0.id())]).status().unwrap();
    assert_eq!(game.0.wait().unwrap().code(), Some(0));
}

#[test]
fn dead_keys_and_the_users_own_compose_sequences_type_a_name() {
    let Some(desktop) = Desktop::start() else { return };
    std::fs::write(desktop.home.path().join(".XCompose"), "include \"%L\"\n<Multi_key> <q> <q> : \"ŋ\"\n").unwrap();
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
fn a_screen_reader_is_told_which_controls_have_gone_in_the_form_that_it_accepts() {
    let Some(desktop) = Desktop::start() else { return };
    let connect = |address: &str| connection::Builder::address(address).unwrap().build().unwrap();
    let session = connect(&desktop.variables.last().unwrap().1);
    let Ok(address) =
        session.call_method(Some("org.a11y.Bus"), "/org/a11y/bus", Some("org.a11y.Bus"), "GetAddress", &())
    else {
        return eprintln!("skipped: this test needs at-spi2-core");
    };
    let status = zbus::blocking::Proxy::new(&session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Status").unwrap();
    status.set_property("IsEnabled", true).unwrap();
    let bus = connect(address.body().deserialize().unwrap());
    let removals = MessageIterator::for_match_rule("type='signal',member='RemoveAccessible'", &bus, None).unwrap();
    let (tell, told) = mpsc::channel();
    // zbus reads a structure and its flattened fields alike, so the signature is sought in the bytes.
    let is_structure = |signal: &zbus::Message| signal.data().windows(6).any(|bytes| bytes == b"\x04(so)\0");
    thread::spawn(move || removals.map_while(Result::ok).filter(is_structure).try_for_each(|_| tell.send(())));

    let _game = desktop.open("tictactoe");
    desktop.press_until("F1 Escape", || told.try_recv().is_ok());
}
