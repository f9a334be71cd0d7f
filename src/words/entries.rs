//! From a grid's rows to words, with a reason for every row that gives none.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::sync::Arc;

use super::MOST_ENTRIES;
use super::check::{self, Check};
use super::choices::ReadingChoices;
use super::markers::without_marker;
use super::readings::Grid;
use super::report::{LeftOut, ReadError, Reason, Warning};
use super::table::{Origin, Row, SAMPLE_ROWS};
use crate::rules::hangman::{Entry, LONGEST_CLUE, WordList, is_unreadable};

/// How much of a row a report quotes.
const QUOTED_CHARACTERS: usize = 60;

/// All that was found in a file.
#[derive(Debug)]
pub struct Reading {
    pub list: WordList,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
    /// For each row, whether it gave a word.
    pub is_taken: Vec<bool>,
    pub grid: Arc<Grid>,
}

impl Reading {
    pub(super) fn of(grid: Arc<Grid>, choices: &ReadingChoices) -> Result<Self, ReadError> {
        let rows = &grid.table.rows;
        let reason = |place: usize| match choices.ticks.get(&place) {
            Some(is_ticked) => (!is_ticked).then_some(Reason::Unticked),
            None => grid.reasons[place],
        };
        let body = (0..rows.len()).filter(|&place| reason(place).is_none());
        let count = body.clone().count();
        if count > MOST_ENTRIES {
            return Err(ReadError::TooManyEntries);
        }
        let has_number =
            |&place: &usize| rows[place].cell(grid.columns.word).starts_with(|it: char| it.is_ascii_digit());
        let are_numbered = body.take(SAMPLE_ROWS).filter(has_number).count() * 2 > count.min(SAMPLE_ROWS);

        let mut found = Found { first_lines: HashMap::with_capacity(count), ..Found::default() };
        for (place, row) in rows.iter().enumerate() {
            let word = row.cell(grid.columns.word);
            let word = if grid.table.origin == Origin::Person { without_marker(word, are_numbered) } else { word };
            let clue = grid.columns.clue.map_or("", |column| row.cell(column));
            let taken = reason(place).map_or_else(|| found.take(word, clue, row.line), Err);
            found.is_taken.push(taken.is_ok());
            found.left_out.extend(taken.err().filter(|_| row.line > 0).map(|reason| leave_out(row, reason)));
        }

        let Found { entries, left_out, is_taken, changed_clues, .. } = found;
        let taken = rows.iter().zip(&is_taken).filter(|(_, is_taken)| **is_taken).map(|(row, _)| row);
        let is_parlours = grid.table.origin == Origin::Parlour;
        let check = Check {
            sample: entries.iter().zip(taken).take(if is_parlours { 0 } else { check::SAMPLE }).collect(),
            is_cut_surely: grid.is_cut_surely,
            insists: choices.column.is_some(),
        };
        let mut warnings = check.doubts()?;
        warnings.extend(check::much_left_out(entries.len(), &left_out));
        warnings.extend(grid.table.warnings.iter().cloned().chain(changed_clues));
        let likely: Vec<_> =
            grid.table.language.iter().chain(&choices.likely_languages).map(|tag| tag.trim()).collect();
        let (list, rivals) = match &choices.language {
            Some(chosen) => (WordList::in_language(entries, chosen), Vec::new()),
            None => WordList::guessing_language(entries, &likely),
        };
        if !rivals.is_empty() {
            warnings.push(Warning::AlphabetGuessed { taken: list.alphabet().language(), rivals });
        }
        Ok(Self { list, left_out, warnings, is_taken, grid })
    }

    /// The same grid under other ticks or another alphabet. The file is not read again.
    pub fn again(&self, choices: &ReadingChoices) -> Result<Self, ReadError> {
        Self::of(Arc::clone(&self.grid), choices)
    }

    pub fn rows(&self) -> &[Row] {
        &self.grid.table.rows
    }

    /// Whether a doubt is about this line.
    pub fn doubts(&self, line: usize) -> bool {
        self.warnings.iter().any(|warning| matches!(warning, Warning::Odd { lines, .. } if lines.contains(&line)))
    }

    /// The title at the top of the file, without its marks.
    pub fn title(&self) -> Option<&str> {
        let row = self.rows().first().filter(|_| self.grid.reasons[0] == Some(Reason::Title))?;
        let title = row.filled().next()?.trim_matches(['#', '=', '-', '[', ']', ':', '`', ' ']);
        (!title.is_empty() && title.chars().count() <= QUOTED_CHARACTERS).then_some(title)
    }
}

#[derive(Default)]
struct Found {
    entries: Vec<Entry>,
    left_out: Vec<LeftOut>,
    is_taken: Vec<bool>,
    changed_clues: Vec<Warning>,
    /// Of each word, in small letters.
    first_lines: HashMap<String, usize>,
}

impl Found {
    fn take(&mut self, word: &str, clue: &str, line: usize) -> Result<(), Reason> {
        let entry = Entry::new(word, clue).map_err(Reason::Word)?;
        match self.first_lines.entry(entry.word().to_lowercase()) {
            Occupied(first) => return Err(Reason::Repeat { of_line: *first.get() }),
            Vacant(first) => first.insert(line),
        };
        if entry.clue() != clue && is_unreadable(clue) {
            self.changed_clues.push(Warning::ClueDropped { line });
        } else if entry.clue().chars().count() == LONGEST_CLUE && entry.clue() != clue {
            self.changed_clues.push(Warning::ClueCut { line });
        }
        self.entries.push(entry);
        Ok(())
    }
}

fn leave_out(row: &Row, reason: Reason) -> LeftOut {
    let characters = row.filled().flat_map(|cell| [", ", cell]).skip(1).flat_map(str::chars);
    let text = characters.map(|it| if it.is_control() { ' ' } else { it }).take(QUOTED_CHARACTERS).collect();
    LeftOut { line: row.line, text, reason }
}
