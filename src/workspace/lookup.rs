//! Which file a name means. It means the same on every system, and a misnamed file is never passed over.

use super::names::{check_plain_name, is_plain_name};
use super::{Location, Workspace, inputs, spelling};
use crate::base::Diagnostic;
use crate::design::DesignKind;
use crate::platform::StoragePath;

impl Workspace {
    /// The file that `name` means when `referrer` uses it.
    pub fn find(&self, kind: DesignKind, name: &str, referrer: Option<&Location>) -> Result<Location, Diagnostic> {
        self.find_among(kind, name, referrer, |_| false)
    }

    pub(super) fn find_among(
        &self,
        kind: DesignKind,
        name: &str,
        referrer: Option<&Location>,
        is_draft: impl Fn(&Location) -> bool,
    ) -> Result<Location, Diagnostic> {
        check_plain_name(name)?;
        for place in self.design_places(kind, name, referrer) {
            if is_draft(&place) || place.path().map_or(Ok(true), is_there)? {
                check_own_folder(&place, referrer)?;
                inputs::note(&place);
                return Ok(place);
            }
        }
        let known = self.list_designs(kind, referrer);
        Err(Diagnostic::error(format!("there is no {} named `{name}`", kind.noun()))
            .suggest(name, known.iter().map(Location::stem)))
    }

    /// Whether a new design of this name would hide another from `referrer`, or be taken for it on some system.
    pub fn is_taken(&self, kind: DesignKind, name: &str, referrer: Option<&Location>) -> bool {
        let places = self.design_places(kind, name, referrer);
        is_plain_name(name) && places.iter().any(|place| place.path().is_none_or(|path| is_there(path) != Ok(false)))
    }

    fn design_places(&self, kind: DesignKind, name: &str, referrer: Option<&Location>) -> Vec<Location> {
        let file = format!("{name}.{}", kind.extension());
        self.places(kind.folder(), &file, referrer).into_iter().flatten().collect()
    }

    /// Where a file that belongs in `folder` is looked for, in order.
    pub(super) fn places(&self, folder: &str, file: &str, referrer: Option<&Location>) -> Vec<Option<Location>> {
        let own = self.path(folder, file).map(Location::File);
        let stock = Location::stock(folder, file);
        let Some(referrer) = referrer else { return vec![own, stock] };
        match referrer {
            Location::Packed(packed) if folder == "textures" => vec![packed.uses(folder, file), stock],
            Location::Packed(packed) => vec![packed.uses(folder, file)],
            // A stock scenario keeps its own opponents and rules, whatever the player has named a file.
            Location::Stock { folder: home, .. } if *home == DesignKind::Scenario.folder() => {
                vec![referrer.in_own_folder(file), referrer.beside("", file), stock, own]
            }
            // Or a player's LSI could weaken an opponent, or change a referee.
            Location::Stock { .. } if folder == DesignKind::Lsi.folder() => vec![stock, own],
            Location::Stock { .. } | Location::Painted(_) => vec![own, stock],
            Location::File(_) => {
                let mut places = vec![referrer.in_own_folder(file), referrer.beside("", file)];
                if let Some(target) = referrer.link_target() {
                    places.extend([target.in_own_folder(file), target.beside("", file)]);
                }
                places.extend([own, stock]);
                places
            }
        }
    }

    /// What a player typed on the command line: a path if there is such a file, and otherwise a name.
    pub fn locate(&self, kind: DesignKind, name_or_path: &str) -> Result<Location, Diagnostic> {
        let path = self.given_path(name_or_path);
        if path.is_file() || !is_plain_name(name_or_path) {
            return Ok(Location::File(path));
        }
        let Some(name) = name_or_path.strip_suffix(&format!(".{}", kind.extension())) else {
            return self.find(kind, name_or_path, None);
        };
        is_there(&path)?;
        self.find(kind, name, None)
    }
}

/// Whether a file is called exactly so. One that was meant to be is an error, since a later place would stand in.
fn is_there(path: &StoragePath) -> Result<bool, Diagnostic> {
    if let Some(other) = spelling::in_another_case(path) {
        return Err(wrong_case(&other, path));
    } else if path.is_file() {
        return Ok(true);
    } else if path.is_link() {
        return Err(Diagnostic::error("this link leads to no file").in_file(path.display()));
    }
    match spelling::with_another_extension(path) {
        Some(other) => Err(misnamed(&other, path, "has an extension too many")),
        None => Ok(false),
    }
}

/// Fails if `found` is in a scenario's own folder, and that is named in another case than the scenario.
pub(super) fn check_own_folder(found: &Location, referrer: Option<&Location>) -> Result<(), Diagnostic> {
    if referrer.and_then(|referrer| referrer.in_own_folder(found.file_name())).as_ref() == Some(found)
        && let Some(folder) = found.path().and_then(StoragePath::parent)
        && let Some(other) = spelling::in_another_case(&folder)
    {
        return Err(wrong_case(&other, &folder));
    }
    Ok(())
}

pub(super) fn wrong_case(found: &StoragePath, wanted: &StoragePath) -> Diagnostic {
    misnamed(found, wanted, "is named otherwise, and letter case counts")
}

fn misnamed(found: &StoragePath, wanted: &StoragePath, cause: &str) -> Diagnostic {
    let wanted = wanted.as_path().file_name().unwrap_or_default().display();
    Diagnostic::error(format!("`{wanted}` is needed, but `{}` {cause}", found.display()))
        .help(format!("rename it to `{wanted}`, or to another name if it is not the one that is meant"))
}
