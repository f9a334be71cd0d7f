//! Pointer, touch and keys, sent as a backend would send them.

use i_slint_core::input::TouchPhase;
use i_slint_core::lengths::LogicalPoint;
use i_slint_core::platform::InternalEvent;
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{LogicalPosition, SharedString};

use super::App;

fn key(name: &str) -> SharedString {
    let special = match name {
        "alt" => Key::Alt,
        "ctrl" => Key::Control,
        "shift" => Key::Shift,
        "super" => Key::Meta,
        "Enter" => Key::Return,
        "Esc" => Key::Escape,
        "Tab" => Key::Tab,
        "Space" => Key::Space,
        "Backspace" => Key::Backspace,
        "Left" => Key::LeftArrow,
        "Right" => Key::RightArrow,
        "Up" => Key::UpArrow,
        "Down" => Key::DownArrow,
        "F1" => Key::F1,
        "F10" => Key::F10,
        "F11" => Key::F11,
        character => return character.into(),
    };
    special.into()
}

impl App {
    /// Presses each of several chords, as in `alt+g l Enter`.
    pub fn keys(&self, chords: &str) {
        for chord in chords.split(' ') {
            chord.split('+').for_each(|name| self.send(WindowEvent::KeyPressed { text: key(name) }));
            chord.rsplit('+').for_each(|name| self.send(WindowEvent::KeyReleased { text: key(name) }));
        }
    }

    /// Clicks each of several steps that is the id of a control on show, and presses the others as chords.
    pub fn steps(&self, steps: &str) {
        for step in steps.split(' ') {
            if self.has(step) { self.click(step) } else { self.keys(step) }
        }
    }

    pub fn type_text(&self, text: &str) {
        for character in text.chars() {
            self.send(WindowEvent::KeyPressed { text: character.into() });
            self.send(WindowEvent::KeyReleased { text: character.into() });
        }
    }

    /// Types a name into the chooser.
    #[track_caller]
    pub fn play_as(&self, name: &str) {
        self.click("player");
        self.fill("player-name-1", &format!("{name}\n"));
    }

    /// Replaces what is in a box.
    #[track_caller]
    pub fn fill(&self, id: &str, text: &str) {
        self.click(id);
        self.keys("ctrl+a Backspace");
        self.type_text(text);
    }

    /// Clicks the middle of each of several controls, as in `cell-1 cell-5`.
    #[track_caller]
    pub fn click(&self, ids: &str) {
        for id in ids.split(' ') {
            self.click_at(self.aim_at(id));
        }
    }

    /// A second press on the same spot waits, as a person's would, so that it is no double click.
    #[track_caller]
    fn aim_at(&self, id: &str) -> LogicalPoint {
        let point = self.control(id).area.center();
        if (self.last_press.replace(point) - point).length() < 50.0 {
            self.wait(500);
        }
        point
    }

    #[track_caller]
    pub fn double_click(&self, id: &str) {
        let point = self.aim_at(id);
        self.click_at(point);
        self.wait(200);
        self.click_at(point);
    }

    /// Drags from the middle of one control `share` of the way to another's, in ten steps, and does not let go.
    pub fn drag(&self, from: &str, to: &str, share: f32, milliseconds: u64) -> impl FnOnce() {
        let (start, end, button) = (self.aim_at(from), self.control(to).area.center(), PointerEventButton::Left);
        let at = move |step: u8| {
            let point = start.lerp(end, share * f32::from(step) / 10.0);
            LogicalPosition::new(point.x, point.y)
        };
        self.send(WindowEvent::PointerPressed { position: at(0), button });
        for step in 1..=10 {
            self.wait(milliseconds / 10);
            self.send(WindowEvent::PointerMoved { position: at(step) });
        }
        move || self.send(WindowEvent::PointerReleased { position: at(10), button })
    }

    pub fn click_at(&self, point: LogicalPoint) {
        let (position, button) = (LogicalPosition::new(point.x, point.y), PointerEventButton::Left);
        self.send(WindowEvent::PointerMoved { position });
        self.send(WindowEvent::PointerPressed { position, button });
        self.send(WindowEvent::PointerReleased { position, button });
    }

    /// Turns the wheel over the first control with this id, to go so many pixels down.
    pub fn wheel(&self, id: &str, down: f32) {
        let at = self.controls().into_iter().find(|control| control.id == id).unwrap().area.center();
        let position = LogicalPosition::new(at.x, at.y);
        self.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: -down });
        self.wait(1000);
    }

    pub fn tab_to(&self, id: &str) {
        for _ in 0..self.controls().len() {
            if self.focused() != id {
                self.keys("Tab");
            }
        }
        assert_eq!(self.focused(), id, "Tab does not come to it");
    }

    pub fn hover(&self, id: &str) {
        let point = self.control(id).area.center();
        self.send(WindowEvent::PointerMoved { position: LogicalPosition::new(point.x, point.y) });
    }

    #[track_caller]
    pub fn tap(&self, ids: &str) {
        for id in ids.split(' ') {
            self.hold(id, 0);
        }
    }

    #[track_caller]
    pub fn hold(&self, id: &str, milliseconds: u64) {
        self.touch_at(self.aim_at(id), milliseconds);
    }

    pub fn touch_at(&self, position: LogicalPoint, milliseconds: u64) {
        self.send(WindowEvent::internal(InternalEvent::Touch { id: 0, position, phase: TouchPhase::Started }));
        self.wait(milliseconds);
        self.send(WindowEvent::internal(InternalEvent::Touch { id: 0, position, phase: TouchPhase::Ended }));
    }

    pub fn send(&self, event: WindowEvent) {
        self.window().dispatch_event(event);
        self.wait(0);
    }
}
