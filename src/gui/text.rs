//! The text handling that markup cannot do for itself.

use slint::platform::Key;
use slint::{Color, ComponentHandle, Keys, SharedString};

use super::models::int;
use super::ui::{AppWindow, Hex, Input, Letters, ReadColour};
use crate::colour::{self, Rgb};
use crate::platform;
use crate::rules::guess::plain_digits;
use crate::rules::hangman::is_right_to_left;

pub fn bind(ui: &AppWindow) {
    let letters = ui.global::<Letters>();
    letters.on_length(|text| int(text.chars().count()));
    letters.on_isolated(|text| {
        if text.chars().any(is_right_to_left) { slint::format!("\u{2068}{text}\u{2069}") } else { text }
    });
    letters.on_plain_digits(|text| plain_digits(&text).into());
    letters.on_without_returns(|text, keeps_lines| match keeps_lines {
        _ if !text.contains('\r') => text,
        true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text.split_whitespace().collect::<Vec<_>>().join(" ").into(),
    });
    letters.on_access_key(|label| split_label(&label).map(|(_, letter)| letter.into()).unwrap_or_default());
    letters.on_through_access_key(|label| {
        split_label(&label).map(|(before, letter)| slint::format!("{before}{letter}")).unwrap_or_default()
    });
    letters.on_with_alt(|label| {
        let letter = split_label(&label).map(|(_, letter)| letter.to_lowercase().to_string());
        letter.and_then(|letter| Keys::from_parts(["Alt", &letter]).ok()).unwrap_or_default()
    });

    let hex = ui.global::<Hex>();
    let valid = |[red, green, blue]: Rgb| ReadColour { valid: true, colour: Color::from_rgb_u8(red, green, blue) };
    hex.on_read(move |text| colour::from_hex(&text).map(valid).unwrap_or_default());
    hex.on_write(|colour| slint::format!("#{:06x}", colour.as_argb_encoded() & 0xff_ffff));

    let weak = ui.as_weak();
    ui.global::<Input>().on_send_key(move |text| {
        if let Some(ui) = weak.upgrade() {
            platform::send_key(ui.window(), &text);
        }
    });
    // Slint ignores a callback that is already running, and this one may lead to `send-key`.
    let weak = ui.as_weak();
    ui.global::<Input>().on_step_focus(move |by| {
        if let Some(ui) = weak.upgrade() {
            platform::send_key(ui.window(), &SharedString::from(if by > 0 { Key::Tab } else { Key::Backtab }));
        }
    });
}

/// What comes before a label's access key, and the key.
fn split_label(label: &str) -> Option<(&str, char)> {
    let (before, rest) = label.split_once('&')?;
    Some((before, rest.chars().next()?))
}
