//! The command line's words for what the rules and the readers report.

use crate::rules::hangman::{LONGEST_CLUE, LONGEST_WORD, WordError};
use crate::rules::puzzle::BoardError;
use crate::words::{LeftOut, Lines, Oddity, Reason, Warning};

pub fn board_error(error: &BoardError) -> String {
    match error {
        BoardError::NotANumber(text) => format!("{text:?} is not a tile's number"),
        BoardError::WrongCount(count) => format!("a board has 9, 16 or 25 places, and this one has {count}"),
        BoardError::UnevenRows => "the rows do not make a square".into(),
        BoardError::TooHigh { tile, highest } => {
            format!("there is no tile {tile}: the highest on this board is {highest}")
        }
        BoardError::Repeated(0) => "there is more than one gap".into(),
        BoardError::Repeated(tile) => format!("tile {tile} appears twice"),
        BoardError::Unsolvable => "this board is unsolvable: swap any two tiles to make one that can be solved".into(),
        BoardError::AlreadySolved => "this board is already solved".into(),
    }
}

pub fn word_error(error: WordError) -> String {
    match error {
        WordError::NoLetters => "the word has no letters".into(),
        WordError::TooLong => format!("the word is longer than {LONGEST_WORD} characters"),
        WordError::Unreadable => "the word has a character that cannot be read".into(),
    }
}

pub const fn lines_flag(lines: Lines) -> &'static str {
    match lines {
        Lines::OneWord => "one-word",
        Lines::ManyWords => "many-words",
        Lines::LongClues => "long-clues",
        Lines::TwoLines => "two-lines",
    }
}

fn why(reason: Reason) -> String {
    match reason {
        Reason::Title => "it looks like a title".into(),
        Reason::Header => "it looks like a header".into(),
        Reason::Unticked => "it is not ticked".into(),
        Reason::Repeat { of_line } => format!("it repeats line {of_line}"),
        Reason::Word(error) => word_error(error),
    }
}

pub fn left_out(LeftOut { line, text, reason }: &LeftOut) -> String {
    format!("line {line} left out, {}: {text}", why(*reason))
}

pub fn warning(warning: &Warning) -> String {
    match warning {
        Warning::EncodingGuessed(name) => {
            format!("the encoding is unclear and was read as {name}; if letters look wrong, use --encoding")
        }
        Warning::ColumnGuessed(column) => {
            format!("no header says where the words are, so column {} was taken; --column picks another", column + 1)
        }
        Warning::ClueGuessed(column) => {
            format!("the clues were taken from column {}; --clue-column picks another", column + 1)
        }
        Warning::AlphabetGuessed { taken, rivals } => {
            format!(
                "the alphabet was taken to be that of `{taken}`; --alphabet picks another, such as {}",
                rivals.join(", ")
            )
        }
        Warning::HtmlLeftOut { line } => format!("blocks of HTML were left out, the first on line {line}"),
        Warning::Emoji { line } => format!("the clue on line {line} has emoji, which may be drawn as blanks"),
        Warning::FewLinesSplit { separator, line } => {
            format!("only some lines, such as line {line}, have {separator:?}; what follows it was read as a clue")
        }
        Warning::LinesGuessed { read_as, line } => {
            let (taken, others) = match read_as {
                Lines::OneWord => ("one entry", "many-words or long-clues"),
                Lines::ManyWords => ("several words", "one-word"),
                Lines::LongClues | Lines::TwoLines => ("the rest of the clue above it", "one-word"),
            };
            format!("line {line}, like any others of its kind, was read as {taken}; if it is not, use --lines {others}")
        }
        Warning::MaybeTitle { line } => format!("line {line} was read as a word, but it may be a title or a header"),
        Warning::QuoteSpansLines { line } => {
            format!("a quote on line {line} runs on, so several lines were read as one")
        }
        Warning::ClueChanged { line } => {
            format!(
                "the clue on line {line} was cut to {LONGEST_CLUE} characters, or dropped as unreadable, as a date or a percentage in .xlsx is"
            )
        }
        Warning::OtherSheets { read } => format!("only the sheet {read:?} was read; --sheet picks another"),
        Warning::Odd { looks_like, example } => match looks_like {
            Oddity::Markup => format!("some entries hold markup, such as {example:?}; save them as plain text"),
            Oddity::Code => format!("many entries look like codes, such as {example:?}; --column picks other words"),
            Oddity::Sentence => {
                format!("many entries look like sentences, such as {example:?}; try --column or --lines many-words")
            }
        },
        Warning::MuchLeftOut { count, example: LeftOut { line, reason, .. } } => {
            format!("much of the file was left out, {count} entries; one is line {line}, where {}", why(*reason))
        }
    }
}
