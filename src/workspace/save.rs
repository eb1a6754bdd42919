//! Saving a file whole or not at all, with an error that names it.

use crate::base::{Diagnostic, limits};
use crate::platform::{StoragePath, WriteMode};

/// Fails if `text` would be too large to open again.
pub(super) fn check_size(noun: &str, text: &str) -> Result<(), Diagnostic> {
    if text.len() as u64 > limits::FILE_BYTES {
        return Err(Diagnostic::error(format!(
            "the {noun} would be over the limit of {} MB",
            limits::FILE_BYTES >> 20
        )));
    }
    Ok(())
}

/// A crash or a full disk leaves the old file whole.
pub fn write_atomically(path: &StoragePath, bytes: &[u8]) -> Result<(), Diagnostic> {
    write(path, bytes, WriteMode::Replace)
}

/// As [`write_atomically`], but it fails if there is such a file already.
pub fn write_new(path: &StoragePath, bytes: &[u8]) -> Result<(), Diagnostic> {
    write(path, bytes, WriteMode::New)
}

/// As [`write_atomically`], but nobody else can read the file, whatever they could before.
pub(super) fn write_privately(path: &StoragePath, bytes: &[u8]) -> Result<(), Diagnostic> {
    write(path, bytes, WriteMode::Private)
}

fn write(path: &StoragePath, bytes: &[u8], mode: WriteMode) -> Result<(), Diagnostic> {
    path.write(bytes, mode)
        .map_err(|error| Diagnostic::error(format!("the file can't be saved: {error}")).in_file(path.display()))
}
