//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

use super::{Disk, Storage, WriteMode};

/// Between tries to rename a file that is held. The pauses double, so together they are about twice this.
const LONGEST_PAUSE: Duration = Duration::from_millis(1280);

pub(super) fn write(path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
    let is_private = mode == WriteMode::Private;
    // A symbolic link stays a link: its target is what gets replaced.
    let (given, path) = (path, Disk.real_path(path));
    let folder = path.parent().unwrap_or(&path);
    let existing = given.metadata().ok();
    // A device or a pipe, such as `/dev/null`, must stay what it is.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) && mode == WriteMode::Replace {
        return std::fs::write(given, bytes);
    }
    let new_folders = folder.ancestors().take_while(|folder| !folder.exists()).count();
    std::fs::create_dir_all(folder)?;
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
    if !is_private && let Some(permissions) = existing {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    rename(temporary, &path, mode)?;
    // A name is part of its folder, and is lost in a power cut until that is on the disk too.
    folder.ancestors().take(1 + new_folders).try_for_each(sync_folder)
}

/// On Windows, a virus scanner or an indexer holds a file for a moment after each change.
fn rename(mut temporary: NamedTempFile, path: &Path, mode: WriteMode) -> io::Result<()> {
    /// Access is denied, the file is in use, or a part of it is locked.
    const HELD: [i32; 3] = [5, 32, 33];
    let mut pause = Duration::from_millis(5);
    loop {
        let renamed = if mode == WriteMode::New { temporary.persist_noclobber(path) } else { temporary.persist(path) };
        let Err(PersistError { error, file }) = renamed else { return Ok(()) };
        let is_held = cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD.contains(&code));
        if !is_held || pause > LONGEST_PAUSE {
            return Err(error);
        }
        std::thread::sleep(pause);
        temporary = file;
        pause *= 2;
    }
}

/// Windows can't open a folder as a file, and some file systems can't sync one. The file is saved all the same.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    if cfg!(windows) {
        return Ok(());
    }
    match std::fs::File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => Ok(()),
        synced => synced,
    }
}
