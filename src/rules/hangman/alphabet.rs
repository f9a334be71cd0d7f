//! Which keys a word list needs, and which key reveals which letter. All of it comes from Unicode's locale data.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use icu_casemap::CaseMapperBorrowed;
use icu_collator::CollatorBorrowed;
use icu_collator::options::{CollatorOptions, Strength};
use icu_locale::exemplar_chars::ExemplarCharacters;
use icu_locale::{LanguageIdentifier, langid};
use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, GeneralCategory, GeneralCategoryGroup, Script};

/// The most keys that fit the form. A larger alphabet offers each word's own letters among common ones.
const MOST_KEYS: usize = 45;
/// Beyond this a language's letters are not an alphabet to offer whole (Chinese, Korean).
const LARGEST_ALPHABET: usize = 100;

/// The languages that a list is tried against, the likelier first where their letters overlap, with their own names.
#[rustfmt::skip]
pub const LANGUAGES: [(&str, &str); 32] = [
    ("en", "English"), ("de", "Deutsch"), ("fr", "Français"), ("es", "Español"), ("it", "Italiano"), ("pt", "Português"),
    ("sv", "Svenska"), ("da", "Dansk"), ("fi", "Suomi"), ("tr", "Türkçe"), ("pl", "Polski"), ("cs", "Čeština"),
    ("sk", "Slovenčina"), ("hu", "Magyar"), ("ro", "Română"), ("hr", "Hrvatski"), ("sl", "Slovenščina"),
    ("is", "Íslenska"), ("et", "Eesti"), ("lt", "Lietuvių"), ("lv", "Latviešu"), ("cy", "Cymraeg"), ("vi", "Tiếng Việt"),
    ("el", "Ελληνικά"), ("ru", "Русский"), ("uk", "Українська"), ("bg", "Български"), ("sr", "Српски"),
    ("he", "עברית"), ("ar", "العربية"), ("hy", "Հայերեն"), ("ka", "ქართული"),
];

/// A language that is not among those goes by its tag.
pub fn language_name(tag: &str) -> &str {
    LANGUAGES.iter().find(|known| known.0 == tag).map_or(tag, |known| known.1)
}

/// How often each letter occurs in a list.
#[derive(Clone, Debug, Default)]
pub struct Letters(BTreeMap<char, usize>);

impl Letters {
    pub fn count<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut counts = BTreeMap::new();
        for character in words.into_iter().flat_map(str::chars) {
            *counts.entry(character).or_default() += 1;
        }
        counts.retain(|&character, _| is_letter(character));
        Self(counts)
    }

    /// The language whose alphabet has the most of these letters; `preferred` wins a tie.
    pub fn language(&self, preferred: &str) -> String {
        let foreign = |tag: &&str| {
            let language = identifier(tag);
            let native = native_letters(&language);
            let is_foreign = |letter: char| !letter.is_ascii() && !native.contains(&lower(letter, &language));
            let latin_mismatch = self.0.keys().any(char::is_ascii) && !native.contains(&'a');
            self.0.keys().filter(|&&letter| is_foreign(letter) || latin_mismatch && letter.is_ascii()).count()
        };
        if foreign(&preferred) == 0 {
            return preferred.to_owned();
        }
        std::iter::once(preferred)
            .chain(LANGUAGES.map(|known| known.0))
            .min_by_key(foreign)
            .unwrap_or(preferred)
            .to_owned()
    }
}

#[derive(Debug)]
pub struct Alphabet {
    language: LanguageIdentifier,
    /// In the language's own order.
    keys: Vec<char>,
    /// For each lower-case letter, the keys that reveal it: one, or the two of a ligature.
    revealers: HashMap<char, Vec<char>>,
    /// The keys that fill up a round's keyboard when the alphabet is too large for the form.
    commonest: Vec<char>,
}

impl Alphabet {
    pub fn new(tag: &str, letters: &Letters) -> Self {
        let language = identifier(tag);
        let used: BTreeSet<char> = letters.0.keys().map(|&letter| lower(letter, &language)).collect();
        let mut all = native_letters(&language);
        let latin = used.iter().any(|&letter| is_latin(letter));
        let in_native_script = if all.contains(&'a') { latin } else { !all.is_disjoint(&used) };
        if all.len() > LARGEST_ALPHABET || !in_native_script {
            all.clear();
        }
        if latin {
            all.extend('a'..='z');
        }
        all.extend(&used);
        all.extend(all.clone().into_iter().map(unaccented));

        let (keys, revealers) = group(all, &language);
        let mut uses = HashMap::<char, usize>::new();
        for (&letter, count) in &letters.0 {
            for &key in revealers.get(&lower(letter, &language)).into_iter().flatten() {
                *uses.entry(key).or_default() += count;
            }
        }
        let mut commonest = keys.clone();
        commonest.sort_by_key(|key| std::cmp::Reverse(uses.get(key).copied()));
        commonest.truncate(MOST_KEYS);
        Self { language, keys, revealers, commonest }
    }

    /// The alphabet of one word on its own.
    pub fn for_word(word: &str, preferred_language: &str) -> Self {
        let letters = Letters::count([word]);
        Self::new(&letters.language(preferred_language), &letters)
    }

    pub fn language(&self) -> String {
        self.language.to_string()
    }

    pub fn keys(&self) -> &[char] {
        &self.keys
    }

    pub fn is_right_to_left(&self) -> bool {
        let direction = |&key: &char| CodePointMapData::<BidiClass>::new().get(key);
        self.commonest
            .first()
            .map(direction)
            .is_some_and(|class| [BidiClass::RightToLeft, BidiClass::ArabicLetter].contains(&class))
    }

    /// The keys that reveal `letter`, in either case; none if it is not of this alphabet.
    pub fn keys_for(&self, letter: char) -> &[char] {
        let letter = lower(letter, &self.language);
        self.revealers.get(&letter).or_else(|| self.revealers.get(&unaccented(letter))).map_or(&[], Vec::as_slice)
    }

    /// A key as it is printed: the language's capital, where that is one letter.
    pub fn capital(&self, key: char) -> String {
        let text = key.to_string();
        let capital = CaseMapperBorrowed::new().uppercase_to_string(&text, &self.language);
        if capital.chars().count() == 1 { capital.into_owned() } else { text }
    }

    /// The keys for a round: all of `needed`, and as many others as fit.
    pub(super) fn keyboard(&self, mut needed: BTreeSet<char>) -> Vec<char> {
        for &key in &self.commonest {
            if needed.len() < MOST_KEYS {
                needed.insert(key);
            }
        }
        self.keys.iter().copied().filter(|key| needed.contains(key)).collect()
    }
}

/// Letters share a key when the language's dictionaries do not tell them apart.
fn group(letters: BTreeSet<char>, language: &LanguageIdentifier) -> (Vec<char>, HashMap<char, Vec<char>>) {
    let mut options = CollatorOptions::default();
    options.strength = Some(Strength::Primary);
    let collator = CollatorBorrowed::try_new(language.into(), options).ok();
    let sort_key = |text: &str| {
        let mut key = Vec::new();
        match &collator {
            Some(collator) => collator.write_sort_key_to(text, &mut key).unwrap_or_else(|never| match never {}),
            None => key.extend(text.bytes()),
        }
        key
    };
    let needs_pairs = letters.contains(&'a') && letters.iter().any(|letter| !letter.is_ascii());
    let mut groups = BTreeMap::<Vec<u8>, Vec<char>>::new();
    for letter in letters {
        groups.entry(sort_key(&letter.to_string())).or_default().push(letter);
    }
    let mut pairs = HashMap::new();
    if needs_pairs {
        for pair in ('a'..='z').flat_map(|first| ('a'..='z').map(move |second| [first, second])) {
            // A doubled letter is no ligature: German ß sorts as ss, and has a key of its own.
            if pair[0] != pair[1] {
                pairs.insert(sort_key(&String::from_iter(pair)), pair.to_vec());
            }
        }
    }
    let (mut keys, mut revealers) = (Vec::new(), HashMap::new());
    for (sort_key, members) in &groups {
        let plainest = members.iter().copied().min_by_key(|&letter| (unaccented(letter) != letter, letter));
        let ligature = pairs.get(sort_key).filter(|_| !members[0].is_ascii());
        let revealed_by =
            ligature.cloned().unwrap_or_else(|| plainest.into_iter().inspect(|&key| keys.push(key)).collect());
        revealers.extend(members.iter().map(|&letter| (letter, revealed_by.clone())));
    }
    (keys, revealers)
}

/// Whether a character has to be guessed. Modifier letters, such as the Ukrainian apostrophe, do not.
pub fn is_letter(character: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    GeneralCategoryGroup::Letter.contains(category) && category != GeneralCategory::ModifierLetter
}

fn is_latin(letter: char) -> bool {
    CodePointMapData::<Script>::new().get(letter) == Script::Latin
}

fn identifier(tag: &str) -> LanguageIdentifier {
    tag.replace('_', "-").parse().unwrap_or(langid!("und"))
}

fn native_letters(language: &LanguageIdentifier) -> BTreeSet<char> {
    let Ok(exemplars) = ExemplarCharacters::try_new_main(&language.into()) else { return BTreeSet::new() };
    let letters = exemplars.code_points().iter_chars().filter(|&character| is_letter(character));
    letters.map(|letter| lower(letter, language)).collect()
}

/// The language's lower case (Turkish I is ı), folded so that Greek ς is σ.
fn lower(letter: char, language: &LanguageIdentifier) -> char {
    if letter.is_ascii_lowercase() {
        return letter;
    }
    let mapper = CaseMapperBorrowed::new();
    let lowered = mapper.lowercase_to_string(letter.encode_utf8(&mut [0; 4]), language).chars().next();
    mapper.simple_fold(lowered.unwrap_or(letter))
}

/// The letter under the accents. One that falls apart into further letters, as Hangul does, stays whole.
fn unaccented(letter: char) -> char {
    let mut parts = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(std::iter::once(letter));
    parts.next().filter(|&base| is_letter(base) && !parts.any(is_letter)).unwrap_or(letter)
}
