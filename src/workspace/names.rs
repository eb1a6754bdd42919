//! Which names a file may have.

use crate::base::Diagnostic;

/// A name like `title` that any file system takes, or `otherwise` if the title is empty.
pub(super) fn file_stem_for(title: &str, otherwise: &str) -> String {
    let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or(otherwise).to_lowercase();
    title.chars().map(|mark| if mark.is_alphanumeric() || mark == '-' { mark } else { '_' }).take(60).collect()
}

/// Whether `name`, joined to a folder, stays in that folder on every platform.
pub(super) fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['/', '\\', ':', '\0'])
}

pub(super) fn check_plain_name(name: &str) -> Result<(), Diagnostic> {
    if is_plain_name(name) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("`{name}` can't name a file here: give the file's name alone, with no folder")))
}

/// Whether `name` can be the stem of a new file, or a new folder, on every platform.
pub fn check_portable_name(name: &str) -> Result<(), Diagnostic> {
    const LONGEST: usize = 200;
    let first = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let is_port = first.chars().count() == 4 && first.ends_with(char::is_numeric);
    let is_device = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*first)
        || (is_port && (first.starts_with("COM") || first.starts_with("LPT")));
    let is_odd = |mark: char| mark.is_control() || "<>\"|?*".contains(mark);
    let is_hidden_or_cut = name.starts_with('.') || name.ends_with(['.', ' ']);
    if is_plain_name(name) && name.len() <= LONGEST && !(is_device || is_hidden_or_cut || name.contains(is_odd)) {
        return Ok(());
    }
    let shown: String = name.escape_debug().take(LONGEST).collect();
    Err(Diagnostic::error(format!("`{shown}` can't name a file on every system")))
}
