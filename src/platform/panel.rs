//! What has to be told to Slint, through the environment, for a bare display to work on this machine.

use std::fs;
use std::path::Path;

const KEYBOARD: [(&str, &str); 4] = [
    ("XKBMODEL", "XKB_DEFAULT_MODEL"),
    ("XKBLAYOUT", "XKB_DEFAULT_LAYOUT"),
    ("XKBVARIANT", "XKB_DEFAULT_VARIANT"),
    ("XKBOPTIONS", "XKB_DEFAULT_OPTIONS"),
];
const PAGE_BYTES: u32 = 4096;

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

/// Slint works out the length of a row from the size of DRM's buffer, which is rounded up to whole pages. Where that
/// adds a pixel for every row, the picture is sheared.
pub const fn is_sheared_by_drm((width, height): (u32, u32)) -> bool {
    let bytes = 4 * width * height;
    bytes.next_multiple_of(PAGE_BYTES) - bytes >= 4 * height
}
