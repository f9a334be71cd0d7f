//! Reads a real window as a screen reader does, over AT-SPI.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use zbus::blocking::{Connection, Proxy, connection};
use zbus::zvariant::{OwnedObjectPath, OwnedValue};

use crate::desktop::Desktop;

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";

pub struct ScreenReader {
    pub bus: Connection,
}

impl ScreenReader {
    pub fn start(desktop: &Desktop) -> Self {
        let connect = |address: &str| connection::Builder::address(address).unwrap().build().unwrap();
        let session = connect(&desktop.variables.last().unwrap().1);
        let launcher = |interface| Proxy::new(&session, "org.a11y.Bus", "/org/a11y/bus", interface).unwrap();
        let address: String = launcher("org.a11y.Bus").call("GetAddress", &()).unwrap();
        launcher("org.a11y.Status").set_property("IsEnabled", true).unwrap();
        Self { bus: connect(&address) }
    }

    /// The name of the control with this id, if there is one.
    pub fn name(&self, id: &str) -> Option<String> {
        self.search("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root", id)
    }

    fn search(&self, owner: &str, path: &str, id: &str) -> Option<String> {
        let properties = Some("org.freedesktop.DBus.Properties");
        let text = |property: &str| {
            let answer = self.bus.call_method(Some(owner), path, properties, "Get", &(ACCESSIBLE, property)).ok()?;
            String::try_from(answer.body().deserialize::<OwnedValue>().ok()?).ok()
        };
        if text("AccessibleId").as_deref() == Some(id) {
            return text("Name");
        }
        let answer = self.bus.call_method(Some(owner), path, Some(ACCESSIBLE), "GetChildren", &()).ok()?;
        let children: Vec<(String, OwnedObjectPath)> = answer.body().deserialize().ok()?;
        children.iter().find_map(|(owner, path)| self.search(owner, path, id))
    }
}
