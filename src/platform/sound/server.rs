//! Whether to try the sound server. miniaudio leaks a descriptor and 64 MB each time that it fails to reach one.

use std::env;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// A server on this machine is tried while its socket answers. One on the network is tried until it has failed.
pub fn may_answer() -> bool {
    !HAS_FAILED.load(Ordering::Relaxed)
        && sockets().is_none_or(|sockets| sockets.iter().any(|socket| UnixStream::connect(socket).is_ok()))
}

/// For a server that has failed although it `may_answer`. If it still may, then it is not just restarting.
pub fn note_failure() {
    HAS_FAILED.fetch_or(may_answer(), Ordering::Relaxed);
}

/// Where libpulse looks, or None if it has been told of a server on the network.
fn sockets() -> Option<Vec<PathBuf>> {
    if let Ok(server) = env::var("PULSE_SERVER") {
        let socket = PathBuf::from(server.strip_prefix("unix:").unwrap_or(&server));
        return socket.is_absolute().then(|| vec![socket]);
    }
    let of_user = env::var_os("XDG_RUNTIME_DIR").map(|folder| PathBuf::from(folder).join("pulse"));
    let own = env::var_os("PULSE_RUNTIME_PATH").map(PathBuf::from).or(of_user);
    Some(own.into_iter().chain(["/run/pulse".into()]).map(|folder| folder.join("native")).collect())
}
