//! Long work on all cores, which the window watches from frame to frame.

use std::sync::mpsc;
use std::thread::JoinHandle;

use crate::base::{Diagnostic, Diagnostics};
use crate::league::Workers;

const LOOK_SECONDS: f32 = 0.1;

/// Dropping it stops the work, and waits the tick that this takes, so that the work's files are free again.
pub struct Job<News, End> {
    workers: Workers,
    arrivals: mpsc::Receiver<News>,
    thread: Option<JoinHandle<Result<End, Diagnostics>>>,
}

impl<News: Send + 'static, End: Send + 'static> Job<News, End> {
    pub fn start(
        work: impl FnOnce(&Workers, &(dyn Fn(News) + Sync)) -> Result<End, Diagnostics> + Send + 'static,
    ) -> Result<Self, Diagnostic> {
        let workers = Workers::new(None)?;
        let (sender, arrivals) = mpsc::channel();
        let own = workers.clone();
        let thread = std::thread::spawn(move || work(&own, &|news| _ = sender.send(news)));
        Ok(Self { workers, arrivals, thread: Some(thread) })
    }

    /// Hands over the news since the last look. Once all of it is handed over, returns how the work ended.
    pub fn look(&mut self, ui: &egui::Ui, mut take: impl FnMut(News)) -> Option<Result<End, Diagnostics>> {
        let ended = self.thread.take_if(|thread| thread.is_finished());
        for item in self.arrivals.try_iter() {
            take(item);
        }
        ui.ctx().request_repaint_after_secs(LOOK_SECONDS);
        Some(ended?.join().unwrap_or_else(|_| Err(Diagnostic::error("the work broke off").into())))
    }
}

impl<News, End> Drop for Job<News, End> {
    fn drop(&mut self) {
        self.workers.stop();
        _ = self.thread.take().map(JoinHandle::join);
    }
}
