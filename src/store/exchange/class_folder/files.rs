//! The files in the class folder. Each has one writer, who replaces it whole.
//!
//! A file is a line that names the format, a line with a checksum and the header, and then the body. Both are JSON.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::trouble::Trouble;
use crate::store::connection::flush;

pub const TEACHERS: &str = "teacher.parlour";
const FORMAT: &str = "Parlour class folder, format ";
const VERSION: u32 = 1;
const LONGEST_HEADER: u64 = 4096;
const LONGEST_BODY: u64 = 500_000_000;
/// A file cannot be renamed over while anybody has it open, as a virus scanner or another computer has for a moment.
const RENAME_TRIES: usize = 10;
const RENAME_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub class: i64,
    /// The id of the computer that wrote it, and its host name.
    pub computer: String,
    pub host: String,
    /// In milliseconds since 1970. That of the teacher's file only ever grows, and so is its edition.
    pub written: i64,
    /// That of the body.
    pub checksum: u32,
    /// A computer that has had a later teacher's file than the folder has gives that one's edition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ahead: Option<i64>,
    /// It has pupils or lists of the class that the teacher's file lacks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_more: bool,
}

impl Header {
    fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn seal(&self) -> u32 {
        crc32fast::hash(self.to_json().as_bytes())
    }
}

/// As much of a file as is intact. The file itself is closed again.
pub struct Found {
    /// The header's checksum. A file that is cut short may have only this.
    pub seal: Option<u32>,
    pub header: Option<Header>,
    /// None too if it was not wanted.
    pub body: Option<Body>,
}

pub struct Body {
    pub checksum: u32,
    bytes: Vec<u8>,
}

impl Body {
    pub fn of(value: &impl Serialize) -> Self {
        Self::from(serde_json::to_vec(value).unwrap_or_default())
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&self.bytes).ok()
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Self {
        Self { checksum: crc32fast::hash(&bytes), bytes }
    }
}

pub fn name_of(computer: &str) -> String {
    format!("computer-{computer}.parlour")
}

/// The ids of those that have a file. What a program that keeps folders in step calls a conflicted copy is none.
pub fn computers(folder: &Path) -> Result<Vec<String>, Trouble> {
    let id_in = |name: String| {
        let id = name.strip_prefix("computer-")?.strip_suffix(".parlour")?;
        (id.len() == 16 && id.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| id.to_owned())
    };
    let entries = fs::read_dir(folder).map_err(|error| Trouble::unreachable(&error))?;
    let mut ids: Vec<_> =
        entries.flatten().flat_map(|entry| entry.file_name().into_string()).filter_map(id_in).collect();
    ids.sort();
    Ok(ids)
}

/// None if there is no such file.
pub fn read(folder: &Path, name: &str, wants_body: impl FnOnce(&Header) -> bool) -> Result<Option<Found>, Trouble> {
    let failed = |error: io::Error| Trouble::Unreachable(format!("{name}: {error}"));
    let mut file = match File::open(folder.join(name)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        opened => BufReader::new(opened.map_err(failed)?),
    };
    let format = read_line(&mut file).map_err(failed)?;
    if format.trim_end().strip_prefix(FORMAT).and_then(|version| version.parse().ok()) > Some(VERSION) {
        return Err(Trouble::Newer(name.into()));
    }
    let line = read_line(&mut file).map_err(failed)?;
    let (seal, json) = line.trim_end().split_once(' ').unwrap_or_default();
    let seal = seal.parse().ok();
    let is_intact = seal == Some(crc32fast::hash(json.as_bytes()));
    let header: Option<Header> = serde_json::from_str(json).ok().filter(|_| is_intact);
    let mut body = None;
    if let Some(header) = header.as_ref().filter(|header| wants_body(header)) {
        let mut bytes = Vec::new();
        file.take(LONGEST_BODY).read_to_end(&mut bytes).map_err(failed)?;
        body = Some(Body::from(bytes)).filter(|body| body.checksum == header.checksum);
    }
    let is_cut_short = !line.ends_with('\n');
    Ok(Some(Found { seal: seal.filter(|_| is_intact || is_cut_short), header, body }))
}

fn read_line(file: &mut impl BufRead) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(LONGEST_HEADER).read_until(b'\n', &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The unfinished file always has the same name, so one that a kill leaves behind is gone after the next write.
pub fn replace(folder: &Path, name: &str, header: &Header, body: &Body) -> Result<(), Trouble> {
    let unfinished = folder.join(format!("{name}.part"));
    let written = write(folder, &unfinished, header, body).and_then(|()| rename(&unfinished, &folder.join(name)));
    written.map_err(|error| {
        remove_if_possible(&unfinished);
        Trouble::Unwritable(error.to_string())
    })
}

fn write(folder: &Path, path: &Path, header: &Header, body: &Body) -> io::Result<()> {
    // Anyone can write in the folder, so a link that lies here must not be followed.
    remove_if_possible(path);
    let mut file = File::create_new(path)?;
    open_to_readers_if_possible(&file, &folder.metadata()?);
    file.write_all(format!("{FORMAT}{VERSION}\n{} {}\n", header.seal(), header.to_json()).as_bytes())?;
    file.write_all(&body.bytes)?;
    flush(&file)
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for _ in 1..RENAME_TRIES {
        if fs::rename(from, to).is_ok() {
            return Ok(());
        }
        std::thread::sleep(RENAME_PAUSE);
    }
    fs::rename(from, to)
}

/// Whoever may read the folder may read the file, whatever the umask. A stick or a share may have no modes to set.
#[cfg(unix)]
fn open_to_readers_if_possible(file: &File, folder: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    _ = fchown(file, None, Some(folder.gid()));
    _ = file.set_permissions(fs::Permissions::from_mode(0o600 | folder.mode() & 0o044));
}

/// A new file takes its folder's permissions by itself.
#[cfg(not(unix))]
const fn open_to_readers_if_possible(_: &File, _: &fs::Metadata) {}

/// An unfinished file that stays is passed over by every reader.
fn remove_if_possible(unfinished: &Path) {
    _ = fs::remove_file(unfinished);
}
