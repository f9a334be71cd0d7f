//! Standard error, which for a kiosk is the system's journal.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes one line. A control character is escaped, so that a name or a key cannot forge another.
///
/// Unlike `eprintln!`, this does not panic when standard error is closed or full.
pub fn log(message: impl Display) {
    let mut line = String::from("parlour: ");
    for character in message.to_string().chars() {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line.push('\n');
    // There is nowhere left to say that the log cannot be written.
    _ = io::stderr().write_all(line.as_bytes());
}

/// For what the program can go on without.
pub fn log_failure<T>(what: &str, outcome: Result<T, impl std::fmt::Display>) {
    if let Err(error) = outcome {
        log(format!("{what}: {error}"));
    }
}
