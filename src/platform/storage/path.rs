//! A path that knows which storage it is in.

use std::ffi::OsStr;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Display, Path, PathBuf};
use std::sync::Arc;

use super::{FileInfo, FileKind, LockedFile, Storage, WriteMode};

/// A file or a folder in one [`Storage`], whether or not it exists. A plain path converts to one on the disk.
///
/// ```
/// use roverwire::platform::{MemoryStorage, WriteMode};
///
/// let file = MemoryStorage::root().join("rovers/mine.rover");
/// file.write(b"format = 1", WriteMode::New)?;
/// assert!(file.is_file() && file.parent().is_some_and(|folder| folder.is_folder()));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone)]
pub struct StoragePath {
    storage: Arc<dyn Storage>,
    path: PathBuf,
}

impl StoragePath {
    pub fn new(storage: Arc<dyn Storage>, path: impl Into<PathBuf>) -> Self {
        Self { storage, path: path.into() }
    }

    /// On the disk or, where there is none, in a storage that is empty.
    pub fn in_usual_storage(path: impl Into<PathBuf>) -> Self {
        #[cfg(not(target_family = "wasm"))]
        return Self::from(path);
        #[cfg(target_family = "wasm")]
        return super::MemoryStorage::root().with_path(path);
    }

    /// For its name and its parts. The file itself is reached only through this type.
    pub fn as_path(&self) -> &Path {
        &self.path
    }

    /// The plain path, for a library that opens files by itself. `None` if this is in another storage.
    pub fn on_disk(&self) -> Option<&Path> {
        self.storage.is_disk().then_some(&self.path)
    }

    pub fn display(&self) -> Display<'_> {
        self.path.display()
    }

    /// Another path in the same storage.
    #[must_use]
    pub fn with_path(&self, path: impl Into<PathBuf>) -> Self {
        Self::new(self.storage.clone(), path)
    }

    #[must_use]
    pub fn join(&self, inner: impl AsRef<Path>) -> Self {
        self.with_path(self.path.join(inner))
    }

    #[must_use]
    pub fn with_file_name(&self, name: impl AsRef<OsStr>) -> Self {
        self.with_path(self.path.with_file_name(name))
    }

    #[must_use]
    pub fn with_extension(&self, extension: impl AsRef<OsStr>) -> Self {
        self.with_path(self.path.with_extension(extension))
    }

    pub fn parent(&self) -> Option<Self> {
        self.path.parent().map(|parent| self.with_path(parent))
    }

    /// See [`Storage::absolute`].
    #[must_use]
    pub fn absolute(&self) -> Self {
        self.with_path(self.storage.absolute(&self.path))
    }

    /// See [`Storage::real_path`].
    #[must_use]
    pub fn real(&self) -> Self {
        self.with_path(self.storage.real_path(&self.path))
    }

    pub fn info(&self) -> Option<FileInfo> {
        self.storage.info(&self.path)
    }

    pub fn exists(&self) -> bool {
        self.info().is_some()
    }

    pub fn is_file(&self) -> bool {
        self.info().is_some_and(|info| info.kind == FileKind::File)
    }

    pub fn is_folder(&self) -> bool {
        self.info().is_some_and(|info| info.kind == FileKind::Folder)
    }

    pub fn is_link(&self) -> bool {
        self.storage.is_link(&self.path)
    }

    /// See [`Storage::is_same_file`].
    pub fn is_same_file(&self, other: &Self) -> bool {
        self.is_in_storage_of(other) && self.storage.is_same_file(&self.path, &other.path)
    }

    /// What is in this folder, by name.
    pub fn list(&self) -> io::Result<Vec<Self>> {
        let mut names = self.storage.list(&self.path)?;
        names.sort();
        Ok(names.iter().map(|name| self.join(name)).collect())
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        self.storage.open(&self.path)
    }

    /// Its first `most` bytes.
    pub fn read(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// See [`Storage::write`].
    pub fn write(&self, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        self.storage.write(&self.path, bytes, mode)
    }

    /// Fails with [`io::ErrorKind::WouldBlock`] if another has it.
    pub fn try_lock(&self) -> io::Result<Box<dyn LockedFile>> {
        self.storage.lock(&self.path, false)
    }

    /// Waits until no other has it.
    pub fn lock(&self) -> io::Result<Box<dyn LockedFile>> {
        self.storage.lock(&self.path, true)
    }

    pub fn remove_file(&self) -> io::Result<()> {
        self.storage.remove_file(&self.path)
    }

    /// For a file that would only take room if it stayed, so that a failure is only logged.
    pub fn discard(&self) {
        if let Err(error) = self.remove_file() {
            log::info!("{} can't be removed: {error}", self.display());
        }
    }

    pub fn remove_folder(&self) -> io::Result<()> {
        self.storage.remove_folder(&self.path)
    }

    fn is_in_storage_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.storage, &other.storage)
    }
}

impl PartialEq for StoragePath {
    fn eq(&self, other: &Self) -> bool {
        self.is_in_storage_of(other) && self.path == other.path
    }
}

impl Eq for StoragePath {}

impl Hash for StoragePath {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl fmt::Debug for StoragePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}
