//! The `parlour` program.

// A double click then opens no console window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    print_to_the_terminal();
    #[cfg(all(target_os = "linux", feature = "desktop"))]
    restart_without_xlibs_compose_table();
    parlour::run()
}

/// If it was started from one. Output that is redirected stays so.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot attach a console")]
fn print_to_the_terminal() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes an integer, and fails harmlessly where there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Under X11, winit has both Xlib and xkbcommon parse the Compose table, and Xlib is slow about it. Given a table that
/// is not there, Xlib goes without, while xkbcommon goes on to the usual ones and does all the composing.
///
/// Only the environment can say so, and starting again is the safe way to change one's own.
#[cfg(all(target_os = "linux", feature = "desktop"))]
fn restart_without_xlibs_compose_table() {
    use std::env;
    use std::os::unix::process::CommandExt;

    const TABLE: &str = "XCOMPOSEFILE";
    let is_x11 = env::var_os("DISPLAY").is_some() && env::var_os("WAYLAND_DISPLAY").is_none();
    if let (true, None, Ok(program)) = (is_x11, env::var_os(TABLE), env::current_exe()) {
        let mut arguments = env::args_os();
        let name = arguments.next().unwrap_or_default();
        // If it fails, this process goes on as it is.
        drop(std::process::Command::new(program).arg0(name).args(arguments).env(TABLE, "").exec());
    }
}
