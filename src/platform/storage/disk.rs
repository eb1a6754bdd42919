//! The computer's own files.

use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use super::{FileInfo, FileKind, LockedFile, Storage, StoragePath, WriteMode};

/// The [`Storage`] that plain paths are in.
pub struct Disk;

/// There is one, so that equal paths on it are equal.
static DISK: LazyLock<StoragePath> = LazyLock::new(|| StoragePath::new(Arc::new(Disk), ""));

impl<P: Into<PathBuf>> From<P> for StoragePath {
    fn from(path: P) -> Self {
        DISK.with_path(path)
    }
}

/// The folder that a bare file name is in has an empty path.
fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

impl Storage for Disk {
    fn is_disk(&self) -> bool {
        true
    }

    fn info(&self, path: &Path) -> Option<FileInfo> {
        let found = or_here(path).metadata().ok()?;
        let kind = match (found.is_file(), found.is_dir()) {
            (true, _) => FileKind::File,
            (_, true) => FileKind::Folder,
            _ => FileKind::Other,
        };
        let modified = found.modified().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        Some(FileInfo { kind, bytes: found.len(), modified: modified.unwrap_or_default() })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        std::fs::read_dir(or_here(folder))?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn write(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        super::atomic::write(path, bytes, mode)
    }

    /// Some clusters' file systems have no locks, which is no reason to refuse them.
    fn lock(&self, path: &Path, waits: bool) -> io::Result<Box<dyn LockedFile>> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if waits {
            while file.lock().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {}
        } else if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(Box::new(DiskLock(file)))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        std::fs::remove_file(path)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        std::fs::remove_dir(path)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        const MOST_LINKS: usize = 40;
        let mut path = self.absolute(path);
        if let Ok(real) = path.canonicalize() {
            return real;
        }
        for _ in 0..MOST_LINKS {
            let Ok(target) = path.read_link() else { break };
            path.pop();
            path.push(target);
        }
        let mut real = PathBuf::new();
        for step in path.components() {
            if step == Component::ParentDir {
                real.pop();
            } else {
                real.push(step);
                // A drive with no root after it would stand for its current folder.
                if real.has_root() {
                    real = real.canonicalize().unwrap_or(real);
                }
            }
        }
        real
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        // This test opens both, which for a pipe would wait.
        if one.is_file() && other.is_file() && same_file::is_same_file(one, other).is_ok_and(|is_same| is_same) {
            return true;
        }
        self.real_path(one) == self.real_path(other)
    }
}

struct DiskLock(File);

impl Read for DiskLock {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }
}

impl LockedFile for DiskLock {
    fn truncate(&mut self, bytes: u64) -> io::Result<()> {
        self.0.set_len(bytes)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.seek(SeekFrom::End(0))?;
        self.0.write_all(bytes)
    }
}

impl Drop for DiskLock {
    /// Closing is not enough: a child process that is just starting shares the lock.
    fn drop(&mut self) {
        if let Err(error) = self.0.unlock() {
            log::debug!("a file can't be unlocked: {error}");
        }
    }
}
