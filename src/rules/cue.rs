//! The moments that have a sound.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Right,
    Wrong,
    Refused,
    Win,
    Draw,
}
