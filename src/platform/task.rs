//! Work in the background: on a thread of its own, or where there are none, a slice at a time.

use std::pin::{Pin, pin};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::{Context, Poll, Waker};
use std::thread::JoinHandle;
use std::time::Duration;

use super::Workers;
use super::clock::Stopwatch;
use crate::base::Diagnostic;

/// With no thread, [`Task::poll`] starts no further slice after this long.
const POLL_BUDGET: Duration = Duration::from_millis(6);

/// Work that sends `Update`s as it goes, and ends in an `Output`.
///
/// The work is an `async` closure only so that it can be put down at each [`Workers::pause`]. It awaits nothing else.
/// Dropping the task stops its [`Workers`] and waits for the work to end, so that its files are free again.
///
/// ```
/// use roverwire::platform::Task;
///
/// let mut task = Task::start(async |context| {
///     context.send("halfway");
///     42
/// });
/// let mut updates = Vec::new();
/// let output = loop {
///     if let Some(output) = task.poll(|update| updates.push(update)) {
///         break output;
///     }
/// };
/// assert_eq!((updates, output), (vec!["halfway"], Ok(42)));
/// ```
pub struct Task<Output, Update = ()> {
    state: TaskState<Output>,
    workers: Workers,
    updates: Receiver<Update>,
}

enum TaskState<Output> {
    OnThread(JoinHandle<Output>),
    Sliced(Pin<Box<dyn Future<Output = Output>>>),
    Unstarted(Diagnostic),
    /// Its output has been handed over.
    Over,
}

/// What the work of a [`Task`] can reach.
pub struct TaskContext<Update> {
    workers: Workers,
    updates: Sender<Update>,
    is_sliced: bool,
}

impl<Update> TaskContext<Update> {
    /// For the next [`Task::poll`].
    pub fn send(&self, update: Update) {
        if self.updates.send(update).is_err() {
            log::debug!("a task outlived its owner");
        }
    }

    /// As [`Workers::new`], but stopped when the task is dropped. A task that runs in slices gets no threads.
    pub fn workers(&self, threads: Option<usize>) -> Result<Workers, Diagnostic> {
        if self.is_sliced { Ok(self.workers.clone()) } else { self.workers.with_threads(threads) }
    }
}

impl<Output: Send + 'static, Update: Send + 'static> Task<Output, Update> {
    /// Starts on a thread of its own, if the platform has threads.
    pub fn start(work: impl AsyncFnOnce(TaskContext<Update>) -> Output + Send + 'static) -> Self {
        if cfg!(target_family = "wasm") {
            return Self::start_in_slices(work);
        }
        let (sender, updates) = channel();
        let workers = Workers::default();
        let context = TaskContext { workers: workers.clone(), updates: sender, is_sliced: false };
        let state = match std::thread::Builder::new().spawn(move || run_to_end(work(context))) {
            Ok(thread) => TaskState::OnThread(thread),
            Err(error) => TaskState::Unstarted(Diagnostic::error(format!("a thread can't be started: {error}"))),
        };
        Self { state, workers, updates }
    }

    /// The work then moves only inside [`Self::poll`] and [`Self::wait`].
    pub fn start_in_slices(work: impl AsyncFnOnce(TaskContext<Update>) -> Output + 'static) -> Self {
        let (sender, updates) = channel();
        let workers = Workers::default();
        let context = TaskContext { workers: workers.clone(), updates: sender, is_sliced: true };
        Self { state: TaskState::Sliced(Box::pin(async move { work(context).await })), workers, updates }
    }
}

impl<Output, Update> Task<Output, Update> {
    /// Hands over the updates since the last call. After the last of them it returns the output, once.
    pub fn poll(&mut self, mut take: impl FnMut(Update)) -> Option<Result<Output, Diagnostic>> {
        let output = match &mut self.state {
            TaskState::OnThread(thread) if !thread.is_finished() => None,
            TaskState::Sliced(work) => run_slices(work.as_mut(), POLL_BUDGET).map(Ok),
            _ => self.finish(),
        };
        if output.is_some() {
            self.state = TaskState::Over;
        }
        for update in self.updates.try_iter() {
            take(update);
        }
        output
    }

    /// The output, however long that takes.
    pub fn wait(mut self) -> Result<Output, Diagnostic> {
        self.finish().unwrap_or_else(|| Err(Diagnostic::error("the work has ended already")))
    }

    fn finish(&mut self) -> Option<Result<Output, Diagnostic>> {
        match std::mem::replace(&mut self.state, TaskState::Over) {
            TaskState::OnThread(thread) => Some(thread.join().map_err(|_| Diagnostic::error("the work broke off"))),
            TaskState::Sliced(work) => Some(Ok(run_to_end(work))),
            TaskState::Unstarted(problem) => Some(Err(problem)),
            TaskState::Over => None,
        }
    }
}

impl<Output, Update> Drop for Task<Output, Update> {
    fn drop(&mut self) {
        self.workers.stop();
        if let Some(Err(problem)) = self.finish() {
            log::error!("{problem}");
        }
    }
}

/// Runs one slice at least.
fn run_slices<T>(mut work: Pin<&mut (impl Future<Output = T> + ?Sized)>, budget: Duration) -> Option<T> {
    let started = Stopwatch::start();
    loop {
        match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => return Some(output),
            Poll::Pending if started.elapsed() >= budget => return None,
            Poll::Pending => {}
        }
    }
}

/// Does work that was written for a [`Task`] here and now, with no pauses.
pub fn run_to_end<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(output) = run_slices(work.as_mut(), Duration::MAX) {
            return output;
        }
    }
}
