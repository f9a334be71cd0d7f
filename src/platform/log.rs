//! Standard error, which for a kiosk is the system's journal.

use std::fmt::Display;
use std::io::{self, Write};

/// Unlike `eprintln!`, this does not panic when standard error is closed or full.
pub fn log(message: impl Display) {
    drop(io::stderr().write_all(format!("parlour: {message}\n").as_bytes()));
}
