//! The system's languages, and the sounds.

use parlour::internals::platform::panel;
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

#[test]
fn the_systems_keyboard_layout_is_passed_on() {
    let file = "# XKBLAYOUT=us\nXKBMODEL=\"pc105\"\nXKBLAYOUT='de'\nXKBVARIANT=\"\"\nBACKSPACE=guess\n";
    assert_eq!(
        panel::keyboard_variables(file),
        [("XKB_DEFAULT_MODEL", "pc105".into()), ("XKB_DEFAULT_LAYOUT", "de".into())]
    );
}

#[test]
fn a_panel_that_drm_would_shear_is_known_by_its_mode() {
    let drm = tempfile::tempdir().unwrap();
    for (connector, modes) in [("card0-DP-1", ""), ("card0-DPI-1", "480x272\n640x480\n")] {
        std::fs::create_dir(drm.path().join(connector)).unwrap();
        std::fs::write(drm.path().join(connector).join("modes"), modes).unwrap();
    }
    assert_eq!(panel::preferred_mode(drm.path()), Some((480, 272)));
    let sheared = [(480, 272), (720, 720), (800, 480), (1366, 768), (1920, 1080)]
        .map(|mode| panel::is_sheared_by_drm(mode, 4096));
    assert_eq!(sheared, [true, true, false, false, false]);
}

#[test]
fn the_page_size_the_backlight_and_the_keypad_are_those_of_this_board() {
    use parlour::internals::platform::panel::{is_sheared_by_drm, meant_key, page_bytes, set_backlights};
    let pages = page_bytes("Size: 32 kB\nKernelPageSize:       16 kB");
    assert_eq!([4096, pages].map(|bytes| is_sheared_by_drm((800, 480), bytes)), [false, true]);
    let class = tempfile::tempdir().unwrap();
    std::fs::create_dir(class.path().join("panel")).unwrap();
    for (is_lit, power) in [(false, "4"), (true, "0")] {
        set_backlights(class.path(), is_lit).unwrap();
        assert_eq!(std::fs::read_to_string(class.path().join("panel/bl_power")).unwrap(), power);
    }
    let keys = [(72, false, false), (72, true, false), (6, false, true), (11, false, true), (6, false, false)];
    assert_eq!(
        keys.map(|(code, num_lock, is_command)| meant_key(code, num_lock, is_command)),
        [Some('\u{f700}'), None, Some('5'), Some('0'), None]
    );
}
