//! The preferences for contrast and motion that a Linux desktop's portal passes on.

use std::collections::HashMap;

use async_channel::{Receiver, Sender};
use zbus::blocking::{Connection, Proxy};
use zbus::zvariant::OwnedValue;

use crate::platform::SystemPreferences;

const APPEARANCE: &str = "org.freedesktop.appearance";

pub fn watch() -> Receiver<SystemPreferences> {
    let (sender, preferences) = async_channel::unbounded();
    // A desktop with no portal has no preferences.
    std::thread::spawn(move || drop(follow(&sender)));
    preferences
}

fn follow(sender: &Sender<SystemPreferences>) -> zbus::Result<()> {
    let (name, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
    let settings = Proxy::new(&Connection::session()?, name, path, "org.freedesktop.portal.Settings")?;
    let mut changes = settings.receive_signal_with_args("SettingChanged", &[(0, APPEARANCE)])?;
    loop {
        let all: HashMap<String, HashMap<String, OwnedValue>> = settings.call("ReadAll", &(vec![APPEARANCE],))?;
        let is_on = |key| all.get(APPEARANCE).and_then(|keys| keys.get(key)?.downcast_ref::<u32>().ok()) == Some(1);
        let preferences =
            SystemPreferences { high_contrast: is_on("contrast"), reduced_motion: is_on("reduced-motion") };
        if sender.try_send(preferences).is_err() || changes.next().is_none() {
            return Ok(());
        }
    }
}
