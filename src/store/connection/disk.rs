//! Getting a file onto its disk.

use std::fs::File;
use std::io::{self, ErrorKind};

/// The system's numbers for "not supported" that have no [`ErrorKind`]. A Mac gives its first for any SMB volume.
const NOT_SUPPORTED: &[i32] = if cfg!(windows) {
    &[1, 50]
} else if cfg!(target_os = "macos") {
    &[45, 25]
} else {
    &[]
};

/// A volume that cannot flush has still taken the file.
pub fn flush(file: &File) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || error.raw_os_error().is_some_and(|code| NOT_SUPPORTED.contains(&code))
    };
    file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}
