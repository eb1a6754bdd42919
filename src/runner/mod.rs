//! A match against the clock, with no window: its input, its servers and its history.
//!
//! A [`MatchRunner`] plays ticks, and is all that the commands need. A [`Playback`] adds what a viewer wants of one:
//! pausing, winding, breakpoints, the fog of war, and snapshots to draw.

mod account_history;
mod console_log;
mod match_runner;
mod playback;
mod real_time;
pub mod trail;

pub use account_history::AccountHistory;
pub use console_log::{Audience, ConsoleLine, ConsoleLog};
pub use match_runner::{MatchRunner, Timeline};
pub use playback::{Playback, Viewer};
pub use real_time::RealTime;
pub use trail::Trail;
