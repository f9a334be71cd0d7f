//! The 4×4 solver's tables: made on first need, and cached in a file that is checked whenever it is read.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::rules::solver::Patterns;

/// The name changes whenever the tables' layout does.
const FILE_NAME: &str = "patterns-663-1.bin";

pub struct SolverCache {
    file: PathBuf,
    patterns: OnceLock<Patterns>,
}

impl SolverCache {
    pub fn new(folder: &Path) -> Self {
        Self { file: folder.join(FILE_NAME), patterns: OnceLock::new() }
    }

    /// `progress` is told the share that is done, if the tables have to be made.
    pub fn patterns(&self, progress: &(dyn Fn(f32) + Sync)) -> &Patterns {
        self.patterns.get_or_init(|| {
            self.cached().unwrap_or_else(|| {
                let patterns = Patterns::build(progress);
                // A cache that cannot be written only costs time, and half of one would only cost space.
                if self.write(&patterns).is_err() {
                    _ = fs::remove_file(&self.file);
                }
                patterns
            })
        })
    }

    /// The tables in the file, unless it is missing, cut short or damaged.
    pub fn cached(&self) -> Option<Patterns> {
        let mut file = File::open(&self.file).ok()?;
        let mut checksum = [0; 4];
        let mut tables = vec![0; Patterns::BYTES];
        file.read_exact(&mut checksum).and_then(|()| file.read_exact(&mut tables)).ok()?;
        (crc32fast::hash(&tables).to_le_bytes() == checksum).then(|| Patterns::from_bytes(tables))?
    }

    fn write(&self, patterns: &Patterns) -> io::Result<()> {
        self.file.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create(&self.file)?;
        file.write_all(&crc32fast::hash(patterns.bytes()).to_le_bytes())?;
        file.write_all(patterns.bytes())
    }
}
