//! The last check on every format: whether what was read looks like a word list at all.

use std::collections::BTreeMap;

use icu_properties::props::Script;

use super::cut::separators;
use super::looks::{has_a_code, is_emoji, is_sentence, is_term, is_text, scripts};
use super::report::{LeftOut, Oddity, ReadError, Reason, Warning};
use super::table::Row;
use crate::rules::hangman::Entry;

pub(super) const SAMPLE: usize = 2000;

/// Each is a doubt if more than so many entries in a hundred have it.
const USUAL_SHARES: [(Oddity, usize); 9] = [
    (Oddity::Markup, 0),
    (Oddity::Code, 19),
    (Oddity::Sentence, 19),
    (Oddity::MixedScripts, 24),
    (Oddity::Bracket, 49),
    (Oddity::Separator, 19),
    (Oddity::TwoPartClue, 84),
    (Oddity::Echo, 50),
    (Oddity::OtherShape, 20),
];

pub(super) struct Check<'a> {
    /// Each with its row.
    pub sample: Vec<(&'a Entry, &'a Row)>,
    pub is_cut_surely: bool,
    /// Whoever insists is warned, but never refused.
    pub insists: bool,
}

/// The script of the word, and that of the clue.
type Shape = [Option<Script>; 2];

fn shape(entry: &Entry) -> Shape {
    [entry.word(), entry.clue()]
        .map(|text| scripts(text).map(|(_, script)| script).min_by_key(|&it| it == Script::Latin))
}

impl Check<'_> {
    pub fn doubts(&self) -> Result<Vec<Warning>, ReadError> {
        let mut shapes = BTreeMap::<_, usize>::new();
        self.sample.iter().for_each(|(entry, _)| *shapes.entry(shape(entry)).or_default() += 1);
        let usual = shapes.into_iter().max_by_key(|(shape, count)| (*count, *shape)).map(|(shape, _)| shape);
        let mut warnings = Vec::new();
        for (looks_like, usual_share) in USUAL_SHARES {
            let is_odd = |(entry, row): &&(&Entry, &Row)| self.has(looks_like, entry, row, usual.unwrap_or_default());
            let odd: Vec<_> = self.sample.iter().filter(is_odd).collect();
            let Some((entry, row)) = odd.first() else { continue };
            let in_words = odd.iter().filter(|(entry, _)| is_markup(entry.word())).count();
            if in_words * 2 > self.sample.len() && !self.insists {
                return Err(ReadError::Markup { line: row.line, text: entry.word().into() });
            }
            let is_enough = odd.len() > 1 || matches!(looks_like, Oddity::Markup | Oddity::Code | Oddity::Sentence);
            if is_enough && odd.len() * 100 > usual_share * self.sample.len() {
                let is_in_clue = matches!(looks_like, Oddity::TwoPartClue | Oddity::Echo)
                    || looks_like == Oddity::Markup && !is_markup(entry.word());
                let example = if is_in_clue { entry.clue() } else { entry.word() }.into();
                warnings.push(Warning::Odd { looks_like, example, lines: odd.iter().map(|it| it.1.line).collect() });
            }
        }
        let with_emoji = self.sample.iter().find(|(entry, _)| entry.clue().contains(is_emoji));
        warnings.extend(with_emoji.map(|(_, row)| Warning::Emoji { line: row.line }));
        Ok(warnings)
    }

    fn has(&self, oddity: Oddity, entry: &Entry, row: &Row, usual: Shape) -> bool {
        let word = entry.word();
        let clue = entry.clue();
        match oddity {
            Oddity::Markup => is_markup(word) || ["</", "<img", "[sound:"].iter().any(|it| clue.contains(it)),
            Oddity::Code => is_code(word) && !is_markup(word),
            Oddity::Sentence => is_sentence(word),
            Oddity::MixedScripts => scripts(word).nth(1).is_some(),
            Oddity::Bracket => word.contains(['(', '[', '（']),
            // "swim, swam" is one entry, where something surer parts it from its clue.
            Oddity::Separator => separators(word).iter().any(|&it| it != "," || !self.is_cut_surely || clue.is_empty()),
            Oddity::TwoPartClue => clue.contains(';') && !self.is_cut_surely,
            Oddity::Echo => clue.strip_prefix(word).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)),
            // A teacher may give clues to only some of the words.
            Oddity::OtherShape => match shape(entry) {
                [script, _] if script != usual[0] => true,
                [_, None] => {
                    usual[1].is_some() && (!is_term(word) || row.filled().filter(|it| is_text(it)).count() > 1)
                }
                [_, script] => usual[1].is_some() && script != usual[1],
            },
        }
    }
}

fn is_markup(word: &str) -> bool {
    word.contains(['<', '>', '{', '}', '\\'])
        || ["**", "[[", "](", "\":", "\",", "[sound:"].iter().any(|it| word.contains(it))
}

/// Such as "B12", or "cat 5 hen" from numbered columns.
fn is_code(word: &str) -> bool {
    let parts: Vec<_> = word.split(' ').collect();
    let hides_number = parts.windows(3).any(|three| three[1].starts_with(|it: char| it.is_ascii_digit()));
    let has_flags = word.split_once('/').is_some_and(|(stem, flags)| {
        stem.contains(char::is_lowercase) && flags.len() > 1 && !flags.contains(char::is_lowercase)
    });
    has_flags || hides_number || has_a_code(word) || word.contains(['_', '@', '#'])
}

/// More than a quarter of the lines, headings aside.
pub(super) fn much_left_out(kept: usize, left_out: &[LeftOut]) -> Option<Warning> {
    let dropped = || left_out.iter().filter(|row| matches!(row.reason, Reason::Repeat { .. } | Reason::Word(_)));
    let count = dropped().count();
    let example = dropped().next()?.clone();
    (count > 2 && count * 3 > kept).then_some(Warning::MuchLeftOut { count, example })
}
