//! Each kind of list in tests/fixtures/lists over again, in another language, with another separator and another ending.

use parlour::internals::words::{self, Input, Reading, ReadingChoices, Warning};

use crate::support::found;
use crate::workbooks::zipped;

fn read(ending: &str, bytes: impl AsRef<[u8]>, affixes: &str) -> Reading {
    let input = Input { ending: ending.into(), affixes: affixes.into(), ..Input::pasted(bytes) };
    words::read(&input, &ReadingChoices::default()).unwrap()
}

#[test]
fn each_kind_is_read_with_no_doubt() {
    let mut wrong = Vec::new();
    for (ending, text, wanted) in [
        (
            "csv",
            "#separator:semicolon\n;der Mond;;moon\n;die Sonne;;sun\n;der Stern;;star",
            "der Mond=moon|die Sonne=sun|der Stern=star",
        ),
        ("csv", "Details,,Values\nWord,Clue,Level\notter,It swims,1\nvole,It digs,2", "otter=It swims|vole=It digs"),
        ("tsv", "Unit 4\nLearn\tCheck\t\nEnglish\tDeutsch\tPage\nowl\tEule\t7\nfox\tFuchs\t8", "owl=Eule|fox=Fuchs"),
        (
            "csv",
            "cat,It purrs\nFrench,A language,hard\nowl,It hoots",
            "cat=It purrs|French=A language, hard|owl=It hoots",
        ),
        ("csv", "#separator:comma\n17,il pane,bread\n18,il latte,milk", "il pane=bread|il latte=milk"),
        ("tsv", "<i>regen</i>\t<div>rain</div>\n<i>zon</i>[sound:z.mp3]\tsun", "regen=rain|zon=sun"),
        ("tsv", "#html:true\n<ruby>猫<rp>(</rp><rt>ねこ</rt><rp>)</rp></ruby>\tcat", "猫=cat"),
        (
            "csv",
            "to lend;leihen\nto look after;hüten\nto run (away);fliehen",
            "to lend=leihen|to look after=hüten|to run (away)=fliehen",
        ),
        (
            "txt",
            "cat - a pet\ndog – it barks\nhen - it lays\nox—it pulls",
            "cat=a pet|dog=it barks|hen=it lays|ox=it pulls",
        ),
        ("txt", "Apfel [apple]\nBirne [pear]\nrote Bete [beetroot]", "Apfel=apple|Birne=pear|rote Bete=beetroot"),
        ("csv", "Wort;Plural;Bedeutung\nHund;Hunde;dog\nTag;Tage;day", "Hund=dog|Tag=day"),
        (
            "csv",
            "# Woche 2\nProdukt;Was 5*6*7 ergibt\nSumme;Was _plus_ ergibt",
            "Produkt=Was 5*6*7 ergibt|Summe=Was _plus_ ergibt",
        ),
        ("csv", "Baskisch;Deutsch\netxe;Haus\nkatu;Katze", "etxe=Haus|katu=Katze"),
        (
            "markdown",
            "1. lent *langsam*\n2. vite *schnell*\n3. tout droit *geradeaus*",
            "lent=langsam|vite=schnell|tout droit=geradeaus",
        ),
        ("md", "- fr**ie**nd\n- p**eo**ple\n- **bu**sy", "friend|people|busy"),
        ("md", "---\ntitle: Pets\n---\n# Pets\n- [ ] cat\n- [x] dog", "cat|dog"),
        (
            "csv",
            "3\nRadio;Es spielt UKW/MW\nLampe;Sie ist an/aus\nUhr;Sie tickt",
            "Radio=Es spielt UKW/MW|Lampe=Sie ist an/aus|Uhr=Sie tickt",
        ),
        ("md", "- gato -> cat, tomcat\n- perro -> dog\n- búho -> owl", "gato=cat, tomcat|perro=dog|búho=owl"),
        ("lst", "talo :: house\nkoti :: home: sweet\npuu :: tree", "talo=house|koti=home: sweet|puu=tree"),
        ("txt", "casa.......house\nsol.....sun\nluna........moon", "casa=house|sol=sun|luna=moon"),
        (
            "txt",
            "Wort\tHinweis\tWort\tHinweis\nIgel\tEr sticht\tEule\tSie ruft\nWal\tEr taucht",
            "Igel=Er sticht|Wal=Er taucht|Eule=Sie ruft",
        ),
        ("tsv", "uno\tone\t\ttres\tthree\ndos\ttwo\t\tcuatro\tfour", "uno=one|dos=two|tres=three|cuatro=four"),
        (
            "csv",
            "oiseau**;Il vole\nfemme*;Elle parle\npain;Il se mange",
            "oiseau=Il vole|femme=Elle parle|pain=Il se mange",
        ),
        ("txt", "1.\tgris - grey\n2.\tarc-en-ciel - rainbow", "gris=grey|arc-en-ciel=rainbow"),
        ("dic", "3 # words\nchat/S po:nom is:mas\nsur po:prep\nkm\\/h/U", "chat|sur|km/h"),
    ] {
        let reading = read(ending, text, "");
        let has_doubt =
            reading.warnings.iter().any(|it| matches!(it, Warning::TwoReadings(_) | Warning::MuchUnused { .. }));
        if found(&reading) != wanted || has_doubt {
            wrong.push(format!("{text:?} gave {} {:?}", found(&reading), reading.warnings));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_clue_that_echoes_its_word_gives_way_and_ruled_cards_can_be_read() {
    assert_eq!(found(&read("csv", "Hund,Hunde,dog\nTag,Tage,day\nArm,Arme,arm", "")), "Hund=dog|Tag=day|Arm=arm");
    let choices = ReadingChoices { lines: Some(words::Lines::TwoLines), ..ReadingChoices::default() };
    let cards = Input::pasted("lápiz\n___\npencil\n***\n\nregla\n___\nruler, a straight one\n***");
    assert_eq!(found(&words::read(&cards, &choices).unwrap()), "lápiz=pencil|regla=ruler, a straight one");
}

#[test]
fn a_dictionarys_forbidden_words_are_left_out_however_its_flags_are_written() {
    for (words, affixes) in [
        ("Haus/Td\nMaus/T\nBaum", "FORBIDDENWORD d"),
        ("Haus/AaBb\nMaus/aBbA\nBaum", "FLAG long\nFORBIDDENWORD Bb"),
        ("Haus/3,7\nMaus/37\nBaum", "FLAG num\nFORBIDDENWORD 7"),
        ("Haus/2\nMaus/1\nBaum", "AF 2\nAF T\nAF Td\nFORBIDDENWORD d"),
    ] {
        assert_eq!(found(&read("dic", format!("3\n{words}"), affixes)), "Maus|Baum", "{affixes}");
    }
}

#[test]
fn a_word_document_gives_its_paragraphs_and_not_its_remarks() {
    let paragraph = |style: &str, runs: &str| {
        format!("<w:p><w:pPr>{style}<w:tabs><w:tab/></w:tabs></w:pPr><w:r>{runs}</w:r></w:p>")
    };
    let body = [
        paragraph(r#"<w:pStyle w:val="Titel"/>"#, "<w:t>Im Wald</w:t>"),
        paragraph("", "<w:t>Bitte bis Freitag gut üben.</w:t>"),
        paragraph("<w:numPr/>", "<w:t>Fu</w:t><w:delText>x</w:delText><w:t>chs – rot &amp; schlau</w:t>"),
        paragraph("<w:numPr/>", "<w:t>Reh – scheu</w:t><w:br/><w:t>Pilz – mit Hut</w:t>"),
    ];
    let document = format!("<w:document><w:body>{}</w:body></w:document>", body.concat());
    let reading = read("docx", zipped(&[("word/document.xml", &document)]), "");
    assert_eq!(
        (found(&reading).as_str(), reading.title()),
        ("Fuchs=rot & schlau|Reh=scheu|Pilz=mit Hut", Some("Im Wald"))
    );
}
