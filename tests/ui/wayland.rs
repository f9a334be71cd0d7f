//! The real program under a headless Wayland compositor.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::desktop::{Desktop, PARLOUR, Stopped, eventually};
use crate::screen_reader::ScreenReader;

fn start_sway() -> (Desktop, Stopped) {
    let mut desktop = Desktop::start();
    let path = |name| desktop.home.path().join(name);
    fs::write(path("sway.conf"), "xwayland disable\nfor_window [app_id=\".\"] floating enable").unwrap();
    let (socket, display) = (path("sway.socket").display().to_string(), path("wayland-1"));
    desktop.variables.retain(|variable| variable.0 != "DISPLAY");
    desktop.variables.push(("SWAYSOCK", socket));
    // It refuses to run as root.
    let mut sway = desktop.command("unshare", "--map-user=1000 --map-group=1000 sway --config sway.conf");
    let sway = sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]).stderr(Stdio::null());
    let sway = Stopped(sway.spawn().expect("sway is installed"));
    eventually(|| display.exists());
    desktop.variables.push(("WAYLAND_DISPLAY", "wayland-1".into()));
    (desktop, sway)
}

/// What sway knows of the window that has the id of packaging/desktop/parlour.desktop.
fn window(desktop: &Desktop) -> Option<Value> {
    fn find(node: &Value) -> Option<&Value> {
        let mut children = ["nodes", "floating_nodes"].into_iter().filter_map(|key| node[key].as_array()).flatten();
        Some(node).filter(|node| node["app_id"] == "parlour").or_else(|| children.find_map(find))
    }
    find(&serde_json::from_str(&desktop.run("swaymsg", "-t get_tree")).unwrap()).cloned()
}

#[test]
#[ignore = "needs sway, unshare, wtype, Xvfb and dbus-daemon"]
fn the_window_has_its_desktop_entrys_id_and_the_puzzle_is_won_in_it() {
    let (desktop, _sway) = start_sway();
    let _game = Stopped(desktop.command(PARLOUR, "puzzle --board 123456708").spawn().unwrap());
    eventually(|| window(&desktop).is_some_and(|window| window["fullscreen_mode"] == 0));
    // The keyboard exists only while wtype runs, and nothing tells when the window has taken it up.
    let _keyboard = Stopped(desktop.command("wtype", "-s 2000 -k Left -s 60000").spawn().unwrap());
    eventually(|| desktop.run(PARLOUR, "records").contains(",puzzle,Player 1,,won,no,3,beginner,1,1,"));
}

#[test]
#[ignore = "needs sway, unshare, Xvfb, dbus-daemon and at-spi2-core"]
fn a_kiosk_fills_the_screen_even_with_no_keyboard() {
    let (desktop, _sway) = start_sway();
    let reader = ScreenReader::start(&desktop);
    let _game = Stopped(desktop.command(PARLOUR, "--kiosk").spawn().unwrap());
    eventually(|| window(&desktop).is_some());
    // By the time that it answers, it has dealt with the compositor's first events.
    reader.press("open-guess");
    eventually(|| reader.name("ready").is_some());
    eventually(|| window(&desktop).is_some_and(|window| window["fullscreen_mode"] == 1));
}
