//! Runs a lowered program. One `Program` serves every rover of a design; each rover has its own `Memory`.
//!
//! Outputs fire into registers, which last one tick. Each step then pulls from the registers that are
//! wired to it, weakest wire first, so the winning write is simply the last one to land.
//!
//! Rovers of one design run side by side, in lanes: each step is taken for all of them before the next.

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
