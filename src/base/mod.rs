//! What every other module shares: values, limits, diagnostics, portable maths and seeded random numbers.

mod bits;
mod colour;
mod contact;
mod diagnostic;
mod hash;
mod ids;
pub mod limits;
pub mod math;
mod random;
pub mod statistics;
mod value;

pub use bits::set_bits;
pub use colour::{Colour, TEAM_COLOURS, Tint};
pub use contact::{Contact, ContactKind, LootKind, Relation};
pub use diagnostic::{Diagnostic, Diagnostics, Lint, Severity, Subject, closest, counted, printable};
pub use hash::{StableHasher, StateHasher, hash_text};
pub(crate) use ids::id_type;
pub use ids::{NodeId, PinId};
pub use random::Random;
pub use value::{Fault, Type, Value};

/// A name or a short text: cheap to clone, and never changed in place.
pub type Name = std::sync::Arc<str>;

/// A rover's place in its match. Never reused; a respawned rover keeps its own.
pub type RoverId = u32;
/// A team's place in its match.
pub type TeamId = u32;

pub const TICKS_PER_SECOND: u32 = 30;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Metres a second squared.
pub const GRAVITY: f32 = 9.81;

/// The ticks that `seconds` last: halves round up, and there is always at least one.
pub fn ticks_in(seconds: f64) -> u32 {
    ((seconds * f64::from(TICKS_PER_SECOND) + 0.5) as u32).max(1)
}
