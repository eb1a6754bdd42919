//! Runs a lowered program. One [`Program`] serves every rover of a design; each rover has its own [`Memory`].
//!
//! [`Program`] has the rules by which a tick runs.

mod batch;
mod io;
mod memory;
mod program;
mod readings;
mod run;
mod word;

pub use batch::{Batch, LANES, Scratch};
pub use io::Io;
pub use memory::Memory;
pub use program::{Action, Constants, Forced, LocalSlot, ModeGuard, Payload, Program, Pull, RegisterId, SlotId, Step};
pub use readings::{Readings, WirePickup};
pub use word::Word;
