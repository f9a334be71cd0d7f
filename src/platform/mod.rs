//! All that differs between systems, and between a desktop and a bare display.

#[cfg(all(feature = "gui", any(not(feature = "desktop"), feature = "internals")))]
pub mod bare;
#[cfg(feature = "desktop")]
mod desktop;
#[cfg(feature = "gui")]
mod display;
pub mod folders;
#[cfg(feature = "gui")]
mod fonts;
mod host;
mod locale;
mod log;
#[cfg(feature = "gui")]
mod memory;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod service;
#[cfg(feature = "gui")]
mod sound;
#[allow(dead_code, reason = "some targets have no sound")]
pub mod tones;
#[cfg(feature = "gui")]
mod window;

#[cfg(feature = "gui")]
pub use display::*;
#[cfg(feature = "gui")]
pub use fonts::{add_typeface, can_draw};
pub use host::{host_name, now};
pub use locale::*;
pub use log::{log, log_failure};
#[cfg(feature = "gui")]
pub use memory::{return_large_blocks, return_small_blocks};
#[cfg(feature = "gui")]
pub use sound::speaker;
#[cfg(feature = "gui")]
pub use window::{Forms, Picked, Purpose, SystemPreferences, empty_clipboard, quit_if_running, send_key};

#[cfg(all(feature = "gui", not(feature = "desktop"), not(feature = "kms")))]
compile_error!("the forms need a display: add the feature `desktop` or `kms`");
