//! The time, in a browser too. No match may depend on it.

use std::time::Duration;

use web_time::{Instant, SystemTime};

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}

/// The time since the start of 1970.
pub fn since_epoch() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// A browser's page can't sleep, so there this returns at once.
pub fn sleep(time: Duration) {
    if cfg!(not(target_family = "wasm")) {
        std::thread::sleep(time);
    }
}
