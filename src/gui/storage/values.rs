//! What belongs to no player, such as the theme and the window's size: values by key.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Storage;
use crate::store::{Change, MEMBERSHIP_KEY, Membership};

impl Storage {
    /// None if there is no such value, or it cannot be read.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.state.borrow().get(key)?).ok()
    }

    pub fn put(&self, key: &str, value: &impl Serialize) {
        let json = to_json(value);
        if self.state.borrow().get(key) != Some(&json) {
            self.edit(key, move |_| json.clone());
        }
    }

    /// Makes `change` here, and again on what the file holds by then, so that nothing but the change is written.
    pub fn amend<T>(&self, key: &str, change: impl Fn(&mut T) + Send + Sync + 'static)
    where
        T: Default + Serialize + DeserializeOwned,
    {
        self.edit(key, move |stored| {
            let mut value = stored.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
            change(&mut value);
            to_json(&value)
        });
    }

    fn edit(&self, key: &str, edit: impl Fn(Option<&str>) -> String + Send + Sync + 'static) {
        let value = edit(self.state.borrow().get(key).map(String::as_str));
        self.state.borrow_mut().insert(key.to_owned(), value);
        self.stage(Change::State(key.to_owned(), Arc::new(edit)));
    }

    /// As the file had it when it was last read.
    pub fn membership(&self) -> Option<Membership> {
        self.get(MEMBERSHIP_KEY)
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
