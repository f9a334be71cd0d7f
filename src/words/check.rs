//! The last check on every format: whether what was read looks like a word list at all.

use std::mem::discriminant;

use super::report::{LeftOut, Oddity, ReadError, Reason, Warning};
use crate::rules::hangman::Entry;

const SAMPLE: usize = 2000;
const FEWEST_WORDS_IN_A_SENTENCE: usize = 5;

/// `lines` has the line of each entry. Whoever `insists` is warned, but never refused.
pub(super) fn doubts(
    entries: &[Entry],
    lines: &[usize],
    left_out: &[LeftOut],
    insists: bool,
) -> Result<Vec<Warning>, ReadError> {
    let sample = &entries[..entries.len().min(SAMPLE)];
    let mut warnings = Vec::new();
    for looks_like in [Oddity::Markup, Oddity::Code, Oddity::Sentence] {
        let odd: Vec<_> = sample.iter().zip(lines).filter(|(it, _)| oddity(it.word()) == Some(looks_like)).collect();
        let Some(&(first, &line)) = odd.first() else { continue };
        if looks_like == Oddity::Markup && odd.len() * 2 > sample.len() && !insists {
            return Err(ReadError::Markup { line, text: first.word().into() });
        }
        if looks_like == Oddity::Markup || odd.len() * 5 >= sample.len() {
            warnings.push(Warning::Odd { looks_like, example: first.word().into() });
        }
    }
    if let Some(entry) = sample.iter().find(|entry| ["</", "<br", "[sound:"].iter().any(|it| entry.clue().contains(it)))
    {
        warnings.push(Warning::Odd { looks_like: Oddity::Markup, example: entry.clue().into() });
    }
    warnings.extend(much_left_out(entries.len(), left_out));
    Ok(warnings)
}

fn oddity(word: &str) -> Option<Oddity> {
    let words = word.split(' ').count();
    let has_flags = word.split_once('/').is_some_and(|(stem, flags)| {
        stem.contains(char::is_lowercase) && flags.len() > 1 && !flags.contains(char::is_lowercase)
    });
    let mixes_digits = |part: &str| part.contains(char::is_alphabetic) && part.contains(|c: char| c.is_ascii_digit());
    // As in "cat 5 hen", from numbered columns.
    let hides_number =
        word.split(' ').take(words - 1).skip(1).any(|part| part.starts_with(|c: char| c.is_ascii_digit()));
    if word.contains(['<', '>', '{', '}', '\\'])
        || ["**", "[[", "](", "\":", "\",", "[sound:"].iter().any(|it| word.contains(it))
    {
        Some(Oddity::Markup)
    } else if has_flags
        || hides_number
        || word.contains(['_', '@', '=', '#', '|', ';', '\t'])
        || word.split(' ').any(mixes_digits)
    {
        Some(Oddity::Code)
    } else {
        let is_sentence = words >= FEWEST_WORDS_IN_A_SENTENCE || words > 2 && word.ends_with(['.', '!', '?']);
        is_sentence.then_some(Oddity::Sentence)
    }
}

/// More than a quarter of the lines, headings aside.
fn much_left_out(kept: usize, left_out: &[LeftOut]) -> Option<Warning> {
    let dropped: Vec<_> = left_out.iter().filter(|row| !matches!(row.reason, Reason::Title | Reason::Header)).collect();
    let is_alike = |one: Reason, other: Reason| match one {
        Reason::Word(_) => one == other,
        _ => discriminant(&one) == discriminant(&other),
    };
    let sample = &dropped[..dropped.len().min(100)];
    let company = |row: &&&LeftOut| sample.iter().filter(|other| is_alike(row.reason, other.reason)).count();
    let example = (*sample.iter().rev().max_by_key(company)?).clone();
    (dropped.len() > 2 && dropped.len() * 3 > kept).then_some(Warning::MuchLeftOut { count: dropped.len(), example })
}
