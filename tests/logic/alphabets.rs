//! Hangman in other alphabets.

use parlour::internals::rules::hangman::{Deck, Entry, Round, Rules, Standing, WordList};
use parlour::internals::words::{self, ReadingChoices, likely_languages};
use proptest::prelude::*;

use crate::support::{from_json, random, seeded, through_json};

fn round(word: &str, language: &str) -> Round {
    Round::on_own_word(Entry::new(word, "").unwrap(), language, Rules::UntilSolved)
}

#[test]
fn letters_reveal_what_a_native_speaker_expects() {
    for (word, language, typed, mask) in [
        ("éléphant", "fr", "e", "é*é*****"),
        ("e\u{301}te\u{301}", "fr", "É", "é*é"),
        ("cœur", "fr", "o", "*œ**"),
        ("sœur", "fr", "e", "*œ**"),
        ("niño", "en", "n", "n***"),
        ("niño", "en", "Ñ", "**ñ*"),
        ("blåbär", "en", "a", "******"),
        ("Bär", "de", "a", "*ä*"),
        ("שלום", "en", "מ", "***ם"),
        ("أسد", "en", "ا", "أ**"),
        ("مدرسة", "en", "ت", "****ة"),
        ("विद्यालय", "en", "य", "**या*य"),
        ("विद्यालय", "en", "वद", "विद्***"),
        ("Straße", "de", "s", "S*****"),
        ("Straße", "de", "ẞ", "****ß*"),
        ("Işık", "tr", "i", "****"),
        ("Işık", "tr", "I", "I*ı*"),
        ("İzmir", "tr", "i", "İ**i*"),
        ("Σκύλος", "en", "συ", "Σ*ύ**ς"),
        ("σκύλος", "el", "ς", "σ****ς"),
        ("синий", "en", "и", "*и*и*"),
        ("ёлка", "ru", "Е", "ё***"),
        ("мʼяч", "uk", "м", "мʼ**"),
        ("Qu'est-ce ?", "fr", "e", "**'e**-*e ?"),
    ] {
        let mut round = round(word, language);
        typed.chars().for_each(|letter| _ = round.guess(letter).unwrap());
        assert_eq!(round.mask(), mask, "{word} after {typed}");
    }
}

#[test]
fn the_keys_are_the_languages_own_in_its_own_order() {
    for (word, language, keys) in [
        ("happy", "en", "abcdefghijklmnopqrstuvwxyz"),
        ("cœur", "fr", "abcdefghijklmnopqrstuvwxyz"),
        ("Hund", "de", "abcdefghijklmnopqrstuvwxyz"),
        ("Fuß", "de", "abcdefghijklmnopqrsßtuvwxyz"),
        ("שלום", "en", "אבגדהוזחטיכלמנסעפצקרשת"),
        ("أسد مدرسة", "en", "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"),
        ("niño", "en", "abcdefghijklmnñopqrstuvwxyz"),
        ("ışık", "en", "abcçdefgğhıijklmnoöpqrsştuüvwxyz"),
        ("γάτα", "en", "αβγδεζηθικλμνξοπρστυφχψω"),
        ("кот", "de", "абвгдежзийклмнопрстуфхцчшщъыьэюя"),
    ] {
        assert_eq!(String::from_iter(round(word, language).keyboard()), keys, "{word}");
    }
    assert_eq!([round("ışık", "tr").alphabet().capital('i'), round("Fuß", "de").alphabet().capital('ß')], ["İ", "ß"]);
}

#[test]
fn letters_that_fit_several_languages_go_by_the_locale_and_bring_no_needless_key() {
    for (words, locale, language, further_keys) in [
        ("äiti pöytä tyttö", "en_GB.UTF-8", "fi", "äö"),
        ("häst björn räv", "en_GB.UTF-8", "sv", "äö"),
        ("Bär Löwe Käse", "en_GB.UTF-8", "de", ""),
        ("häst björn räv", "fi_FI.UTF-8", "fi", "äö"),
        ("häst björn räv", "de-AT", "de", ""),
        ("cat dog", "sv_SE", "en", ""),
    ] {
        let choices =
            ReadingChoices { likely_languages: likely_languages("en", &[locale.into()]), ..ReadingChoices::default() };
        let list = words::read(&words::Input::pasted(words.replace(' ', "\n")), &choices).unwrap().list;
        let further: String = list.alphabet().keys().iter().filter(|key| !key.is_ascii()).collect();
        assert_eq!((list.alphabet().language().as_str(), further.as_str()), (language, further_keys), "{words}");
    }
}

#[test]
fn the_keys_of_a_large_script_do_not_give_the_answers_away() {
    for word in ["학교 사과 나무", "学校", "ねこ", "विद्यालय", "แมว"] {
        let round = round(word, "en");
        assert!(round.keyboard().iter().filter(|&&key| !word.contains(key)).count() >= 15, "{word}");
    }
    assert_eq!(round("विद्यालय", "en").keyboard(), round("सहेली", "en").keyboard());
}

#[test]
fn a_round_that_was_saved_with_a_key_for_each_form_of_a_letter_resumes() {
    let saved =
        r#"{"word":"أسد","clue":"","language":"ar","keys":"أاسد","rules":"ten-misses","tried":"اأ","assisted":false}"#;
    assert_eq!(Round::from_saved(&from_json(saved)).unwrap().mask(), "أ**");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_accepted_word_can_be_finished_from_the_keys(
        words in prop::collection::vec(r"[a-zÀ-ɏ\u{300}-\u{308} ]{1,20}|[Ͱ-ӿ]{1,20}|[\u{590}-\u{e7f}]{1,20}|\p{L}{1,45}|\PC{1,30}", 1..6),
        language in prop::sample::select(vec!["en", "tr", "lt", "el", "sv", "ja", "nonsense"]),
    ) {
        let list = WordList::in_language(words.iter().filter_map(|word| Entry::new(word, "").ok()).collect(), language);
        let mut deck = Deck::default();
        for _ in list.entries() {
            let drawn = deck.draw(&list, Rules::UntilSolved, &[], &mut random(1)).unwrap();
 deck.mark(drawn.word(), Some(Standing::Found));
 let drawn = Round::new(drawn.clone(), list.alphabet().clone(), Rules::UntilSolved);
            for mut round in [Round::from_saved(&through_json(&drawn.save())).unwrap(), drawn] {
                prop_assert!(!round.solved() && round.keyboard().len() <= 45);
                round.keyboard().to_vec().into_iter().for_each(|key| _ = round.guess(key));
                prop_assert!(round.solved(), "{} is left as {}", round.entry().word(), round.mask());
            }
        }
    }
}

#[test]
fn letters_that_look_alike_reveal_each_other_and_thai_offers_all_its_vowels() {
    use parlour::internals::rules::hangman::{Entry, Round, Rules};
    let round = |word| Round::on_own_word(Entry::new(word, "").unwrap(), "en", Rules::UntilSolved);
    for (word, typed) in [("کیک", "كي"), ("كيك", "کی"), ("كیک", "کي"), ("șut", "şut")] {
        let mut round = round(word);
        typed.chars().for_each(|letter| _ = round.guess(letter).unwrap());
        assert!(round.solved(), "{word}");
    }
    assert!("ะาำเแโใไ".chars().all(|vowel| round("แมว").keyboard().contains(&vowel)));
}
