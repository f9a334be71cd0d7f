//! Work on other threads. Its answers wake the UI thread, which never polls for them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_channel::{Receiver, Sender};
use slint::JoinHandle;

/// Runs `task` on the UI thread.
///
/// It holds its own handle until it ends. Once the event loop has gone, Slint would otherwise drop it in the middle of
/// waking it, where the channel that it waits on is locked, and the program would never end.
pub fn spawn(task: impl Future<Output = ()> + 'static) {
    let handle = Rc::new(OnceCell::new());
    let held = Rc::clone(&handle);
    let spawned = slint::spawn_local(async move {
        task.await;
        drop(held);
    });
    handle.get_or_init(|| spawned);
}

/// Hands each message to `on_answer` on the UI thread, until the channel closes.
pub fn listen<T: 'static>(messages: Receiver<T>, mut on_answer: impl FnMut(T) + 'static) {
    spawn(async move {
        while let Ok(message) = messages.recv().await {
            on_answer(message);
        }
    });
}

/// None if the work has panicked.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (sender, answer) = async_channel::bounded(1);
    std::thread::spawn(move || sender.try_send(work()));
    answer.recv().await.ok()
}

/// Passes on single answers in the order in which they were asked for, so that an old one never overwrites a newer one.
#[derive(Default)]
pub struct InOrder(RefCell<Option<JoinHandle<()>>>);

impl InOrder {
    pub fn listen<T: 'static>(&self, answer: Receiver<T>, on_answer: impl FnOnce(T) + 'static) {
        let earlier = self.0.take();
        let listening = slint::spawn_local(async move {
            if let Some(earlier) = earlier {
                earlier.await;
            }
            if let Ok(answer) = answer.recv().await {
                on_answer(answer);
            }
        });
        self.0.replace(listening.ok());
    }

    #[cfg(feature = "internals")]
    pub fn is_waiting(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|latest| !latest.is_finished())
    }
}

/// Dropping it cancels the work, and nothing more is heard from it.
#[must_use]
pub struct Task(Arc<AtomicBool>);

impl Task {
    /// `work` is given a channel to `on_answer`, and a flag that is set once its result is no longer wanted.
    pub fn start<T: Send + 'static>(
        work: impl FnOnce(&Sender<T>, &AtomicBool) + Send + 'static,
        mut on_answer: impl FnMut(T) + 'static,
    ) -> Self {
        let cancelled = Arc::new(AtomicBool::new(false));
        let (sender, messages) = async_channel::unbounded();
        let for_worker = Arc::clone(&cancelled);
        let for_listener = Arc::clone(&cancelled);
        std::thread::spawn(move || work(&sender, &for_worker));
        listen(messages, move |message| {
            if !for_listener.load(Ordering::Relaxed) {
                on_answer(message);
            }
        });
        Self(cancelled)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
