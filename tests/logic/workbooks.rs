//! Word lists in .xlsx and .ods.

use std::io::{Cursor, Write};

use parlour::internals::words::{self, ReadError, ReadingChoices};
use zip::write::SimpleFileOptions;

use crate::support::{found, read};

pub fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xlsx(cells: &[(&str, &str)]) -> Vec<u8> {
    let cell =
        |(at, text): &(&str, &str)| format!(r#"<row><c r="{at}" t="inlineStr"><is><t>{text}</t></is></c></row>"#);
    xlsx_of(&cells.iter().map(cell).collect::<String>(), "")
}

fn xlsx_of(rows: &str, shared: &str) -> Vec<u8> {
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="rId1" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zipped(&[
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="List" sheetId="1" r:id="rId1"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", &sheet),
        ("xl/sharedStrings.xml", &format!("<sst><si><t>{shared}</t></si></sst>")),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    let table =
        format!(r#"<office:spreadsheet><table:table table:name="List">{rows}</table:table></office:spreadsheet>"#);
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!("<office:document-content><office:body>{table}</office:body></office:document-content>"),
        ),
    ])
}

fn ods_row(repeats: u32, cells: [&str; 2]) -> String {
    let cell =
        |text| format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#);
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{}</table:table-row>"#, cells.map(cell).concat())
}

fn refusal(bytes: &[u8]) -> ReadError {
    words::read(&words::Input::pasted(bytes), &ReadingChoices::default()).unwrap_err()
}

#[test]
fn both_kinds_of_workbook_are_read() {
    let cells =
        [("B2", "Week 3"), ("B4", "Clue"), ("C4", "Word"), ("B5", "It purrs"), ("C5", "cat"), ("XFD1048576", "far")];
    assert_eq!(found(&read(xlsx(&cells))), "cat=It purrs");
    assert_eq!(found(&read(ods(&(ods_row(1, ["Clue", "Word"]) + &ods_row(1, ["It purrs", "cat"]))))), "cat=It purrs");
}

#[test]
fn a_workbook_that_unpacks_too_large_is_refused() {
    assert!(matches!(refusal(&zipped(&[("content.xml", &" ".repeat(50_000_001))])), ReadError::TooLarge));
    assert!(matches!(refusal(&ods(&ods_row(4_000_000_000, ["cat", "dog"]))), ReadError::TooManyEntries));
}

#[test]
fn a_broken_workbook_or_another_archive_is_refused() {
    assert!(matches!(refusal(&xlsx(&[("A1", "cat")])[..200]), ReadError::Damaged(_)));
    assert!(matches!(refusal(&zipped(&[("word/document.xml", "<w/>")])), ReadError::Damaged(_)));
    let writer = [("mimetype", "application/vnd.oasis.opendocument.text"), ("content.xml", "<a/>")];
    assert!(matches!(refusal(&zipped(&writer)), ReadError::Document));
    assert!(matches!(refusal(&zipped(&[("cat.txt", "cat")])), ReadError::UnknownFormat));
}

#[test]
fn a_workbooks_header_may_name_two_languages() {
    let cells = [("A1", "French"), ("B1", "English"), ("A2", "le chat"), ("B2", "cat")];
    assert_eq!(found(&read(xlsx(&cells))), "le chat=cat");
}

#[test]
fn the_sheet_with_a_header_is_read_and_the_others_are_mentioned() {
    let next_sheet = r#"</table:table><table:table table:name="Words">"#;
    let reading = read(ods(&[
        &ods_row(1, ["Read me", "first"]),
        next_sheet,
        &ods_row(1, ["Word", "Clue"]),
        &ods_row(1, ["cat", "Pet"]),
    ]
    .concat()));
    assert_eq!(
        (found(&reading).as_str(), reading.warnings),
        ("cat=Pet", vec![words::Warning::OtherSheets { read: "Words".into() }])
    );
}

#[test]
fn a_stray_cell_far_away_in_an_ods_costs_nothing() {
    let far = r#"<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>
        <table:table-row><table:table-cell table:number-columns-repeated="16000"/><table:table-cell><text:p>stray</text:p></table:table-cell></table:table-row>"#;
    let words = ["cat", "dog", "emu"].map(|word| ods_row(1, [word, ""])).concat();
    assert_eq!(found(&read(ods(&(words + far)))), "cat|dog|emu");
}

#[test]
fn an_ods_cell_is_read_whole_and_without_its_comment() {
    let clue = "Big<text:s/><text:span>&amp; grey</text:span></text:p><office:annotation><text:p>Check</text:p></office:annotation><text:p>trunk";
    assert_eq!(found(&read(ods(&ods_row(1, ["elephant", clue])))), "elephant=Big & grey trunk");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_would_fill_the_memory_is_refused_within_a_gigabyte() {
    let (home, long) = (tempfile::tempdir().unwrap(), "x".repeat(10_000));
    let wide = r#"<table:table-row table:number-rows-repeated="900000"><table:table-cell table:number-columns-repeated="32"><text:p>1</text:p></table:table-cell></table:table-row>"#;
    for (bytes, cause) in [
        (ods(&ods_row(900_000, ["cat", &long])), "larger than 50 MB"),
        (ods(wide), "5,000,000 cells"),
        (xlsx_of(&r#"<row><c t="s"><v>0</v></c></row>"#.repeat(200_000), &long), "larger than 50 MB"),
        (vec![b','; 49_000_000], "no word was found"),
    ] {
        std::fs::write(home.path().join("list"), bytes).unwrap();
        let run = within_a_gigabyte(home.path(), "\"$0\" words check list");
        assert!(run.status == 2 && run.errors.contains(cause), "{cause}: {}", run.errors);
    }
    let run = within_a_gigabyte(home.path(), "\"$0\" solve - </dev/zero");
    assert!(run.status == 2 && run.errors.contains("line 1 is longer than"), "{}", run.errors);
}

#[cfg(target_os = "linux")]
fn within_a_gigabyte(home: &std::path::Path, script: &str) -> crate::support::Run {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", &format!("ulimit -v 1000000 && {script}"), env!("CARGO_BIN_EXE_parlour")]);
    crate::support::run(command, home, b"")
}

#[test]
fn a_cell_gives_what_it_shows_or_a_note_and_the_sheet_can_be_chosen() {
    use rust_xlsxwriter::{Format, Workbook};
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "cat").unwrap();
    let sheet = book.add_worksheet().set_name("Figures").unwrap();
    sheet.write_column(0, 0, ["Word", "seven", "half", "winter"]).unwrap().write(0, 1, "Clue").unwrap();
    for (row, (number, format)) in (1..).zip([(7.0, "General"), (0.5, "0%"), (46381.0, "d mmm")]) {
        sheet.write_with_format(row, 1, number, &Format::new().set_num_format(format)).unwrap();
    }
    let bytes = book.save_to_buffer().unwrap();
    let reading = read(&bytes);
    assert_eq!(found(&reading), "seven=7|half|winter");
    assert_eq!(reading.warnings[1..], [3, 4].map(|line| words::Warning::ClueDropped { line }));
    let on = |name: &str| {
        words::read(
            &words::Input::pasted(&bytes),
            &ReadingChoices { sheet: Some(name.into()), ..ReadingChoices::default() },
        )
    };
    assert_eq!(found(&on("sheet1").unwrap()), "cat");
    assert!(on("Other").unwrap_err().to_string().ends_with("Sheet1, Figures"));

    let share = r#"<table:table-cell office:value="0.5"><text:p>50%</text:p></table:table-cell></table:table-row>"#;
    let half = ods_row(1, ["half", ""]).replace("</table:table-row>", share);
    let choices = ReadingChoices { clues: words::Clues::Column(2), ..ReadingChoices::default() };
    assert_eq!(found(&words::read(&words::Input::pasted(ods(&half)), &choices).unwrap()), "half=50%");
}

#[test]
fn a_title_with_no_break_spaces_is_still_a_title() {
    let cells = [("A1", "Spring\u{a0}spellings"), ("A2", "Week\u{a0}1"), ("A3", "badge"), ("A4", "edge")];
    assert_eq!(found(&read(xlsx(&cells))), "badge|edge");
}
