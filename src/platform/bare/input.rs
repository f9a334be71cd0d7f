//! Touch screens, mice and keyboards, through libinput, which also notices those that are plugged in later.

use std::fs::{File, OpenOptions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use input::event::keyboard::{KeyState, KeyboardEventTrait};
use input::event::pointer::{Axis, ButtonState, PointerScrollEvent};
use input::event::touch::{TouchEventPosition, TouchEventSlot, TouchEventTrait};
use input::event::{KeyboardEvent, PointerEvent, TouchEvent};
use input::{Event, Libinput, LibinputInterface};
use slint::LogicalPosition;
use slint::platform::software_renderer::MinimalSoftwareWindow;
use slint::platform::{PointerEventButton, WindowEvent};

use super::fingers::Fingers;
use super::keyboard::Keyboard;
use crate::launch::Launch;
use crate::platform::{Forms, log};

/// Linux's code for it.
const LEFT_BUTTON: u32 = 0x110;
/// A wheel's notch is 15 of libinput's units, and Slint's desktop backend scrolls 60 pixels for it.
const PIXELS_A_WHEEL_UNIT: f32 = 4.0;

pub struct Input {
    /// This descriptor becomes readable when there are events.
    pub devices: Libinput,
    window: Rc<MinimalSoftwareWindow>,
    degrees: u16,
    is_kiosk: bool,
    fingers: Fingers,
    keyboard: Keyboard,
    mouse: Option<LogicalPosition>,
}

impl Input {
    pub fn open(window: &Rc<MinimalSoftwareWindow>, launch: &Launch) -> Result<Self, String> {
        let keyboard = Keyboard::new(Rc::clone(window))?;
        let mut devices = Libinput::new_with_udev(Opener { grabs_keyboards: launch.kiosk });
        devices.udev_assign_seat("seat0").map_err(|()| "touches and keys cannot be read: udev has to be running")?;
        Ok(Self {
            devices,
            window: Rc::clone(window),
            degrees: launch.rotation.unwrap_or(0),
            is_kiosk: launch.kiosk,
            fingers: Fingers::default(),
            keyboard,
            mouse: None,
        })
    }

    /// Sends the window all that has happened.
    pub fn read(&mut self, forms: &impl Forms) -> io::Result<()> {
        self.devices.dispatch()?;
        while let Some(event) = self.devices.next() {
            let (events, is_finger) = match event {
                Event::Touch(touch) => (self.touch(&touch), true),
                Event::Pointer(pointer) => (Vec::from_iter(self.point(&pointer)), false),
                Event::Keyboard(key) => {
                    self.key(&key, forms.keys_are_commands());
                    continue;
                }
                _ => continue,
            };
            forms.set_pointer_is_finger(is_finger);
            for event in events {
                self.window.dispatch_event(event);
            }
        }
        Ok(())
    }

    fn key(&mut self, key: &KeyboardEvent, keys_are_commands: bool) {
        match key.key_state() {
            KeyState::Released => self.keyboard.release(key.key()),
            KeyState::Pressed if !self.keyboard.is_quit_chord(key.key()) => {
                self.keyboard.press(key.key(), keys_are_commands);
            }
            KeyState::Pressed if self.is_kiosk => {}
            KeyState::Pressed => crate::platform::quit_if_running(),
        }
    }

    fn touch(&mut self, touch: &TouchEvent) -> Vec<WindowEvent> {
        match touch {
            TouchEvent::Down(down) => {
                let position = self.in_window(down.x_transformed(1), down.y_transformed(1));
                self.fingers.land(down.seat_slot(), position, Duration::from_micros(down.time_usec()))
            }
            TouchEvent::Motion(motion) => {
                let position = self.in_window(motion.x_transformed(1), motion.y_transformed(1));
                self.fingers.slide(motion.seat_slot(), position)
            }
            TouchEvent::Up(up) => self.fingers.lift(up.seat_slot()),
            TouchEvent::Cancel(cancel) => self.fingers.cancel(cancel.seat_slot()),
            _ => Vec::new(),
        }
    }

    fn point(&mut self, pointer: &PointerEvent) -> Option<WindowEvent> {
        let position = self.mouse.unwrap_or_else(|| self.in_window(0.5, 0.5));
        match pointer {
            PointerEvent::Motion(motion) => {
                let moved = LogicalPosition::new(position.x + motion.dx() as f32, position.y + motion.dy() as f32);
                Some(self.move_mouse(moved))
            }
            PointerEvent::MotionAbsolute(motion) => Some(
                self.move_mouse(self.in_window(motion.absolute_x_transformed(1), motion.absolute_y_transformed(1))),
            ),
            PointerEvent::Button(click) => {
                let button =
                    if click.button() == LEFT_BUTTON { PointerEventButton::Left } else { PointerEventButton::Other };
                Some(match click.button_state() {
                    ButtonState::Pressed => WindowEvent::PointerPressed { position, button },
                    ButtonState::Released => WindowEvent::PointerReleased { position, button },
                })
            }
            PointerEvent::ScrollWheel(wheel) => Some(scrolled(wheel, position, PIXELS_A_WHEEL_UNIT)),
            PointerEvent::ScrollFinger(pad) => Some(scrolled(pad, position, 1.0)),
            PointerEvent::ScrollContinuous(ball) => Some(scrolled(ball, position, 1.0)),
            _ => None,
        }
    }

    fn move_mouse(&mut self, to: LogicalPosition) -> WindowEvent {
        let size = self.window.size().to_logical(1.0);
        let position = LogicalPosition::new(to.x.min(size.width - 1.0).max(0.0), to.y.min(size.height - 1.0).max(0.0));
        self.mouse = Some(position);
        WindowEvent::PointerMoved { position }
    }

    /// Takes shares of the panel's width and height, and turns them with the picture.
    fn in_window(&self, mut across: f64, mut down: f64) -> LogicalPosition {
        for _ in 0..self.degrees / 90 {
            (across, down) = (down, 1.0 - across);
        }
        let size = self.window.size().to_logical(1.0);
        LogicalPosition::new(across as f32 * size.width, down as f32 * size.height)
    }
}

fn scrolled(scroll: &impl PointerScrollEvent, position: LogicalPosition, scale: f32) -> WindowEvent {
    let along = |axis| if scroll.has_axis(axis) { -scale * scroll.scroll_value(axis) as f32 } else { 0.0 };
    WindowEvent::PointerScrolled { position, delta_x: along(Axis::Horizontal), delta_y: along(Axis::Vertical) }
}

struct Opener {
    grabs_keyboards: bool,
}

impl LibinputInterface for Opener {
    fn open_restricted(&mut self, path: &Path, flags: i32) -> Result<OwnedFd, i32> {
        let opened = OpenOptions::new().read(true).write(true).custom_flags(flags).open(path);
        let file = opened.map_err(|error| error.raw_os_error().unwrap_or(libc::EIO))?;
        if self.grabs_keyboards
            && is_a_keyboard(path)
            && let Err(error) = grab(&file)
        {
            log(format!("the keys of {} still reach the console: {error}", path.display()));
        }
        Ok(file.into())
    }

    fn close_restricted(&mut self, _: OwnedFd) {}
}

/// The power button is none, and so stays the system's.
fn is_a_keyboard(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let device = udev::Device::from_subsystem_sysname("input".into(), name.into());
    device.is_ok_and(|device| device.property_value("ID_INPUT_KEYBOARD").is_some())
}

/// From now on the device's events go to this file alone.
fn grab(file: &File) -> io::Result<()> {
    const EVIOCGRAB: libc::Ioctl = libc::_IOW::<libc::c_int>(b'E' as u32, 0x90);
    #[expect(unsafe_code, reason = "libinput has no way to grab a device")]
    // SAFETY: the file is open, and this request takes an integer and touches no memory.
    let outcome = unsafe { libc::ioctl(file.as_raw_fd(), EVIOCGRAB, 1) };
    if outcome == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
