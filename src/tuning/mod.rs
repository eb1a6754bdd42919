//! Searches a rover's tunable constants with CMA-ES, and judges what it finds on seeds that it did not search on.

mod constants;
mod counter;
mod effort;
mod merit;
mod search;

pub use constants::{Constant, set_constants, tunable_constants};
pub use counter::{Counter, CounterProgress, CounterSearch, Recipe};
pub use effort::TuningEffort;
pub use merit::Performance;
pub use search::{Generation, Tuner, TuningProgress, TuningResult};
