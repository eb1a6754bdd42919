//! Edits that need analysis. The window and the command line both call these.
//!
//! Each takes the `Analysis` of a design as it stands, and changes a copy of that same design.

mod extract;
mod fixes;
mod interconnects;
pub mod layout;
mod prune;
mod rename;
mod tailor;
mod ties;
mod unpack;

pub use extract::make_lsi;
pub use fixes::Fix;
pub use interconnects::{Connected, Installed, connect, install, set_link, unlinked};
pub use prune::{PruneReason, Pruning, Removal, Scope, prune};
pub use rename::rename_part;
pub use tailor::Fork;
pub use unpack::unpack;
