//! Whether anything is going on, so that a window that is left alone stops drawing.

/// Long enough for every list that is read again now and then to have been read.
const SETTLE_SECONDS: f64 = 2.5;
/// Previews and other animations stop after this long.
const IDLE_SECONDS: f64 = 20.0;

/// How long it has been since the player did anything, or a file changed.
#[derive(Default)]
pub struct Activity {
    /// `None` before the first frame.
    last: Option<f64>,
    quiet_seconds: f64,
}

impl Activity {
    pub fn note(&mut self, now: f64, is_active: bool) {
        if is_active {
            self.last = Some(now);
        }
        self.quiet_seconds = now - *self.last.get_or_insert(now);
    }

    /// Whether what happened last may still have to show.
    pub fn is_settling(&self) -> bool {
        self.quiet_seconds < SETTLE_SECONDS
    }

    pub fn is_idle(&self) -> bool {
        self.quiet_seconds >= IDLE_SECONDS
    }
}
