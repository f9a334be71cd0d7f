//! Reads a real window as a screen reader does, over AT-SPI.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use zbus::blocking::{Connection, Proxy, connection};
use zbus::zvariant::{OwnedObjectPath, OwnedValue};

use crate::desktop::{Desktop, eventually};

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";

/// Its owner on the bus, and its path.
type Node = (String, OwnedObjectPath);

pub struct ScreenReader {
    pub bus: Connection,
}

impl ScreenReader {
    pub fn start(desktop: &Desktop) -> Self {
        let connect = |address: &str| connection::Builder::address(address).unwrap().build().unwrap();
        let session = connect(&desktop.variables.iter().find(|it| it.0 == "DBUS_SESSION_BUS_ADDRESS").unwrap().1);
        let launcher = |interface| Proxy::new(&session, "org.a11y.Bus", "/org/a11y/bus", interface).unwrap();
        let address: String = launcher("org.a11y.Bus").call("GetAddress", &()).unwrap();
        launcher("org.a11y.Status").set_property("IsEnabled", true).unwrap();
        Self { bus: connect(&address) }
    }

    /// The name of the control with this id, if there is one.
    pub fn name(&self, id: &str) -> Option<String> {
        self.text(&self.find(id)?, "Name")
    }

    /// Waits for each of several controls, as in `pictures picture-fish`, and presses it.
    pub fn press(&self, ids: &str) {
        for id in ids.split(' ') {
            eventually(|| self.find(id).is_some());
            let (owner, path) = self.find(id).unwrap();
            self.bus.call_method(Some(&*owner), &path, Some("org.a11y.atspi.Action"), "DoAction", &0).unwrap();
        }
    }

    fn find(&self, id: &str) -> Option<Node> {
        let root = OwnedObjectPath::try_from("/org/a11y/atspi/accessible/root").unwrap();
        self.search(("org.a11y.atspi.Registry".into(), root), id)
    }

    fn text(&self, (owner, path): &Node, property: &str) -> Option<String> {
        let properties = Some("org.freedesktop.DBus.Properties");
        let answer = self.bus.call_method(Some(&**owner), path, properties, "Get", &(ACCESSIBLE, property)).ok()?;
        String::try_from(answer.body().deserialize::<OwnedValue>().ok()?).ok()
    }

    fn search(&self, node: Node, id: &str) -> Option<Node> {
        if self.text(&node, "AccessibleId").as_deref() == Some(id) {
            return Some(node);
        }
        let answer = self.bus.call_method(Some(&*node.0), &node.1, Some(ACCESSIBLE), "GetChildren", &()).ok()?;
        let children: Vec<Node> = answer.body().deserialize().ok()?;
        children.into_iter().find_map(|child| self.search(child, id))
    }
}
