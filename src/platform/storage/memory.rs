//! Files that last as long as the program does.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{FileInfo, FileKind, LockedFile, Storage, StoragePath, WriteMode};
use crate::platform::clock;

/// A [`Storage`] that touches no disk. It has no links, and letter case counts in it.
#[derive(Default)]
pub struct MemoryStorage(Arc<SharedTree>);

#[derive(Default)]
struct SharedTree {
    tree: Mutex<Tree>,
    unlocked: Condvar,
}

/// Its paths are from the root, which is the empty path, and is always there.
#[derive(Default)]
struct Tree {
    /// A folder has no bytes.
    entries: BTreeMap<PathBuf, Option<Vec<u8>>>,
    modified: BTreeMap<PathBuf, Duration>,
    /// Each change is stamped later than the last, however coarse the clock is.
    last_change: Duration,
    locked: BTreeSet<PathBuf>,
}

impl MemoryStorage {
    /// The root of a new, empty one.
    pub fn root() -> StoragePath {
        StoragePath::new(Arc::new(Self::default()), "")
    }
}

impl SharedTree {
    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tree {
    fn is_folder(&self, path: &Path) -> bool {
        path.as_os_str().is_empty() || matches!(self.entries.get(path), Some(None))
    }

    fn file(&mut self, path: &Path) -> io::Result<&mut Vec<u8>> {
        if self.is_folder(path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.entries.get_mut(path).and_then(Option::as_mut).ok_or_else(|| ErrorKind::NotFound.into())
    }

    /// The file, made empty along with its folders if it is not there.
    fn file_or_new(&mut self, path: &Path) -> io::Result<&mut Vec<u8>> {
        if path.ancestors().skip(1).any(|folder| matches!(self.entries.get(folder), Some(Some(_)))) {
            return Err(ErrorKind::NotADirectory.into());
        }
        for (step, made) in path.ancestors().enumerate() {
            if !self.is_folder(made) && !self.entries.contains_key(made) {
                self.entries.insert(made.to_owned(), (step == 0).then(Vec::new));
                self.touch(made);
                self.touch_folder_of(made);
            }
        }
        self.file(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let after = self.entries.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        let inside = after.map(|(path, _)| path).take_while(|path| path.starts_with(folder));
        inside
            .filter(|path| path.parent() == Some(folder))
            .filter_map(|path| Some(path.file_name()?.to_owned()))
            .collect()
    }

    fn remove(&mut self, path: &Path) {
        self.entries.remove(path);
        self.modified.remove(path);
        self.touch_folder_of(path);
    }

    fn touch(&mut self, path: &Path) {
        self.last_change = clock::since_epoch().max(self.last_change + Duration::from_nanos(1));
        self.modified.insert(path.to_owned(), self.last_change);
    }

    fn touch_folder_of(&mut self, path: &Path) {
        self.touch(path.parent().unwrap_or(path));
    }
}

impl Storage for MemoryStorage {
    fn info(&self, path: &Path) -> Option<FileInfo> {
        let (path, mut tree) = (self.real_path(path), self.0.tree());
        let modified = tree.modified.get(&path).copied().unwrap_or_default();
        if tree.is_folder(&path) {
            return Some(FileInfo { kind: FileKind::Folder, bytes: 0, modified });
        }
        Some(FileInfo { kind: FileKind::File, bytes: tree.file(&path).ok()?.len() as u64, modified })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let (folder, tree) = (self.real_path(folder), self.0.tree());
        if tree.is_folder(&folder) { Ok(tree.names_in(&folder)) } else { Err(ErrorKind::NotFound.into()) }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.0.tree().file(&self.real_path(path))?.clone())))
    }

    fn write(&self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let (path, mut tree) = (self.real_path(path), self.0.tree());
        if mode == WriteMode::New && tree.entries.contains_key(&path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        *tree.file_or_new(&path)? = bytes.to_vec();
        tree.touch(&path);
        Ok(())
    }

    fn lock(&self, path: &Path, waits: bool) -> io::Result<Box<dyn LockedFile>> {
        let (path, mut tree) = (self.real_path(path), self.0.tree());
        while tree.locked.contains(&path) {
            if !waits {
                return Err(ErrorKind::WouldBlock.into());
            }
            tree = self.0.unlocked.wait(tree).unwrap_or_else(PoisonError::into_inner);
        }
        let unread = Cursor::new(tree.file_or_new(&path)?.clone());
        tree.locked.insert(path.clone());
        Ok(Box::new(MemoryLock { shared: self.0.clone(), path, unread }))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        let (path, mut tree) = (self.real_path(path), self.0.tree());
        tree.file(&path)?;
        tree.remove(&path);
        Ok(())
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        let (path, mut tree) = (self.real_path(path), self.0.tree());
        if !tree.is_folder(&path) {
            return Err(ErrorKind::NotFound.into());
        } else if !tree.names_in(&path).is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        tree.remove(&path);
        Ok(())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        for step in path.components() {
            match step {
                Component::Normal(name) => real.push(name),
                Component::ParentDir => {
                    real.pop();
                }
                Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
            }
        }
        real
    }
}

struct MemoryLock {
    shared: Arc<SharedTree>,
    path: PathBuf,
    unread: Cursor<Vec<u8>>,
}

impl MemoryLock {
    fn change(&mut self, change: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let mut tree = self.shared.tree();
        change(tree.file(&self.path)?);
        tree.touch(&self.path);
        Ok(())
    }
}

impl Read for MemoryLock {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.unread.read(bytes)
    }
}

impl LockedFile for MemoryLock {
    fn truncate(&mut self, bytes: u64) -> io::Result<()> {
        self.change(|file| file.truncate(bytes as usize))
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.change(|file| file.extend_from_slice(bytes))
    }
}

impl Drop for MemoryLock {
    fn drop(&mut self) {
        self.shared.tree().locked.remove(&self.path);
        self.shared.unlocked.notify_all();
    }
}
