//! Playing the cues, in whichever way this target has.

// Cargo.toml has the same condition for maudio.
#[cfg_attr(
    all(
        any(target_arch = "x86_64", target_arch = "aarch64"),
        any(target_vendor = "unknown", target_vendor = "apple", target_env = "msvc"),
        not(all(target_arch = "x86_64", target_env = "musl"))
    ),
    path = "device.rs"
)]
#[cfg_attr(all(windows, target_env = "gnu"), path = "windows.rs")]
mod player;

pub use player::speaker;
