//! The names that a scenario can use.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::app::ModelView;
use crate::base::Name;
use crate::design::{Design, DesignKind, PaintedMap};
use crate::game;
use crate::render::Textures;
use crate::workspace::{IMAGE_EXTENSIONS, Location};

/// What the pull-downs offer.
#[derive(Default)]
pub struct NameChoices {
    pub rovers: BTreeSet<Name>,
    pub textures: BTreeSet<Name>,
    pub scenarios: Vec<(Location, Arc<Design>)>,
    pub buildings: Vec<Location>,
}

impl NameChoices {
    pub fn gather(model: &mut ModelView, textures: &Textures, scenario: &Location) -> Self {
        let drafts = |model: &ModelView, kind| -> Vec<(Location, Arc<Design>)> {
            let open = model.documents().iter().filter(|editor| editor.design().kind() == kind);
            open.map(|editor| (editor.file.location.clone(), editor.design().clone())).collect()
        };
        let kind = DesignKind::Rover;
        let workspace = &model.library.workspace;
        let open = drafts(model, kind).into_iter().map(|(location, _)| location);
        let reachable =
            open.filter(|rover| model.library.find(kind, rover.stem(), Some(scenario)).as_ref() == Ok(rover));
        let rovers = workspace.list_designs(kind, Some(scenario)).into_iter().chain(reachable);
        let images = IMAGE_EXTENSIONS.iter().flat_map(|extension| scenario.own_files(extension));
        let images = images.filter(|image| !PaintedMap::may_be_named(image.stem())).map(|image| image.stem().into());
        let mut names = Self {
            rovers: rovers.map(|rover| rover.stem().into()).collect(),
            textures: textures.names().cloned().chain(images).collect(),
            scenarios: drafts(model, DesignKind::Scenario),
            buildings: workspace.buildings(),
        };
        let (mut listed, _) = game::scenarios(model.library);
        names.scenarios.retain(|(open, _)| listed.iter().all(|(location, _)| location != open));
        names.scenarios.append(&mut listed);
        names.scenarios.sort_by_key(|(location, _)| location.is_stock());
        names
    }
}
