//! The threads that share out one piece of work, and the flag that calls it off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use crate::base::Diagnostic;

/// A pool of threads. The default has none, and does all work on the thread that asks.
#[derive(Clone, Default)]
pub struct Workers {
    pool: Option<Arc<rayon::ThreadPool>>,
    stop: Arc<AtomicBool>,
}

impl Workers {
    /// With `None`, one for each core. Where there are no threads, it is the default.
    pub fn new(threads: Option<usize>) -> Result<Self, Diagnostic> {
        Self::default().with_threads(threads)
    }

    /// As `new`, but stopped along with these.
    pub(super) fn with_threads(&self, threads: Option<usize>) -> Result<Self, Diagnostic> {
        if cfg!(target_family = "wasm") {
            return Ok(self.clone());
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| Diagnostic::error(format!("the threads can't be started: {error}")))?;
        Ok(Self { pool: Some(Arc::new(pool)), stop: self.stop.clone() })
    }

    /// Asks the work of every clone to end.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn has_threads(&self) -> bool {
        self.pool.is_some()
    }

    /// Ends a slice of a [`Task`](super::Task) that has no thread of its own. Anywhere else the work goes straight on.
    pub async fn pause(&self) {
        let mut has_paused = false;
        let once = |_: &mut std::task::Context| match std::mem::replace(&mut has_paused, true) {
            true => std::task::Poll::Ready(()),
            false => std::task::Poll::Pending,
        };
        std::future::poll_fn(once).await;
    }

    /// For a library that runs on rayon by itself: inside `work`, it uses these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The results, in the order of the items.
    pub fn map<T: Send, R: Send>(&self, items: impl Iterator<Item = T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        match &self.pool {
            Some(pool) => {
                let items: Vec<T> = items.collect();
                pool.install(|| items.into_par_iter().map(work).collect())
            }
            None => items.map(work).collect(),
        }
    }

    /// Starts the items in their order, until one fails or the workers are stopped. With no threads, each is a slice.
    pub async fn try_for_each<T: Send, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), E> + Send + Sync,
    ) -> Result<(), E> {
        let items = items.take_while(|_| !self.is_stopped());
        if let Some(pool) = &self.pool {
            return pool.install(|| items.par_bridge().try_for_each(work));
        }
        for item in items {
            work(item)?;
            self.pause().await;
        }
        Ok(())
    }
}
