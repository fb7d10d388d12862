//! A thread that writes files, and the bounded queue that feeds it. The log, the pictures and the
//! store each have one, so that no frame waits for a slow disk, a full pipe or a lock.
//!
//! A write to a pipe blocks until the program at the other end reads, which may be never. So the
//! game waits only a while for the thread, and then exits without it.

use anyhow::Result;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How long a run that has ended waits for an output.
pub const MAX_WAIT: Duration = Duration::from_secs(3);
/// How long it waits for the last save, which another program's lock can hold up.
pub const MAX_LOCK_WAIT: Duration = Duration::from_secs(30);
pub const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// How many workers have not yet dealt with all that they were sent.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// A worker's messages. Unlike a bounded channel, it touches only the memory that is in use.
pub struct Queue<M> {
    state: Mutex<State<M>>,
    changed: Condvar,
}

struct State<M> {
    messages: VecDeque<M>,
    is_closed: bool,
    has_failed: bool,
    busy: Option<Busy>,
}

/// Counts towards `BUSY` for as long as it lives.
struct Busy;

impl Busy {
    fn new() -> Self {
        BUSY.fetch_add(1, SeqCst);
        Self
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, SeqCst);
    }
}

impl<M> Queue<M> {
    /// Waits for the next message. `None` if the queue is closed, or if none comes within `limit`.
    pub fn next(&self, limit: Duration) -> Option<M> {
        let mut state = self.state();
        if state.messages.is_empty() {
            // Clearing rewinds the ring buffer, so that the same few pages are used again.
            state.messages.clear();
            state.busy = None;
        }
        let is_waiting = |it: &mut State<M>| it.messages.is_empty() && !it.is_closed;
        self.changed.wait_timeout_while(state, limit, is_waiting).ok()?.0.messages.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.state().messages.is_empty()
    }

    pub fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    fn state(&self) -> MutexGuard<'_, State<M>> {
        self.state.lock().expect("nothing panics while it holds the queue")
    }
}

/// `M` is a message, and `T` is what the work returns.
pub struct Worker<M, T> {
    queue: Arc<Queue<M>>,
    capacity: usize,
    thread: Option<JoinHandle<Result<T>>>,
}

impl<M: Send + 'static, T: Send + 'static> Worker<M, T> {
    pub fn spawn(
        capacity: usize,
        work: impl FnOnce(&Queue<M>) -> Result<T> + Send + 'static,
    ) -> Self {
        let messages = VecDeque::with_capacity(capacity);
        let state = State { messages, is_closed: false, has_failed: false, busy: None };
        let queue = Arc::new(Queue { state: Mutex::new(state), changed: Condvar::new() });
        let workers_queue = Arc::clone(&queue);
        let thread = std::thread::spawn(move || {
            let outcome = work(&workers_queue);
            let mut state = workers_queue.state();
            state.is_closed = true;
            state.has_failed = outcome.is_err();
            state.busy = None;
            outcome
        });
        Self { queue, capacity, thread: Some(thread) }
    }
}

impl<M, T> Worker<M, T> {
    /// Queues a message, unless the queue is full. A worker that has ended ignores it.
    pub fn send(&self, message: M) {
        let mut state = self.queue.state();
        if !state.is_closed && state.messages.len() < self.capacity {
            state.messages.push_back(message);
            state.busy.get_or_insert_with(Busy::new);
            self.queue.changed.notify_one();
        }
    }

    pub fn is_full(&self) -> bool {
        let state = self.queue.state();
        !self.has_ended() && !state.is_closed && state.messages.len() == self.capacity
    }

    /// Says that no more messages will come.
    pub fn close(&self) {
        self.queue.state().is_closed = true;
        self.queue.changed.notify_one();
    }

    /// The work can end before `close`: when it is complete, when it fails or when its reader goes.
    pub fn has_ended(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn has_failed(&self) -> bool {
        self.queue.state().has_failed
    }

    /// Returns whether the work ended within `limit`.
    pub fn wait(&self, limit: Duration) -> bool {
        self.thread.as_ref().is_none_or(|thread| wait_for(limit, || thread.is_finished()))
    }

    /// Closes the queue, and gives the outcome. After `limit` it abandons the thread instead.
    pub fn finish(&mut self, limit: Duration) -> Option<Result<T>> {
        self.close();
        let has_ended = self.wait(limit);
        let thread = self.thread.take().filter(|_| has_ended)?;
        Some(thread.join().expect("a worker does not panic"))
    }
}

/// Gives the thread time to finish its file, or to remove it.
impl<M, T> Drop for Worker<M, T> {
    fn drop(&mut self) {
        self.finish(MAX_WAIT);
    }
}

/// For a process that must exit at once: waits until every worker has written what it was sent.
#[cfg(target_os = "linux")]
pub fn wait_for_workers() {
    wait_for(MAX_LOCK_WAIT, || BUSY.load(SeqCst) == 0);
}

/// Returns whether `is_done` became true within `limit`.
fn wait_for(limit: Duration, is_done: impl Fn() -> bool + Sync) -> bool {
    let poll = || {
        let start = Instant::now();
        while !is_done() && start.elapsed() < limit {
            std::thread::sleep(POLL_INTERVAL);
        }
    };
    if !is_done() {
        // Writing takes real time, but a simulated monitor speeds up the main thread's clock. So
        // another thread times the wait.
        std::thread::scope(|scope| _ = scope.spawn(poll));
    }
    is_done()
}
