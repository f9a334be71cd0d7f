//! What is done to input on a bare display before Slint sees it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use input::event::keyboard::{KeyState, KeyboardEventTrait};
use input::event::{DeviceEvent, EventTrait};
use input::{Device, Event};
use xkbcommon::xkb;

use crate::platform::{log, panel};

/// Linux key codes: both Ctrl keys, both Alt keys, and Backspace, Delete and the keypad's Delete.
const QUIT_CHORD: [&[u32]; 3] = [&[29, 97], &[56, 100], &[14, 111, 83]];
const UNCALIBRATED: [f32; 6] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
const NUM_LOCK: u32 = 69;

/// Whether keys are commands just now, and how to send one.
type Window = (Box<dyn Fn() -> bool>, Box<dyn Fn(&str)>);

thread_local! {
    static WINDOW: RefCell<Option<Window>> = const { RefCell::new(None) };
}

/// The hook has to be made before there is a window.
pub fn send_keys_to(keys_are_commands: impl Fn() -> bool + 'static, send: impl Fn(&str) + 'static) {
    WINDOW.set(Some((Box::new(keys_are_commands), Box::new(send))));
}

/// Turns touches with the picture and, in a kiosk, keeps all keys from the console and swallows those on which Slint quits.
/// True drops an event.
pub fn hook(degrees: u16, kiosk: bool) -> impl Fn(&Event) -> bool {
    let (held, num_lock) = (RefCell::new(BTreeSet::new()), Cell::new(false));
    move |event| match event {
        Event::Device(DeviceEvent::Added(added)) => {
            let mut device = added.device();
            let calibration = device.config_calibration_default_matrix().unwrap_or(UNCALIBRATED);
            // A device that refuses the matrix is no touch screen.
            _ = device.config_calibration_set_matrix(turned(calibration, degrees));
            // The power button is a keyboard too, and stays the system's.
            let has_alt = QUIT_CHORD[1].iter().any(|&key| device.keyboard_has_key(key) == Ok(true));
            if kiosk
                && has_alt
                && let Err(error) = grab(&device)
            {
                log(format!("the keys of {} still reach the console: {error}", device.name()));
            }
            false
        }
        Event::Keyboard(key) => {
            let mut held = held.borrow_mut();
            let pressed = key.key_state() == KeyState::Pressed;
            held.insert(key.key());
            let quits = QUIT_CHORD.iter().all(|keys| keys.iter().any(|key| held.contains(key)));
            if !pressed {
                held.remove(&key.key());
            }
            num_lock.update(|is_on| is_on != (pressed && key.key() == NUM_LOCK));
            let has_control = QUIT_CHORD[0].iter().any(|key| held.contains(key));
            let is_corrected = pressed
                && WINDOW.with_borrow(|window| {
                    let Some((keys_are_commands, send)) = window else { return false };
                    let has_alt = QUIT_CHORD[1].iter().any(|key| held.contains(key));
                    let meant =
                        panel::meant_key(key.key(), num_lock.get(), has_control && !has_alt || keys_are_commands());
                    meant.map(|meant| send(&meant.to_string())).is_some()
                });
            is_corrected || kiosk && quits && QUIT_CHORD[2].contains(&key.key())
        }
        _ => false,
    }
}

/// A grab gives all events to one open file, so it has to be made on the one that libinput reads.
fn grab(device: &Device) -> io::Result<()> {
    const EVIOCGRAB: libc::Ioctl = libc::_IOW::<libc::c_int>(b'E' as u32, 0x90);
    let node = Path::new("/dev/input").join(device.sysname());
    let open_files = fs::read_dir("/proc/self/fd")?.flatten();
    let mut numbers = open_files.filter(|file| fs::read_link(file.path()).is_ok_and(|target| target == node));
    let number = numbers.find_map(|file| file.file_name().to_str()?.parse().ok()).ok_or(io::ErrorKind::NotFound)?;
    #[expect(unsafe_code, reason = "Slint opens the devices, and has no way to grab one")]
    // SAFETY: this request takes an integer and touches no memory. libinput, on this thread, keeps the file open.
    let outcome = unsafe { libc::ioctl(number, EVIOCGRAB, 1) };
    if outcome == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Slint panics at the first key if these variables make no keymap.
pub fn is_a_layout(variables: &[(&str, String)]) -> bool {
    let value = |ending| variables.iter().find(|it| it.0.ends_with(ending)).map_or("", |it| &it.1);
    let (context, options) = (xkb::Context::new(xkb::CONTEXT_NO_FLAGS), Some(value("OPTIONS").into()));
    xkb::Keymap::new_from_names(&context, "", value("MODEL"), value("LAYOUT"), value("VARIANT"), options, 0).is_some()
}

/// Slint reads libinput's news of the devices only once one of them stirs, which is too late for the first touch
/// or key. So they are sent a report that says nothing.
pub fn stir(devices: impl Iterator<Item = File>) {
    const SYN_REPORT: u16 = 0;
    const SYN_CONFIG: u16 = 1;
    // The kernel's `input_event`: a time, the type, the code and a value, of which only the code is not zero.
    let event = |code: u16| [&[0; 2 * size_of::<usize>() + 2][..], &code.to_ne_bytes(), &[0; 4]].concat();
    for mut device in devices {
        drop(device.write_all(&[event(SYN_CONFIG), event(SYN_REPORT)].concat()));
    }
}

/// The panel's own calibration, followed by quarter turns: each takes (x, y) to (y, 1 − x).
fn turned(calibration: [f32; 6], degrees: u16) -> [f32; 6] {
    (0..degrees / 90).fold(calibration, |[xx, xy, x0, yx, yy, y0], _| [yx, yy, y0, -xx, -xy, 1.0 - x0])
}
