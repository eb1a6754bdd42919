//! Hears from the system when files change, so that nothing has to keep looking.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Depth, StoragePath};

type Folders = BTreeMap<PathBuf, Depth>;

/// Watches folders on the disk, which need not exist yet. Where the system refuses, that is logged and nothing is heard.
pub struct FileWatcher {
    watcher: Option<RecommendedWatcher>,
    asked: Arc<[(StoragePath, Depth)]>,
    /// The same, by their real paths.
    wanted: Arc<Mutex<Folders>>,
    /// Those that exist, and for the others the nearest folder above that does.
    watched: Folders,
    has_changed: Arc<AtomicBool>,
    /// The system's watch goes with the folder, and not to a new one of its name.
    has_folder_changed: Arc<AtomicBool>,
}

fn is_wanted(changed: &Path, wanted: &Folders) -> bool {
    wanted.iter().any(|(folder, depth)| match depth {
        _ if folder.starts_with(changed) => true,
        Depth::Shallow => changed.parent() == Some(folder),
        Depth::Deep => changed.starts_with(folder),
    })
}

impl FileWatcher {
    /// `wake` is called on another thread after each change.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let wanted = Arc::<Mutex<Folders>>::default();
        let (has_changed, has_folder_changed) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
        let (folders, flag, folder_flag) = (wanted.clone(), has_changed.clone(), has_folder_changed.clone());
        let hear = move |event: notify::Result<notify::Event>| match event {
            Ok(event) if event.kind.is_access() => {}
            Ok(event) => {
                let folders = folders.lock().unwrap_or_else(PoisonError::into_inner);
                let is_of_folder = |path: &PathBuf| folders.keys().any(|folder| folder.starts_with(path));
                if event.need_rescan() || event.paths.iter().any(is_of_folder) {
                    folder_flag.store(true, Relaxed);
                }
                if event.need_rescan() || event.paths.iter().any(|path| is_wanted(path, &folders)) {
                    flag.store(true, Relaxed);
                    wake();
                }
            }
            Err(error) => log::info!("a change to a file may have been missed: {error}"),
        };
        let watcher =
            notify::recommended_watcher(hear).inspect_err(|error| log::warn!("files can't be watched: {error}"));
        Self {
            watcher: watcher.ok(),
            asked: Arc::default(),
            wanted,
            watched: Folders::new(),
            has_changed,
            has_folder_changed,
        }
    }

    /// Watches these folders, and no others.
    pub fn watch(&mut self, folders: &Arc<[(StoragePath, Depth)]>) {
        if !Arc::ptr_eq(folders, &self.asked) && *folders != std::mem::replace(&mut self.asked, folders.clone()) {
            self.subscribe();
        }
    }

    /// Whether a file has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        let has_changed = self.has_changed.swap(false, Relaxed);
        if self.has_folder_changed.load(Relaxed) {
            self.subscribe();
        }
        has_changed
    }

    fn subscribe(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        let (mut wanted, mut existing) = (Folders::new(), Folders::new());
        let deepen = |folders: &mut Folders, path: &Path, depth: Depth| {
            let known = folders.entry(path.to_owned()).or_insert(depth);
            *known = depth.max(*known);
        };
        for (folder, depth) in &*self.asked {
            let folder = if folder.as_path().as_os_str().is_empty() { folder.join(".") } else { folder.clone() }.real();
            let Some(folder) = folder.on_disk() else { continue };
            deepen(&mut wanted, folder, *depth);
            if let Some(nearest) = folder.ancestors().find(|path| path.is_dir()) {
                deepen(&mut existing, nearest, if nearest == folder { *depth } else { Depth::Shallow });
            }
        }
        // Dropping the watch of a folder inside a deep one would make a hole in that.
        let deep: Vec<PathBuf> =
            existing.iter().filter(|(_, depth)| **depth == Depth::Deep).map(|(path, _)| path.clone()).collect();
        existing.retain(|path, _| !deep.iter().any(|outer| path != outer && path.starts_with(outer)));
        *self.wanted.lock().unwrap_or_else(PoisonError::into_inner) = wanted;

        let renews_all = self.has_folder_changed.swap(false, Relaxed);
        for (path, depth) in std::mem::take(&mut self.watched) {
            if !renews_all && existing.get(&path) == Some(&depth) {
                self.watched.insert(path, depth);
            } else if let Err(error) = watcher.unwatch(&path) {
                log::debug!("{} was no longer watched: {error}", path.display());
            }
        }
        for (path, depth) in existing {
            if self.watched.contains_key(&path) {
                continue;
            }
            let mode = if depth == Depth::Deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            if let Err(error) = watcher.watch(&path, mode) {
                log::warn!("{} can't be watched: {error}", path.display());
                continue;
            }
            self.watched.insert(path, depth);
        }
    }
}
