//! Keeps the analyses up to date: with edits here at once, and with other programs' now and then.

use std::sync::Arc;

use super::{AppState, POLL_SECONDS, stock_copies};
use crate::app::lsi_list::usable_lsis;
use crate::catalog::Component;
use crate::design::DesignKind;
use crate::platform::{Depth, StoragePath};

const FOLDERS: [&str; 9] =
    ["rovers", "lsi", "scenarios", "components", "textures", "buildings", "maps", "fonts", "replays"];

/// The last look at the workspace's files.
#[derive(Default)]
pub(super) struct LastPoll {
    /// In seconds. `None` before the first.
    at: Option<f64>,
    /// How many documents were open. Opening another brings the next look forward.
    documents: usize,
    /// The LSIs that the document on screen could use.
    pub lsis: Vec<Component>,
    pub folders_in_use: Arc<[(StoragePath, Depth)]>,
}

pub(super) fn refresh(state: &mut AppState, now: f64) {
    let documents = state.documents.ids().len();
    if state.last_poll.documents == documents && state.last_poll.at.is_some_and(|then| now - then < POLL_SECONDS) {
        return analyse_edits(state);
    }
    stock_copies::copy_edited_stock(state);
    if state.saving.is_none() {
        for id in state.documents.ids() {
            state.documents[id].follow_file();
        }
    }
    follow_component_files(state);
    state.assets.check_texture_files();
    state.documents.analyse_changed(&mut state.assets);
    let user = state.editor().file.location.clone();
    let lsis = usable_lsis(&mut state.assets, &state.documents, &user, state.navigation.is_on_referee());
    state.last_poll = LastPoll { at: Some(now), documents, lsis, folders_in_use: folders_in_use(state).into() };
}

pub(super) fn analyse_edits(state: &mut AppState) {
    if !state.documents.are_analysed() {
        stock_copies::copy_edited_stock(state);
        state.documents.analyse_changed(&mut state.assets);
    }
}

/// Takes in the hardware that the workspace has now.
pub(super) fn follow_component_files(state: &mut AppState) {
    if let Some(problems) = state.assets.reload_changed_catalog() {
        state.notices.report_each(problems);
        state.documents.analyse_all(&state.assets.catalog);
    }
}

fn folders_in_use(state: &AppState) -> Vec<(StoragePath, Depth)> {
    let own = FOLDERS.iter().filter_map(|folder| state.workspace().path(folder, ""));
    let mut folders: Vec<_> = own.map(|folder| (folder, Depth::Deep)).collect();
    let sources = state.documents.iter().flat_map(|editor| &editor.analysis.sources.files);
    for location in sources.map(|file| &file.location).chain([&state.scenario.location]) {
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
