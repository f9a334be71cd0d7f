//! The last check on every format: whether what was read looks like a word list at all.

use super::looks::{has_a_code, is_emoji, is_sentence};
use super::report::{LeftOut, Oddity, ReadError, Reason, Warning};
use crate::rules::hangman::Entry;

const SAMPLE: usize = 2000;

/// `lines` has the line of each entry. Whoever `insists` is warned, but never refused.
pub(super) fn doubts(
    entries: &[Entry],
    lines: impl Iterator<Item = usize>,
    left_out: &[LeftOut],
    insists: bool,
) -> Result<Vec<Warning>, ReadError> {
    let sample: Vec<_> = entries.iter().zip(lines).take(SAMPLE).collect();
    let mut warnings = Vec::new();
    for looks_like in [Oddity::Markup, Oddity::Code, Oddity::Sentence] {
        let odd: Vec<_> = sample.iter().filter(|(it, _)| oddity(it.word()) == Some(looks_like)).collect();
        let Some(&&(first, line)) = odd.first() else { continue };
        if looks_like == Oddity::Markup && odd.len() * 2 > sample.len() && !insists {
            return Err(ReadError::Markup { line, text: first.word().into() });
        }
        if looks_like == Oddity::Markup || odd.len() * 5 >= sample.len() {
            warnings.push(Warning::Odd { looks_like, example: first.word().into() });
        }
    }
    if let Some((entry, _)) =
        sample.iter().find(|(entry, _)| ["</", "<img", "[sound:"].iter().any(|it| entry.clue().contains(it)))
    {
        warnings.push(Warning::Odd { looks_like: Oddity::Markup, example: entry.clue().into() });
    }
    warnings.extend(sample.iter().find(|it| it.0.clue().contains(is_emoji)).map(|it| Warning::Emoji { line: it.1 }));
    warnings.extend(much_left_out(entries.len(), left_out));
    Ok(warnings)
}

fn oddity(word: &str) -> Option<Oddity> {
    let words = word.split(' ').count();
    let has_flags = word.split_once('/').is_some_and(|(stem, flags)| {
        stem.contains(char::is_lowercase) && flags.len() > 1 && !flags.contains(char::is_lowercase)
    });
    // As in "cat 5 hen", from numbered columns.
    let hides_number =
        word.split(' ').take(words - 1).skip(1).any(|part| part.starts_with(|c: char| c.is_ascii_digit()));
    if word.contains(['<', '>', '{', '}', '\\'])
        || ["**", "[[", "](", "\":", "\",", "[sound:"].iter().any(|it| word.contains(it))
    {
        Some(Oddity::Markup)
    } else if has_flags || hides_number || word.contains(['_', '@', '=', '#', '|', ';', '\t']) || has_a_code(word) {
        Some(Oddity::Code)
    } else {
        is_sentence(word).then_some(Oddity::Sentence)
    }
}

/// More than a quarter of the lines, headings aside.
fn much_left_out(kept: usize, left_out: &[LeftOut]) -> Option<Warning> {
    let dropped = || left_out.iter().filter(|row| matches!(row.reason, Reason::Repeat { .. } | Reason::Word(_)));
    let (count, example) = (dropped().count(), dropped().next()?.clone());
    (count > 2 && count * 3 > kept).then_some(Warning::MuchLeftOut { count, example })
}
