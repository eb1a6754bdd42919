//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::io::{self, Write};
use std::path::Path;

use crate::base::{Diagnostic, limits};

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Replacing,
    Private,
    New,
}

/// Fails if `text` would be too large to open again.
pub(super) fn check_size(noun: &str, text: &str) -> Result<(), Diagnostic> {
    let cause = || Diagnostic::error(format!("the {noun} would be over the limit of {} MB", limits::FILE_BYTES >> 20));
    (text.len() as u64 <= limits::FILE_BYTES).then_some(()).ok_or_else(cause)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write(path, bytes, Manner::Replacing)
}

/// As `write_atomically`, but it fails if there is such a file already.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write(path, bytes, Manner::New)
}

/// As `write_atomically`, but nobody else can read the file, whatever they could before.
pub(super) fn write_privately(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write(path, bytes, Manner::Private)
}

fn write(path: &Path, bytes: &[u8], manner: Manner) -> Result<(), Diagnostic> {
    replace(path, bytes, manner)
        .map_err(|error| Diagnostic::error(format!("the file can't be saved: {error}")).in_file(path.display()))
}

fn replace(path: &Path, bytes: &[u8], manner: Manner) -> io::Result<()> {
    let is_private = manner == Manner::Private;
    // A symbolic link stays a link: its target is what gets replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let existing = path.metadata().ok();
    // A device or a pipe, such as `/dev/null`, must stay what it is.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) && manner == Manner::Replacing {
        return std::fs::write(&path, bytes);
    }
    let existing = existing.map(|metadata| metadata.permissions());
    if existing.as_ref().is_some_and(std::fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is marked read-only"));
    }
    // A temporary file is readable by its owner alone, unless it is created like any other.
    let builder = tempfile::Builder::new();
    let mut temporary = if is_private {
        builder.tempfile_in(folder)
    } else {
        builder.make_in(folder, |path| std::fs::File::create_new(path))
    }?;
    if let Some(permissions) = existing.filter(|_| !is_private) {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    if manner == Manner::New { temporary.persist_noclobber(&path) } else { temporary.persist(&path) }?;
    Ok(())
}
