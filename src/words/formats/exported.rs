//! A kept list as a file and as text to edit. Both read back as exactly the entries that were written.

use crate::rules::hangman::{Entry, WordList};
use crate::words::delimited::{self, Cells};
use crate::words::report::ReadError;
use crate::words::table::{Origin, Table};

const HEADER: &str = "word,clue,language\n";

pub fn to_csv(list: &WordList) -> Vec<u8> {
    let mut csv = csv::Writer::from_writer(HEADER.as_bytes().to_vec());
    let language = list.alphabet().language();
    for entry in list.entries() {
        let guarded =
            [entry.word(), entry.clue()].map(|text| format!("{}{text}", if is_formula(text) { "'" } else { "" }));
        // Memory takes every write.
        _ = csv.write_record([&guarded[0], &guarded[1], &language]);
    }
    csv.into_inner().unwrap_or_default()
}

/// Whether a spreadsheet would run it, were it not for any apostrophes in front.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    text.starts_with(HEADER).then(|| {
        let [mut written, mut table] = [Origin::Parlour; 2].map(Table::of);
        delimited::read(&text[HEADER.len() - 1..], b',', &mut written)?;
        table.language = written.rows.first().map(|row| row.cell(2).into());
        for row in written.rows {
            table.push(
                row.line,
                row.cells().take(2).map(|cell| cell.strip_prefix('\'').filter(|_| is_formula(cell)).unwrap_or(cell)),
            )?;
        }
        Ok(table)
    })
}

/// The word, and after a comma its clue.
pub fn to_line(entry: &Entry) -> String {
    let word = entry.word();
    let word = if word.contains([',', '"']) { format!("\"{}\"", word.replace('"', "\"\"")) } else { word.to_owned() };
    if entry.clue().is_empty() { word } else { format!("{word}, {}", entry.clue()) }
}

pub(in crate::words) fn read_lines(text: &str) -> Result<Table, ReadError> {
    let mut table = Table::of(Origin::Parlour);
    let mut cells = Cells::new(text, b',');
    for (number, line) in (1..).zip(text.lines()) {
        // Rows that are pasted in from a spreadsheet have a tab.
        let (word, after) = line.find('\t').map_or_else(|| cells.split_first(line), |tab| line.split_at(tab));
        table.push(number, [word, after.get(1..).unwrap_or_default()])?;
    }
    Ok(table)
}
