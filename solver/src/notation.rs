//! A board as text, in the ways that people, programs and papers write one.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, BoardError, GAP, Size};

const ROW_ENDS: [char; 5] = ['/', ';', ']', ')', '}'];
const BETWEEN_TILES: [char; 7] = [',', '[', '(', '{', '|', '"', '\''];

impl FromStr for Board {
    type Err = BoardError;

    /// Reads `7 2 6/5 4 8/1 _ 3`, `726548103` or `[[7, 2, 6], [5, 4, 8], [1, 0, 3]]`, on one line or several.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut rows: Vec<_> = text.split(ROW_ENDS).map(read_row).collect::<Result<_, _>>()?;
        rows.retain(|row| !row.is_empty());
        // Semicolons may also stand between all the tiles, as in a spreadsheet's export.
        let is_one_list = rows.len() == 1 || text.matches(';').count() > Size::Five.side();
        let numbers = rows.concat();
        let is_square = Size::ALL.iter().any(|size| size.places() == numbers.len());
        if is_square && !is_one_list && rows.iter().any(|row| row.len() != rows.len()) {
            return Err(BoardError::UnevenRows);
        }
        Self::new(&numbers)
    }
}

fn read_row(row: &str) -> Result<Vec<u32>, BoardError> {
    let words = row.split(|c: char| c.is_whitespace() || BETWEEN_TILES.contains(&c));
    let tiles = words.flat_map(|word| {
        // No tile has three digits, so such a word is several tiles.
        let is_packed = word.len() > 2 && word.chars().all(|c| c.is_ascii_digit() || c == '_');
        word.split_inclusive(move |_| is_packed)
    });
    tiles.map(read_tile).collect()
}

fn read_tile(word: &str) -> Result<u32, BoardError> {
    if word == "_" { Ok(GAP.into()) } else { word.parse().map_err(|_| BoardError::NotANumber(word.to_owned())) }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |tiles: &[u8]| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        out.write_str(&self.tiles().chunks(self.size().side()).map(row).collect::<Vec<_>>().join("/"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
