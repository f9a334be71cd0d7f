//! `parlour.com`, which stands beside `parlour.exe` on Windows and runs it. A shell finds it first, and waits for it as
//! it would not for a program with a window, so `parlour records > file` gets its output.

use std::process::{Command, ExitCode};
use std::{env, io};

fn main() -> io::Result<ExitCode> {
    let status = Command::new(env::current_exe()?.with_extension("exe")).args(env::args_os().skip(1)).status()?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
