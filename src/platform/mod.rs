//! All that differs between systems, and between a desktop and a bare display.

#[cfg(feature = "gui")]
mod display;
pub mod folders;
mod locale;
mod log;
#[cfg(feature = "gui")]
mod memory;
#[cfg(any(not(feature = "desktop"), feature = "internals"))]
pub mod panel;
#[cfg(all(feature = "gui", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod sound;
pub mod tones;

#[cfg(feature = "gui")]
pub use display::*;
pub use locale::*;
pub use log::log;
#[cfg(feature = "gui")]
pub use memory::return_large_blocks;
#[cfg(all(feature = "gui", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub use sound::speaker;

/// The sound library has no bindings for other processors, so there the games are silent.
#[cfg(all(feature = "gui", not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub fn speaker() -> impl Fn(crate::rules::Cue) {
    |_| ()
}
