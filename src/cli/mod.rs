//! The command line: it does the commands that need no window, and hands the rest to `gui`.

mod arguments;
mod class;
mod lists;
mod solve;
mod window;
mod wording;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use self::arguments::{Arguments, Command, ConfigCommand, RecordsCommand};
use crate::config;
use crate::platform::{folders, log};
use crate::store::{Database, FILE_NAME, Fault};

enum Failure {
    /// Exit status 2: an argument, or the file that it names, is at fault.
    Input(String),
    /// The same, with a line for each fault of the settings file.
    Settings(Vec<String>),
    /// Exit status 1: the machine is.
    System(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    fn of_store(folder: &Path) -> impl Fn(Fault) -> Self {
        move |fault| match fault {
            Fault::Teachers => Self::Input(fault.to_string()),
            _ => Self::System(format!("{}: {fault}", folder.join(FILE_NAME).display())),
        }
    }
}

/// Runs Parlour with this process's command line, and gives its exit status.
#[must_use]
pub fn run() -> ExitCode {
    let arguments = Arguments::read().unwrap_or_else(|error| {
        if error.use_stderr() && window::is_unattended() {
            let message = error.to_string();
            let lines: Vec<_> = message.lines().take_while(|line| !line.starts_with("Usage")).collect();
            log(lines.join(" ").trim());
            window::show_fault(lines.join("\n"));
            std::process::exit(2);
        }
        error.exit()
    });
    let (lines, status) = match execute(&arguments) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => (vec![format!("the output cannot be written: {error}")], 1),
        Err(Failure::System(message)) => (vec![message], 1),
        Err(Failure::Input(message)) => (vec![message], 2),
        Err(Failure::Settings(faults)) => (faults, 2),
    };
    lines.iter().for_each(log);
    if status == 2 && window::is_unattended() {
        window::show_fault(lines.join("\n"));
    }
    ExitCode::from(status)
}

fn execute(arguments: &Arguments) -> Result<(), Failure> {
    let folder = arguments.data_dir.clone().unwrap_or_else(folders::data);
    match &arguments.command {
        Some(Command::Solve { board }) => solve::run(board),
        Some(Command::Words(command)) => lists::run(command, arguments, &folder),
        Some(Command::Records { command: Some(RecordsCommand::Import { file }), .. }) => class::import(file, &folder),
        Some(Command::Class(command)) => class::run(command, &folder),
        Some(Command::Records { words, .. }) => {
            let table = if *words { Database::rounds_csv } else { Database::records_csv };
            let csv = Database::open_existing(&folder).and_then(|database| table(&database));
            print(csv.map_err(Failure::of_store(&folder))?)
        }
        Some(Command::Config(ConfigCommand::Sample)) => print(config::SAMPLE),
        Some(Command::Config(ConfigCommand::Check { file })) => window::check_config(file, &folder),
        Some(Command::Manual) => {
            Ok(clap_mangen::Man::new(Arguments::grammar()).section("6").render(&mut io::stdout())?)
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::grammar(), "parlour", &mut script);
            print(script)
        }
        _ => window::run(arguments, folder),
    }
}

fn print(output: impl AsRef<[u8]>) -> Result<(), Failure> {
    Ok(io::stdout().write_all(output.as_ref())?)
}
