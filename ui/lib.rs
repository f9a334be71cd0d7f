//! The types that Slint generates from the markup. It is not a stable interface.

slint::include_modules!();

/// Every SVG file in this folder, by its name without the ending.
pub static DRAWINGS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/drawings.rs"));
