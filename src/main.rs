//! The `parlour` program.

// A double click then opens no console window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    print_to_the_terminal();
    #[cfg(all(target_os = "linux", feature = "desktop"))]
    hide_compose_table_from_xlib();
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
/// Only the environment can say so. Starting again with another one needs no `unsafe`, but makes the start about 6% slower.
#[cfg(all(target_os = "linux", feature = "desktop"))]
#[expect(unsafe_code, reason = "Xlib takes this setting only from the environment")]
fn hide_compose_table_from_xlib() {
    const TABLE: &str = "XCOMPOSEFILE";
    if std::env::var_os(TABLE).is_none() {
        // SAFETY: this is the first thing that `main` does, so there is no other thread to read the environment.
        unsafe { std::env::set_var(TABLE, "") };
    }
}
