//! The system's languages, and the sounds.

use parlour::internals::platform::{tones, until_untranslated};
use parlour::internals::rules::Cue;

#[test]
fn no_language_counts_after_the_c_locale() {
    let kept = |locales: &str| until_untranslated(locales.split(' ').map(String::from)).join(" ");
    assert_eq!(["C de-DE", "fr POSIX de-DE", "fr es de-DE"].map(kept), ["", "fr", "fr es de-DE"]);
}

#[test]
fn each_sound_is_short_soft_its_own_and_starts_and_ends_without_a_click() {
    let sounds = [Cue::Move, Cue::Right, Cue::Wrong, Cue::Refused, Cue::Win, Cue::Draw].map(tones::samples);
    for (place, sound) in sounds.iter().enumerate() {
        let loudest = sound.iter().fold(0.0_f32, |most, sample| most.max(sample.abs()));
        assert!(sound.len() <= tones::LONGEST && (0.05..0.35).contains(&loudest), "{place}: {loudest}");
        assert!(sound[0].abs() < 0.001 && sound[sound.len() - 1].abs() < 0.001 && !sounds[..place].contains(sound));
    }
}
