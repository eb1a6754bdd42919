//! What designs are made from: the catalog, the library of files, and the textures.

use std::sync::Arc;

use crate::base::Diagnostic;
use crate::catalog::Catalog;
use crate::workspace::{IMAGE_EXTENSIONS, Library, Location, Stamp, Workspace};

/// Some files, each as it was when last looked at.
pub type FileStamps = Vec<(Location, Stamp)>;

/// The workspace's contents, kept up to date with changes by other programs.
pub struct Assets {
    pub catalog: Arc<Catalog>,
    pub library: Library,
    /// The player's own textures. It is replaced when any of them changes.
    pub texture_files: Arc<FileStamps>,
    /// As they were when the catalog was read.
    component_files: FileStamps,
}

fn stamps(workspace: &Workspace, folder: &str, extensions: &[&str]) -> FileStamps {
    let files = extensions.iter().flat_map(|extension| workspace.own_files(folder, extension));
    files.map(|file| (file.clone(), file.stamp())).collect()
}

fn component_files(workspace: &Workspace) -> FileStamps {
    stamps(workspace, "components", &["toml"])
}

fn texture_files(workspace: &Workspace) -> FileStamps {
    stamps(workspace, "textures", &IMAGE_EXTENSIONS[..])
}

impl Assets {
    /// With the problems of the workspace's own components.
    pub fn load(workspace: Workspace) -> (Self, Vec<Diagnostic>) {
        let component_files = component_files(&workspace);
        let texture_files = Arc::new(texture_files(&workspace));
        let (catalog, problems) = crate::parts::catalog(&workspace);
        (
            Self { catalog: Arc::new(catalog), library: Library::new(workspace), texture_files, component_files },
            problems,
        )
    }

    /// Reads the catalog again if a component's file has changed, and then returns its problems.
    pub fn reload_changed_catalog(&mut self) -> Option<Vec<Diagnostic>> {
        let files = component_files(&self.library.workspace);
        if files == self.component_files {
            return None;
        }
        let (catalog, problems) = crate::parts::catalog(&self.library.workspace);
        self.catalog = Arc::new(catalog);
        self.component_files = files;
        Some(problems)
    }

    pub fn check_texture_files(&mut self) {
        let files = texture_files(&self.library.workspace);
        if files != *self.texture_files {
            self.texture_files = Arc::new(files);
        }
    }
}
