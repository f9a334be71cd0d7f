//! Keys that Slint would get wrong on a desktop, put right before it sees them.

use slint::winit_030::winit::event::KeyEvent;
use slint::winit_030::winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

/// What to send in place of `key`, if anything. A `command` is a key that picks something, and types nothing.
pub fn correct(key: &KeyEvent, is_command: bool) -> Option<String> {
    if is_command { digit(key).or_else(|| latin_letter(key)) } else { end_of_sequence(key) }
}

/// The top row's keys are digits, though a French keyboard wants Shift for them.
fn digit(key: &KeyEvent) -> Option<String> {
    use KeyCode::{Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    let codes = [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    let place = codes.into_iter().position(|code| key.physical_key == PhysicalKey::Code(code))?;
    let is_digit = matches!(&key.logical_key, Key::Character(text) if text.starts_with(|it: char| it.is_ascii_digit()));
    (!is_digit).then(|| place.to_string())
}

/// Shortcuts are Latin letters. Under a layout that has none, they are found where a US keyboard has them.
fn latin_letter(key: &KeyEvent) -> Option<String> {
    #[rustfmt::skip]
    #[expect(clippy::enum_glob_use, reason = "the alphabet reads best bare")]
    const LETTERS: [KeyCode; 26] = {
        use KeyCode::*;
        [
            KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
            KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
        ]
    };
    const FIRST_NOT_LATIN: char = '\u{370}';
    let Key::Character(text) = &key.logical_key else { return None };
    let (letter, _) = ('a'..).zip(LETTERS).find(|&(_, code)| key.physical_key == PhysicalKey::Code(code))?;
    text.starts_with(|typed| typed >= FIRST_NOT_LATIN).then(|| letter.into())
}

/// Slint goes by a key's name even when the key ends a Compose sequence, so that ´ and Space would type a space, not '.
fn end_of_sequence(key: &KeyEvent) -> Option<String> {
    use NamedKey::{Backspace, Enter, Escape, Space};
    let ends_sequence = cfg!(target_os = "linux")
        && matches!(key.logical_key, Key::Named(Space | Backspace | Enter | Escape))
        && key.text.as_deref() != key.logical_key.to_text();
    ends_sequence.then(|| key.text.as_deref().unwrap_or_default().to_owned())
}
