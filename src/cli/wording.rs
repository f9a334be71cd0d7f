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
        Warning::TwoReadings(readings) => {
            let [taken, other] = &**readings;
            let mut flags = Vec::new();
            if let Some(cut) = other.cut.as_ref().filter(|_| other.cut != taken.cut) {
                flags.push(format!("--separator '{}'", cut.name()));
            }
            flags.push(format!("--lines {}", lines_flag(other.lines)));
            let taken = &taken.example;
            let other = &other.example;
            format!("it can be read in two ways; it gave {taken:?}, and with {} it gives {other:?}", flags.join(" "))
        }
        Warning::MuchUnused { word, clue } => {
            let clues = clue.map(|clue| format!(" and the clues from column {}", clue + 1)).unwrap_or_default();
            format!(
                "much of it is unused; the words are from column {}{clues}; --column and --clue-column pick others",
                word + 1
            )
        }
        Warning::AlphabetGuessed { taken, rivals } => {
            format!(
                "the alphabet was taken to be that of `{taken}`; --alphabet picks another, such as {}",
                rivals.join(", ")
            )
        }
        Warning::HtmlLeftOut { line } => format!("blocks of HTML were left out, the first on line {line}"),
        Warning::Emoji { line } => format!("the clue on line {line} has emoji, which may be drawn as blanks"),
        Warning::QuoteSpansLines { line } => {
            format!("a quote on line {line} runs on, so several lines were read as one")
        }
        Warning::ClueCut { line } => format!("the clue on line {line} was cut to {LONGEST_CLUE} characters"),
        Warning::ClueDropped { line } => {
            format!(
                "the clue on line {line} cannot be read, as a date or a percentage in .xlsx cannot, and was dropped"
            )
        }
        Warning::OtherSheets { read } => format!("only the sheet {read:?} was read; --sheet picks another"),
        Warning::Odd { looks_like, example, .. } => {
            let (cause, advice) = match looks_like {
                Oddity::Markup => ("some entries hold markup", "save them as plain text"),
                Oddity::Code => ("many entries look like codes", "--column picks other words"),
                Oddity::Sentence => ("many entries look like sentences", "try --column or --lines many-words"),
                Oddity::MixedScripts => ("many words mix scripts", "try --separator script"),
                Oddity::Bracket => ("many words hold a bracket", "try --separator '()'"),
                Oddity::Separator => ("many words hold a separator", "--separator cuts there"),
                Oddity::TwoPartClue => ("nearly every clue has a semicolon", "try --separator ';'"),
                Oddity::Echo => ("most clues start with their word", "try --clue-column"),
                Oddity::OtherShape => {
                    ("many entries differ from the others in script or clue", "try --separator or --lines")
                }
            };
            format!("{cause}, such as {example:?}; {advice}")
        }
        Warning::MuchLeftOut { count, example: LeftOut { line, reason, .. } } => {
            format!("much of the file was left out, {count} entries; one is line {line}, where {}", why(*reason))
        }
    }
}
