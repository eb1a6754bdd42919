//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::io::{self, Write};
use std::path::Path;

use crate::base::Diagnostic;

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace(path, bytes)
        .map_err(|error| Diagnostic::error(format!("the file can't be saved: {error}")).in_file(path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A symbolic link stays a link: its target is what gets replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let existing = path.metadata().ok().map(|metadata| metadata.permissions());
    if existing.as_ref().is_some_and(std::fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is marked read-only"));
    }
    // Created like any other file, as a temporary one would be readable by its owner alone.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Some(permissions) = existing {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    Ok(())
}
