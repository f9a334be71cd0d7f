//! Playing the cues. The device is opened on a thread of its own when one is due, and let go at rest.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::platform::tones;
use crate::rules::Cue;

/// JACK is left out, since it prints to the terminal when it is not running.
const BACKENDS: [Backend; 4] = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];
const REST: Duration = Duration::from_secs(4);
/// A sound that could not be played by then would seem to belong to a later move.
const STALE: Duration = Duration::from_millis(500);

/// A function that plays a cue. It never waits, and with no device nothing is heard or said.
pub fn speaker() -> impl Fn(Cue) {
    let player = LazyCell::new(|| {
        let (sender, cues) = mpsc::channel();
        std::thread::spawn(move || {
            #[cfg(target_os = "linux")]
            hush_alsa();
            for first in &cues {
                drop(play_until_rest(first, &cues));
            }
        });
        sender
    });
    move |cue| _ = player.send((cue, Instant::now()))
}

/// Left to itself, ALSA prints dozens of lines whenever it finds no device.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "only ALSA's own call stops it, and the library may not be there")]
fn hush_alsa() {
    const extern "C" fn ignore() {}
    type SetHandler = unsafe extern "C" fn(extern "C" fn()) -> libc::c_int;
    // SAFETY: the symbol has this signature, and the library stays loaded. ALSA calls the handler with arguments,
    // which under these processors' C conventions a function may ignore.
    unsafe {
        let alsa = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_LAZY);
        let symbol = if alsa.is_null() { alsa } else { libc::dlsym(alsa, c"snd_lib_error_set_handler".as_ptr()) };
        if let Some(set_handler) = std::mem::transmute::<*mut libc::c_void, Option<SetHandler>>(symbol) {
            set_handler(ignore);
        }
    }
}

fn play_until_rest(first: (Cue, Instant), later: &Receiver<(Cue, Instant)>) -> MaResult<()> {
    let samples = Arc::new(Mutex::new(VecDeque::new()));
    let to_play = Arc::clone(&samples);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&ContextBuilder::new().preferred_backends(BACKENDS).build()?)
        .playback_channels(1)
        .sample_rate(SampleRate::Custom(tones::RATE))
        .with_callback(move |_, out: &mut [f32]| {
            let mut samples = to_play.lock().ok();
            out.fill_with(|| samples.as_mut().and_then(|samples| samples.pop_front()).unwrap_or(0.0));
        })?;
    device.device_start()?;
    for (cue, due) in std::iter::once(first).chain(std::iter::from_fn(|| later.recv_timeout(REST).ok())) {
        if due.elapsed() < STALE {
            let tone = tones::samples(cue);
            let Ok(mut samples) = samples.lock() else { break };
            // What is still sounding goes on beneath it, since cutting it off would click.
            let length = samples.len().clamp(tone.len(), tones::LONGEST);
            samples.resize(length, 0.0);
            samples.iter_mut().zip(tone).for_each(|(sample, more)| *sample = (*sample + more).clamp(-1.0, 1.0));
        }
    }
    Ok(())
}
