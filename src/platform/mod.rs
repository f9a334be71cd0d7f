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
#[cfg(feature = "gui")]
mod sound;
#[allow(dead_code, reason = "some targets have no sound")]
pub mod tones;

#[cfg(feature = "gui")]
pub use display::*;
pub use locale::*;
pub use log::log;
#[cfg(feature = "gui")]
pub use memory::{return_large_blocks, return_small_blocks};
#[cfg(feature = "gui")]
pub use sound::speaker;
