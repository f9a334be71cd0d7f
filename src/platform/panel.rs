//! What a bare display needs to know of this machine: its keyboard, its panel and its backlight.

use std::path::Path;
use std::{fs, io};

const KEYBOARD: [(&str, &str); 4] = [
    ("XKBMODEL", "XKB_DEFAULT_MODEL"),
    ("XKBLAYOUT", "XKB_DEFAULT_LAYOUT"),
    ("XKBVARIANT", "XKB_DEFAULT_VARIANT"),
    ("XKBOPTIONS", "XKB_DEFAULT_OPTIONS"),
];

/// The system's keyboard layout, as xkbcommon's variables, from the text of `/etc/default/keyboard`.
pub fn keyboard_variables(text: &str) -> Vec<(&'static str, String)> {
    let value = |key: &str| text.lines().rev().find_map(|line| line.trim().strip_prefix(key)?.strip_prefix('='));
    let variables =
        KEYBOARD.into_iter().filter_map(|(key, variable)| Some((variable, value(key)?.trim_matches(['"', '\'']))));
    variables.filter(|(_, value)| !value.is_empty()).map(|(variable, value)| (variable, value.to_owned())).collect()
}

/// The preferred mode of the first display that is connected, under `/sys/class/drm`.
pub fn preferred_mode(drm: &Path) -> Option<(u32, u32)> {
    let mut connectors: Vec<_> = fs::read_dir(drm).ok()?.flatten().map(|connector| connector.path()).collect();
    connectors.sort();
    connectors.iter().find_map(|connector| {
        let modes = fs::read_to_string(connector.join("modes")).ok()?;
        let (width, height) = modes.lines().next()?.trim_end_matches('i').split_once('x')?;
        width.parse().ok().zip(height.parse().ok())
    })
}

/// From the text of `/proc/self/smaps`. A Raspberry Pi 5 has pages of 16 KiB.
pub fn page_bytes(smaps: &str) -> u32 {
    let kilobytes = |line: &str| line.strip_prefix("KernelPageSize:")?.split_whitespace().next()?.parse::<u32>().ok();
    1024 * smaps.lines().find_map(kilobytes).unwrap_or(4)
}

/// Switches each one under `/sys/class/backlight`. The kernel's 0 is on, and its 4 is powered down.
pub fn set_backlights(class: &Path, is_lit: bool) -> io::Result<()> {
    let mut lights = fs::read_dir(class).into_iter().flatten().flatten();
    lights.try_for_each(|light| fs::write(light.path().join("bl_power"), if is_lit { "0" } else { "4" }))
}

/// Slint works out the length of a row from the size of DRM's buffer, which is rounded up to whole pages. Where that
/// adds a pixel for every row, the picture is sheared.
pub const fn is_sheared_by_drm((width, height): (u32, u32), page_bytes: u32) -> bool {
    let bytes = 4 * width * height;
    bytes.next_multiple_of(page_bytes) - bytes >= 4 * height
}

/// What to send for a Linux key code that Slint would get wrong: the keypad's arrows, which it drops, and the top
/// row's digits where they are commands.
pub fn meant_key(code: u32, num_lock: bool, is_command: bool) -> Option<char> {
    // Slint's codes for up, down, left and right.
    let arrows = [(72, '\u{f700}'), (80, '\u{f701}'), (75, '\u{f702}'), (77, '\u{f703}')];
    let arrow = arrows.into_iter().find(|arrow| arrow.0 == code && !num_lock).map(|arrow| arrow.1);
    arrow.or_else(|| (is_command && (2..=11).contains(&code)).then(|| char::from_digit((code - 1) % 10, 10))?)
}
