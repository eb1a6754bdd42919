//! The folder beside a scenario that holds its own rovers, LSIs and images.

use super::{Location, write_atomically};
use crate::base::Diagnostic;
use crate::design::DesignKind;

impl Location {
    /// The files of one kind in the folder of the scenario that is here.
    pub fn own_files(&self, extension: &str) -> Vec<Self> {
        match self {
            _ if self.kind() != Some(DesignKind::Scenario) => Vec::new(),
            Self::File(path) => super::files_in(&path.with_file_name(self.stem()), extension),
            Self::Stock { folder, .. } => {
                let mut files = Self::all_stock_within(folder, self.stem());
                files.retain(|file| file.has_extension(extension));
                files
            }
            _ => Vec::new(),
        }
    }

    /// Gives the copy of this stock scenario the files of its folder, other than those that it has already.
    pub fn copy_own_folder(&self, copy: &Self) -> Result<(), Diagnostic> {
        let (Self::Stock { folder, .. }, Some(DesignKind::Scenario)) = (self, self.kind()) else { return Ok(()) };
        for file in Self::all_stock_within(folder, self.stem()) {
            let place = copy.beside(copy.stem(), file.file_name()).filter(|place| !place.exists());
            if let Some(path) = place.as_ref().and_then(Self::path) {
                write_atomically(path, &file.read_bytes()?)?;
            }
        }
        Ok(())
    }
}
