//! Every file that this process has looked up or read, so that no command writes its output over one.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use super::Location;
use crate::platform::StoragePath;

fn paths() -> MutexGuard<'static, HashSet<StoragePath>> {
    static PATHS: LazyLock<Mutex<HashSet<StoragePath>>> = LazyLock::new(Mutex::default);
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Only commands ask, and they work on the disk. To note another storage would keep it alive for ever.
pub(super) fn note(file: &Location) {
    if let Some(path) = file.path().filter(|path| path.on_disk().is_some()) {
        paths().insert(path.clone());
    }
}

/// Whether `path` leads to a file that has been looked up or read, by this name or any other.
pub fn is_input(path: &StoragePath) -> bool {
    paths().iter().any(|input| input.is_same_file(path))
}
