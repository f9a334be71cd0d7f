//! Shows what was found in a word list.

use std::sync::Arc;

use slint::ComponentHandle;

use crate::gui::context::Context;
use crate::gui::models::{int, lazy, listed, mirror};
use crate::gui::problems;
use crate::gui::ui::{self, Fault, ListNote, ListReading, ListRow, NoteKind as Kind, Problem, WordLists};
use crate::rules::hangman::language_name;
use crate::words::{
    Cut, ENCODINGS, LeftOut, Lines, Oddity, ReadError, Reading, ReadingChoices, Reason, Rival, Warning,
};

/// More of a large alphabet would not fit its line.
const MOST_LETTERS_SHOWN: usize = 60;
const MOST_CHARACTERS_SHOWN: usize = 200;

mirror!(@one Lines, ui::ListLines: OneWord, ManyWords, LongClues, TwoLines);
mirror!(@one Oddity, Kind: Markup, Code, Sentence, MixedScripts, Bracket, Separator, TwoPartClue, Echo, OtherShape);

/// With no reading, only the encoding is left to choose.
pub fn show(context: &Context, reading: Option<&Arc<Reading>>, choices: &ReadingChoices, rivals: &[Rival]) {
    let form = context.ui.global::<WordLists>();
    let entries = reading.map_or(&[][..], |reading| reading.list.entries());
    let notes = reading.map_or(0, |reading| reading.warnings.len() + reading.left_out.len());
    form.set_words(int(entries.len()));
    form.set_grid(reading.map(|reading| lazy(reading, reading.rows().len(), row)).unwrap_or_default());
    form.set_notes(reading.map(|reading| lazy(reading, notes, note)).unwrap_or_default());
    form.set_clues(int(entries.iter().filter(|entry| !entry.clue().is_empty()).count()));
    form.set_left_out(int(reading.map_or(0, |reading| reading.left_out.len())));

    let warns = |is_it: fn(&Warning) -> bool| reading.is_some_and(|reading| reading.warnings.iter().any(is_it));
    let grid = reading.map(|reading| &reading.grid);
    let encoding = choices.encoding.or(grid.map_or(Some(ENCODINGS[0]), |grid| grid.encoding));
    form.set_encoding(encoding.map_or("", |encoding| encoding.name()).into());
    form.set_encoding_in_doubt(
        reading.is_none() || choices.encoding.is_some() || warns(|it| matches!(it, Warning::EncodingGuessed(_))),
    );
    form.set_words_in_doubt(warns(|it| matches!(it, Warning::Odd { .. })));
    form.set_column(int(grid.map_or(0, |grid| grid.columns.word) + 1));
    form.set_columns(int(grid.map_or(1, |grid| grid.columns.count)));
    form.set_clue_column(grid.and_then(|grid| grid.columns.clue).map_or(0, |column| int(column + 1)));
    let sheets = grid.map(|grid| &grid.sheets).filter(|sheets| sheets.0.len() > 1);
    form.set_sheet(sheets.map(|(all, at)| all[*at].as_str()).unwrap_or_default().into());
    let lines = grid.and_then(|grid| grid.lines);
    let cut = grid.and_then(|grid| grid.cut.as_ref());
    form.set_lines(lines.map_or(ui::ListLines::Fixed, Into::into));
    form.set_has_separator(cut.is_some());
    form.set_separator(cut.map(Cut::name).unwrap_or_default().trim().into());
    let is_taken = |rival: &Rival| cut == rival.cut.as_ref() && lines == Some(rival.lines);
    let shown = |rival: &Rival| ListReading { example: rival.example.join(" · ").into(), is_taken: is_taken(rival) };
    form.set_readings(listed(rivals.iter().map(shown)));

    let alphabet = reading.map(|reading| reading.list.alphabet());
    let keys = alphabet.map_or(&[][..], |alphabet| &alphabet.keys()[..alphabet.keys().len().min(MOST_LETTERS_SHOWN)]);
    let letters: Vec<_> = keys.iter().filter_map(|&key| Some(alphabet?.capital(key))).collect();
    let language = alphabet.map(|alphabet| alphabet.language());
    form.set_letters(letters.join(" ").into());
    let texts = entries.iter().take(3).flat_map(|entry| entry.word().chars().chain(entry.clue().chars()));
    form.set_lacks_font(!context.can_draw(texts));
    form.set_language(language_name(language.as_deref().unwrap_or_default()).into());
    form.set_language_in_doubt(choices.language.is_some() || warns(|it| matches!(it, Warning::AlphabetGuessed { .. })));
}

fn row(reading: &Reading, place: usize) -> Option<ListRow> {
    let row = reading.rows().get(place)?;
    let shorten = |cell: &str| cell.chars().take(MOST_CHARACTERS_SHOWN).collect::<String>().replace('\n', " ");
    let cells: Vec<_> = row.cells().take(reading.grid.columns.count).map(shorten).collect();
    Some(ListRow {
        is_taken: reading.is_taken[place],
        is_doubted: reading.is_taken[place] && reading.doubts(row.line),
        spoken: cells.join("  –  ").into(),
        cells: listed(cells.iter().map(Into::into)),
    })
}

/// The warnings, and then the lines that were left out.
fn note(Reading { warnings, left_out, .. }: &Reading, row: usize) -> Option<ListNote> {
    warnings.get(row).map(Into::into).or_else(|| left_out.get(row - warnings.len()).map(Into::into))
}

impl From<&Warning> for ListNote {
    fn from(warning: &Warning) -> Self {
        let (kind, line, text) = match *warning {
            Warning::EncodingGuessed(_) => (Kind::EncodingGuessed, 0, ""),
            Warning::TwoReadings(_) => (Kind::TwoReadings, 0, ""),
            Warning::MuchUnused { .. } => (Kind::MuchUnused, 0, ""),
            Warning::AlphabetGuessed { ref taken, .. } => (Kind::AlphabetGuessed, 0, language_name(taken)),
            Warning::HtmlLeftOut { line } => (Kind::HtmlLeftOut, line, ""),
            Warning::Emoji { line } => (Kind::Emoji, line, ""),
            Warning::QuoteSpansLines { line } => (Kind::QuoteSpansLines, line, ""),
            Warning::ClueCut { line } => (Kind::ClueCut, line, ""),
            Warning::ClueDropped { line } => (Kind::ClueDropped, line, ""),
            Warning::OtherSheets { ref read } => (Kind::OtherSheets, 0, read.as_str()),
            Warning::Odd { looks_like, ref example, .. } => (looks_like.into(), 0, example.as_str()),
            Warning::MuchLeftOut { ref example, .. } => return Self { stands_for_many: true, ..example.into() },
        };
        Self { kind, line: int(line), text: text.chars().take(45).collect::<String>().into(), ..Self::default() }
    }
}

impl From<&LeftOut> for ListNote {
    fn from(row: &LeftOut) -> Self {
        let plain = Self { line: int(row.line), text: (&row.text).into(), ..Self::default() };
        match row.reason {
            Reason::Title => Self { kind: Kind::Title, ..plain },
            Reason::Header => Self { kind: Kind::Header, ..plain },
            Reason::Unticked => Self { kind: Kind::Unticked, ..plain },
            Reason::Repeat { of_line } => Self { kind: Kind::Repeat, other: int(of_line), ..plain },
            Reason::Word(error) => Self { kind: Kind::BadWord, fault: error.into(), ..plain },
        }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(error) => problems::of_io(&error),
            ReadError::TooLarge => problems::plain(Fault::TooLarge),
            ReadError::TooManyEntries => problems::plain(Fault::TooManyEntries),
            ReadError::TooManyCells => problems::plain(Fault::TooManyCells),
            ReadError::UnknownFormat => problems::plain(Fault::NotAList),
            ReadError::Document => problems::plain(Fault::Document),
            ReadError::NotText => problems::plain(Fault::NotText),
            ReadError::NoSuchSheet(_) | ReadError::NoSuchColumn { .. } => {
                Self { fault: Fault::Other, detail: error.to_string().into() }
            }
            ReadError::Markup { text, .. } => Self { fault: Fault::Markup, detail: text.into() },
            ReadError::Damaged(detail) => Self { fault: Fault::Damaged, detail: detail.into() },
        }
    }
}
