//! Quizlet's cards, split by semicolons. They quote nothing, so a definition may hold a separator or a line end.

use crate::words::report::ReadError;
use crate::words::table::{Origin, SAMPLE_ROWS, Table};

/// What may stand between a term and its definition.
const SEPARATORS: [&str; 4] = ["\t", " - ", ",", ": "];

pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    let cards = text.split(';').filter(|card| !card.trim().is_empty());
    let lines = text.trim().lines().count();
    let separator = SEPARATORS.into_iter().find(|separator| {
        let sample: Vec<_> = cards.clone().take(SAMPLE_ROWS).map(|card| card.trim().contains(separator)).collect();
        sample.first() == Some(&true) && sample.iter().filter(|&&has_it| has_it).count() * 2 > sample.len().max(2)
    })?;
    let is_closed = text.trim_end().ends_with(';') && cards.count() * 2 > lines;
    (lines == 1 || is_closed).then(|| read_cards(text, separator))
}

fn read_cards(text: &str, separator: &str) -> Result<Table, ReadError> {
    let mut table = Table::of(Origin::Dictionary);
    let mut line = 1;
    let mut pieces = text.split_inclusive(';').peekable();
    while let Some(mut card) = pieces.next().map(String::from) {
        while let Some(more) = pieces.next_if(|piece| !piece.contains(separator) && !piece.trim().is_empty()) {
            card += more;
        }
        let blank_lines = card.chars().take_while(|&c| c == '\n').count();
        table.push(line + blank_lines, card.trim().trim_end_matches(';').splitn(2, separator))?;
        line += card.matches('\n').count();
    }
    Ok(table)
}
