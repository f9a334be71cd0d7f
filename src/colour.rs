//! Colours as people type them, and how light they are.

pub type Rgb = [u8; 3];

/// 3 or 6 hex digits, with or without `#`.
pub fn from_hex(text: &str) -> Option<Rgb> {
    let digits = text.trim().trim_start_matches('#');
    let six: String =
        if digits.len() == 3 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits.into() };
    let is_hex = six.len() == 6 && six.chars().all(|digit| digit.is_ascii_hexdigit());
    let [_, rgb @ ..] = u32::from_str_radix(&six, 16).ok().filter(|_| is_hex)?.to_be_bytes();
    Some(rgb)
}

/// As WCAG 2 has it.
pub fn luminance(colour: Rgb) -> f32 {
    let [red, green, blue] = colour.map(|channel| {
        let share = f32::from(channel) / 255.0;
        if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
