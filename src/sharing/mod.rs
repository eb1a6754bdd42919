//! Passing designs between players: bundles, and comparing one version with another.

mod bundle;
mod compare;
mod hardware;
mod import;
mod needs;

pub use bundle::Bundle;
pub use compare::{Compared, compare};
pub use import::{Arrival, Import, OnClash, Outcome};
