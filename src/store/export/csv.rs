//! The records as CSV.

use rusqlite::types::ValueRef;

use crate::store::connection::{Database, Fault};

impl Database {
    /// One row for each player of each finished game, oldest first.
    pub fn records_csv(&self) -> Result<Vec<u8>, Fault> {
        self.csv(
            "SELECT strftime('%FT%TZ', finished, 'unixepoch') AS finished, game, own.name AS player,
                    other.name AS opponent, verdict AS result, iif(assisted, 'yes', 'no') AS assisted,
                    size, level, moves, par, seconds, misses
             FROM results JOIN players own ON own.id = player LEFT JOIN players other ON other.id = opponent
             ORDER BY results.finished, results.id",
        )
    }

    /// One row for each round of hangman on a word from a list, oldest first.
    pub fn rounds_csv(&self) -> Result<Vec<u8>, Fault> {
        self.csv(
            "SELECT strftime('%FT%TZ', finished, 'unixepoch') AS finished, players.name AS player, lists.name AS list, word,
                    verdict AS result, misses, iif(assisted, 'yes', 'no') AS assisted
             FROM rounds JOIN players ON players.id = player JOIN lists ON lists.id = rounds.list
             ORDER BY stamp, rounds.uid",
        )
    }

    fn csv(&self, query: &str) -> Result<Vec<u8>, Fault> {
        let mut query = self.connection.prepare(query)?;
        let failed = |error: csv::Error| Fault::Other(error.to_string());
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(query.column_names()).map_err(failed)?;
        let columns = query.column_count();
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            csv.write_record((0..columns).map(|column| row.get_ref(column).map(cell).unwrap_or_default()))
                .map_err(failed)?;
        }
        csv.into_inner().map_err(|error| error.into_error().into())
    }
}

/// Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
pub fn for_excel(csv: &[u8]) -> Vec<u8> {
    ["\u{feff}".as_bytes(), csv].concat()
}

fn cell(value: ValueRef<'_>) -> Vec<u8> {
    match value {
        ValueRef::Integer(number) => number.to_string().into_bytes(),
        // A spreadsheet would run it as a formula.
        ValueRef::Text(text @ [b'=' | b'+' | b'-' | b'@', ..]) => [b"'", text].concat(),
        ValueRef::Text(text) => text.to_vec(),
        _ => Vec::new(),
    }
}
