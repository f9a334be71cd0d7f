//! Whether a text looks like a word, a clue, a name or a sentence. Each threshold is here, and counts words.

use icu_properties::props::{EmojiPresentation, Script};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::rules::hangman::is_letter;

/// Such as "ice cream".
const LONGEST_TERM: usize = 2;
/// Such as "merry go round". What is longer is prose.
const LONGEST_PHRASE: usize = 3;
/// Such as "once upon a time". What is longer is a sentence, even with no full stop.
const LONGEST_SAYING: usize = 4;
/// Such as "María de los Ángeles García".
const LONGEST_NAME: usize = 5;

fn length(text: &str) -> usize {
    text.split_whitespace().count()
}

pub(super) fn is_term(text: &str) -> bool {
    length(text) <= LONGEST_TERM
}

pub(super) fn is_prose(text: &str) -> bool {
    text.split_whitespace().nth(LONGEST_PHRASE).is_some()
}

pub(super) fn has_full_stop(text: &str) -> bool {
    text.ends_with(['.', '?', '!'])
}

/// A term may end in a full stop too, as "etc." does.
pub(super) fn ends_as_a_sentence(text: &str) -> bool {
    has_full_stop(text) && !is_term(text)
}

pub(super) fn is_sentence(text: &str) -> bool {
    ends_as_a_sentence(text) || length(text) > LONGEST_SAYING
}

/// A name may be longer than a saying, and may end in an initial.
pub(super) fn is_too_long_for_a_name(text: &str) -> bool {
    length(text) > LONGEST_NAME || is_prose(text) && has_full_stop(text)
}

/// Such as "B12".
pub(super) fn has_a_code(text: &str) -> bool {
    text.split(' ').any(|part| part.contains(is_letter) && part.contains(|it: char| it.is_ascii_digit()))
}

pub(super) fn is_emoji(character: char) -> bool {
    CodePointSetData::new::<EmojiPresentation>().contains(character) || character == '\u{fe0f}'
}

/// Neither a number, nor how a word sounds.
pub(super) fn is_text(cell: &str) -> bool {
    let has_letters = cell.matches(is_letter).count() * 2 >= cell.matches(char::is_numeric).count().max(1);
    let is_sounds =
        cell.starts_with('/') && cell.ends_with('/') || cell.starts_with('[') && cell.contains(['ə', 'ˈ', 'ː', 'ɪ']);
    has_letters && !is_sounds || cell.contains(is_emoji)
}

/// Where each run of one script starts. Those that Japanese and Korean mix count as one.
pub(super) fn scripts(text: &str) -> impl Iterator<Item = (usize, Script)> {
    let mut last = Script::Common;
    text.char_indices().filter_map(move |(place, letter)| {
        let script = match CodePointMapData::<Script>::new().get(letter) {
            Script::Hiragana | Script::Katakana | Script::Hangul => Script::Han,
            Script::Common | Script::Inherited | Script::Unknown => return None,
            script => script,
        };
        (std::mem::replace(&mut last, script) != script).then_some((place, script))
    })
}
