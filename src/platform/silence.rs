//! Stands in for sound where its library does not build: on 32-bit processors, and with MinGW.

pub fn speaker() -> impl Fn(crate::rules::Cue) {
    |_| ()
}
