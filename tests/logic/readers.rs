//! Word lists in text and KVTML, as people really save them.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use parlour::internals::rules::hangman::{Entry, WordError};
use parlour::internals::words::{self, ReadError, ReadingChoices, Reason, Warning};
use proptest::prelude::*;

use crate::support::{found, read, seeded};

const WITH_CLUES: &str = "café=A place to sit|cat=Small, furry pet|ice cream=A cold treat";
const KVTML_2: &str = r#"<?xml version="1.0"?><!DOCTYPE kvtml PUBLIC "kvtml2.dtd" "kvtml2.dtd">
<kvtml version="2.0"><identifiers><identifier id="0"><locale>sv</locale></identifier><identifier id="1"><locale>en</locale></identifier></identifiers>
<entries><entry id="0"><translation id="0"><text>b&#228;r</text><comment>Rött &amp; sött</comment></translation>
<translation id="1"><text>berry</text><comment>Red</comment></translation></entry>
<entry id="1"><translation id="1"><text>orphan</text></translation></entry></entries>
<lessons><container><entry id="0"/></container></lessons></kvtml>"#;

fn reasons(bytes: impl AsRef<[u8]>) -> Vec<(usize, Reason)> {
    read(bytes).left_out.iter().map(|row| (row.line, row.reason)).collect()
}

#[test]
fn every_layout_gives_the_same_words_and_clues() {
    for text in [
        "café\tA place to sit\ncat\tSmall, furry pet\nice cream\tA cold treat",
        "word,clue\r\ncafé,A place to sit\r\ncat,\"Small, furry pet\"\r\nice cream,A cold treat\r\n",
        "café, A place to sit\ncat, Small, furry pet\nice cream, A cold treat",
        "café, \"A place to sit\"\rcat, \"Small, furry pet\"\rice cream, \"A cold treat\"",
        "\u{feff}Week 3;\n;\nCLUE;Word\nA place to sit;cafe\u{301}\nSmall, furry pet; cat \n\nA cold treat;ice  cream",
        "sep=;\nNr;Wort;Hinweis\n1;café;A place to sit\n2;cat;Small, furry pet\n3;ice cream;A cold treat",
        "1. café - A place to sit\n2. cat - Small, furry pet\n3. ice cream - A cold treat",
        "• café: A place to sit\n• cat: Small, furry pet\n• ice cream: A cold treat",
        "1.\tcafé\tA place to sit\n2.\tcat\tSmall, furry pet\n3.\tice cream\tA cold treat\n\u{1a}",
    ] {
        assert_eq!(found(&read(text)), WITH_CLUES, "{text}");
        assert_eq!(found(&read(text.replace(' ', "\u{a0}"))), WITH_CLUES, "{text}, with no-break spaces");
    }
}

#[test]
fn every_plain_list_gives_the_same_words() {
    for text in [
        "cat\ndog\nword",
        "cat, dog, word",
        "cat;dog;word;",
        "Spellings:\ncat\ndog\nword",
        "Spellings for week 3\n\n1) cat\n2) dog\n3) word",
        "Words\n- cat\n- dog\n- word",
        "1 cat\n2 dog\n3 word",
        "a) cat\r\r\nb) dog\r\r\nc) word",
        "```text\ncat\ndog\nword\n```",
        "cat,\ndog,\nword",
        "cat\n\"dog\nword",
    ] {
        assert_eq!(found(&read(text)), "cat|dog|word", "{text}");
        assert_eq!(found(&read(text.replace(' ', "\u{202f}"))), "cat|dog|word", "{text}, with no-break spaces");
    }
}

#[test]
fn one_language_makes_a_header_and_a_list_of_them_does_not() {
    let words =
        ["No.,Dutch\n1,raam\n2,deur", "1,Dutch\n2,French\n3,Welsh", "It\nWe\nYou"].map(|text| found(&read(text)));
    assert_eq!(words, ["raam|deur", "Dutch|French|Welsh", "It|We|You"]);
}

#[test]
fn every_encoding_gives_the_same_words() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for (text, code_page) in [
        ("école\r\nfenêtre\r\nélève\r\ncœur", WINDOWS_1252),
        ("кошка\r\nсобака\r\nмолоко", WINDOWS_1251),
        ("学校\r\n老师\r\n朋友\r\n我们\r\n中国", GBK),
        ("學校\r\n老師\r\n朋友\r\n我們\r\n中國", BIG5),
        ("ねこ\r\nいぬ\r\n学校", SHIFT_JIS),
        ("학교\r\n고양이\r\n선생님\r\n사과", EUC_KR),
    ] {
        let marked = format!("\u{feff}{text}");
        let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&marked, order));
        for bytes in wide.into_iter().chain([code_page.encode(text).0.into_owned()]) {
            assert_eq!(found(&read(&bytes)), text.replace("\r\n", "|"));
        }
        assert_eq!(read(code_page.encode(text).0).warnings[0], Warning::EncodingGuessed(code_page.name()));
        assert!(words::ENCODINGS.contains(&code_page));
    }
}

#[test]
fn what_cannot_be_decoded_is_refused_until_its_encoding_is_named() {
    let unmarked = b"c\0a\0t\0\n\0d\0o\0g\0";
    for bytes in [&unmarked[..], b"\xef\xbb\xbfcaf\xe9"] {
        assert!(
            words::read(&words::Input::pasted(bytes), &ReadingChoices::default())
                .unwrap_err()
                .to_string()
                .contains("--encoding")
        );
    }
    let named = ReadingChoices { encoding: Some(UTF_16LE), ..ReadingChoices::default() };
    assert_eq!(found(&words::read(&words::Input::pasted(unmarked), &named).unwrap()), "cat|dog");
}

#[test]
fn each_line_left_out_has_its_number_and_reason() {
    let bytes = b"My list\nword,clue\n\ncaf\xc3\xa9,x\nd\xffg,x\n42,x\n\nCAF\xc3\x89,x\n";
    let reading = words::read(
        &words::Input::pasted(bytes),
        &ReadingChoices { encoding: Some(UTF_8), ..ReadingChoices::default() },
    )
    .unwrap();
    let left_out: Vec<_> = reading.left_out.iter().map(|row| (row.line, row.reason)).collect();
    let word = Reason::Word;
    let expected = [
        (1, Reason::Title),
        (2, Reason::Header),
        (5, word(WordError::Unreadable)),
        (6, word(WordError::NoLetters)),
        (8, Reason::Repeat { of_line: 4 }),
    ];
    assert_eq!(left_out, expected);
}

#[test]
fn an_ambiguous_file_is_warned_about_and_can_be_settled() {
    assert_eq!(read("cat,chat\ndog,chien").warnings, []);
    assert_eq!(read("to lend,prêter\nto owe,devoir").warnings, []);
    let unused = read("cat\tchat\tIt purrs\nrun\tcourir\tGo fast").warnings;
    assert_eq!(unused, [Warning::MuchUnused { word: 0, clue: Some(1) }]);
    assert_eq!(read("fox,🦊").warnings, [Warning::Emoji { line: 1 }]);
    let swedish = read("räv\nörn\nälg\nsäl\nvarg\nhare").warnings;
    assert!(matches!(&swedish[..], [Warning::AlphabetGuessed { rivals, .. }] if rivals.contains(&"sv")), "{swedish:?}");
    assert!(matches!(read("cat\ndog\nowl\nfox\nhen\nbee\nyes, please").warnings[..], [Warning::TwoReadings(_)]));
    let choices = ReadingChoices {
        column: Some(1),
        encoding: Some(WINDOWS_1251),
        language: Some("ru".into()),
        ..ReadingChoices::default()
    };
    let settled = words::read(&words::Input::pasted(b"cat,\xea\xee\xf2"), &choices).unwrap();
    assert_eq!((found(&settled).as_str(), settled.warnings.len()), ("кот=cat", 0));
}

#[test]
fn kvtml_gives_its_first_language() {
    let reading = read(KVTML_2);
    assert_eq!((found(&reading).as_str(), reading.list.alphabet().language().as_str()), ("bär=Rött & sött", "sv"));
    assert_eq!(reasons(KVTML_2), [(5, Reason::Word(WordError::NoLetters))]);
    let version_1 = b"<?xml version='1.0' encoding='ISO-8859-1'?><kvtml><e><o l='fr' r='A &quot;drink&quot;'>th\xe9</o><t>tea</t></e></kvtml>";
    assert_eq!(found(&read(version_1)), "thé=A \"drink\"");
}

#[test]
fn kvtml_never_expands_an_entity() {
    let file = r#"<!DOCTYPE kvtml [<!ENTITY x SYSTEM "other.txt">]><kvtml><e><o>a&x;</o></e><e><o>cat</o></e></kvtml>"#;
    assert_eq!((found(&read(file)).as_str(), reasons(file)), ("cat", vec![(1, Reason::Word(WordError::Unreadable))]));
}

#[test]
fn what_is_no_list_or_too_large_is_refused() {
    let refusal = |bytes: &[u8]| words::read(&words::Input::pasted(bytes), &ReadingChoices::default()).unwrap_err();
    for other in [&b"%PDF-1.7"[..], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01", b"<html><p>cat</p></html>"] {
        assert!(matches!(refusal(other), ReadError::UnknownFormat));
    }
    assert!(matches!(refusal(&KVTML_2.as_bytes()[..400]), ReadError::Damaged(_)));
    assert!(matches!(refusal(&vec![b'a'; 50_000_001]), ReadError::TooLarge));
    assert!(matches!(refusal(&b"a\n".repeat(1_000_001)), ReadError::TooManyEntries));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_mangled_file_is_refused_or_gives_words_that_can_be_kept(
        sample in prop::sample::select(vec![
            KVTML_2,
            "Title:\nword;clue\n1. café;\"a\nb\"\n- cat, x\tdog",
            "#separator:tab\n#deck column:1\nA\t<b>é</b>[sound:x]\t\"a &amp; <a href='b'>c</a>\"",
            "# É\n\n- **a** b\n\n| x | y |\n|--|--|\n| é | ü |",
            r#"{"a": [{"word": "é", "clue": "b"}, ["c", "d"], "e"]}"#,
            "é,a b;c,d\ne;f,g;",
            "é\ta b\nc d e\nWeek 1\nf\tg",
            "a, b, c, é,\ne, f, g, h",
        ]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..8),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(reading) = words::read(&words::Input::pasted(&bytes), &ReadingChoices::default()) {
            prop_assert_eq!(Entry::from_lines(&Entry::to_lines(reading.list.entries())), reading.list.entries());
        }
    }
}
