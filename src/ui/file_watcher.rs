//! The folders in which a change must wake the window.

use crate::design::DesignKind;
use crate::platform::{Depth, StoragePath};
use crate::ui::app_state::AppState;

const FOLDERS: [&str; 9] =
    ["rovers", "lsi", "scenarios", "components", "textures", "buildings", "maps", "fonts", "replays"];

pub fn folders_in_use(app_state: &AppState) -> Vec<(StoragePath, Depth)> {
    let own = FOLDERS.iter().filter_map(|folder| app_state.library.workspace.path(folder, ""));
    let mut folders: Vec<_> = own.map(|folder| (folder, Depth::Deep)).collect();
    let sources = app_state.editors.iter().flat_map(|editor| &editor.analysis.sources.files);
    for location in sources.map(|file| &file.location).chain([&app_state.scenario]) {
        let Some(path) = location.path() else { continue };
        let scenarios_own = (location.kind() == Some(DesignKind::Scenario)).then(|| path.with_extension(""));
        for folder in path.parent().into_iter().chain(scenarios_own) {
            if folders.iter().all(|(known, _)| *known != folder) {
                folders.push((folder, Depth::Shallow));
            }
        }
    }
    folders
}
