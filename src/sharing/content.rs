//! A bundle's files as an import would write them, and whether they are here already.

use std::collections::{HashMap, HashSet};

use super::needs::{Dependency, FileRole};
use super::writes;
use crate::base::{Diagnostic, Name};
use crate::design::{DesignKind, Document, read_design};
use crate::platform::StoragePath;
use crate::workspace::Location;

/// A file as it would be written.
#[derive(Clone)]
pub(super) struct Content {
    pub role: FileRole,
    pub extension: String,
    pub bytes: Vec<u8>,
}

impl Content {
    pub fn file_name(&self, name: &str) -> String {
        format!("{name}.{}", self.extension)
    }

    /// As it would be written under `name`. Wiring may spell a rover's name in any way, so a rover keeps its old one.
    pub fn under(&self, name: &Name, old_name: &Name) -> Result<Self, Diagnostic> {
        if self.role != FileRole::Design(DesignKind::Rover) || name == old_name {
            return Ok(self.clone());
        }
        let mut document = Document::parse(&String::from_utf8_lossy(&self.bytes), DesignKind::Rover, name)?;
        document.edit(|design| {
            if let Some(rover) = design.rover_mut().filter(|rover| !rover.was.contains(old_name)) {
                rover.was.push(old_name.clone());
            }
        });
        Ok(Self { bytes: document.text().into_bytes(), ..self.clone() })
    }

    /// Comments, line ends and an image's metadata don't count.
    pub fn is_in(&self, file: &Location) -> bool {
        let Ok(theirs) = file.read_bytes() else { return false };
        let FileRole::Design(kind) = self.role else {
            let images = || file.image_in(&theirs).ok().zip(file.image_in(&self.bytes).ok());
            return *theirs == *self.bytes || images().is_some_and(|(theirs, own)| theirs == own);
        };
        let read = |bytes: &[u8]| read_design(str::from_utf8(bytes).ok()?, kind, "").ok();
        read(&theirs).zip(read(&self.bytes)).is_some_and(|(theirs, own)| theirs.same_as(&own))
    }
}

/// The files of one scenario's own folder.
#[derive(Default)]
pub(super) struct ScenarioFolder {
    pub files: Vec<(Name, Content)>,
    pub placed: HashMap<(Dependency, Location), Name>,
    pub claimed: HashSet<(FileRole, String)>,
}

impl ScenarioFolder {
    /// Whether `folder` holds nothing but some of these files, as an import that was killed leaves it.
    pub fn may_have(&self, folder: &StoragePath) -> bool {
        let Ok(entries) = folder.list() else { return !folder.exists() };
        entries.iter().all(|entry| {
            let found = entry.as_path().file_name().unwrap_or_default();
            let mut files = self.files.iter().filter(|(name, file)| *found == *file.file_name(name));
            // A save that is cut short leaves a hidden file.
            found.as_encoded_bytes().starts_with(b".") || files.any(|(_, file)| writes::holds(entry, &file.bytes))
        })
    }
}
