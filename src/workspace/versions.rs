//! What a design's file held before each save.

use std::time::{Duration, SystemTime};

use super::{Location, Workspace, write_new};
use crate::base::{Diagnostic, hash_text};

/// For each file. Older ones are dropped.
pub const VERSIONS_KEPT: usize = 50;

pub struct Version {
    pub location: Location,
    /// How long ago it was replaced.
    pub age: Duration,
}

pub(super) fn milliseconds_now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

impl Workspace {
    /// A file's own folder of versions, and their extension. The hash tells apart files of one name.
    fn shelf(&self, file: &Location) -> Option<(String, &'static str)> {
        let path = std::path::absolute(file.path()?).ok()?;
        let kind = file.kind()?;
        let root = std::path::absolute(self.root.as_ref()?).ok()?;
        let place = path.strip_prefix(root).unwrap_or(&path);
        Some((
            format!("versions/{}-{:08x}", file.stem(), hash_text(0, &place.to_string_lossy()) as u32),
            kind.extension(),
        ))
    }

    /// The newest first.
    pub fn versions(&self, file: &Location) -> Vec<Version> {
        let files = self.shelf(file).map(|(folder, extension)| self.own_files(&folder, extension)).unwrap_or_default();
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
        let Some((folder, extension)) = self.shelf(file).filter(|_| file.exists()) else { return Ok(()) };
        let mut names = (milliseconds_now()..).map_while(|time| self.path(&folder, &format!("{time:015}.{extension}")));
        names.find(|path| !path.exists()).map_or(Ok(()), |path| write_new(&path, &file.read_bytes()?))?;
        for old in self.versions(file).iter().skip(VERSIONS_KEPT).filter_map(|version| version.location.path()) {
            // One that stays only takes room.
            _ = std::fs::remove_file(old);
        }
        Ok(())
    }
}
