//! Telling a screen reader on Linux which controls have gone.
//!
//! AccessKit 0.24 sends that signal with its structure flattened, and libatspi rejects it. Slint then gives a new
//! control the id of one that has gone, and Orca takes it for dead. So each signal is sent again, in the right form.

use std::{env, process, thread};

use zbus::blocking::{Connection, MessageIterator, connection};
use zbus::zvariant::ObjectPath;

const BUS: &str = "org.freedesktop.DBus";
const BUS_PATH: &str = "/org/freedesktop/DBus";
const CACHE: &str = "org.a11y.atspi.Cache";
const CACHE_PATH: &str = "/org/a11y/atspi/cache";
const REMOVAL: &str = "RemoveAccessible";

pub fn repair_removals() {
    // A failure means that there is no accessibility bus, and so nobody to tell.
    thread::spawn(relay);
}

fn relay() -> zbus::Result<()> {
    let address = address()?;
    let connect = || connection::Builder::address(address.as_str())?.build();
    // On one connection, a burst of unread signals would hold up the answer to a call.
    let listener = connect()?;
    let speaker = connect()?;
    let messages = MessageIterator::from(&listener);
    // Only a flattened signal has a second argument.
    let flattened = format!("type='signal',interface='{CACHE}',member='{REMOVAL}',arg1path='/'");
    listener.call_method(Some(BUS), BUS_PATH, Some(BUS), "AddMatch", &flattened)?;
    for message in messages {
        let body = message?.body();
        if let Ok((owner, control)) = body.deserialize::<(&str, ObjectPath)>()
            && process_of(&speaker, owner) == Some(process::id())
        {
            speaker.emit_signal(None::<&str>, CACHE_PATH, CACHE, REMOVAL, &((owner, control),))?;
        }
    }
    Ok(())
}

fn address() -> zbus::Result<String> {
    if let Some(address) = env::var("AT_SPI_BUS_ADDRESS").ok().filter(|address| !address.is_empty()) {
        return Ok(address);
    }
    let launcher = Some("org.a11y.Bus");
    Connection::session()?.call_method(launcher, "/org/a11y/bus", launcher, "GetAddress", &())?.body().deserialize()
}

fn process_of(bus: &Connection, name: &str) -> Option<u32> {
    let answer = bus.call_method(Some(BUS), BUS_PATH, Some(BUS), "GetConnectionUnixProcessID", &name).ok()?;
    answer.body().deserialize().ok()
}
