//! A file that only one program at a time has.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::ops::{Deref, DerefMut};

/// An open file, which is unlocked when this is dropped.
pub struct LockedFile(File);

impl LockedFile {
    /// `None` if another has it. Some clusters' file systems have no locks, which is no reason to refuse them.
    pub fn new(file: File) -> Option<Self> {
        (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then(|| Self(file))
    }

    /// Waits until no other has it. As with `new`, a file system with no locks is not refused.
    pub fn wait_for(file: File) -> Self {
        while file.lock().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {}
        Self(file)
    }
}

impl Drop for LockedFile {
    /// Closing is not enough: a child process that is just starting shares the lock.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

impl Deref for LockedFile {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl DerefMut for LockedFile {
    fn deref_mut(&mut self) -> &mut File {
        &mut self.0
    }
}
