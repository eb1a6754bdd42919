//! Writes several new files, or else none.

use std::path::{Path, PathBuf};

use crate::base::Diagnostic;
use crate::workspace::write_new;

/// A file that holds its bytes already counts as written: an import that was killed, or one that runs beside, left it.
pub(super) fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Diagnostic> {
    let (mut written, mut folders) = (Vec::new(), Vec::new());
    for (path, bytes) in files {
        let missing = path.ancestors().skip(1).take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        folders.extend(missing);
        match write_new(path, bytes) {
            Ok(()) => written.push(path.as_path()),
            Err(_) if holds(path, bytes) => {}
            Err(problem) => return Err(take_back(&written, folders, problem)),
        }
    }
    Ok(())
}

pub(super) fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.is_file() && std::fs::read(path).is_ok_and(|found| found == bytes)
}

/// Removes what was made, and adds to `problem` what could not be.
fn take_back(files: &[&Path], mut folders: Vec<&Path>, problem: Diagnostic) -> Diagnostic {
    let mut left: Vec<&Path> = files.iter().copied().filter(|file| std::fs::remove_file(file).is_err()).collect();
    // A folder sorts before those inside it.
    folders.sort();
    left.extend(folders.into_iter().rev().filter(|folder| folder.is_dir() && std::fs::remove_dir(folder).is_err()));
    match left.first() {
        Some(path) => problem.help(format!("`{}` could not be removed again", path.display())),
        None => problem,
    }
}
