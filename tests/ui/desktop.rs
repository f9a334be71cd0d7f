//! A display, a session bus and a home folder of a test's own.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const PARLOUR: &str = env!("CARGO_BIN_EXE_parlour");
const PAUSE: Duration = Duration::from_millis(100);
/// Only a guard against a test that would hang.
const LONGEST_WAIT: Duration = Duration::from_mins(1);

pub struct Stopped(pub Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

#[track_caller]
pub fn eventually(done: impl Fn() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < LONGEST_WAIT, "it never happened");
        thread::sleep(PAUSE);
    }
}

/// Starts a server, and reads the line in which it says where it listens.
fn serve(command: &mut Command) -> (Stopped, String) {
    let started = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Stopped(started.unwrap_or_else(|error| panic!("{command:?}: {error}")));
    let place = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, place)
}

pub struct Desktop {
    pub variables: Vec<(&'static str, String)>,
    servers: Vec<Stopped>,
    pub home: TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        let (x11, number) =
            serve(Command::new("Xvfb").args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]));
        let variables = vec![("DISPLAY", format!(":{number}"))];
        let mut desktop = Self { variables, servers: vec![x11], home: tempfile::tempdir().unwrap() };
        let (bus, address) = serve(&mut desktop.command("dbus-daemon", "--session --nofork --print-address"));
        desktop.servers.push(bus);
        desktop.variables.push(("DBUS_SESSION_BUS_ADDRESS", address));
        desktop
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let (mut command, home) = (Command::new(program), self.home.path());
        command.args(arguments.split_whitespace()).current_dir(home).env_clear();
        command.envs([("HOME", home), ("XDG_RUNTIME_DIR", home)]).env("LC_ALL", "C.UTF-8");
        command.envs(["PATH", "LD_LIBRARY_PATH"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("GSETTINGS_BACKEND", "memory").envs(self.variables.clone());
        command
    }

    pub fn run(&self, program: &str, arguments: &str) -> String {
        let ended = self.command(program, arguments).output().unwrap();
        assert!(ended.status.success(), "{program} {arguments}: {ended:?}");
        String::from_utf8(ended.stdout).unwrap()
    }

    pub fn open(&self, arguments: &str) -> Stopped {
        self.focus(&mut self.command(PARLOUR, arguments))
    }

    /// Starts Parlour, and gives its window the focus.
    pub fn focus(&self, parlour: &mut Command) -> Stopped {
        let game = Stopped(parlour.spawn().unwrap());
        self.run("timeout", "60 xdotool search --sync --onlyvisible --name Parlour windowfocus --sync");
        game
    }

    /// Presses the keys once, and waits for their effect.
    #[track_caller]
    pub fn press(&self, keys: &str, done: impl Fn() -> bool) {
        self.run("xdotool", &format!("key {keys}"));
        eventually(done);
    }
}
