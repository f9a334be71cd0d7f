//! The files in the class folder. Each has one writer, who replaces it whole.
//!
//! A file is a line that names the format, a line with a checksum and the header, and then the body. Both are JSON.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::trouble::Trouble;

pub const TEACHERS: &str = "teacher.parlour";
const FORMAT: &str = "Parlour class folder, format ";
const VERSION: u32 = 1;
const LONGEST_HEADER: u64 = 4096;
const LONGEST_BODY: u64 = 500_000_000;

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
}

/// A file whose header is intact. Its body is read only if it is wanted.
pub struct Opened {
    pub header: Header,
    name: String,
    rest: BufReader<File>,
}

impl Opened {
    pub fn body(&mut self) -> Result<Body, Trouble> {
        let mut bytes = Vec::new();
        (&mut self.rest).take(LONGEST_BODY).read_to_end(&mut bytes).map_err(|error| Trouble::unreachable(&error))?;
        let body = Body { checksum: crc32fast::hash(&bytes), bytes };
        if body.checksum == self.header.checksum { Ok(body) } else { Err(Trouble::Damaged(self.name.clone())) }
    }

    pub fn parse<T: DeserializeOwned>(&self, body: &Body) -> Result<T, Trouble> {
        serde_json::from_slice(&body.bytes).map_err(|_| Trouble::Damaged(self.name.clone()))
    }
}

pub struct Body {
    pub checksum: u32,
    bytes: Vec<u8>,
}

impl Body {
    pub fn of(value: &impl Serialize) -> Self {
        let bytes = serde_json::to_vec(value).unwrap_or_default();
        Self { checksum: crc32fast::hash(&bytes), bytes }
    }
}

pub fn name_of(computer: &str) -> String {
    format!("computer-{computer}.parlour")
}

/// The names of the computers' files. What a program that keeps folders in step calls a conflicted copy is none of them.
pub fn of_computers(folder: &Path) -> Result<Vec<String>, Trouble> {
    let is_ours = |name: &String| {
        let id = name.strip_prefix("computer-").and_then(|rest| rest.strip_suffix(".parlour"));
        id.is_some_and(|id| id.len() == 16 && id.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let entries = fs::read_dir(folder).map_err(|error| Trouble::unreachable(&error))?;
    let mut names: Vec<_> =
        entries.flatten().flat_map(|entry| entry.file_name().into_string()).filter(is_ours).collect();
    names.sort();
    Ok(names)
}

/// None if there is no such file.
pub fn open(folder: &Path, name: &str) -> Result<Option<Opened>, Trouble> {
    let mut rest = match File::open(folder.join(name)) {
        Ok(file) => BufReader::new(file),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Trouble::Unreachable(format!("{name}: {error}"))),
    };
    let mut line = || {
        let mut bytes = Vec::new();
        (&mut rest).take(LONGEST_HEADER).read_until(b'\n', &mut bytes).map_err(|error| Trouble::unreachable(&error))?;
        Ok::<_, Trouble>(String::from_utf8_lossy(&bytes).trim_end().to_owned())
    };
    if line()?.strip_prefix(FORMAT).and_then(|version| version.parse().ok()).is_some_and(|it: u32| it > VERSION) {
        return Err(Trouble::Newer(name.into()));
    }
    let header = read_header(&line()?).ok_or_else(|| Trouble::Damaged(name.into()))?;
    Ok(Some(Opened { header, name: name.into(), rest }))
}

fn read_header(line: &str) -> Option<Header> {
    let (checksum, json) = line.split_once(' ')?;
    if checksum.parse() == Ok(crc32fast::hash(json.as_bytes())) { serde_json::from_str(json).ok() } else { None }
}

/// The unfinished file always has the same name, so one that a kill leaves behind is gone after the next exchange.
pub fn replace(folder: &Path, name: &str, header: &Header, body: &Body) -> Result<(), Trouble> {
    let unfinished = folder.join(format!("{name}.part"));
    let written = write(&unfinished, header, body).and_then(|()| fs::rename(&unfinished, folder.join(name)));
    written.map_err(|error| {
        remove_if_possible(&unfinished);
        Trouble::Unwritable(error.to_string())
    })
}

fn write(path: &Path, header: &Header, body: &Body) -> io::Result<()> {
    let json = serde_json::to_string(header)?;
    // Anyone can write in the folder, so a link that lies here must not be followed.
    remove_if_possible(path);
    let mut file = File::create_new(path)?;
    file.write_all(format!("{FORMAT}{VERSION}\n{} {json}\n", crc32fast::hash(json.as_bytes())).as_bytes())?;
    file.write_all(&body.bytes)?;
    file.sync_all()
}

/// An unfinished file that stays is passed over by every reader.
fn remove_if_possible(unfinished: &Path) {
    _ = fs::remove_file(unfinished);
}
