//! This computer's name, and its clock.

use std::time::{SystemTime, UNIX_EPOCH};

pub fn host_name() -> String {
    gethostname::gethostname().to_string_lossy().into_owned()
}

/// In milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}
