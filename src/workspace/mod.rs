//! Finding files by name (beside the referring file, in the player's workspace, in stock) and saving them safely.

mod autosave;
mod buildings;
mod inputs;
pub mod json;
mod library;
mod location;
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

pub use autosave::{Autosave, Draft, Leftover};
pub use inputs::is_input;
pub use library::{Library, SourceFile, Sources};
pub use location::{Location, Stamp};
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
use crate::platform::StoragePath;
use names::{check_plain_name, file_stem_for};

/// The player's own folder, laid out like the stock files and searched before them.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    root: Option<StoragePath>,
}

impl Workspace {
    pub fn at(root: impl Into<StoragePath>) -> Self {
        Self { root: Some(root.into()) }
    }

    pub fn stock_only() -> Self {
        Self::default()
    }

    /// In the platform's data folder.
    #[cfg(not(target_family = "wasm"))]
    pub fn standard() -> Self {
        Self { root: crate::platform::machine::data_folder() }
    }

    /// A path that the player has given, in the storage that this workspace is in.
    pub fn given_path(&self, path: impl Into<std::path::PathBuf>) -> StoragePath {
        match &self.root {
            Some(root) => root.with_path(path),
            None => StoragePath::in_usual_storage(path),
        }
    }

    /// Where the player's `file` belongs, whether or not it exists.
    pub fn path(&self, folder: &str, file: &str) -> Option<StoragePath> {
        Some(self.root.as_ref()?.join(folder).join(file))
    }

    /// Every design that `referrer` can name, by name.
    pub fn list_designs(&self, kind: DesignKind, referrer: Option<&Location>) -> Vec<Location> {
        let beside = referrer
            .and_then(Location::path)
            .and_then(StoragePath::parent)
            .map(|folder| files_in(&folder, kind.extension()));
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
        let in_workspace = |path: &&StoragePath| {
            let folder = path.parent();
            folder.is_some() && DesignKind::ALL.iter().any(|kind| self.path(kind.folder(), "") == folder)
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
    pub fn own_path(&self, folder: &str, file: &str) -> Result<StoragePath, Diagnostic> {
        self.path(folder, file).ok_or_else(|| {
            Diagnostic::error("there is no workspace to save in").help("give one with `--workspace DIR`")
        })
    }
}

/// By name. A folder that can't be listed has none.
fn files_in(folder: &StoragePath, extension: &str) -> Vec<Location> {
    let is_wanted = |file: &StoragePath| {
        let path = file.as_path();
        // Hidden files are editors' locks and backups.
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) && !is_hidden && file.is_file()
    };
    folder.list().unwrap_or_default().into_iter().filter(is_wanted).map(Location::File).collect()
}
