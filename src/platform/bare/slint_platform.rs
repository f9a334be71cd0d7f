//! What Slint needs of a platform: a window, a clipboard, and a way to reach the event loop from other threads.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use calloop::channel::Sender;
use slint::platform::software_renderer::MinimalSoftwareWindow;
use slint::platform::{Clipboard, EventLoopProxy, Platform, WindowAdapter};
use slint::{EventLoopError, PlatformError};

pub enum Request {
    Run(Box<dyn FnOnce() + Send>),
    Quit,
}

struct Bare {
    window: Rc<MinimalSoftwareWindow>,
    requests: Sender<Request>,
    clipboard: RefCell<String>,
}

pub fn install(window: Rc<MinimalSoftwareWindow>, requests: Sender<Request>) -> Result<(), PlatformError> {
    let platform = Bare { window, requests, clipboard: RefCell::default() };
    slint::platform::set_platform(Box::new(platform)).map_err(PlatformError::SetPlatformError)
}

impl Platform for Bare {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.window.clone())
    }

    fn new_event_loop_proxy(&self) -> Option<Box<dyn EventLoopProxy>> {
        Some(Box::new(Proxy(self.requests.clone())))
    }

    /// A caret that blinked would keep the display from ever resting.
    fn cursor_flash_cycle(&self) -> Duration {
        Duration::ZERO
    }

    fn set_clipboard_text(&self, text: &str, clipboard: Clipboard) {
        if clipboard == Clipboard::DefaultClipboard {
            self.clipboard.replace(text.to_owned());
        }
    }

    fn clipboard_text(&self, clipboard: Clipboard) -> Option<String> {
        (clipboard == Clipboard::DefaultClipboard).then(|| self.clipboard.borrow().clone())
    }
}

struct Proxy(Sender<Request>);

impl Proxy {
    /// Work may outlast the event loop, and Slint unwraps what the proxy returns, so a late request is no error.
    fn send_if_running(&self, request: Request) {
        _ = self.0.send(request);
    }
}

impl EventLoopProxy for Proxy {
    fn quit_event_loop(&self) -> Result<(), EventLoopError> {
        self.send_if_running(Request::Quit);
        Ok(())
    }

    fn invoke_from_event_loop(&self, work: Box<dyn FnOnce() + Send>) -> Result<(), EventLoopError> {
        self.send_if_running(Request::Run(work));
        Ok(())
    }
}
