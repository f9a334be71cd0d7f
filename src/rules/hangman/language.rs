//! Which language a list is in, and which letters a language has. The letters come from Unicode's locale data.

use std::collections::{BTreeMap, BTreeSet};

use icu_casemap::CaseMapperBorrowed;
use icu_locale::exemplar_chars::ExemplarCharacters;
use icu_locale::{LanguageIdentifier, langid};
use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, GeneralCategory, GeneralCategoryGroup, Script};

/// The languages that a list is tried against, the likelier first where their letters overlap, with their own names.
#[rustfmt::skip]
pub const ALPHABETS: [(&str, &str); 40] = [
    ("en", "English"), ("de", "Deutsch"), ("fr", "Français"), ("es", "Español"), ("it", "Italiano"), ("pt", "Português"),
    ("sv", "Svenska"), ("da", "Dansk"), ("fi", "Suomi"), ("tr", "Türkçe"), ("pl", "Polski"), ("cs", "Čeština"),
    ("sk", "Slovenčina"), ("hu", "Magyar"), ("ro", "Română"), ("hr", "Hrvatski"), ("sl", "Slovenščina"),
    ("is", "Íslenska"), ("et", "Eesti"), ("lt", "Lietuvių"), ("lv", "Latviešu"), ("cy", "Cymraeg"), ("vi", "Tiếng Việt"),
    ("el", "Ελληνικά"), ("ru", "Русский"), ("uk", "Українська"), ("bg", "Български"), ("sr", "Српски"),
    ("he", "עברית"), ("ar", "العربية"), ("fa", "فارسی"), ("hy", "Հայերեն"), ("ka", "ქართული"), ("hi", "हिन्दी"),
    ("bn", "বাংলা"), ("ta", "தமிழ்"), ("th", "ไทย"), ("ko", "한국어"), ("zh", "中文"), ("ja", "日本語"),
];
/// These three share ä and ö, and differ in the letters that each hardly uses.
const RARE_LETTERS: [(&str, &str); 3] = [("de", "jqxy"), ("sv", "qwyz"), ("fi", "bcfgqwxzå")];

/// A language that is not among those goes by its tag.
pub fn language_name(tag: &str) -> &str {
    ALPHABETS.iter().find(|known| known.0 == tag).map_or(tag, |known| known.1)
}

/// How often each letter occurs in a list.
#[derive(Clone, Debug, Default)]
pub struct Letters(pub(super) BTreeMap<char, usize>);

impl Letters {
    pub fn count<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut counts = BTreeMap::new();
        for character in words.into_iter().flat_map(str::chars) {
            *counts.entry(character).or_default() += 1;
        }
        counts.retain(|&character, _| is_letter(character));
        Self(counts)
    }

    /// With every letter of the language, whether a word needs it or not.
    pub(super) fn and_all_of(mut self, tag: &str) -> Self {
        for letter in native_letters(&identifier(tag)) {
            self.0.entry(letter).or_default();
        }
        self
    }

    /// The language whose alphabet has the most of these letters. The first that is `preferred` wins a tie.
    pub fn language(&self, preferred: &[&str]) -> String {
        let preferred = preferred.iter().filter(|tag| !tag.is_empty());
        if let Some(&tag) = preferred.clone().find(|tag| self.foreign_to(tag) == 0) {
            return tag.to_owned();
        }
        let best = preferred.copied().chain(ALPHABETS.map(|known| known.0)).min_by_key(|tag| self.foreign_to(tag));
        let uses = |letters: &str| letters.chars().filter_map(|letter| self.0.get(&letter)).sum::<usize>();
        let rivals = RARE_LETTERS.into_iter().filter(|rival| best == Some("de") && self.foreign_to(rival.0) == 0);
        rivals.min_by_key(|rival| uses(rival.1)).map(|rival| rival.0).or(best).unwrap_or_default().to_owned()
    }

    /// Those whose alphabets have all of these letters.
    pub(super) fn fitting_languages(&self) -> impl Iterator<Item = &'static str> {
        ALPHABETS.iter().map(|known| known.0).filter(|tag| self.foreign_to(tag) == 0)
    }

    fn foreign_to(&self, tag: &str) -> usize {
        let language = identifier(tag);
        let native = ExemplarCharacters::try_new_main(&(&language).into()).ok();
        let has = |letter| native.is_some_and(|native| native.contains(letter));
        self.0.keys().filter(|&&letter| !has(if letter.is_ascii() { 'a' } else { lower(letter, &language) })).count()
    }
}

/// Whether a character has to be guessed. Modifier letters, such as the Ukrainian apostrophe, do not.
pub fn is_letter(character: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    GeneralCategoryGroup::Letter.contains(category) && category != GeneralCategory::ModifierLetter
}

pub fn is_right_to_left(character: char) -> bool {
    [BidiClass::RightToLeft, BidiClass::ArabicLetter].contains(&CodePointMapData::<BidiClass>::new().get(character))
}

pub(super) fn script(letter: char) -> Script {
    CodePointMapData::<Script>::new().get(letter)
}

pub(super) fn identifier(tag: &str) -> LanguageIdentifier {
    tag.replace('_', "-").parse().unwrap_or(langid!("und"))
}

/// Hebrew and Arabic write some letters in several forms, and Hindi has rare ones that would crowd out the last of its
/// alphabet. So theirs are those of a dictionary's index.
pub(super) fn native_letters(language: &LanguageIdentifier) -> BTreeSet<char> {
    let Ok(main) = ExemplarCharacters::try_new_main(&language.into()) else { return BTreeSet::new() };
    let index = ExemplarCharacters::try_new_index(&language.into()).ok();
    let exemplars = index.filter(|_| ['א', 'ب', 'क'].into_iter().any(|letter| main.contains(letter))).unwrap_or(main);
    let letters = exemplars.code_points().iter_chars().filter(|&character| is_letter(character));
    letters.map(|letter| lower(letter, language)).collect()
}

/// The language's lower case (Turkish I is ı), folded so that Greek ς is σ.
pub(super) fn lower(letter: char, language: &LanguageIdentifier) -> char {
    if letter.is_ascii_lowercase() {
        return letter;
    }
    let mapper = CaseMapperBorrowed::new();
    let lowered = mapper.lowercase_to_string(letter.encode_utf8(&mut [0; 4]), language).chars().next();
    mapper.simple_fold(lowered.unwrap_or(letter))
}
