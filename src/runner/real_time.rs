//! Holds a match to 30 ticks a second, for a caller that can sleep.

use std::time::Duration;

use crate::base::TICKS_PER_SECOND;
use crate::platform::clock::{self, Stopwatch};

/// Paces a loop of ticks. Time that has been lost is not made up.
pub struct RealTime {
    started: Stopwatch,
    next_due: Duration,
}

impl RealTime {
    pub fn start() -> Self {
        Self { started: Stopwatch::start(), next_due: Duration::ZERO }
    }

    pub fn wait_for_next_tick(&mut self) {
        let now = self.started.elapsed();
        clock::sleep(self.next_due.saturating_sub(now));
        self.next_due = now.max(self.next_due) + Duration::from_secs(1) / TICKS_PER_SECOND;
    }
}
