//! Markup as a newcomer would write it, with Slint's own widgets and no Rust but for the keys that it sends.

use std::path::Path;
use std::time::Duration;

use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, SharedString};
use slint_interpreter::{ComponentInstance, Value};

use crate::markup::preview_of;
use crate::rig::platform;

struct Trial(ComponentInstance);

impl Trial {
    /// A screen whose form has `widgets`. F2 shows the dialog `deal`, and `lines` stand where dialogs and menus do.
    fn of(widgets: &str, lines: &str) -> Self {
        let text = format!(
            r#"import {{ Button as PlainButton, CheckBox, Slider }} from "std-widgets.slint";
            import {{ Button, DropMenu, Look, MenuEntry, MessageBox, Sheet, Sizes }} from "kit/index.slint";
            import {{ Input }} from "kit/parts.slint";
            import {{ DialogName, Form, MenuName, Screen, ScreenPreview, Shell }} from "shell/index.slint";
            export {{ Input }}
            export component Trial inherits ScreenPreview {{
                out property <string> noted;
                look: Look.dark;
                Screen {{
                    place-focus => {{ home.focus(); }}
                    KeyBinding {{ keys: @keys(F2); activated => {{ Shell.show(DialogName.deal); }} }}
                    Form {{ {widgets} home := FocusScope {{ height: 0; }} }}
                    {lines}
                }}
            }}"#
        );
        let trial = Self(preview_of(text, &Path::new(env!("CARGO_MANIFEST_DIR")).join("ui/trial.slint")));
        trial.send_on("send-key", |text| SharedString::try_from(text).unwrap());
        trial.send_on("step-focus", |by| if by == Value::from(1) { Key::Tab } else { Key::Backtab }.into());
        trial
    }

    fn send_on(&self, callback: &str, key: fn(Value) -> SharedString) {
        let weak = self.0.as_weak();
        let send = move |given: &[Value]| {
            weak.unwrap().window().dispatch_event(WindowEvent::KeyPressed { text: key(given[0].clone()) });
            Value::Void
        };
        self.0.set_global_callback("Input", callback, send).unwrap();
    }

    fn send(&self, event: WindowEvent) {
        platform::advance(Duration::ZERO);
        self.0.window().dispatch_event(event);
        platform::advance(Duration::ZERO);
    }

    fn press(&self, keys: &[Key]) {
        for &key in keys {
            self.send(WindowEvent::KeyPressed { text: key.into() });
            self.send(WindowEvent::KeyReleased { text: key.into() });
        }
    }

    fn press_with_alt(&self, letter: &str) {
        self.send(WindowEvent::KeyPressed { text: Key::Alt.into() });
        self.send(WindowEvent::KeyPressed { text: letter.into() });
        self.send(WindowEvent::KeyReleased { text: letter.into() });
        self.send(WindowEvent::KeyReleased { text: Key::Alt.into() });
    }

    fn click(&self, x: f32, y: f32) {
        let (position, button) = (LogicalPosition::new(x, y), PointerEventButton::Left);
        self.send(WindowEvent::PointerPressed { position, button });
        self.send(WindowEvent::PointerReleased { position, button });
        platform::advance(Duration::from_millis(500));
    }

    fn turn_wheel(&self, x: f32, y: f32) {
        self.send(WindowEvent::PointerScrolled { position: LogicalPosition::new(x, y), delta_x: 0.0, delta_y: -9e3 });
        platform::advance(Duration::from_secs(1));
    }

    fn noted(&self) -> SharedString {
        self.0.get_property("noted").unwrap().try_into().unwrap()
    }
}

const IN_A_DIALOG: &str = "if Shell.dialog == DialogName.deal:";
const AN_ENTRY: &str = r#"MenuEntry { text: "Entry"; }"#;

/// Alt+J presses it.
fn button_that_notes(expression: &str) -> String {
    format!(r#"Button {{ text: "&Jump"; has-access-key: true; clicked => {{ noted += {expression}; }} }}"#)
}

#[test]
fn no_widget_answers_the_pointer_through_a_dialog_a_message_box_or_a_menu() {
    let widgets = r#"HorizontalLayout {
        height: 400px;
        PlainButton { width: 250px; height: 400px; clicked => { noted += "button "; } }
        Slider { width: 250px; height: 400px; changed => { noted += "slider "; } }
        TouchArea { clicked => { noted += "area "; } scroll-event => { noted += "wheel "; accept } }
    }"#;
    let covers = [
        (Key::F2, format!("{IN_A_DIALOG} Sheet {{ }}")),
        (Key::F2, format!("{IN_A_DIALOG} MessageBox {{ over: {{ width: 300px, height: 200px }}; }}")),
        (Key::F10, format!("if Shell.menu == MenuName.game: DropMenu {{ {AN_ENTRY} }}")),
    ];
    for (key, cover) in covers {
        let trial = Trial::of(widgets, &cover);
        for x in [200.0, 300.0, 700.0] {
            trial.click(x, 256.0);
        }
        for x in [200.0, 500.0, 700.0] {
            trial.press(&[key]);
            trial.turn_wheel(x, 440.0);
            trial.click(x, 440.0);
        }
        assert_eq!(trial.noted(), "button slider area ", "{cover}");
    }
}

#[test]
fn tab_goes_round_a_dialog_both_ways_whatever_its_widgets_and_the_forms() {
    let trial = Trial::of(
        r#"PlainButton { clicked => { noted += "form "; } }"#,
        &format!(
            r#"{IN_A_DIALOG} Sheet {{
                accepted => {{ noted += "ok "; }}
                CheckBox {{ toggled => {{ noted += "box "; }} }}
                Button {{ text: "Mine"; clicked => {{ noted += "mine "; }} }}
            }}"#
        ),
    );
    trial.press(&[Key::F2]);
    for step in [[Key::Tab; 4], [Key::Backtab; 4]].concat() {
        trial.press(&[step, Key::Space]);
    }
    assert_eq!(trial.noted(), "box mine ok box ok mine box ok ");
}

#[test]
fn an_access_key_needs_no_handler_and_works_only_for_what_is_on_top() {
    let dialog = format!("Sheet {{ dismissed => {{ Shell.close-dialog(); }} {} }}", button_that_notes(r#""dialog ""#));
    let trial = Trial::of(&button_that_notes(r#""form ""#), &format!("{IN_A_DIALOG} {dialog}"));
    for key in [Key::Shift, Key::Shift, Key::F2, Key::Escape] {
        trial.press(&[key]);
        trial.press_with_alt("j");
    }
    assert_eq!(trial.noted(), "form form dialog form ");
}

#[test]
fn a_menu_that_is_taller_than_the_window_scrolls_and_lights_only_the_entry_that_has_the_focus() {
    let entries = r#"for number in 30: MenuEntry {
        text: "Entry";
        activated => { noted += number + (self.lit ? " lit " : " "); }
    }"#;
    let trial = Trial::of("", &format!("if Shell.menu == MenuName.game: DropMenu {{ {entries} }}"));
    trial.press(&[Key::F10]);
    trial.turn_wheel(100.0, 200.0);
    trial.click(100.0, 460.0);
    trial.press(&[Key::F10, Key::UpArrow, Key::UpArrow, Key::Return]);
    assert_eq!(trial.noted(), "29 28 lit ");
}

#[test]
fn a_button_fits_a_low_row() {
    let button = button_that_notes("self.height / 1px");
    let trial = Trial::of(&format!("HorizontalLayout {{ height: Sizes.target; {button} }}"), "");
    trial.press_with_alt("j");
    assert_eq!(trial.noted(), "48");
}

#[test]
fn a_plain_text_can_be_read_in_the_dark() {
    let button = button_that_notes(r#"plain.ink.red > 200 && plain.preferred-height >= 20px ? "yes" : "no""#);
    let trial = Trial::of(&format!("plain := Text {{ property <color> ink: self.color; text: 1; }} {button}"), "");
    trial.press_with_alt("j");
    assert_eq!(trial.noted(), "yes");
}

#[test]
fn a_dialog_whose_line_is_missing_is_closed_by_esc() {
    let trial = Trial::of(&button_that_notes(r#"Shell.has-dialog ? "up" : "closed""#), "");
    trial.press(&[Key::F2, Key::Escape]);
    trial.press_with_alt("j");
    assert_eq!(trial.noted(), "closed");
}
