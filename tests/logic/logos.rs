//! A logo that would take all the memory is read within its limits, or refused with the cause.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;

use image::{ImageFormat, RgbaImage};

use crate::support::run;

/// The exit status, and what was said, where the program may have a gigabyte.
fn check(name: &str, logo: impl AsRef<[u8]>) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), logo).unwrap();
    fs::write(folder.path().join("a.toml"), format!("logo = '{name}'")).unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -d 1000000 && exec \"$0\" config check a.toml", env!("CARGO_BIN_EXE_parlour")]);
    let ended = run(command, folder.path(), b"");
    (ended.status, ended.errors)
}

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10">{body}</svg>"#)
}

const SQUARE: &str = r#"<rect id="u0" width="9" height="9"/>"#;

#[test]
fn a_drawing_that_asks_for_too_much_is_refused() {
    let pattern = format!(
        r#"<pattern id="p" width="100000" height="100000" patternUnits="userSpaceOnUse">{SQUARE}</pattern>
           <rect width="9" height="9" fill="url(#p)"/>"#
    );
    let ten_of = |level: usize| format!(r##"<use href="#u{level}"/>"##).repeat(10);
    let copies: Vec<_> = (1..9).map(|level| format!(r#"<g id="u{level}">{}</g>"#, ten_of(level - 1))).collect();
    let nested = |open: &str, depth| format!("{}{SQUARE}{}", open.repeat(depth), "</g>".repeat(depth));
    let floods =
        format!(r#"<filter id="f">{}</filter>{}"#, "<feFlood/>".repeat(900), nested(r#"<g filter="url(#f)">"#, 1));
    for (logo, cause) in [
        (svg(&pattern), "patterns"),
        (svg(&format!("{SQUARE}{}", copies.concat())), "too many parts"),
        (svg(&nested(r#"<g opacity=".9">"#, 900)), "too many parts"),
        (svg(&nested("<g>", 100_000)), "too many parts"),
        (svg(&floods), "too many parts"),
        (format!(r#"<!DOCTYPE svg [<!ENTITY a "b">]>{}"#, svg(SQUARE)), "entities"),
        (svg(&SQUARE.repeat(40_000)), "larger than 1 MB"),
    ] {
        let (status, said) = check("logo.svg", logo);
        assert!(status == 2 && said.contains(cause), "{cause}: {status} {said}");
    }
}

#[test]
fn a_drawing_with_a_shadow_a_clip_and_a_copy_is_read() {
    let body = format!(
        r##"<filter id="f"><feDropShadow/></filter><clipPath id="c"><circle r="30"/></clipPath>
            <g filter="url(#f)" clip-path="url(#c)" opacity=".9">{SQUARE}<use href="#u0" x="10"/></g>"##
    );
    assert_eq!(check("logo.svg", svg(&body)), (0, String::new()));
}

fn small(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::new(8, 8).write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn a_vast_colour_profile_is_passed_over() {
    // Each piece is a megabyte of zeros, and can follow any other.
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    let mut lengths = Vec::new();
    for _ in 0..2 {
        packer.write_all(&vec![0; 1 << 20]).and_then(|()| packer.flush()).unwrap();
        lengths.push(packer.get_ref().len());
    }
    let (first, piece) = packer.get_ref().split_at(lengths[0]);
    let chunk = [b"iCCPa\0\0", first, &piece.repeat(1200)].concat();
    let png = small(ImageFormat::Png);
    let (length, checksum) = (chunk.len() as u32 - 4, crc32fast::hash(&chunk));
    let logo = [&png[..33], &length.to_be_bytes(), &chunk, &checksum.to_be_bytes(), &png[33..]].concat();
    assert_eq!(check("logo.png", logo), (0, String::new()));
}

#[test]
fn exif_data_that_claims_gigabytes_is_refused() {
    let header = b"RIFF\xf0\xff\xff\xffWEBPVP8X\x0a\0\0\0\x08\0\0\0\x07\0\0\x07\0\0";
    let logo = [header, &small(ImageFormat::WebP)[12..], b"EXIF\0\0\0\xf0MM"].concat();
    let (status, said) = check("logo.webp", logo);
    assert!(status == 2 && said.contains("damaged"), "{status} {said}");
}
