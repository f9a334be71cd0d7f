//! Text that does not say what it is: one entry on each line, with whichever separator most lines have.

use super::{delimited, quizlet};
use crate::words::Lines;
use crate::words::headings::is_numbered;
use crate::words::report::{ReadError, Warning};
use crate::words::table::Table;

/// The first four are a spreadsheet's, and come with quoting. The rest are typed by hand.
const SEPARATORS: [&str; 9] = ["\t", ";", ",", "|", " - ", " – ", " — ", ": ", "="];
/// Between columns that were lined up with spaces.
const GAP: &str = "  ";
const SAMPLE_LINES: usize = 2000;

pub(super) fn read(text: &str, lines: Option<Lines>) -> Result<Table, ReadError> {
    // Excel may name its separator on the first line.
    let named = text.strip_prefix("sep=").and_then(|rest| SEPARATORS[..4].iter().find(|&&s| rest.starts_with(s)));
    let text = if named.is_some() { &text["sep=;".len()..] } else { text };
    let mut table = Table::default();
    if lines == Some(Lines::TwoLines) {
        return (1..).zip(text.lines()).try_for_each(|(number, line)| table.push(number, [line])).map(|()| table);
    }
    let separator = named.copied().unwrap_or_else(|| elect_separator(text, &mut table));
    let has_spaced_comma = |line: &str| line.contains(", ") && !line.contains('"');
    table.is_prose =
        separator == "," && text.lines().filter(|line| line.contains(',')).take(SAMPLE_LINES).all(has_spaced_comma);
    let text = quizlet::join_long_clues(text, separator, lines, &mut table);
    for (number, line) in (1..).zip(text.lines()) {
        match *separator.as_bytes() {
            [delimiter] if delimiter != b'=' => return delimited::read(&text, delimiter, &mut table).map(|()| table),
            _ if separator == GAP => table.push(number, line.split(GAP).filter(|cell| !cell.trim().is_empty()))?,
            _ => table.push(number, line.trim().splitn(2, separator))?,
        }
    }
    Ok(table)
}

/// Words seldom hold a separator and clues often do, so each line votes for the first one in it.
fn elect_separator(text: &str, table: &mut Table) -> &'static str {
    let is_empty_or_rule = |line: &str| line.trim().trim_matches(['=', '-']).is_empty();
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_empty_or_rule(line) && !line.starts_with("# "));
    let lines = lines.take(SAMPLE_LINES);
    // Headings such as "Week 1: pets" have no vote, unless they label most of the lines.
    let are_labels = lines.clone().filter(|(_, line)| is_numbered(line)).count() * 2 > lines.clone().count();
    let lines = lines.filter(|(_, line)| are_labels || !is_numbered(line));
    let ballots: Vec<_> = lines.clone().map(|(number, line)| (number, first_separator(line))).collect();
    let voters = |separator| ballots.iter().filter(move |ballot| ballot.1 == Some(separator));
    let winner = SEPARATORS.into_iter().rev().max_by_key(|&separator| voters(separator).count()).unwrap_or("\t");
    let is_minority = voters(winner).count() * 2 < ballots.len();
    if is_minority && lines.filter(|(_, line)| line.trim().contains(GAP)).count() * 2 > ballots.len().max(2) {
        return GAP;
    }
    let Some(&(line, _)) = voters(winner).next() else { return "\t" };
    if winner != "\t" && is_minority {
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
    let rest = rest.strip_suffix(": ").filter(|_| !line.ends_with('"')).unwrap_or(rest);
    SEPARATORS.into_iter().filter_map(|separator| Some((rest.find(separator)?, separator))).min().map(|found| found.1)
}
