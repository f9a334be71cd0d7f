//! Lists as other programs export them and as people publish them, and the ordinary ones that look much like those.

use std::fs;
use std::path::Path;

use parlour::internals::rules::hangman::{Entry, WordList};
use parlour::internals::store::for_excel;
use parlour::internals::words::{self, Clues, Cut, Lines, Oddity, ReadError, ReadingChoices, Warning};
use proptest::prelude::*;

use crate::support::{found, parlour, read, seeded};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|(text, wanted)| (text, found(&read(text)), wanted)).filter(|case| case.1 != *case.2);
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

/// An expected line with no tab says nothing of the clue. A first line may give flags, or allow a refusal.
#[test]
fn each_sample_gives_its_expected_words() {
    let samples = fs::read_dir("tests/fixtures/lists").unwrap().map(|file| file.unwrap().path());
    let samples: Vec<_> = samples.filter(|path| path.extension().unwrap() != "expected").collect();
    assert!(samples.len() > 40);
    for path in samples {
        let wanted = fs::read_to_string(path.with_extension("expected")).unwrap();
        let flags = wanted.lines().next().and_then(|line| line.strip_prefix("# with ")).unwrap_or_default();
        let arguments: Vec<_> =
            ["words", "check", path.to_str().unwrap()].into_iter().chain(flags.split_whitespace()).collect();
        let run = parlour(Path::new("."), &arguments, b"");
        if wanted.starts_with("# or refused") && run.status == 2 {
            continue;
        }
        let wanted: Vec<_> = wanted.lines().filter(|line| !line.starts_with("# ")).collect();
        let is_same = |(got, wanted): (&str, &&str)| got == *wanted || got.starts_with(&format!("{wanted}\t"));
        let is_right = run.output.lines().count() == wanted.len() && run.output.lines().zip(&wanted).all(is_same);
        assert!(is_right, "{}: {}", path.display(), run.output);
    }
}

#[test]
fn a_format_that_has_only_words_and_clues_leaves_nothing_in_doubt() {
    let export = "word,clue,language\ncat,It purrs,en\ndog,It barks,en\n";
    let quizlet = "cat,it purrs;dog,it barks;owl,it hoots;cow,it moos;";
    let entry = |word, clue| {
        format!(r#"<entry><translation id="0"><text>{word}</text><comment>{clue}</comment></translation></entry>"#)
    };
    let entries = entry("cat", "It purrs") + &entry("dog", "It barks");
    let kvtml = format!(r#"<?xml version="1.0"?><kvtml version="2.0"><entries>{entries}</entries></kvtml>"#);
    for text in [export, quizlet, &kvtml] {
        let reading = read(text);
        assert!(found(&reading).ends_with('s') && reading.warnings.is_empty(), "{text}: {:?}", reading.warnings);
    }
}

#[test]
fn flash_cards_are_read_as_their_programs_write_them() {
    check(&[
        (
            "#separator:Semicolon\n#tags column:1\npets;cat;\"It purrs; it naps\"\n;dog;It barks",
            "cat=It purrs; it naps|dog=It barks",
        ),
        ("#separator:,\n#html:false\n#columns:Front,Back\ncat,a < b\nword,clue", "cat=a < b|word=clue"),
        ("#html:true\n#deck:Pets\n\"<span style=\"\"x\"\">der Hund</span>\"\tdog<img src=a.png>", "der Hund=dog"),
        ("cat\tIt purrs;dog\tIt barks, loudly;", "cat=It purrs|dog=It barks, loudly"),
        ("cat - It purrs; it naps;dog - It barks", "cat=It purrs; it naps|dog=It barks"),
        ("cat,It purrs\nand naps;dog,It barks;fox,It hides;", "cat=It purrs and naps|dog=It barks|fox=It hides"),
        ("cat,It purrs;\ndog,It barks;\n", "cat=It purrs|dog=It barks"),
        (
            "cat\tIt purrs\nand it naps\nall day\nowl\ndog\tIt barks\n(noun)",
            "cat=It purrs and it naps all day|owl|dog=It barks (noun)",
        ),
    ]);
}

#[test]
fn headings_are_no_words() {
    check(&[
        ("German\tEnglish\ndie Katze\tcat\nder Hund\tdog", "die Katze=cat|der Hund=dog"),
        (
            "Animals\nID;Español;Inglés;Notes\n1;gato;cat;It sleeps a lot\n2;perro;dog;A good friend",
            "gato=cat|perro=dog",
        ),
        ("en,nl\ncat,kat\ndog,hond", "cat=kat|dog=hond"),
        ("Front,Back\ncat,kat\ndog,hond", "cat=kat|dog=hond"),
        ("Unit 1\ncat,It purrs\nUnit 2\ndog,It barks", "cat=It purrs|dog=It barks"),
        ("Week 1: pets\ncat\ndog\nhen\nWeek Two - fish\ncod\neel", "cat|dog|hen|cod|eel"),
        ("Autumn 1\ncat\ndog\nSpring 1\nfox", "cat|dog|fox"),
        ("Pets\n====\ncat\nRex\n\nWild\n----\nfox\n---\nowl", "cat|Rex|fox|owl"),
        ("Week 1,cat,It purrs\nWeek 1,dog,It barks\nWeek 2,owl,It hoots", "cat=It purrs|dog=It barks|owl=It hoots"),
        ("Word,Clue\ncat,It purrs\n\nWord,Clue\ndog,It barks", "cat=It purrs|dog=It barks"),
    ]);
    assert_eq!(read("Swedish,English\nhund,dog\nkatt,cat").list.alphabet().language(), "sv");
}

#[test]
fn several_words_on_a_line_are_several_words() {
    check(&[
        ("a\tan\tas\tat\nbe\tby\tdo\tgo", "a|an|as|at|be|by|do|go"),
        ("Week 1:\ncat, dog, hen\nWeek 2:\nfox, owl", "cat|dog|hen|fox|owl"),
        ("Week 1\ncat, dog, hen\nWeek 2\nfox, owl, cod", "cat|dog|hen|fox|owl|cod"),
        ("Week 1: cat, dog\nWeek 2: fox, sea lion", "cat|dog|fox|sea lion"),
        ("the and said you\nwas they have like\nsome", "the|and|said|you|was|they|have|like|some"),
        ("a    an   as   at\nbe   by   do   go", "a|an|as|at|be|by|do|go"),
    ]);
}

#[test]
fn markdown_and_json_give_what_they_show() {
    check(&[
        (
            "# Pets\n\nLearn these, if you can.\n\n1. **cat** It purrs\n2. **dog:** It *barks*",
            "cat=It purrs|dog=It barks",
        ),
        ("| Animal | Sound |\n|---|---|\n| cat | It purrs |\n| `dog` | It [barks](x) |", "cat=It purrs|dog=It barks"),
        ("| Clue | Word |\n|---|---|\n| It purrs | cat |", "cat=It purrs"),
        (r#"["cat", "dog"]"#, "cat|dog"),
        ("// Pets\n[\"cat\", \"dog\"]", "cat|dog"),
        ("```json\n[\"cat\", \"dog\"]\n```\n", "cat|dog"),
        (r#"{"dog": "It barks", "cat": "It purrs"}"#, "dog=It barks|cat=It purrs"),
        (r#"{"title": "Pets", "words": [["cat", "It purrs"], {"Term": "dog", "id": 2}]}"#, "cat=It purrs|dog"),
    ]);
    assert_eq!(read("[\n\"cat\",\n\"42\"\n]").left_out[0].line, 3);
}

#[test]
fn ordinary_lists_are_not_taken_for_any_of_those() {
    check(&[
        ("cat\tIt purrs\nice cream\ndog\tIt barks", "cat=It purrs|ice cream|dog=It barks"),
        ("cat,It purrs\njack in the box\ndog,It barks", "cat=It purrs|jack in the box|dog=It barks"),
        ("cat, small, furry\ndog, big, loud", "cat=small, furry|dog=big, loud"),
        ("cat, a small, furry pet\ndog\nowl, a wise bird", "cat=a small, furry pet|dog|owl=a wise bird"),
        ("cat,a pet; small, furry\ndog,a pet; big, loud", "cat=a pet; small, furry|dog=a pet; big, loud"),
        ("cat;Small, furry;\ndog;Big, loud;", "cat=Small, furry|dog=Big, loud"),
        ("English,Englisch\nFrench,Französisch", "English=Englisch|French=Französisch"),
        ("front,back\nup,down", "front=back|up=down"),
        ("Apollo 11\nCatch 22\nday one", "Apollo 11|Catch 22|day one"),
        ("moon\nApollo 11\nApollo 13\nstar", "moon|Apollo 11|Apollo 13|star"),
        ("a piece of cake\nonce in a blue moon", "a piece of cake|once in a blue moon"),
        ("cat\nLondon\ndog\nhen", "cat|London|dog|hen"),
        ("cat     It purrs\nsea lion  It barks", "cat=It purrs|sea lion=It barks"),
        ("nail,A 5\" spike\nsing,\"La la\" and \"do re\"", "nail=A 5\" spike|sing=\"La la\" and \"do re\""),
    ]);
}

#[test]
fn where_two_readings_are_likely_it_shows_both_and_the_other_can_be_had() {
    for (text, taken, other, entries) in [
        ("cat\tIt purrs\nall day\ndog\tIt barks", Lines::OneWord, Lines::LongClues, 2),
        ("cat\tIt purrs\nall day long", Lines::LongClues, Lines::OneWord, 2),
        ("cat,It purrs\nand naps all day\ndog,It barks", Lines::OneWord, Lines::LongClues, 2),
        ("go,went,gone\nsee,saw,seen", Lines::OneWord, Lines::ManyWords, 6),
        ("a,b,c,d\ne,f,g,h", Lines::ManyWords, Lines::OneWord, 2),
        ("cat\nchat\n\ndog\nchien\n\nowl\nhibou", Lines::TwoLines, Lines::OneWord, 6),
    ] {
        let warnings = read(text).warnings;
        let [Warning::TwoReadings(readings)] = &warnings[..] else { panic!("{text}: {warnings:?}") };
        assert_eq!([readings[0].lines, readings[1].lines], [taken, other], "{text}");
        assert_ne!(readings[0].example, readings[1].example);
        let choices = ReadingChoices { cut: readings[1].cut.clone(), lines: Some(other), ..ReadingChoices::default() };
        let settled = words::read(&words::Input::pasted(text), &choices).unwrap();
        assert_eq!((settled.list.entries().len(), settled.grid.lines), (entries, Some(other)), "{text}");
    }
}

#[test]
fn what_does_not_look_like_words_is_named() {
    let refusal = |text: &str| words::read(&words::Input::pasted(text), &ReadingChoices::default()).unwrap_err();
    assert!(matches!(refusal("<b>cat</b>\n<b>dog</b>"), ReadError::Markup { line: 1, .. }));
    assert!(matches!(refusal(r#"["cat", "#), ReadError::Damaged(_)));
    for (text, oddity) in [
        ("cat\ndog\n<i>owl</i>", Oddity::Markup),
        ("cat,It <b>purrs</b>", Oddity::Markup),
        ("kQx7Tb\nPz9mLw", Oddity::Code),
        ("1 cat 3 hen\n2 dog 4 owl", Oddity::Code),
        ("It purrs and naps.\nIt barks at night.", Oddity::Sentence),
    ] {
        assert!(matches!(read(text).warnings[0], Warning::Odd { looks_like, .. } if looks_like == oddity), "{text}");
    }
    assert!(
        matches!(read("cat\n1\n2\n3\ncat").warnings[0], Warning::MuchLeftOut { count: 4, ref example } if example.line == 2)
    );
}

#[test]
fn each_format_gets_the_same_header_columns_and_marks() {
    check(&[
        (
            r#"[{"id": 1, "German": "Igel", "English": "hedgehog", "tags": ["wild"]}, {"english": "mole", "german": "Maulwurf"}]"#,
            "Igel=hedgehog|Maulwurf=mole",
        ),
        (r#"[{"name": "cat", "says": "It purrs"}, {"name": "dog", "says": "It barks"}]"#, "cat=It purrs|dog=It barks"),
        ("# Pets\n|Español|English|\n|-|-|\n|el gato|cat|\n|el perro|dog|", "el gato=cat|el perro=dog"),
        ("##Terms\n\n|Word|Meaning|\n|-|-|\n|cat|a pet<br>that purrs|", "cat=a pet that purrs"),
        ("Tor\tgate<br>goal\nKiefer\tjaw<br />pine", "Tor=gate goal|Kiefer=jaw pine"),
        ("#html:true\n# Pets\n\"<a href=\"\"x\"\">cat</a>\"\tIt <a href='y'>purrs</a>", "cat=It purrs"),
        ("#html:true\ncat\t<img src=a.png>\tIt purrs\ndog\t<img src=b.png>\tIt barks", "cat=It purrs|dog=It barks"),
        (
            "cat;die;Katze\ndog;der;Hund\nowl;die;Eule\nfox;der;Fuchs\nbee;die;Biene",
            "cat=Katze|dog=Hund|owl=Eule|fox=Fuchs|bee=Biene",
        ),
        ("1. cat •\n2. dog *\n3. owl", "cat|dog|owl"),
        ("a b c d e f g h c i", "a|b|c|d|e|f|g|h|i"),
        ("halt,\"Stop!\" he cried, \"now\"\ngo,Leave", "halt=\"Stop!\" he cried, \"now\"|go=Leave"),
    ]);
    assert_eq!(read("# Pets\n- **cat**\n\n<div>\ndog\n</div>").warnings, [Warning::HtmlLeftOut { line: 4 }]);
}

#[test]
fn what_is_no_title_is_kept_and_a_title_is_offered_as_the_name() {
    for text in [
        "moon\nApollo 11\nstar",
        "Set a timer\nBoil an egg",
        "cat\ndog\n\nLondon\nfox",
        "cat\ndog,It barks\nowl,It hoots",
    ] {
        let reading = read(text);
        assert_eq!((reading.title(), &reading.left_out), (None, &vec![]), "{text}");
    }
    for text in [
        "Farm pets\n\ncat\ndog",
        "## Farm pets\ncat\ndog",
        "Farm pets\ncat\tIt purrs\ndog\tIt barks",
        "Farm pets:\ncat\ndog",
    ] {
        let reading = read(text);
        assert_eq!((reading.title(), reading.list.entries().len()), (Some("Farm pets"), 2), "{text}");
    }
}

#[test]
fn any_separator_can_be_named() {
    for (text, separator, wanted) in [
        ("cat means chat\ndog means chien", " means ", "cat=chat|dog=chien"),
        ("yes, please\nno, thanks", "none", "yes, please|no, thanks"),
        ("cat chat\nowl grand duc", " ", "cat=chat|owl=grand duc"),
        ("cat (chat)\ndog\nowl", "()", "cat=chat|dog|owl"),
    ] {
        let choices = ReadingChoices { cut: Some(Cut::named(separator)), ..ReadingChoices::default() };
        assert_eq!(found(&words::read(&words::Input::pasted(text), &choices).unwrap()), wanted);
    }
}

#[test]
fn the_user_has_the_last_word() {
    let settled =
        |text: &str, choices| words::read(&words::Input::pasted(text), &choices).map(|reading| found(&reading));
    let (verbs, open) = ("Verbs\nNow,Then,Sense\ngo,went,ir\nsee,saw,ver", ReadingChoices::default);
    let columns = ReadingChoices { column: Some(0), clues: Clues::Column(2), ..open() };
    assert_eq!(settled(verbs, ReadingChoices { header: Some(true), ..columns.clone() }).unwrap(), "go=ir|see=ver");
    let ticks = [(0, false), (1, false), (3, false)].into();
    assert_eq!(settled(verbs, ReadingChoices { ticks, ..columns }).unwrap(), "go=ir");
    assert_eq!(
        settled("word,clue\ncat,pet", ReadingChoices { header: Some(false), clues: Clues::None, ..open() }).unwrap(),
        "word|cat"
    );
    assert_eq!(settled("Week 1\ncat", ReadingChoices { ticks: [(0, true)].into(), ..open() }).unwrap(), "Week 1|cat");
    assert!(
        settled("cat,pet", ReadingChoices { clues: Clues::Column(2), ..open() })
            .unwrap_err()
            .to_string()
            .contains("last is 2")
    );
    for cards in ["Pets:\ncat\nsmall, furry\n\nowl\n\ndog\nloud", "cat\n\nsmall, furry\n\ndog\n\nloud\n\nowl"] {
        let found = settled(cards, ReadingChoices { lines: Some(Lines::TwoLines), ..open() }).unwrap();
        assert_eq!(found.replace("|owl", ""), "cat=small, furry|dog=loud");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_kept_list_reads_back_the_same_from_its_export_and_from_its_text(
        rows in prop::collection::vec((r#"[-=+@'",;#1. ]{0,3}(Week 1|word|é)[,":;|]{0,2}"#, r#"[-=+@'",;a ]{0,6}"#), 1..6),
    ) {
        let mut entries: Vec<_> = rows.iter().map(|(word, clue)| Entry::new(word, clue).unwrap()).collect();
        entries.sort_by(|one, other| one.word().cmp(other.word()));
        entries.dedup_by(|one, other| one.word() == other.word());
        let csv = words::to_csv(&WordList::in_language(entries.clone(), "sv"));
        for row in csv::Reader::from_reader(&csv[..]).records() {
            prop_assert!(row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
        }
        let list = read(for_excel(&csv)).list;
        prop_assert_eq!((list.entries(), list.alphabet().language()), (&entries[..], "sv".into()));
        let text = entries.iter().map(words::to_line).collect::<Vec<_>>().join("\n");
        let edited = words::read_edited(&text, &ReadingChoices::default()).unwrap();
        prop_assert_eq!(edited.list.entries(), entries);
    }
}
