//! Which keys a word list needs, and which key reveals which letter. All of it comes from Unicode's locale data.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use icu_casemap::CaseMapperBorrowed;
use icu_collator::CollatorBorrowed;
use icu_collator::options::{CollatorOptions, Strength};
use icu_locale::LanguageIdentifier;
use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::CodePointMapData;
use icu_properties::props::{IndicSyllabicCategory, Script};

use super::language::{Letters, identifier, is_letter, is_right_to_left, lower, native_letters, script};

/// The most keys that fit the form. A larger alphabet offers each word's own letters among common ones.
const MOST_KEYS: usize = 45;
/// Beyond this a language's letters are not an alphabet to offer whole (Chinese, Korean).
const LARGEST_ALPHABET: usize = 100;
/// Common characters of such scripts, so that the keys are not just those of the answers.
const DECOYS: &str = "가고구기나다도라리마무바사소수시아오이자지하한학\
                      一上下中人口土大天女子小山心手日月木水火生田花鳥\
                      あいうえおかきくこさしすたちつとなねはまみらりん\
                      アイウカキクコサシスタトナバパマミメラリルレロン";
/// Letters that look alike, and that keyboards for one language have either of.
const TWINS: [[char; 2]; 5] = [['ك', 'ک'], ['ي', 'ی'], ['ه', 'ہ'], ['ş', 'ș'], ['ţ', 'ț']];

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
        let scripts: BTreeSet<_> = used.iter().map(|&letter| script(letter)).collect();
        let latin = scripts.contains(&Script::Latin);
        let mut native = native_letters(&language);
        // Where the language may be another, only a to z is sure to belong.
        if native.len() > LARGEST_ALPHABET || latin && letters.fitting_languages().nth(1).is_some() {
            native.clear();
        }
        native.extend(('a'..='z').chain(DECOYS.chars()));
        native.retain(|&letter| scripts.contains(&script(letter)));

        let all = native.union(&used).flat_map(|&letter| [letter, unaccented(letter)]).collect();
        let (keys, revealers) = group(all, &native, &language);
        let mut uses = HashMap::<char, usize>::new();
        for (&letter, count) in &letters.0 {
            for &key in revealers.get(&lower(letter, &language)).into_iter().flatten() {
                *uses.entry(key).or_default() += count;
            }
        }
        let mut commonest = keys.clone();
        // Thai and Lao have few vowels, so that offering only some would give the word away.
        let is_vowel =
            |key| CodePointMapData::<IndicSyllabicCategory>::new().get(key) == IndicSyllabicCategory::VowelDependent;
        commonest.sort_by_key(|&key| std::cmp::Reverse((is_vowel(key), uses.get(&key).copied())));
        commonest.truncate(MOST_KEYS);
        Self { language, keys, revealers, commonest }
    }

    /// The alphabet of one word on its own.
    pub fn for_word(word: &str, preferred_language: &str) -> Self {
        let letters = Letters::count([word]);
        Self::new(&letters.language(&[preferred_language]), &letters)
    }

    pub fn language(&self) -> String {
        self.language.to_string()
    }

    pub fn keys(&self) -> &[char] {
        &self.keys
    }

    pub fn is_right_to_left(&self) -> bool {
        self.commonest.first().copied().is_some_and(is_right_to_left)
    }

    /// The keys that reveal `letter`, in either case; none if it is not of this alphabet.
    pub fn keys_for(&self, letter: char) -> &[char] {
        let letter = lower(letter, &self.language);
        let alike = twins(letter).chain([unaccented(letter)]);
        std::iter::once(letter).chain(alike).find_map(|it| self.revealers.get(&it)).map_or(&[], Vec::as_slice)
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
fn group(
    letters: BTreeSet<char>,
    native: &BTreeSet<char>,
    language: &LanguageIdentifier,
) -> (Vec<char>, HashMap<char, Vec<char>>) {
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
        // Arabic sorts a letter with a hamza apart, but its alphabet does not count it as another.
        let sorts_as = if script(letter) == Script::Arabic { unaccented(letter) } else { letter };
        let sorts_as = twins(sorts_as).next().unwrap_or(sorts_as);
        groups.entry(sort_key(&sorts_as.to_string())).or_default().push(letter);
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
    let mut keys = Vec::new();
    let mut revealers = HashMap::new();
    for (sort_key, members) in &groups {
        let plainest = members.iter().copied().min_by_key(|&it| (unaccented(it) != it, !native.contains(&it), it));
        let ligature = pairs.get(sort_key).filter(|_| !members[0].is_ascii());
        let revealed_by =
            ligature.cloned().unwrap_or_else(|| plainest.into_iter().inspect(|&key| keys.push(key)).collect());
        revealers.extend(members.iter().map(|&letter| (letter, revealed_by.clone())));
    }
    (keys, revealers)
}

fn twins(letter: char) -> impl Iterator<Item = char> {
    TWINS.into_iter().filter(move |pair| pair.contains(&letter)).flatten()
}

/// The letter under the accents. One that falls apart into further letters, as Hangul does, stays whole.
fn unaccented(letter: char) -> char {
    let mut parts = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(std::iter::once(letter));
    parts.next().filter(|&base| is_letter(base) && !parts.any(is_letter)).unwrap_or(letter)
}
