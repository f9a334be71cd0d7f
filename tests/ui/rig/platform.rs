//! A Slint platform with no display, whose clock moves only when it is told to. Each thread has its own.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{Clipboard, EventLoopProxy, Platform, WindowAdapter};
use slint::{EventLoopError, PlatformError};

type Event = Box<dyn FnOnce() + Send>;

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static NEWEST_WINDOW: RefCell<Option<Rc<MinimalSoftwareWindow>>> = const { RefCell::new(None) };
    static EVENTS: RefCell<(Sender<Event>, Receiver<Event>)> = RefCell::new(mpsc::channel());
    static IS_INSTALLED: Cell<bool> = const { Cell::new(false) };
    pub static CLIPBOARD: RefCell<String> = const { RefCell::new(String::new()) };
}

struct Headless;

impl Platform for Headless {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        let window = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
        NEWEST_WINDOW.set(Some(Rc::clone(&window)));
        Ok(window)
    }

    /// Slint keeps the proxy that it gets on installing for the whole process, and then refuses other threads' platforms.
    fn new_event_loop_proxy(&self) -> Option<Box<dyn EventLoopProxy>> {
        IS_INSTALLED.get().then(|| Box::new(Proxy(EVENTS.with_borrow(|events| events.0.clone()))) as _)
    }

    fn duration_since_start(&self) -> Duration {
        NOW.get()
    }

    fn cursor_flash_cycle(&self) -> Duration {
        Duration::ZERO
    }

    fn set_clipboard_text(&self, text: &str, clipboard: Clipboard) {
        if clipboard == Clipboard::DefaultClipboard {
            CLIPBOARD.set(text.to_owned());
        }
    }

    fn clipboard_text(&self, _: Clipboard) -> Option<String> {
        Some(CLIPBOARD.with_borrow(Clone::clone))
    }
}

struct Proxy(Sender<Event>);

impl EventLoopProxy for Proxy {
    fn quit_event_loop(&self) -> Result<(), EventLoopError> {
        Ok(())
    }

    fn invoke_from_event_loop(&self, event: Event) -> Result<(), EventLoopError> {
        // Slint unwraps this, and work may outlast its test's thread.
        drop(self.0.send(event));
        Ok(())
    }
}

/// Does nothing if this thread has its platform already.
pub fn install() {
    drop(slint::platform::set_platform(Box::new(Headless)));
    IS_INSTALLED.set(true);
}

pub fn newest_window() -> Rc<MinimalSoftwareWindow> {
    NEWEST_WINDOW.take().expect("a window was made")
}

/// The tasks that are waiting can no longer be woken, as when a bare display has been told to stop.
pub fn end_event_loop() {
    drop(EVENTS.replace(mpsc::channel()));
}

pub fn advance(time: Duration) {
    NOW.set(NOW.get() + time);
    EVENTS.with_borrow(|events| events.1.try_iter().for_each(|event| event()));
    slint::platform::update_timers_and_animations();
}
