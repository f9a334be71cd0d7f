//! The real forms, driven by pointer, touch and keys with no display.

mod class;
mod desktop;
mod double_clicks;
mod guess;
mod hangman;
mod house;
mod kiosk;
mod limits;
mod look;
mod markup;
mod pictures;
mod puzzle;
mod real_window;
mod records;
mod resume;
mod rig;
mod slips;
mod soak;
mod sound;
mod speech;
mod stored;
mod tictactoe;
mod wayland;
mod window;
mod word_lists;
