//! The device files, and whether this user may open them.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub fn cards() -> Vec<PathBuf> {
    named("/dev/dri", "card")
}

pub fn framebuffers() -> Vec<PathBuf> {
    named("/dev", "fb")
}

pub fn inputs() -> Vec<PathBuf> {
    named("/dev/input", "event")
}

pub fn open(node: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).write(true).open(node)
}

/// Whether there are some, and this user may open none of them.
pub fn are_forbidden(nodes: &[PathBuf]) -> bool {
    let is_forbidden = |node: &PathBuf| open(node).is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
    !nodes.is_empty() && nodes.iter().all(is_forbidden)
}

fn named(folder: &str, start: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut nodes: Vec<_> = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(start))
        .map(|entry| entry.path())
        .collect();
    nodes.sort();
    nodes
}
