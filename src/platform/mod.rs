//! The one door to the system: files, threads, clocks, processes and sockets.
//!
//! No other module but `cli` touches those, so the rest builds for a browser and runs on a [`MemoryStorage`].

#[cfg(all(feature = "gui", not(any(target_os = "windows", target_os = "macos"))))]
pub mod audio_pipe;
pub mod clock;
#[cfg(feature = "gui")]
pub mod detach;
pub mod machine;
#[cfg(feature = "gui")]
pub mod signals;
mod storage;
mod task;
pub mod transport;
#[cfg(feature = "gui")]
mod watcher;
mod workers;

#[cfg(not(target_family = "wasm"))]
pub use storage::Disk;
pub use storage::{Depth, FileInfo, FileKind, LockedFile, MemoryStorage, Storage, StoragePath, WriteMode};
pub use task::{Task, TaskContext, run_to_end};
#[cfg(feature = "gui")]
pub use watcher::FileWatcher;
pub use workers::Workers;
