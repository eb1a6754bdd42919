//! The threads that play many matches at once, and the flag that calls them off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::base::Diagnostic;

#[derive(Clone)]
pub struct Workers {
    pool: Arc<rayon::ThreadPool>,
    stop: Arc<AtomicBool>,
}

impl Workers {
    /// With `None`, one for each core.
    pub fn new(threads: Option<usize>) -> Result<Self, Diagnostic> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| Diagnostic::error(format!("the threads can't be started: {error}")))?;
        Ok(Self { pool: Arc::new(pool), stop: Arc::default() })
    }

    /// Ends the work of every clone, within a tick.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// Parallel iterators inside `work` run on these threads.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }
}
