//! A panel's backlight.

use std::path::Path;
use std::{fs, io};

/// Switches each backlight in `class`. The kernel's 0 is on, and its 4 is powered down.
pub fn switch(class: &Path, is_lit: bool) -> io::Result<()> {
    let mut lights = fs::read_dir(class).into_iter().flatten().flatten();
    lights.try_for_each(|light| fs::write(light.path().join("bl_power"), if is_lit { "0" } else { "4" }))
}
