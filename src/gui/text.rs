//! The text handling that markup cannot do for itself.

use slint::platform::WindowEvent;
use slint::{Color, ComponentHandle};

use super::models::int;
use super::ui::{AppWindow, Hex, Input, Letters, ReadColour};
use crate::rules::hangman::is_right_to_left;

/// Two words that are longer than this together may need a line each.
const LONGEST_TIE: usize = 20;

pub fn bind(ui: &AppWindow) {
    let letters = ui.global::<Letters>();
    letters.on_length(|text| int(text.chars().count()));
    letters.on_tied(|text| text.split('\n').map(tied).collect::<Vec<_>>().join("\n").into());
    letters.on_isolated(|text| {
        if text.chars().any(is_right_to_left) { slint::format!("\u{2068}{text}\u{2069}") } else { text }
    });
    letters.on_access_key(|label| split_label(&label).map(|(_, letter)| letter.into()).unwrap_or_default());
    letters.on_through_access_key(|label| {
        split_label(&label).map(|(before, letter)| slint::format!("{before}{letter}")).unwrap_or_default()
    });

    let hex = ui.global::<Hex>();
    hex.on_read(|text| read_hex(&text).map(|colour| ReadColour { valid: true, colour }).unwrap_or_default());
    hex.on_write(|colour| slint::format!("#{:06x}", colour.as_argb_encoded() & 0xff_ffff));

    let weak = ui.as_weak();
    ui.global::<Input>().on_send_key(move |text| {
        if let Some(ui) = weak.upgrade() {
            ui.window().dispatch_event(WindowEvent::KeyPressed { text: text.clone() });
            ui.window().dispatch_event(WindowEvent::KeyReleased { text });
        }
    });
}

/// French sets some marks off by a space, and such a mark is no word.
fn tied(line: &str) -> String {
    let line = [" !", " ?", " :", " »", "« "]
        .iter()
        .fold(line.to_owned(), |line, mark| line.replace(mark, &mark.replace(' ', "\u{a0}")));
    let is_short = |(start, last): &(&str, &str)| {
        start.rsplit(' ').take(1).chain([*last]).flat_map(str::chars).count() < LONGEST_TIE
    };
    line.rsplit_once(' ').filter(is_short).map_or_else(|| line.clone(), |(start, last)| format!("{start}\u{a0}{last}"))
}

/// What comes before a label's access key, and the key.
fn split_label(label: &str) -> Option<(&str, char)> {
    let (before, rest) = label.split_once('&')?;
    Some((before, rest.chars().next()?))
}

fn read_hex(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let six: String =
        if digits.len() == 3 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits.into() };
    let is_hex = six.len() == 6 && six.chars().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(&six, 16).ok().filter(|_| is_hex).map(|rgb| Color::from_argb_encoded(0xff00_0000 | rgb))
}
