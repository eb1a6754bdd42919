//! The names that a scenario can use.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::Name;
use crate::design::{Design, DesignKind, PaintedMap};
use crate::game;
use crate::ui::app_state::AppState;
use crate::workspace::{IMAGE_EXTENSIONS, Location};

/// What the pull-downs offer.
#[derive(Default)]
pub struct Names {
    pub rovers: BTreeSet<Name>,
    pub textures: BTreeSet<Name>,
    pub scenarios: Vec<(Location, Arc<Design>)>,
    pub buildings: Vec<Location>,
}

impl Names {
    pub fn gather(app_state: &mut AppState, scenario: &Location) -> Self {
        let drafts = |app_state: &AppState, kind| -> Vec<(Location, Arc<Design>)> {
            let open = app_state.editors.iter().filter(|editor| editor.design().kind() == kind);
            open.map(|editor| (editor.file.location.clone(), editor.design().clone())).collect()
        };
        let kind = DesignKind::Rover;
        let workspace = &app_state.library.workspace;
        let open = drafts(app_state, kind).into_iter().map(|(location, _)| location);
        let reachable =
            open.filter(|rover| app_state.library.find(kind, rover.stem(), Some(scenario)).as_ref() == Ok(rover));
        let rovers = workspace.list_designs(kind, Some(scenario)).into_iter().chain(reachable);
        let images = IMAGE_EXTENSIONS.iter().flat_map(|extension| scenario.own_files(extension));
        let images = images.filter(|image| !PaintedMap::may_be_named(image.stem())).map(|image| image.stem().into());
        let mut names = Self {
            rovers: rovers.map(|rover| rover.stem().into()).collect(),
            textures: app_state.textures.names().cloned().chain(images).collect(),
            scenarios: drafts(app_state, DesignKind::Scenario),
            buildings: workspace.buildings(),
        };
        let (mut listed, _) = game::scenarios(&mut app_state.library);
        names.scenarios.retain(|(open, _)| listed.iter().all(|(location, _)| location != open));
        names.scenarios.append(&mut listed);
        names.scenarios.sort_by_key(|(location, _)| location.is_stock());
        names
    }
}
