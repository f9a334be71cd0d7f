//! The preferences for contrast and motion that a Linux desktop's portal passes on.

use std::collections::HashMap;

use async_channel::{Receiver, Sender};
use zbus::blocking::{Connection, Proxy};
use zbus::zvariant::{OwnedValue, Value};

use crate::platform::SystemPreferences;

const APPEARANCE: &str = "org.freedesktop.appearance";
/// An older portal, such as Debian 12's, has these preferences only under GNOME's own names.
const GNOME_ACCESSIBILITY: &str = "org.gnome.desktop.a11y.interface";
const GNOME_INTERFACE: &str = "org.gnome.desktop.interface";

pub fn watch() -> Receiver<SystemPreferences> {
    let (sender, preferences) = async_channel::unbounded();
    // A desktop with no portal has no preferences to tell.
    std::thread::spawn(move || follow(&sender).is_ok());
    preferences
}

fn follow(sender: &Sender<SystemPreferences>) -> zbus::Result<()> {
    let name = "org.freedesktop.portal.Desktop";
    let path = "/org/freedesktop/portal/desktop";
    let settings = Proxy::new(&Connection::session()?, name, path, "org.freedesktop.portal.Settings")?;
    let mut changes = settings.receive_signal("SettingChanged")?;
    loop {
        let groups = vec![APPEARANCE, GNOME_ACCESSIBILITY, GNOME_INTERFACE];
        let all: HashMap<String, HashMap<String, OwnedValue>> = settings.call("ReadAll", &(groups,))?;
        let is = |group, key, wanted: Value<'_>| {
            all.get(group).and_then(|keys| keys.get(key)).is_some_and(|it| **it == wanted)
        };
        let preferences = SystemPreferences {
            high_contrast: is(APPEARANCE, "contrast", 1_u32.into())
                || is(GNOME_ACCESSIBILITY, "high-contrast", true.into()),
            reduced_motion: is(APPEARANCE, "reduced-motion", 1_u32.into())
                || is(GNOME_INTERFACE, "enable-animations", false.into()),
        };
        if sender.try_send(preferences).is_err() || changes.next().is_none() {
            return Ok(());
        }
    }
}
