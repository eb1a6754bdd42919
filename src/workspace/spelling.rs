//! How a folder really spells its files' names, which Windows and macOS don't ask when they open one.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use crate::platform::{StoragePath, clock};

/// The coarsest clock that a file system has. A folder that changed more lately may change again unseen.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// A folder's names, by their lower case.
type Listing = HashMap<String, Vec<String>>;

/// Every lookup by name asks, so a folder is listed again only when it has changed.
fn listing(folder: &StoragePath) -> Option<Arc<Listing>> {
    type Known = HashMap<StoragePath, (Duration, Arc<Listing>)>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);

    let changed = folder.info()?.modified;
    if let Some((_, listing)) = known().get(folder).filter(|(then, _)| *then == changed) {
        return Some(listing.clone());
    }
    let is_settled = clock::since_epoch().checked_sub(changed).is_none_or(|age| age >= CLOCK_STEP);
    let mut listing = Listing::new();
    for entry in folder.list().ok()? {
        if let Some(name) = entry.as_path().file_name().and_then(|name| name.to_str()) {
            listing.entry(name.to_lowercase()).or_default().push(name.to_owned());
        }
    }
    let listing = Arc::new(listing);
    // Another storage is quick to list, and would be kept alive here for ever.
    if is_settled && folder.on_disk().is_some() {
        known().insert(folder.to_owned(), (changed, listing.clone()));
    }
    Some(listing)
}

/// The folder's entries that are called as `path` is, in any letter case.
pub(super) fn in_any_case(path: &StoragePath) -> Vec<StoragePath> {
    let names = || {
        let names = listing(&path.parent()?)?;
        let names = names.get(&path.as_path().file_name()?.to_str()?.to_lowercase())?;
        Some(names.iter().map(|name| path.with_file_name(name)).collect())
    };
    names().unwrap_or_default()
}

/// The entry that is called as `path` is but for letter case, unless another is called exactly so.
pub(super) fn in_another_case(path: &StoragePath) -> Option<StoragePath> {
    let found = in_any_case(path);
    if found.iter().any(|entry| entry == path) { None } else { found.into_iter().next() }
}

/// The file that was saved as `path` by an editor that adds an extension of its own.
pub(super) fn with_another_extension(path: &StoragePath) -> Option<StoragePath> {
    let name = path.as_path().file_name()?.to_str()?;
    let own = path.as_path().extension()?.to_str()?;
    let names = listing(&path.parent()?)?;
    let found = ["txt", "toml", own].iter().find_map(|added| names.get(&format!("{name}.{added}").to_lowercase()))?;
    Some(path.with_file_name(found.first()?))
}
