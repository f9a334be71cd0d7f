//! The real forms, driven by pointer, touch and keys with no display.

mod guess;
mod hangman;
mod kiosk;
mod look;
mod pictures;
mod previews;
mod puzzle;
mod real_window;
mod records;
mod resume;
mod rig;
mod soak;
mod speech;
mod tictactoe;
mod window;
mod word_lists;
