//! The parts and LSIs that a sheet can use.

use std::collections::HashMap;
use std::sync::Arc;

use super::assets::Assets;
use super::documents::Documents;
use crate::catalog::{Component, Family, Flow};
use crate::design::{Design, DesignKind};
use crate::workspace::Location;

/// A referee has no hardware, and a rover none of a referee's parts.
pub fn suits(component: &Component, is_on_referee: bool) -> bool {
    let is_for_rovers = component.hardware.is_some() || component.flow == Flow::Interconnect;
    if is_on_referee { !is_for_rovers } else { component.family != Family::Referee }
}

/// The LSIs that the design at `user` can use, as the palette offers them.
pub fn usable_lsis(assets: &mut Assets, documents: &Documents, user: &Location, is_on_referee: bool) -> Vec<Component> {
    let mut locations = assets.library.workspace.list_designs(DesignKind::Lsi, Some(user));
    let drafts = documents
        .iter()
        .filter(|editor| editor.design().kind() == DesignKind::Lsi)
        .map(|editor| editor.file.location.clone());
    locations.splice(
        ..0,
        drafts.filter(|draft| assets.library.find(DesignKind::Lsi, draft.stem(), Some(user)).as_ref() == Ok(draft)),
    );
    locations.sort_by(|a, b| a.stem().cmp(b.stem()));
    locations.dedup_by(|later, earlier| later.stem() == earlier.stem());

    let is_out_of_place = |design: &Design| {
        let mut kinds = design.sheet.parts.values().filter_map(|part| assets.catalog.component(part.kind.name()));
        kinds.any(|component| !suits(component, is_on_referee))
    };
    let mut fitting = Vec::new();
    for location in &locations {
        match assets.library.load(location, DesignKind::Lsi) {
            Ok(design) if is_out_of_place(&design) => {}
            Ok(design) => fitting.push((location, design)),
            Err(problem) => log::debug!("an LSI is left out of the palette: {problem}"),
        }
    }
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    for (_, design) in &fitting {
        *namesakes.entry(&design.name).or_default() += 1;
    }
    let chip = |(location, design): &(&Location, Arc<Design>)| {
        let chip = Component::of_lsi(location.stem(), design);
        // A pruned copy has its original's name, so it goes by its file's.
        let is_ambiguous = namesakes[&*design.name] > 1 && !location.is_stock();
        Component { title: if is_ambiguous { chip.kind.clone() } else { chip.title.clone() }, ..chip }
    };
    fitting.iter().map(chip).collect()
}
