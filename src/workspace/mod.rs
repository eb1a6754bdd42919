//! Finding files by name (beside the referring file, in the player's workspace, in stock) and saving them safely.

mod autosave;
mod buildings;
mod inputs;
pub mod json;
mod library;
mod location;
mod lock;
mod lookup;
mod maps;
mod metadata;
mod names;
mod net_settings;
mod open_file;
mod options;
mod own_folder;
mod pack;
mod picture;
pub mod record;
mod save;
mod spelling;
mod versions;

use std::path::{Path, PathBuf};

pub use autosave::{Autosave, Draft, Leftover};
pub use inputs::{is_input, is_same_file, real_path};
pub use library::{Library, SourceFile, Sources};
pub use location::{Location, Stamp};
pub use lock::LockedFile;
pub use maps::export_image;
pub use names::check_portable_name;
pub use net_settings::{NetSettings, Password};
pub use open_file::OpenFile;
pub use options::Options;
pub use pack::{Packed, PackedFile, Packer};
pub use picture::IMAGE_EXTENSIONS;
pub use save::{write_atomically, write_new};
pub use versions::{VERSIONS_KEPT, Version};

use crate::base::{Diagnostic, Name};
use crate::design::{DesignKind, free_name};
use names::{check_plain_name, file_stem_for};

/// The player's own folder, laid out like the stock files and searched before them.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    root: Option<PathBuf>,
}

impl Workspace {
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: Some(root.into()) }
    }

    pub fn stock_only() -> Self {
        Self::default()
    }

    /// In the platform's data folder.
    pub fn standard() -> Self {
        Self { root: directories::ProjectDirs::from("", "", "roverwire").map(|folders| folders.data_dir().to_owned()) }
    }

    /// Where the player's `file` belongs, whether or not it exists.
    pub fn path(&self, folder: &str, file: &str) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(folder).join(file))
    }

    /// Every design that `referrer` can name, by name.
    pub fn list_designs(&self, kind: DesignKind, referrer: Option<&Location>) -> Vec<Location> {
        let beside =
            referrer.and_then(Location::path).and_then(Path::parent).map(|folder| files_in(folder, kind.extension()));
        let mut found = referrer.map(|referrer| referrer.own_files(kind.extension())).unwrap_or_default();
        found.extend(beside.unwrap_or_default());
        found.extend(self.own_files(kind.folder(), kind.extension()));
        found.extend(Location::all_stock(kind.folder(), kind.extension()));
        found.sort_by(|a, b| a.stem().cmp(b.stem()));
        found.dedup_by(|later, earlier| later.stem() == earlier.stem());
        found
    }

    /// The player's files in `folder`, by name.
    pub fn own_files(&self, folder: &str, extension: &str) -> Vec<Location> {
        self.root.as_ref().map(|root| files_in(&root.join(folder), extension)).unwrap_or_default()
    }

    /// A file name like `wanted` that means nothing yet to `referrer`, and that `taken` doesn't claim.
    pub fn unused_name(
        &self,
        kind: DesignKind,
        wanted: &str,
        referrer: Option<&Location>,
        taken: impl Fn(&str) -> bool,
    ) -> Name {
        let safe = &file_stem_for(wanted, kind.extension());
        free_name(safe, |name| taken(name) || self.is_taken(kind, name, referrer))
    }

    /// Where a new LSI for `user` goes: in the workspace if `user` is there or in stock, and otherwise beside it.
    pub fn place_for_lsi(&self, name: &str, user: &Location) -> Result<Location, Diagnostic> {
        let in_workspace = |path: &&Path| {
            self.root.is_some()
                && path.parent().and_then(Path::parent) == self.root.as_deref()
                && path
                    .parent()
                    .is_some_and(|folder| DesignKind::ALL.iter().any(|kind| folder.ends_with(kind.folder())))
        };
        // Beside a link, the file that it leads to would not find it.
        let target = user.link_target();
        match target.as_ref().unwrap_or(user).path().filter(|path| !in_workspace(path)) {
            Some(path) => Ok(Location::File(path.with_file_name(format!("{name}.{}", DesignKind::Lsi.extension())))),
            None => self.place_for(DesignKind::Lsi, name),
        }
    }

    /// Where the player's design of this name belongs.
    pub fn place_for(&self, kind: DesignKind, name: &str) -> Result<Location, Diagnostic> {
        self.own_path(kind.folder(), &format!("{name}.{}", kind.extension())).map(Location::File)
    }

    /// As `path`, for a file that is about to be written.
    pub fn own_path(&self, folder: &str, file: &str) -> Result<PathBuf, Diagnostic> {
        self.path(folder, file).ok_or_else(|| {
            Diagnostic::error("there is no workspace to save in").help("give one with `--workspace DIR`")
        })
    }
}

fn files_in(folder: &Path, extension: &str) -> Vec<Location> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut paths: Vec<PathBuf> =
        std::fs::read_dir(listed).into_iter().flatten().flatten().map(|entry| folder.join(entry.file_name())).collect();
    // Hidden files are editors' locks and backups.
    let hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| {
        path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) && !hidden(path) && path.is_file()
    });
    paths.sort();
    paths.into_iter().map(Location::File).collect()
}
