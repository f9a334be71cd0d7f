//! A list is read right with no warning, or its warning names the cause.

use parlour::internals::words::{self, Input, Oddity, ReadError, Reading, ReadingChoices, Warning};

use crate::support::found;
use crate::workbooks::zipped;

fn try_to_read(ending: &str, bytes: impl AsRef<[u8]>, header: Option<bool>) -> Result<Reading, ReadError> {
    let choices = ReadingChoices { header, language: Some("en".into()), ..ReadingChoices::default() };
    words::read(&Input { ending: ending.into(), ..Input::pasted(bytes) }, &choices)
}

fn read(ending: &str, bytes: impl AsRef<[u8]>) -> Reading {
    try_to_read(ending, bytes, None).unwrap()
}

const PETS: &str = "cat=gato|dog=perro|horse=caballo|hen=gallina";

/// The pets, each written by `entry`.
fn pets(entry: impl Fn(&str, &str) -> String) -> String {
    PETS.split('|').filter_map(|pair| pair.split_once('=')).map(|(word, clue)| entry(word, clue)).collect()
}

#[test]
fn each_doubt_names_its_cause_and_its_rows() {
    for (cause, text) in [
        (Oddity::OtherShape, "cat\tкот\ndog\tпёс\nhen\tкура\nлиса\tfox\nволк\twolf".into()),
        (Oddity::MixedScripts, "cat кот dog пёс\nhen кура\nfox лиса wolf волк".into()),
        (Oddity::Bracket, pets(|word, clue| format!("{word} (n.)\t{clue}\n"))),
        (Oddity::Separator, pets(|word, clue| format!("{word} -> {word}s\t{clue}\n").replace('>', "-"))),
        (Oddity::TwoPartClue, pets(|word, clue| format!("{word}, {word}gy; {clue}\n"))),
        (Oddity::Echo, pets(|word, clue| format!("{word}\t{word} means {clue} in Spain\n"))),
    ] {
        let reading = read("txt", &text);
        let is_it = |warning: &Warning| matches!(warning, Warning::Odd { looks_like, .. } if *looks_like == cause);
        assert!(reading.warnings.iter().any(is_it), "{text}: {:?}", reading.warnings);
        assert!((1..=5).any(|line| reading.doubts(line)));
    }
}

#[test]
fn gaps_outlines_and_headers_are_read_right_with_no_warning() {
    let aligned = |word: &str, clue: &str| format!("{word}{}{clue}\n", if word.len() > 3 { "\t" } else { "\t\t" });
    for (ending, text) in [
        ("txt", pets(aligned)),
        ("txt", pets(|word, clue| aligned(word, clue).replace("\t\t", "    "))),
        ("md", pets(|word, clue| format!("### {word}\n{clue}\n\n"))),
        (
            "md",
            "# Pets\n".to_owned()
                + &pets(|word, clue| format!("## {word}\n- **Spanish:** {clue}\n- **Use:** I pet it.\n")),
        ),
        ("md", pets(|word, clue| format!("- {word}\n  - {clue}\n"))),
        ("md", pets(|word, clue| format!("1. {word}\n   {clue}\n"))),
        (
            "md",
            "# Pets\n".to_owned()
                + &pets(|word, clue| format!("- {word}: {clue}\n  - I have a {word}.\n  - Do you?\n")),
        ),
        ("md", "## Small\n- cat: gato\n## Loud\n- dog: perro\n## Big\n- horse: caballo\n- hen: gallina".into()),
        ("tsv", "clue\tword\n".to_owned() + &pets(|word, clue| format!("<i>{clue}</i>\t{word}\n"))),
        ("csv", "english,spanish\n".to_owned() + &pets(|word, clue| format!("{word},{clue}\n"))),
        ("json", format!(r#"[["Clue","Word"]{}]"#, pets(|word, clue| format!(r#",["{clue}","{word}"]"#)))),
        ("tsv", "Nr\tBicho\tAcá\n".to_owned() + &pets(|word, clue| format!("7\t{word}\t{clue}\n"))),
        ("tsv", pets(|word, clue| format!("{word}\t{clue}\tMy {word} is asleep.\n"))),
    ] {
        let reading = read(ending, &text);
        assert_eq!((found(&reading).as_str(), &reading.warnings[..]), (PETS, &[][..]), "{text}");
    }
    for (text, wanted) in [
        ("猫 cat\n犬 dog\nうま horse\n鶏 hen", "猫=cat|犬=dog|うま=horse|鶏=hen"),
        ("cat\tIt purrs\ndog\nice cream\nhen\tIt lays\nfox", "cat=It purrs|dog|ice cream|hen=It lays|fox"),
        (
            "go, went;ir, andar\nsee, saw;ver\neat, ate;comer, tomar",
            "go, went=ir, andar|see, saw=ver|eat, ate=comer, tomar",
        ),
    ] {
        let reading = read("txt", text);
        assert_eq!((found(&reading).as_str(), &reading.warnings[..]), (wanted, &[][..]));
    }
}

#[test]
fn vouching_for_a_header_never_changes_the_cut() {
    for mark in [" - ", ",", "\t", ": ", ";", " = "] {
        let text =
            format!("Bicho, o animal{mark}Acá\n") + &pets(|word, clue| format!("{word}{mark}{clue}, el {clue}\n"));
        assert_eq!(try_to_read("txt", &text, Some(true)).unwrap().grid.cut, read("txt", &text).grid.cut, "{text}");
    }
}

#[test]
fn a_word_document_is_read_by_the_standard() {
    let run = |text: &str| format!("<r><t>{text}</t></r>");
    let paragraph = |inside: &str| format!("<p>{inside}</p>");
    let cell = |inside: &str| format!("<tc>{inside}</tc>");
    let row =
        |cells: &[&str]| format!("<tr>{}</tr>", cells.iter().map(|it| cell(&paragraph(&run(it)))).collect::<String>());
    let table = |rows: &str| format!("<tbl>{rows}</tbl>");
    let (rows, lines) =
        (pets(|word, clue| row(&[word, clue])), pets(|word, clue| paragraph(&run(&format!("{word} - {clue}")))));
    let styled = |id: &str, text: &str| paragraph(&format!(r#"<pPr><pStyle val="{id}"/></pPr>{}"#, run(text)));
    for body in [
        table(&format!("<tr>{}</tr>", cell(&table(&rows)))),
        table(&format!("<tr>{}</tr>", cell(&lines))),
        table(&row(&["Name", "Date"])) + &lines,
        table(&format!(r#"<tr><tc><tcPr><gridSpan val="2"/></tcPr>{}</tc></tr>{rows}"#, paragraph(&run("pets")))),
        paragraph(&format!("<r><pict><txbxContent>{lines}</txbxContent></pict></r>")),
        styled("Kop1", "pets")
            + &pets(|word, clue| styled("Headword", &format!("{word} - {clue}")))
            + &styled("Own", "end"),
        paragraph(&pets(|word, clue| format!("<r><t>{word} - {clue}</t><cr/></r><r><rPr><vanish/></rPr><t>x</t></r>"))),
        pets(|word, clue| {
            paragraph(&format!(
                "<r><ruby><rt>{}</rt><rubyBase>{}</rubyBase></ruby></r><del><r><br/></r></del>{}",
                run("x"),
                run(word),
                run(&format!(" - {clue}"))
            ))
        }),
    ] {
        let related = |kind: &str, target: &str| {
            format!(r#"<Relationships><Relationship Type="x/{kind}" Target="{target}"/></Relationships>"#)
        };
        let styles = r#"<styles><style styleId="Kop1"><name val="heading 1"/></style><style styleId="Headword"><name val="Headword"/></style>
                        <style styleId="Own"><pPr><outlineLvl val="2"/></pPr></style></styles>"#;
        let file = zipped(&[
            ("_rels/.rels", &related("officeDocument", "/text/main.xml")),
            ("text/_rels/main.xml.rels", &related("styles", "looks.xml")),
            ("text/looks.xml", styles),
            ("text/main.xml", &format!("<document><body>{body}</body></document>")),
        ]);
        assert_eq!(found(&read("docx", file)), PETS, "{body}");
    }
}

#[test]
fn a_file_with_too_many_entries_is_refused_before_it_is_taken_apart() {
    for (ending, text) in [
        ("json", format!("[{}{{}}]", r#"{"a":1},"#.repeat(1_100_000))),
        ("md", format!("|a|\n|-|\n{}", "|b|\n".repeat(1_100_000))),
        ("md", "*a* ".repeat(4_100_000)),
    ] {
        assert!(matches!(try_to_read(ending, text, None), Err(ReadError::TooManyEntries)), "{ending}");
    }
}
