//! A bare Linux display, as a Slint platform of Parlour's own.
//!
//! `backend` is the event loop. Frames go from the `canvas` to a `screen`, which is a DRM `card` or a `framebuffer`.
//! Events come from `input`, by way of `fingers` and `keyboard`. The public modules open no device, so the tests and
//! the benchmarks run them in every build.

#[cfg(not(feature = "desktop"))]
pub(super) mod backend;
pub mod backlight;
pub mod canvas;
#[cfg(not(feature = "desktop"))]
mod card;
#[cfg(not(feature = "desktop"))]
mod damage;
pub mod fingers;
#[cfg(not(feature = "desktop"))]
mod framebuffer;
#[cfg(not(feature = "desktop"))]
mod input;
#[cfg(not(feature = "desktop"))]
mod keyboard;
pub mod layout;
#[cfg(not(feature = "desktop"))]
mod nodes;
#[cfg(not(feature = "desktop"))]
mod screen;
#[cfg(not(feature = "desktop"))]
mod slint_platform;
