//! Plain text, CSV and TSV.

use csv_core::ReadFieldResult;

use super::{ReadError, Table, Warning, damaged};

/// The one-character separators are a spreadsheet's, and come with quoting. The rest are typed by hand.
const SEPARATORS: [&str; 9] = ["\t", ";", ",", "|", " - ", " – ", " — ", ": ", "="];
const SAMPLE_LINES: usize = 2000;

pub(super) fn read(text: &str) -> Result<Table, ReadError> {
    // Excel may name its separator on the first line.
    let named = text.strip_prefix("sep=").and_then(|rest| SEPARATORS[..4].iter().find(|&&s| rest.starts_with(s)));
    let text = if named.is_some() { &text["sep=;".len()..] } else { text };
    let mut table = Table::default();
    let separator = named.copied().unwrap_or_else(|| elect_separator(text, &mut table));
    match *separator.as_bytes() {
        [delimiter] if delimiter != b'=' => read_quoted(text, delimiter, &mut table)?,
        _ => (1..).zip(text.lines()).try_for_each(|(number, line)| table.push(number, line.splitn(2, separator)))?,
    }
    Ok(table)
}

/// Words seldom hold a separator and clues often do, so each line votes for the first one in it.
fn elect_separator(text: &str, table: &mut Table) -> &'static str {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(SAMPLE_LINES);
    let ballots: Vec<_> = lines.map(|(number, line)| (number, first_separator(line))).collect();
    let voters = |separator| ballots.iter().filter(move |ballot| ballot.1 == Some(separator));
    let winner = SEPARATORS.into_iter().rev().max_by_key(|&separator| voters(separator).count()).unwrap_or("\t");
    let votes = voters(winner).count();
    let Some(&(line, _)) = voters(winner).next() else { return "\t" };
    if winner != "\t" && votes * 2 < ballots.len() {
        table.warnings.push(Warning::FewLinesSplit { separator: winner, line });
    }
    winner
}

fn first_separator(line: &str) -> Option<&'static str> {
    let outside_quotes: String = line.split('"').step_by(2).collect();
    // Nobody puts a tab in a clue, so one settles it wherever it stands.
    if outside_quotes.trim_start().contains('\t') {
        return Some("\t");
    }
    let rest = outside_quotes.trim_start().trim_start_matches(['-', '–', '—']);
    SEPARATORS.into_iter().filter_map(|separator| Some((rest.find(separator)?, separator))).min().map(|found| found.1)
}

fn read_quoted(text: &str, delimiter: u8, table: &mut Table) -> Result<(), ReadError> {
    // Field by field, so that the table's limits apply before a whole record is in memory.
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    // People type a space after the comma, and a quote counts only at the very start of a cell.
    let delimiter = char::from(delimiter);
    let text = text.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
    // A quote that is never closed would swallow the lines after it.
    let balanced = text.matches('"').count().is_multiple_of(2);
    let text = if balanced { text } else { drop_stray_quotes(&text) };

    let (mut rest, mut field, mut filled) = (text.as_bytes(), vec![0; text.len() + 1], 0);
    let (mut line, mut column, mut spans_lines) = (0, 0, false);
    loop {
        if (column, filled) == (0, 0) && !rest.is_empty() {
            line = reader.line() as usize + rest.iter().take_while(|&&byte| byte == b'\n').count();
        }
        let (outcome, read, written) = reader.read_field(rest, &mut field[filled..]);
        (rest, filled) = (&rest[read..], filled + written);
        match outcome {
            ReadFieldResult::Field { record_end } => {
                let cell = str::from_utf8(&field[..std::mem::take(&mut filled)]).map_err(damaged)?;
                if cell.contains('\n') && !std::mem::replace(&mut spans_lines, true) {
                    table.warnings.push(Warning::QuoteSpansLines { line });
                }
                table.put(line, column, cell)?;
                (column, spans_lines) = if record_end { (0, false) } else { (column + 1, spans_lines) };
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::End | ReadFieldResult::OutputFull => return Ok(()),
        }
    }
}

fn drop_stray_quotes(text: &str) -> String {
    let balanced = |line: &str| {
        let stray = line.rfind('"').filter(|_| !line.matches('"').count().is_multiple_of(2));
        stray.map_or_else(|| format!("{line}\n"), |at| format!("{}{}\n", &line[..at], &line[at + 1..]))
    };
    text.lines().map(balanced).collect()
}
