//! A file's bytes, and what its name and its neighbours say of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::MOST_BYTES;
use super::report::ReadError;

#[derive(Clone, Debug, Default)]
pub struct Input {
    pub bytes: Vec<u8>,
    /// In small letters, with no dot. Pasted text has none.
    pub ending: String,
    /// The `.aff` file beside a Hunspell dictionary.
    pub affixes: Vec<u8>,
}

impl Input {
    pub fn load(path: &Path) -> Result<Self, ReadError> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let beside = path.with_extension("aff");
        let affixes = if ending == "dic" && beside.is_file() { bytes_of(&beside)? } else { Vec::new() };
        Ok(Self { bytes: bytes_of(path)?, ending, affixes })
    }

    pub fn pasted(bytes: impl AsRef<[u8]>) -> Self {
        Self { bytes: bytes.as_ref().to_vec(), ..Self::default() }
    }
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
