//! Where a new part goes, and in what form.

use crate::base::Diagnostic;
use crate::catalog::{Component, Flow};
use crate::design::{Design, Facing, Part};
use crate::wiring::{Analysis, MountPlace, Mounting};

/// The free place nearest the middle of the nose, where most hardware works best.
pub fn best_cell(mounting: &Mounting, footprint: [i32; 2]) -> Option<[i32; 2]> {
    let merit = |at: &[i32; 2]| {
        let position = mounting.chassis.position_of(*at, footprint);
        position.x - 3.0 * position.y.abs()
    };
    mounting.free_cells(footprint).max_by(|a, b| merit(a).total_cmp(&merit(b)))
}

/// A part as it comes out of the palette. A rotor faces up, since any other way is fatal on the ground.
pub fn fresh_part(component: &Component) -> Part {
    let is_rotor = component.hardware.as_ref().is_some_and(|hardware| hardware.is_rotor);
    Part { facing: if is_rotor { Facing::Up } else { Facing::Front }, ..Part::of_kind(&component.kind) }
}

/// A part of this kind as a design takes it: hardware gets cells, or in an LSI an Interconnect.
pub fn part_for(analysis: &Analysis, component: &Component) -> Result<Part, Diagnostic> {
    let fresh = fresh_part(component);
    match (&component.hardware, &analysis.mounting) {
        _ if component.flow == Flow::Chip => Ok(Part::of_lsi(&component.kind)),
        (Some(_), _) if analysis.design().lsi().is_some() => {
            Ok(Part { hardware: Some(component.kind.clone()), facing: fresh.facing, ..Part::of_kind("interconnect") })
        }
        (Some(hardware), Some(mounting)) => {
            let no_room = || {
                Diagnostic::error(format!("there is no room for the {}", component.title))
                    .help("remove a part, or take a larger chassis")
            };
            let at = best_cell(mounting, fresh.facing.footprint(hardware.cells)).ok_or_else(no_room)?;
            Ok(Part { at: Some(at), ..fresh })
        }
        _ => Ok(Part::of_kind(&component.kind)),
    }
}

/// Gives automatically placed hardware the cells that it has now, so that it stays put as others move.
pub fn fix_cells(design: &mut Design, mounting: &Mounting) {
    for mounted in &mounting.parts {
        if let (MountPlace::Deck(at), Some(part)) = (mounted.place, design.sheet.parts.get_mut(&mounted.name)) {
            part.at = Some(at);
        }
    }
}
