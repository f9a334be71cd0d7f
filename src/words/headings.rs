//! Telling headings from words: those of columns, and those that divide a list.

use super::looks::is_term;
use super::markers::without_marker;
use super::table::Row;

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "word", "words", "spelling", "spellings", "spelling word", "spelling words", "term", "terms", "vocabulary",
    "word list", "wort", "wörter", "lernwort", "lernwörter", "begriff", "vokabel", "palabra", "palabras", "término",
    "mot", "mots", "terme", "слово", "слова", "λέξη", "kelime", "ord", "parola", "palavra", "woord", "słowo",
];
#[rustfmt::skip]
const CLUES: &[&str] = &[
    "clue", "clues", "hint", "hints", "definition", "definitions", "meaning", "description", "comment", "hinweis",
    "tipp", "bedeutung", "erklärung", "pista", "pistas", "definición", "significado", "indice", "indices", "définition",
    "подсказка", "ipucu", "ledtråd", "translation", "übersetzung", "traducción", "traduction", "перевод",
];
/// What a header may call a column of each language. The sides of a flash card come last, with no language.
#[rustfmt::skip]
const LANGUAGE_HEADINGS: &[(&str, &str)] = &[
    ("en", "english englisch inglés ingles anglais engels inglese inglês engelska englanti angielski английский"),
    ("de", "german deutsch alemán aleman allemand duits tedesco tyska saksa niemiecki немецкий"),
    ("fr", "french français francais französisch francés frans francese franska французский"),
    ("es", "spanish español espanol castellano spanisch espagnol spaans spagnolo spanska испанский"),
    ("it", "italian italiano italienisch italien italiaans"), ("nl", "dutch nederlands niederländisch néerlandais"),
    ("pt", "portuguese português portugiesisch portugués portugais"), ("la", "latin latein latín latijn"),
    ("sv", "swedish svenska schwedisch sueco suédois"), ("da", "danish dansk dänisch"), ("no", "norwegian norsk"),
    ("fi", "finnish suomi finnisch"), ("is", "icelandic íslenska"), ("et", "estonian eesti"), ("lv", "latvian latviešu"),
    ("lt", "lithuanian lietuvių"), ("pl", "polish polski polnisch"), ("cs", "czech čeština česky tschechisch"),
    ("sk", "slovak slovenčina"), ("sl", "slovene slovenian slovenščina"), ("hr", "croatian hrvatski"),
    ("hu", "hungarian magyar ungarisch"), ("ro", "romanian română"), ("tr", "turkish türkçe türkisch"),
    ("cy", "welsh cymraeg"), ("ga", "irish gaeilge"), ("ca", "catalan català"), ("el", "greek ελληνικά griechisch"),
    ("ru", "russian русский russisch ruso russe"), ("uk", "ukrainian українська ukrainisch"),
    ("bg", "bulgarian български"), ("sr", "serbian српски"), ("he", "hebrew עברית"), ("ar", "arabic العربية arabisch"),
    ("fa", "persian farsi فارسی"), ("hi", "hindi हिन्दी हिंदी"), ("th", "thai ไทย"), ("vi", "vietnamese"),
    ("id", "indonesian"), ("sw", "swahili"), ("zh", "chinese mandarin 中文"), ("ja", "japanese 日本語"),
    ("ko", "korean 한국어"), ("", "front back question answer vorderseite rückseite frage antwort"),
];
/// Each is a heading where a number follows.
#[rustfmt::skip]
const SECTIONS: &[&str] = &[
    "week", "unit", "lesson", "list", "chapter", "day", "term", "year", "grade", "level", "stage", "phase", "set",
    "group", "part", "section", "module", "topic", "block", "page", "test", "woche", "lektion", "kapitel", "liste",
    "einheit", "teil", "klasse", "semana", "unidad", "lección", "tema", "lista", "capítulo", "semaine", "unité",
    "leçon", "chapitre", "les", "hoofdstuk", "vecka", "viikko", "lezione", "урок", "неделя", "autumn", "fall", "spring",
    "summer", "winter",
];
const NUMBERS: [&str; 16] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "a", "b", "i", "ii", "iii", "iv"];

/// A column's heading without its remarks and punctuation.
fn name(cell: &str) -> String {
    let name = cell.split(['(', '/']).next().unwrap_or(cell);
    name.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase().replace('_', " ")
}

pub(super) fn names_words(cell: &str) -> bool {
    WORDS.contains(&name(cell).as_str())
}

pub(super) fn names_clues(cell: &str) -> bool {
    CLUES.contains(&name(cell).as_str())
}

/// The language's tag, for "Dutch", "Dutch word" or "nl".
pub(super) fn language_named(cell: &str) -> Option<&'static str> {
    let name = name(cell);
    let name =
        name.split_once(' ').filter(|(_, rest)| names_words(rest) || names_clues(rest)).map_or(&*name, |it| it.0);
    let is_it = |(tag, names): &&(&str, &str)| *tag == name || names.split(' ').any(|known| known == name);
    LANGUAGE_HEADINGS.iter().filter(|_| !name.is_empty()).find(is_it).map(|language| language.0)
}

/// Such as "Week 1" or "Unit Two: Animals", and not "Set a timer".
pub(super) fn is_numbered(text: &str) -> bool {
    let mut parts = text.split([' ', '#', '.']).filter(|part| !part.is_empty()).take(4).peekable();
    while let (Some(part), Some(next)) = (parts.next(), parts.peek()) {
        let is_spelt_out = || {
            let ends_there =
                next.ends_with(':') || text.split(' ').nth(2).is_none_or(|it| !it.contains(char::is_alphabetic));
            let is_number = NUMBERS.iter().any(|number| number.eq_ignore_ascii_case(next.trim_end_matches(':')));
            is_number && ends_there && part.starts_with(char::is_uppercase) && text.starts_with(part)
        };
        let is_number = next.starts_with(|c: char| c.is_ascii_digit()) || is_spelt_out();
        if is_number && SECTIONS.contains(&part.trim_end_matches(':').to_lowercase().as_str()) {
            return true;
        }
    }
    false
}

/// Such as "Week 1", with nothing after it.
pub(super) fn is_label(text: &str) -> bool {
    text.len() < 40 && is_term(text) && is_numbered(text)
}

/// Whether a text says by itself that it is a heading.
pub(super) fn is_marked(text: &str) -> bool {
    let is_framed = |marks: [&str; 2]| text.starts_with(marks[0]) && text.ends_with(marks[1]);
    text.ends_with(':')
        || without_marker(text, false).starts_with(['#', '`'])
        || [["==", "=="], ["--", "--"], ["[", "]"]].into_iter().any(is_framed)
        || is_numbered(text)
}

/// A row that has a clue is no heading, unless it is all one remark.
pub(super) fn is_heading(row: &Row) -> bool {
    row.alone().is_some_and(is_marked) || row.cell(0).starts_with("# ")
}
