//! Answering another thread.

use async_channel::Sender;

/// Whoever asked may have stopped listening, which is no fault.
pub fn send_if_wanted<T>(channel: &Sender<T>, message: T) {
    _ = channel.try_send(message);
}
