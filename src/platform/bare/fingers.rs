//! Makes one pointer of all that touches the screen.

use std::time::Duration;

use slint::LogicalPosition;
use slint::platform::{PointerEventButton, WindowEvent};

/// What has stayed within so many pixels for so long is a palm, and gives way to a finger.
const PALM_WOBBLE: f32 = 30.0;
const PALM_REST: Duration = Duration::from_secs(2);
const BUTTON: PointerEventButton = PointerEventButton::Left;

struct Contact {
    slot: u32,
    landed: Duration,
    start: LogicalPosition,
    position: LogicalPosition,
    has_travelled: bool,
}

/// The first contact is the pointer until it lifts, and the others do nothing. Each method returns what to send.
#[derive(Default)]
pub struct Fingers {
    first: Option<Contact>,
}

impl Fingers {
    pub fn land(&mut self, slot: u32, position: LogicalPosition, now: Duration) -> Vec<WindowEvent> {
        let is_a_palm = |first: &Contact| !first.has_travelled && now.saturating_sub(first.landed) >= PALM_REST;
        let mut events = match &self.first {
            None => Vec::new(),
            Some(first) if is_a_palm(first) => vec![WindowEvent::PointerExited],
            Some(_) => return Vec::new(),
        };
        self.first = Some(Contact { slot, landed: now, start: position, position, has_travelled: false });
        events.push(WindowEvent::PointerPressed { position, button: BUTTON });
        events
    }

    pub fn slide(&mut self, slot: u32, position: LogicalPosition) -> Vec<WindowEvent> {
        let Some(first) = self.first.as_mut().filter(|first| first.slot == slot) else { return Vec::new() };
        first.position = position;
        first.has_travelled |= (position.x - first.start.x).hypot(position.y - first.start.y) > PALM_WOBBLE;
        vec![WindowEvent::PointerMoved { position }]
    }

    /// A finger that has lifted hovers over nothing.
    pub fn lift(&mut self, slot: u32) -> Vec<WindowEvent> {
        let Some(first) = self.first.take_if(|first| first.slot == slot) else { return Vec::new() };
        vec![WindowEvent::PointerReleased { position: first.position, button: BUTTON }, WindowEvent::PointerExited]
    }

    /// The device has taken the touch back, or has been unplugged.
    pub fn cancel(&mut self, slot: u32) -> Vec<WindowEvent> {
        self.first.take_if(|first| first.slot == slot).map(|_| WindowEvent::PointerExited).into_iter().collect()
    }
}
