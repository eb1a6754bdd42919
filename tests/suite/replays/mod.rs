//! Replays: what they hold, their recordings, and those that earlier releases made.

mod files;
mod recordings;
mod released;
mod sealed;
mod state_hash;
