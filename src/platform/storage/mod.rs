//! Where files are kept: on the disk, or in memory.

#[cfg(not(target_family = "wasm"))]
mod atomic;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod memory;
mod path;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
pub use disk::Disk;
pub use memory::MemoryStorage;
pub use path::StoragePath;

/// How much of a folder is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// A folder's own files.
    Shallow,
    /// All that is inside a folder.
    Deep,
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    File,
    Folder,
    /// A device or a pipe.
    Other,
}

/// What a [`Storage`] knows of a file or a folder. It differs once that has been written again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileInfo {
    pub kind: FileKind,
    pub bytes: u64,
    /// Since the start of 1970. A folder changes when a name in it does.
    pub modified: Duration,
}

/// What [`Storage::write`] does about a file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteMode {
    Replace,
    /// Replaces it with one that nobody else can read, whatever they could before.
    Private,
    /// Fails.
    New,
}

/// A tree of files. The rest of the game reaches one through a [`StoragePath`].
pub trait Storage: Send + Sync {
    /// With links followed. `None` if nothing is there.
    fn info(&self, path: &Path) -> Option<FileInfo>;

    /// The names in a folder, in no order.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Writes the whole file or, whatever happens, leaves it as it was. It makes the folders that are missing.
    fn write(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()>;

    /// Opens a file, making it and its folders if need be, and keeps others from locking it.
    /// If another has it, this `waits`, or else fails with [`io::ErrorKind::WouldBlock`].
    fn lock(&self, path: &Path, waits: bool) -> io::Result<Box<dyn LockedFile>>;

    fn remove_file(&self, path: &Path) -> io::Result<()>;

    /// Fails unless it is empty.
    fn remove_folder(&self, path: &Path) -> io::Result<()>;

    /// The path from the root, with no link followed.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// Where `path` leads, with links and `..` followed. Its last steps need not exist yet.
    fn real_path(&self, path: &Path) -> PathBuf;

    /// Whether its paths are those that other programs and libraries know.
    fn is_disk(&self) -> bool {
        false
    }

    fn is_link(&self, _path: &Path) -> bool {
        false
    }

    /// Whether writing to one would change what the other holds. Neither need exist.
    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        self.real_path(one) == self.real_path(other)
    }
}

/// A file that only one holder at a time has, until this is dropped. It is read from its start, and added to at its end.
pub trait LockedFile: Read + Send {
    /// Drops all but the first `bytes`.
    fn truncate(&mut self, bytes: u64) -> io::Result<()>;

    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;
}
