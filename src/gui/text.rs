//! The text handling that markup cannot do for itself.

use std::time::Duration;

use slint::platform::WindowEvent;
use slint::{Color, ComponentHandle, Timer, TimerMode};

use super::models::int;
use super::ui::{AppWindow, Hex, Input, Letters, ReadColour};
use crate::colour::{self, Rgb};
use crate::platform;
use crate::rules::hangman::is_right_to_left;

/// Two words that are longer than this together may need a line each.
const LONGEST_TIE: usize = 20;
/// A space and a joiner, since Slint breaks a line at a no-break space that falls just at its end.
const TIE: &str = "\u{2005}\u{feff}";
const BEFORE_FIRST_BLINK: Duration = Duration::from_millis(100);

pub fn bind(ui: &AppWindow) {
    let letters = ui.global::<Letters>();
    letters.on_length(|text| int(text.chars().count()));
    letters.on_tied(|text| text.split('\n').map(tied).collect::<Vec<_>>().join("\n").replace('\u{a0}', TIE).into());
    letters.on_isolated(|text| {
        if text.chars().any(is_right_to_left) { slint::format!("\u{2068}{text}\u{2069}") } else { text }
    });
    letters.on_access_key(|label| split_label(&label).map(|(_, letter)| letter.into()).unwrap_or_default());
    letters.on_through_access_key(|label| {
        split_label(&label).map(|(before, letter)| slint::format!("{before}{letter}")).unwrap_or_default()
    });

    let hex = ui.global::<Hex>();
    let valid = |[red, green, blue]: Rgb| ReadColour { valid: true, colour: Color::from_rgb_u8(red, green, blue) };
    hex.on_read(move |text| colour::from_hex(&text).map(valid).unwrap_or_default());
    hex.on_write(|colour| slint::format!("#{:06x}", colour.as_argb_encoded() & 0xff_ffff));

    let (weak, pause) = (ui.as_weak(), Timer::default());
    ui.global::<Input>().on_caret_moved(move || {
        let weak = weak.clone();
        pause.start(TimerMode::SingleShot, BEFORE_FIRST_BLINK, move || {
            weak.upgrade().iter().for_each(|ui| platform::stop_blinking(ui.window()));
        });
    });

    let weak = ui.as_weak();
    ui.global::<Input>().on_send_key(move |text| {
        if let Some(ui) = weak.upgrade() {
            ui.window().dispatch_event(WindowEvent::KeyPressed { text: text.clone() });
            ui.window().dispatch_event(WindowEvent::KeyReleased { text });
        }
    });
}

fn tied(line: &str) -> String {
    let line: String =
        line.char_indices().map(|(at, it)| if is_bond(&line[..at], &line[at..]) { '\u{a0}' } else { it }).collect();
    let is_short = |(start, last): &(&str, &str)| {
        start.rsplit(' ').take(1).chain([*last]).flat_map(str::chars).count() < LONGEST_TIE
    };
    line.rsplit_once(' ').filter(is_short).map_or_else(|| line.clone(), |(start, last)| format!("{start}\u{a0}{last}"))
}

/// Whether `rest` starts with a space that must not break: the one in "column 2", or one that French puts by a mark.
fn is_bond(before: &str, rest: &str) -> bool {
    rest.strip_prefix(' ').is_some_and(|after| {
        let is_numbered = before.ends_with(char::is_alphabetic) && after.starts_with(char::is_numeric);
        is_numbered || before.ends_with('«') || after.starts_with(['!', '?', ':', '»'])
    })
}

/// What comes before a label's access key, and the key.
fn split_label(label: &str) -> Option<(&str, char)> {
    let (before, rest) = label.split_once('&')?;
    Some((before, rest.chars().next()?))
}
