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
use std::time::{Duration, SystemTime};

/// How long a run that has ended waits for an output, and for another program's lock.
pub const MAX_WAIT: Duration = Duration::from_secs(3);
pub const MAX_LOCK_WAIT: Duration = Duration::from_secs(30);
pub const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// The workers that have not yet dealt with all that they were sent.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// A bounded channel would do, but it takes all its memory at the start.
pub struct Queue<M> {
    state: Mutex<State<M>>,
    changed: Condvar,
}

struct State<M> {
    messages: VecDeque<M>,
    is_closed: bool,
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
            // This goes back to the start of the buffer, so that only the part in use takes memory.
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
    outcome: Option<Result<T>>,
}

impl<M: Send + 'static, T: Send + 'static> Worker<M, T> {
    pub fn spawn(
        capacity: usize,
        work: impl FnOnce(&Queue<M>) -> Result<T> + Send + 'static,
    ) -> Self {
        let state =
            State { messages: VecDeque::with_capacity(capacity), is_closed: false, busy: None };
        let queue = Arc::new(Queue { state: Mutex::new(state), changed: Condvar::new() });
        let workers_queue = Arc::clone(&queue);
        let thread = std::thread::spawn(move || {
            let outcome = work(&workers_queue);
            let mut state = workers_queue.state();
            (state.is_closed, state.busy) = (true, None);
            outcome
        });
        Self { queue, capacity, thread: Some(thread), outcome: None }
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
        !state.is_closed && state.messages.len() == self.capacity
    }

    /// Says that no more messages will come.
    pub fn close(&self) {
        self.queue.state().is_closed = true;
        self.queue.changed.notify_one();
    }

    /// Before `close`, this means that the work is done or has failed, or that its reader has gone.
    pub fn has_ended(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn has_failed(&mut self) -> bool {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.outcome = Some(thread.join().expect("a worker does not panic"));
        }
        self.outcome.as_ref().is_some_and(Result::is_err)
    }

    /// Closes the queue, and gives the outcome. After `limit` it abandons the thread instead.
    pub fn finish(&mut self, limit: Duration) -> Option<Result<T>> {
        self.close();
        wait_for(limit, || self.has_ended());
        self.has_failed();
        self.thread = None;
        self.outcome.take()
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

/// Returns whether it was done within `limit`.
pub fn wait_for(limit: Duration, is_done: impl Fn() -> bool) -> bool {
    // The simulated monitor makes `Instant` run faster than real time. Writing takes real time,
    // so this wait is measured by the wall clock.
    let start = SystemTime::now();
    while !is_done() && start.elapsed().is_ok_and(|waited| waited < limit) {
        std::thread::sleep(POLL_INTERVAL);
    }
    is_done()
}
