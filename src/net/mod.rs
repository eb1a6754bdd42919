//! The Net Sockets' connections, by which outside programs drive rovers.
//!
//! A match never touches a socket. What servers say becomes its tick-stamped input, so it replays without them.

pub mod bindings;
mod call;
mod connection;
mod directory;
mod error;
mod network;
mod protocol;

pub use call::Timeouts;
pub use directory::NetDirectory;
pub use error::NetError;
pub use network::Network;
pub use protocol::Reply;
