//! From a text file's bytes to text with plain line ends and spaces.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::ReadError;

/// The encodings that the window offers.
#[rustfmt::skip]
pub static ENCODINGS: [&Encoding; 18] = {
    use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK, KOI8_R, MACINTOSH, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254};
    use encoding_rs::{WINDOWS_1255, WINDOWS_1256, WINDOWS_1257};
    [
        UTF_8, WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253, WINDOWS_1254, WINDOWS_1255, WINDOWS_1256,
        WINDOWS_1257, KOI8_R, MACINTOSH, GBK, BIG5, SHIFT_JIS, EUC_JP, EUC_KR, UTF_16BE, UTF_16LE,
    ]
};
/// Web pages and French typing are full of them, and they part words as any other space does.
pub(super) const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
/// The detector is slow on all but ASCII, and this much of the rest is enough for it.
const SAMPLE_BYTES: usize = 64 * 1024;

/// In an encoding that was named, what cannot be read is marked, and so is reported line by line.
pub(super) fn decode(bytes: &[u8], named: Option<&'static Encoding>) -> Result<(String, &'static Encoding), ReadError> {
    let (text, encoding, is_malformed) = named.unwrap_or_else(|| detect(bytes)).decode(bytes);
    let text = text.trim_end_matches('\u{1a}');
    if is_malformed && named.is_none() || text.contains('\0') {
        return Err(ReadError::NotText);
    }
    let mut text = text.to_owned();
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n");
        text = text.replace("\r\n", "\n");
    }
    for (odd, plain) in [(&NO_BREAK_SPACES[..], " "), (&['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")] {
        if odd.iter().any(|&character| text.contains(character)) {
            text = text.replace(odd, plain);
        }
    }
    Ok((text, encoding))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
