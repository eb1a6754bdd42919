//! Streams of bytes to other programs, which never keep the caller waiting.

#[cfg_attr(not(target_family = "wasm"), path = "tcp.rs")]
#[cfg_attr(target_family = "wasm", path = "unavailable.rs")]
mod sockets;

pub use sockets::*;
