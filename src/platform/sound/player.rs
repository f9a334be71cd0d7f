//! Stands in for sound where its library does not build, as on 32-bit processors, on x86-64 with musl, and under Yocto.

pub fn speaker() -> impl Fn(crate::rules::Cue) {
    |_| ()
}
