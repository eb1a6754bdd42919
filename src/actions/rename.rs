//! Renames a part, so that the links of every rover follow.

use crate::design::Design;
use crate::wiring::{Analysis, Placed};

/// Renames a part of the design's own sheet. An LSI's Interconnects answer to their old paths too.
pub fn rename_part(design: &mut Design, analysis: &Analysis, from: &str, to: &str) -> Result<(), String> {
    design.sheet.rename_part(from, to)?;
    if from != to && may_be_linked(analysis, from) {
        design.note_moves([(from.into(), to.into())]);
    }
    Ok(())
}

/// Whether the part at `path` is an Interconnect or holds one. A part in error may do either.
pub(super) fn may_be_linked(analysis: &Analysis, path: &str) -> bool {
    analysis.netlist.placed_at(&analysis.sources, path).is_some_and(|placed| holds_interconnect(analysis, placed))
}

fn holds_interconnect(analysis: &Analysis, placed: Placed) -> bool {
    match placed {
        Placed::Interconnect(_) | Placed::Nothing => true,
        Placed::Node(_) | Placed::Ports(_) => false,
        Placed::Instance(instance) => {
            analysis.netlist.instances[instance as usize].parts.iter().any(|&part| holds_interconnect(analysis, part))
        }
    }
}
