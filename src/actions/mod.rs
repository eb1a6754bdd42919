//! Edits that need analysis. The window and the command line both call these.
//!
//! Each takes the `Analysis` of a design as it stands, and changes a copy of that same design.

mod extract;
mod fixes;
mod forks;
mod interconnects;
pub mod layout;
mod prune;
mod rename;
mod unpack;
mod wire_order;

pub use extract::make_lsi;
pub use fixes::Fix;
pub use forks::Fork;
pub use interconnects::{Connected, Installed, connect, install, set_link, unlinked};
pub use prune::{PruneReason, Pruning, Removal, Scope, prune};
pub use rename::rename_part;
pub use unpack::unpack;
