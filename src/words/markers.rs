//! The bullets and numbers that people put before and after the words of a list.

const BULLETS: [char; 12] = ['•', '◦', '▪', '‣', '·', '●', '○', '\u{f0b7}', '☐', '*', '–', '—'];

/// Strips a bullet, or numbering such as `1.`, `(2)` or `c)`. A bare number goes only if `numbered`.
pub(super) fn without_marker(text: &str, numbered: bool) -> &str {
    let unbulleted = text.strip_prefix(BULLETS).or_else(|| text.strip_prefix("- ")).or_else(|| text.strip_prefix("+ "));
    let text = unbulleted.unwrap_or(text).trim_start();
    let text = text.trim_end_matches(BULLETS).trim_end_matches('†').trim_end();
    let opened = text.strip_prefix(['(', '#']).unwrap_or(text);
    let after_digits = opened.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < opened.len() {
        let punctuated = after_digits.strip_prefix(['.', ')', ':']).or_else(|| after_digits.strip_prefix(" - "));
        let bare = after_digits.strip_prefix([' ', '-']).filter(|_| numbered);
        punctuated
            .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
            .map(|rest| rest.trim_start_matches(')'))
            .or(bare)
    } else {
        opened.strip_prefix(|c: char| c.is_ascii_alphabetic()).and_then(|rest| rest.strip_prefix(") "))
    };
    rest.unwrap_or(text).trim_start()
}
