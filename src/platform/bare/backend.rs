//! The event loop of a bare display. It sleeps until there is input, a timer, a flip, or a display has come or gone.

use std::error::Error;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use calloop::generic::Generic;
use calloop::{EventLoop, Interest, LoopHandle, Mode, PostAction, RegistrationToken, channel};
use slint::PlatformError;
use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{self, WindowEvent};

use super::input::Input;
use super::screen::Screen;
use super::slint_platform::{self, Request};
use super::{backlight, card, nodes};
use crate::launch::Launch;
use crate::platform::{Forms, Picked, Purpose, log};

pub const HAS_WINDOWS: bool = false;
/// A framebuffer has no beat, and nor have some cards. This is just short of a beat at 60 Hz, so that it misses none.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);

/// Another program may have the display for a while, as a boot splash does, and nothing says when it lets go.
const RETRY: Duration = Duration::from_secs(1);

type Failure = Box<dyn Error>;

pub struct Display {
    events: EventLoop<'static, State>,
    state: State,
    input: Input,
}

struct State {
    sources: LoopHandle<'static, Self>,
    window: Rc<MinimalSoftwareWindow>,
    degrees: u16,
    screen: Option<Screen>,
    flips: Option<RegistrationToken>,
    next_frame: Instant,
    /// When to try again to take a display that could not be had.
    retry: Option<Instant>,
    is_running: bool,
}

impl Display {
    pub fn open(launch: &Launch) -> Result<Self, String> {
        check_nodes(launch.kiosk)?;
        if let Some(listing) = card::listing() {
            return Err(listing);
        }
        let window = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
        let input = Input::open(&window, launch)?;
        Self::set_up(window, input, launch.rotation.unwrap_or(0)).map_err(|error| explain(&error.to_string().into()))
    }

    fn set_up(window: Rc<MinimalSoftwareWindow>, input: Input, degrees: u16) -> Result<Self, Failure> {
        let events = EventLoop::try_new()?;
        let sources = events.handle();

        let (requests, requested) = channel::channel();
        slint_platform::install(Rc::clone(&window), requests)?;
        sources.insert_source(requested, |request, (), state: &mut State| match request {
            channel::Event::Msg(Request::Run(work)) => after_a_rest(work),
            channel::Event::Msg(Request::Quit) | channel::Event::Closed => state.is_running = false,
        })?;

        let displays = udev::MonitorBuilder::new()?.match_subsystem("drm")?.match_subsystem("graphics")?.listen()?;
        sources.insert_source(Generic::new(displays, Interest::READ, Mode::Level), |_, displays, state| {
            if displays.iter().count() > 0 {
                state.reconnect();
            }
            Ok(PostAction::Continue)
        })?;

        let mut state = State {
            sources,
            window,
            degrees,
            screen: None,
            flips: None,
            next_frame: Instant::now(),
            retry: None,
            is_running: true,
        };
        state.connect()?;
        Ok(Self { events, state, input })
    }

    /// The window is the whole display, whatever size it has had.
    pub fn run(self, forms: &impl Forms, _is_sized: bool) -> Result<(), PlatformError> {
        // The last run may have been stopped in its sleep, and so may this one.
        light_display(true);
        forms.show()?;
        let ended = self.run_loop(forms.clone_strong());
        light_display(true);
        ended.map_err(|error| error.to_string())?;
        forms.hide()
    }

    fn run_loop(self, forms: impl Forms) -> Result<(), Failure> {
        let Self { mut events, mut state, mut input } = self;
        state.window.dispatch_event(WindowEvent::WindowActiveChanged(true));
        let devices = Generic::new(input.devices.clone(), Interest::READ, Mode::Level);
        state.sources.insert_source(devices, move |_, _, _| {
            after_a_rest(|| input.read(&forms)).map(|()| PostAction::Continue)
        })?;
        while state.is_running {
            platform::update_timers_and_animations();
            if state.retry.is_some_and(|retry| retry <= Instant::now()) {
                state.reconnect();
            }
            let until_frame = state.draw()?;
            let until_retry = state.retry.map(|retry| retry.saturating_duration_since(Instant::now()));
            let until_timer = platform::duration_until_next_timer_update();
            events.dispatch([until_frame, until_retry, until_timer].into_iter().flatten().min(), &mut state)?;
        }
        Ok(())
    }
}

/// An animation starts from the time at which Slint last read its clock, which was before the loop went to sleep.
fn after_a_rest<T>(work: impl FnOnce() -> T) -> T {
    platform::update_timers_and_animations();
    work()
}

impl State {
    /// Only the first of several failures in a row is logged.
    fn reconnect(&mut self) {
        let has_failed_before = self.retry.take().is_some();
        if let Err(error) = self.connect() {
            self.retry = Some(Instant::now() + RETRY);
            if !has_failed_before {
                log(format!("the display cannot be taken yet: {error}"));
            }
        }
    }

    /// Lets go of the display, and takes whichever is there now.
    fn connect(&mut self) -> Result<(), Failure> {
        self.disconnect();
        self.screen = Screen::find(&self.window, self.degrees)?;
        let Some(screen) = &mut self.screen else {
            log("waiting for a display to be connected");
            return Ok(());
        };
        if let Some(card) = screen.card() {
            let flips = Generic::new(card.node.clone(), Interest::READ, Mode::Level);
            self.flips = Some(self.sources.insert_source(flips, |_, _, state| state.read_flips())?);
        }
        Ok(())
    }

    fn disconnect(&mut self) {
        if let Some(flips) = self.flips.take() {
            self.sources.remove(flips);
        }
        self.screen = None;
    }

    fn read_flips(&mut self) -> io::Result<PostAction> {
        let read = self.screen.as_mut().and_then(Screen::card).map_or(Ok(()), |card| card.read_events());
        self.survive_unplugging(read)?;
        Ok(PostAction::Continue)
    }

    /// Shows a frame if one is due, and returns how soon another may be.
    fn draw(&mut self) -> io::Result<Option<Duration>> {
        let Some(screen) = self.screen.as_mut().filter(|screen| screen.is_ready()) else { return Ok(None) };
        let now = Instant::now();
        if now >= self.next_frame {
            let shown = screen.show(&self.window);
            if !self.survive_unplugging(shown)? && !self.window.has_active_animations() {
                return Ok(None);
            }
            self.next_frame = now + SHORTEST_FRAME;
        }
        Ok(Some(self.next_frame.saturating_duration_since(Instant::now())))
    }

    fn survive_unplugging<T: Default>(&mut self, outcome: io::Result<T>) -> io::Result<T> {
        if outcome.as_ref().is_err_and(|error| error.raw_os_error() == Some(libc::ENODEV)) {
            self.disconnect();
            return Ok(T::default());
        }
        outcome
    }
}

/// A kiosk may start before its display's driver has, so it waits for that too.
fn check_nodes(is_kiosk: bool) -> Result<(), &'static str> {
    let displays = [nodes::cards(), nodes::framebuffers()].concat();
    if displays.is_empty() && !is_kiosk {
        Err("no display device was found in /dev/dri: connect a screen and load its kernel driver")
    } else if nodes::are_forbidden(&displays) {
        Err("there is no permission to use the display: add this user to the group `video`")
    } else if nodes::are_forbidden(&nodes::inputs()) {
        Err("there is no permission to read touches and keys: add this user to the group `input`")
    } else {
        Ok(())
    }
}

pub fn explain(error: &PlatformError) -> String {
    format!("no display could be opened: connect a screen, and stop any desktop that is using it ({error})")
}

pub fn light_display(is_lit: bool) {
    if let Err(error) = backlight::switch(Path::new("/sys/class/backlight"), is_lit)
        && !is_lit
    {
        log(format!("the backlight stays on: {error}"));
    }
}

pub const fn is_minimised(_: &slint::Window) -> bool {
    false
}

/// A bare display has nothing else on it.
pub const fn toggle_full_screen(_: &slint::Window) {}

pub fn pick(_: &slint::Window, _: Purpose, _: &str, on_answer: impl Fn(Picked)) {
    on_answer(Picked::NoPicker);
}
