//! How a folder really spells its files' names, which Windows and macOS don't ask when they open one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

/// The coarsest clock that a file system has. A folder that changed more lately may change again unseen.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// A folder's names, by their lower case.
type Listing = HashMap<String, Vec<String>>;

/// Every lookup by name asks, so a folder is listed again only when it has changed.
fn listing(folder: &Path) -> Option<Arc<Listing>> {
    type Known = HashMap<PathBuf, (SystemTime, Arc<Listing>)>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);

    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let changed = folder.metadata().ok()?.modified().ok()?;
    if let Some((_, listing)) = known().get(folder).filter(|(then, _)| *then == changed) {
        return Some(listing.clone());
    }
    let is_settled = !changed.elapsed().is_ok_and(|age| age < CLOCK_STEP);
    let mut listing = Listing::new();
    for entry in std::fs::read_dir(folder).ok()?.flatten() {
        if let Ok(name) = entry.file_name().into_string() {
            listing.entry(name.to_lowercase()).or_default().push(name);
        }
    }
    for names in listing.values_mut() {
        names.sort();
    }
    let listing = Arc::new(listing);
    if is_settled {
        known().insert(folder.to_owned(), (changed, listing.clone()));
    }
    Some(listing)
}

/// The folder's entries that are called as `path` is, in any letter case.
pub(super) fn in_any_case(path: &Path) -> Vec<PathBuf> {
    let names = || {
        let names = listing(path.parent()?)?;
        let names = names.get(&path.file_name()?.to_str()?.to_lowercase())?;
        Some(names.iter().map(|name| path.with_file_name(name)).collect())
    };
    names().unwrap_or_default()
}

/// The entry that is called as `path` is but for letter case, unless another is called exactly so.
pub(super) fn in_another_case(path: &Path) -> Option<PathBuf> {
    let found = in_any_case(path);
    if found.iter().any(|entry| entry == path) { None } else { found.into_iter().next() }
}

/// The file that was saved as `path` by an editor that adds an extension of its own.
pub(super) fn with_another_extension(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let own = path.extension()?.to_str()?;
    let names = listing(path.parent()?)?;
    let found = ["txt", "toml", own].iter().find_map(|added| names.get(&format!("{name}.{added}").to_lowercase()))?;
    Some(path.with_file_name(found.first()?))
}
