//! Each cue's sound: a few soft notes, as if struck on a wooden xylophone.

use std::f32::consts::TAU;

use crate::rules::Cue;

pub const RATE: u32 = 44_100;
/// In samples.
pub const LONGEST: usize = RATE as usize;
const LOUDNESS: f32 = 0.16;

pub fn samples(cue: Cue) -> Vec<f32> {
    // The pitches in hertz, the milliseconds from each note to the next, and how long each rings.
    let (pitches, step, ring): (&[f32], usize, usize) = match cue {
        Cue::Move => (&[392.0], 0, 90),
        Cue::Right => (&[659.3, 880.0], 80, 200),
        Cue::Wrong => (&[329.6, 261.6], 110, 220),
        Cue::Refused => (&[196.0, 196.0], 80, 70),
        Cue::Win => (&[523.3, 659.3, 784.0, 1046.5], 110, 480),
        Cue::Draw => (&[440.0, 392.0, 440.0], 150, 300),
    };
    let [step, ring] = [step, ring].map(|milliseconds| milliseconds * RATE as usize / 1000);
    let mut samples = vec![0.0; step * (pitches.len() - 1) + ring];
    for (note, pitch) in pitches.iter().enumerate() {
        for (at, sample) in samples[note * step..][..ring].iter_mut().enumerate() {
            let seconds = at as f32 / RATE as f32;
            let left = 1.0 - at as f32 / ring as f32;
            let wave = (TAU * pitch * seconds).sin() + 0.2 * left.powi(4) * (4.0 * TAU * pitch * seconds).sin();
            *sample += LOUDNESS * wave * (seconds / 0.004).min(1.0) * left.powi(3);
        }
    }
    samples
}
