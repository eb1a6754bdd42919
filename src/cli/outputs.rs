//! Refuses files to write that would cost the player another.

use std::path::PathBuf;

use crate::base::Diagnostic;
use crate::platform::StoragePath;
use crate::workspace::{Location, is_input};

/// Call it once the command has loaded what it needs, so that every file that it uses is known.
/// `unread` are those that it has yet to open.
pub(super) fn check_outputs<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    unread: &[PathBuf],
) -> Result<(), Diagnostic> {
    let mut named: Vec<StoragePath> = unread.iter().map(StoragePath::from).collect();
    for path in paths.into_iter().map(StoragePath::from) {
        let file = Location::File(path.clone());
        if let Some(kind) = file.kind() {
            let cause = format!("this is named as a design is, and would hold no {}", kind.noun());
            return Err(file.problem(cause).help("give it another extension"));
        } else if named.iter().any(|other| other.is_same_file(&path)) {
            return Err(file.problem("this file is named twice, and one use would overwrite the other"));
        }
        check_not_input(&path)?;
        if let Some(kind) = Location::File(path.real()).kind() {
            let cause = format!("this is a link to a design, and would hold no {}", kind.noun());
            return Err(file.problem(cause).help("name another"));
        }
        named.push(path);
    }
    Ok(())
}

pub(super) fn check_not_input(path: &StoragePath) -> Result<(), Diagnostic> {
    if is_input(path) {
        let file = Location::File(path.clone());
        return Err(file.problem("the command reads this file, and would overwrite it").help("name another"));
    }
    Ok(())
}
