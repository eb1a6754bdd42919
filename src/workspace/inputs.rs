//! Every file that this process has looked up or read, so that no command writes its output over one.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::Location;

static PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(super) fn note(file: &Location) {
    if let Some(path) = file.path() {
        PATHS.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
    }
}

/// Whether `path` leads to a file that has been looked up or read, by this name or any other.
pub fn is_input(path: &Path) -> bool {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner).iter().any(|input| is_same_file(input, path))
}

/// Whether writing to one would change what the other holds. Neither need exist.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // This test opens both, which for a pipe would wait.
    if one.is_file() && other.is_file() && same_file::is_same_file(one, other).is_ok_and(|is_same| is_same) {
        return true;
    }
    real_path(one) == real_path(other)
}

/// Where `path` leads, with links and `..` followed. Its last steps need not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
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
