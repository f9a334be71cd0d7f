//! Four classic games in one window. [`run`] is the whole public interface; docs/architecture.md maps the rest.

// A build with no window leaves unused what only the forms call.
#![cfg_attr(not(any(feature = "gui", feature = "internals")), allow(dead_code, unused_imports))]

mod channel;
mod cli;
mod colour;
mod config;
#[cfg(feature = "gui")]
mod gui;
mod launch;
mod pictures;
mod platform;
mod rules;
mod store;
mod words;

pub use cli::run;

/// For this repository's tests and benchmarks only. Any of it may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($name:ident),+) => { $(pub mod $name { pub use crate::$name::*; })+ };
    }
    expose!(colour, config, launch, platform, rules, store, words);
    #[cfg(feature = "gui")]
    expose!(gui);
}
