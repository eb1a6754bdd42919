//! Passing designs between players: bundles, and comparing one version with another.

mod bundle;
mod compare;
mod content;
mod hardware;
mod import;
mod in_play;
mod needs;
mod writes;

pub use bundle::Bundle;
pub use compare::{Compared, compare};
pub use hardware::components_used;
pub use import::{Import, ImportOutcome, ImportedFile, OnClash};
pub use in_play::compare_in_play;
pub use needs::kinds_in;
