//! What a design's file held before each save.

use std::time::Duration;

use super::{Location, Workspace, write_new};
use crate::base::{Diagnostic, hash_text};
use crate::platform::clock;

/// For each file. Older ones are dropped.
pub const VERSIONS_KEPT: usize = 50;

/// A copy of what a file held before one save.
pub struct Version {
    pub location: Location,
    /// How long ago it was replaced.
    pub age: Duration,
}

pub(super) fn milliseconds_now() -> u64 {
    clock::since_epoch().as_millis() as u64
}

impl Workspace {
    /// A file's own folder of versions, and their extension. The hash tells apart files of one name.
    fn versions_folder(&self, file: &Location) -> Option<(String, &'static str)> {
        let path = file.path()?.absolute();
        let kind = file.kind()?;
        let root = self.root.as_ref()?.absolute();
        let place = path.as_path().strip_prefix(root.as_path()).unwrap_or(path.as_path());
        Some((
            format!("versions/{}-{:08x}", file.stem(), hash_text(0, &place.to_string_lossy()) as u32),
            kind.extension(),
        ))
    }

    /// The newest first.
    pub fn versions(&self, file: &Location) -> Vec<Version> {
        let files = self
            .versions_folder(file)
            .map(|(folder, extension)| self.own_files(&folder, extension))
            .unwrap_or_default();
        let version = |location: Location| {
            Some(Version {
                age: Duration::from_millis(milliseconds_now().saturating_sub(location.stem().parse().ok()?)),
                location,
            })
        };
        files.into_iter().rev().filter_map(version).collect()
    }

    /// Copies what `file` holds now, if it exists.
    pub fn keep_version(&self, file: &Location) -> Result<(), Diagnostic> {
        let Some((folder, extension)) = self.versions_folder(file) else { return Ok(()) };
        if !file.exists() {
            return Ok(());
        }
        let mut names = (milliseconds_now()..).map_while(|time| self.path(&folder, &format!("{time:015}.{extension}")));
        if let Some(path) = names.find(|path| !path.exists()) {
            write_new(&path, &file.read_bytes()?)?;
        }
        for old in self.versions(file).iter().skip(VERSIONS_KEPT).filter_map(|version| version.location.path()) {
            old.discard();
        }
        Ok(())
    }
}
