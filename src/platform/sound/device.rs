//! Playing the cues. The device is opened on a thread of its own when one is due, and let go at rest.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder};
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::platform::tones;
use crate::rules::Cue;

#[cfg(target_os = "linux")]
#[path = "server.rs"]
mod server;

/// For where there is no sound server. JACK is left out, since it prints to the terminal when it is not running.
const BACKENDS: [Backend; 3] = [Backend::Wasapi, Backend::CoreAudio, Backend::Alsa];
/// A device that could not be opened is left alone for this long.
const RETRY: Duration = Duration::from_mins(1);
const REST: Duration = Duration::from_secs(4);
/// A sound that could not be played by then would seem to belong to a later move.
const STALE: Duration = Duration::from_millis(500);

/// A device that has not asked for samples for this long has been lost, as when the sound server restarts.
const LOST: Duration = Duration::from_millis(500);

/// What a device's callback shares with its thread.
struct Queue {
    samples: VecDeque<f32>,
    last_asked: Instant,
}

/// One device, on its own thread, which ends when this is dropped or no cue has come for a while.
struct Player {
    cues: Sender<(Cue, Instant)>,
    queue: Arc<Mutex<Queue>>,
}

impl Player {
    fn start(first: Cue) -> Self {
        let (cues, due) = mpsc::channel();
        let queue = Arc::new(Mutex::new(Queue { samples: VecDeque::new(), last_asked: Instant::now() }));
        let player = Self { cues, queue: Arc::clone(&queue) };
        player.play(first);
        std::thread::spawn(move || {
            play_on_any_device(&queue, due);
        });
        player
    }

    /// Returns whether its device is still there to play it.
    fn play(&self, cue: Cue) -> bool {
        let is_running = self.queue.lock().is_ok_and(|queue| queue.last_asked.elapsed() < LOST);
        is_running && self.cues.send((cue, Instant::now())).is_ok()
    }
}

/// A function that plays a cue. It never waits, and with no device nothing is heard or said.
pub fn speaker() -> impl Fn(Cue) {
    let player = RefCell::new(None::<Player>);
    move |cue| {
        let is_played = player.borrow().as_ref().is_some_and(|player| player.play(cue));
        if !is_played {
            player.replace(Some(Player::start(cue)));
        }
    }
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

/// With no device nothing is heard, and nothing is said.
fn play_on_any_device(queue: &Arc<Mutex<Queue>>, cues: Receiver<(Cue, Instant)>) {
    static FAILED: Mutex<Option<Instant>> = Mutex::new(None);

    #[cfg(target_os = "linux")]
    if server::may_answer() {
        match ContextBuilder::new().preferred_backends([Backend::PulseAudio]).build() {
            Ok(context) => return play_until_rest(&context, queue, cues).unwrap_or_default(),
            Err(_) => server::note_failure(),
        }
    }
    if FAILED.lock().is_ok_and(|failed| failed.is_some_and(|at| at.elapsed() < RETRY)) {
        return;
    }
    #[cfg(target_os = "linux")]
    hush_alsa();
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build();
    if context.and_then(|context| play_until_rest(&context, queue, cues)).is_err()
        && let Ok(mut failed) = FAILED.lock()
    {
        *failed = Some(Instant::now());
    }
}

fn play_until_rest(context: &Context, queue: &Arc<Mutex<Queue>>, cues: Receiver<(Cue, Instant)>) -> MaResult<()> {
    let to_play = Arc::clone(queue);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(context)
        .playback_channels(1)
        .sample_rate(SampleRate::Custom(tones::RATE))
        .with_callback(move |_, out: &mut [f32]| {
            let Ok(mut queue) = to_play.lock() else { return out.fill(0.0) };
            queue.last_asked = Instant::now();
            out.fill_with(|| queue.samples.pop_front().unwrap_or(0.0));
        })?;
    device.device_start()?;
    for (cue, due) in std::iter::from_fn(move || cues.recv_timeout(REST).ok()) {
        if due.elapsed() < STALE {
            let tone = tones::samples(cue);
            let Ok(mut queue) = queue.lock() else { break };
            let samples = &mut queue.samples;
            // What is still sounding goes on beneath it, since cutting it off would click.
            let length = samples.len().clamp(tone.len(), tones::LONGEST);
            samples.resize(length, 0.0);
            samples.iter_mut().zip(tone).for_each(|(sample, more)| *sample = (*sample + more).clamp(-1.0, 1.0));
        }
    }
    Ok(())
}
