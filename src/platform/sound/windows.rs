//! Sound through Windows' own `PlaySound`, for builds made with MinGW.

use std::sync::mpsc;

use windows_sys::Win32::Media::Audio::{PlaySoundW, SND_MEMORY, SND_NODEFAULT};

use crate::platform::tones;
use crate::rules::Cue;

/// A function that plays a cue. It never waits, and of several that come during a sound only the last is played.
pub fn speaker() -> impl Fn(Cue) {
    let (sender, cues) = mpsc::channel();
    std::thread::spawn(move || {
        for cue in &cues {
            play(&wave_file(cues.try_iter().last().unwrap_or(cue)));
        }
    });
    move |cue| _ = sender.send(cue)
}

#[expect(unsafe_code, reason = "the standard library cannot play a sound")]
fn play(wave: &[u8]) {
    // SAFETY: `wave` is a whole file, and without SND_ASYNC the call has done with it when it returns.
    unsafe { PlaySoundW(wave.as_ptr().cast(), std::ptr::null_mut(), SND_MEMORY | SND_NODEFAULT) };
}

/// One channel of 16-bit samples.
fn wave_file(cue: Cue) -> Vec<u8> {
    let samples: Vec<_> =
        tones::samples(cue).iter().flat_map(|sample| ((sample * 32_767.0) as i16).to_le_bytes()).collect();
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let format = [[1, 0, 1, 0], tones::RATE.to_le_bytes(), (2 * tones::RATE).to_le_bytes(), [2, 0, 16, 0]].concat();
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &format), chunk(b"data", &samples)].concat())
}
