//! A bare Linux display, through DRM/KMS.

use std::env;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

use slint::{BackendSelector, ComponentHandle, PlatformError};

use super::{Picked, Purpose};
use crate::launch::Launch;
use crate::platform::{log, panel};

pub const HAS_WINDOWS: bool = false;
const KEYBOARD: &str = "/etc/default/keyboard";
const FRAMEBUFFER: &str = "SLINT_BACKEND_LINUXFB";

pub fn select(launch: &Launch) -> Result<(), String> {
    check_devices()?;
    let degrees = launch.rotation.unwrap_or(0);
    #[cfg(unix)]
    restart_with(&variables(launch))?;
    let selector = BackendSelector::new();
    #[cfg(feature = "kms")]
    let selector = selector.with_libinput_event_hook(super::libinput::hook(degrees, launch.kiosk));
    selector.select().map_err(|error| explain(&error))?;
    #[cfg(feature = "kms")]
    if degrees != 0 || launch.kiosk {
        let stir = || super::libinput::stir(open_all("/dev/input", "event").flatten());
        slint::Timer::single_shot(std::time::Duration::ZERO, stir);
    }
    Ok(())
}

/// What the environment lacks. What the owner has put there about the keyboard or the display holds.
fn variables(launch: &Launch) -> Vec<(&'static str, String)> {
    let has = |names: &[&str]| names.iter().any(|name| env::var_os(name).is_some());
    let mut wanted: Vec<_> =
        launch.rotation.iter().map(|degrees| ("SLINT_KMS_ROTATION", degrees.to_string())).collect();
    if !has(&["XKB_DEFAULT_LAYOUT"]) {
        let keyboard = panel::keyboard_variables(&fs::read_to_string(KEYBOARD).unwrap_or_default());
        #[cfg(feature = "kms")]
        let keyboard = Some(keyboard).filter(|it| super::libinput::is_a_layout(it)).unwrap_or_else(|| {
            log(format!("{KEYBOARD} names no keyboard layout that is installed, so the US one is used"));
            vec![("XKB_DEFAULT_LAYOUT", "us".into())]
        });
        wanted.extend(keyboard);
    }
    let page_bytes = panel::page_bytes(&fs::read_to_string("/proc/self/smaps").unwrap_or_default());
    let is_sheared = panel::preferred_mode(Path::new("/sys/class/drm"))
        .is_some_and(|mode| panel::is_sheared_by_drm(mode, page_bytes));
    if is_sheared && !has(&[FRAMEBUFFER, "SLINT_DRM_MODE", "SLINT_DRM_OUTPUT"]) && access("/dev", "fb").contains(&true)
    {
        log("DRM would shear a picture of this size, so the framebuffer is used");
        wanted.push((FRAMEBUFFER, "1".into()));
    }
    wanted.retain(|(name, value)| env::var(name).as_ref() != Ok(value));
    wanted
}

/// Slint takes these only from the environment, and changing one's own is not safe Rust.
#[cfg(unix)]
fn restart_with(variables: &[(&str, String)]) -> Result<(), String> {
    use std::os::unix::process::CommandExt;
    if variables.is_empty() {
        return Ok(());
    }
    let mut command = std::process::Command::new(env::current_exe().unwrap_or_default());
    let error = command.args(env::args_os().skip(1)).envs(variables.iter().cloned()).exec();
    Err(format!("the display cannot be set up: {error}"))
}

fn check_devices() -> Result<(), String> {
    let displays = [access("/dev/dri", "card"), access("/dev", "fb")].concat();
    let inputs = access("/dev/input", "event");
    if displays.is_empty() {
        Err("no display device was found in /dev/dri: connect a screen and load its kernel driver".into())
    } else if !displays.contains(&true) {
        Err("there is no permission to use the display: add this user to the group `video`".into())
    } else if !inputs.is_empty() && !inputs.contains(&true) {
        Err("there is no permission to read touches and keys: add this user to the group `input`".into())
    } else if env::var_os("XKB_CONFIG_ROOT").is_none() && !Path::new("/usr/share/X11/xkb/rules").exists() {
        Err("no keyboard layouts were found: install xkb-data".into())
    } else {
        Ok(())
    }
}

/// For each device of one kind, whether this user may open it.
fn access(folder: &str, kind: &str) -> Vec<bool> {
    let is_refused = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    open_all(folder, kind).map(|opened| !opened.is_err_and(is_refused)).collect()
}

fn open_all(folder: &str, kind: &str) -> impl Iterator<Item = io::Result<File>> {
    let devices = fs::read_dir(folder).into_iter().flatten().flatten();
    let of_kind = devices.filter(move |device| device.file_name().to_string_lossy().starts_with(kind));
    of_kind.map(|device| OpenOptions::new().read(true).write(true).open(device.path()))
}

pub fn explain(error: &PlatformError) -> String {
    format!("no display could be opened: connect a screen, and stop any desktop that is using it\n{error}")
}

/// The window is the whole display.
pub fn run(
    component: &(impl ComponentHandle + 'static),
    _is_sized: bool,
    keys_are_commands: impl Fn() -> bool + 'static,
) -> Result<(), PlatformError> {
    let window = component.clone_strong();
    #[cfg(feature = "kms")]
    super::libinput::send_keys_to(keys_are_commands, move |text| super::send_key(window.window(), text));
    #[cfg(not(feature = "kms"))]
    drop((window, keys_are_commands));
    // The last run may have been stopped in its sleep.
    light_display(true);
    component.run().inspect(|()| light_display(true))
}

pub fn light_display(is_lit: bool) {
    if let (Err(error), false) = (panel::set_backlights(Path::new("/sys/class/backlight"), is_lit), is_lit) {
        log(format!("the backlight stays on: {error}"));
    }
}

pub const fn is_minimised(_: &slint::Window) -> bool {
    false
}

pub fn pick(_: &slint::Window, _: Purpose, _: &str, on_answer: impl Fn(Picked)) {
    on_answer(Picked::NoPicker);
}
