//! Writes several new files, or else none.

use crate::base::Diagnostic;
use crate::platform::StoragePath;
use crate::workspace::write_new;

/// A file that holds its bytes already counts as written: an import that was killed, or one that runs beside, left it.
pub(super) fn write_all(files: &[(StoragePath, &[u8])]) -> Result<(), Diagnostic> {
    let (mut written, mut folders) = (Vec::new(), Vec::new());
    for (path, bytes) in files {
        folders.extend(std::iter::successors(path.parent(), StoragePath::parent).take_while(|folder| !folder.exists()));
        match write_new(path, bytes) {
            Ok(()) => written.push(path),
            Err(_) if holds(path, bytes) => {}
            Err(problem) => return Err(take_back(&written, folders, problem)),
        }
    }
    Ok(())
}

pub(super) fn holds(path: &StoragePath, bytes: &[u8]) -> bool {
    path.is_file() && path.read(bytes.len() as u64 + 1).is_ok_and(|found| found == bytes)
}

/// Removes what was made, and adds to `problem` what could not be.
fn take_back(files: &[&StoragePath], mut folders: Vec<StoragePath>, problem: Diagnostic) -> Diagnostic {
    let mut left: Vec<&StoragePath> = files.iter().copied().filter(|file| file.remove_file().is_err()).collect();
    // A folder sorts before those inside it.
    folders.sort_by(|one, other| one.as_path().cmp(other.as_path()));
    left.extend(folders.iter().rev().filter(|folder| folder.is_folder() && folder.remove_folder().is_err()));
    match left.first() {
        Some(path) => problem.help(format!("`{}` could not be removed again", path.display())),
        None => problem,
    }
}
