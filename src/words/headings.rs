//! Telling headings from words: those of columns, and those that divide a list.

use std::collections::HashMap;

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
const LANGUAGES: &[(&str, &str)] = &[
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
    LANGUAGES.iter().filter(|_| !name.is_empty()).find(is_it).map(|language| language.0)
}

/// Such as "Week 1" or "Unit 2: Animals".
pub(super) fn is_numbered(text: &str) -> bool {
    let mut parts = text.split([' ', ':', '#', '.']).filter(|part| !part.is_empty()).take(4).peekable();
    while let (Some(part), Some(next)) = (parts.next(), parts.peek()) {
        let is_capital = part.starts_with(char::is_uppercase);
        let is_number = next.starts_with(|c: char| c.is_ascii_digit())
            || is_capital && text.starts_with(part) && NUMBERS.contains(&next.to_lowercase().as_str());
        if is_number && SECTIONS.contains(&part.to_lowercase().as_str()) {
            return true;
        }
    }
    false
}

/// Whether a line says by itself that it is a heading.
pub(super) fn is_marked(text: &str) -> bool {
    let is_framed = |marks: [&str; 2]| text.starts_with(marks[0]) && text.ends_with(marks[1]);
    text.ends_with(':')
        || without_marker(text, false).starts_with(['#', '`'])
        || [["==", "=="], ["--", "--"], ["[", "]"]].into_iter().any(is_framed)
        || is_numbered(text)
}

/// The rows that count the parts of a list under a name of the writer's own, such as "Band 1" and "Band 2".
fn series(rows: &[Row]) -> Vec<usize> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.cells.len() == 1) {
        if let Some((name, _)) = row.cell(0).rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok()) {
            by_name.entry(name).or_default().push(at);
        }
    }
    let has_words_below = |places: &Vec<usize>| places.windows(2).all(|pair| pair[1] > pair[0] + 2);
    by_name.into_values().filter(|places| places.len() > 1 && has_words_below(places)).flatten().collect()
}

fn first(row: &Row) -> &str {
    row.filled().next().unwrap_or_default()
}

/// Which of the rows after `preamble` are headings between the words.
pub(super) fn among(all: &[Row], preamble: usize, word_column: usize) -> Vec<bool> {
    let rows = &all[preamble..];
    let alone = |row: &Row| row.filled().count() == 1;
    let is_marked = |row| {
        let word = Row::cell(row, word_column);
        alone(row) && is_marked(first(row)) || first(row).starts_with("# ") || is_numbered(word)
    };
    // A heading may also stand out only by its capital, and by an empty line above it.
    let is_capital = |row| without_marker(first(row), true).starts_with(char::is_uppercase);
    let opens_block = |at: usize| {
        let has_words_below = rows.get(at + 1).is_some_and(|next| next.line <= rows[at].line + 2 && !is_capital(next));
        (at == 0 || rows[at].line > rows[at - 1].line + 1) && alone(&rows[at]) && has_words_below
    };
    let is_underlined = |at: usize| {
        let is_rule = |next: &Row| next.line == rows[at].line + 1 && first(next).chars().all(|c| c == '=' || c == '-');
        opens_block(at) && is_capital(&rows[at]) && is_rule(&rows[at + 1])
    };
    let mut marked: Vec<_> = rows.iter().enumerate().map(|(at, row)| is_marked(row) || is_underlined(at)).collect();
    for at in series(all).into_iter().filter_map(|at| at.checked_sub(preamble)) {
        marked[at] = true;
    }
    let capitals: Vec<_> = (0..rows.len()).filter(|&at| !marked[at] && is_capital(&rows[at])).collect();
    let stand_out = capitals.last().is_some_and(|&last| last > 0)
        && capitals.len() * 3 <= rows.len()
        && rows.windows(2).any(|pair| pair[1].line == pair[0].line + 1)
        && capitals.iter().all(|&at| opens_block(at));
    let mut headings = marked;
    for at in capitals.into_iter().filter(|_| stand_out) {
        headings[at] = true;
    }
    // Where all are headings, none is.
    if !headings.contains(&false) {
        headings.fill(false);
    }
    headings
}
