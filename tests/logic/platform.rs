//! The system's languages, and the sounds.

use parlour::internals::platform::tones;
use parlour::internals::rules::Cue;

#[test]
#[cfg(target_os = "linux")]
fn the_locale_is_read_as_posix_has_it() {
    for (environment, wanted) in [
        ("LANG=de_DE", "de_DE"),
        ("LC_ALL=C LANG=de_DE LANGUAGE=fr", ""),
        ("LC_ALL=it_IT LANG=de_DE", "it_IT"),
        ("LC_ALL= LC_MESSAGES=es_ES LANG=de_DE", "es_ES"),
        ("LANGUAGE=fr:es LANG=de_DE", "fr es de_DE"),
    ] {
        let variable =
            |name: &str| environment.split(' ').find_map(|it| it.strip_prefix(&format!("{name}="))).map(String::from);
        assert_eq!(parlour::internals::platform::locales_in(variable).join(" "), wanted);
    }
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
