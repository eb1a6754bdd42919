//! Warnings about a scenario that runs, but surely not as was meant.

use super::passage::{ROVER_HEIGHT, is_in_the_way};
use crate::base::Diagnostic;
use crate::design::Thing;
use crate::wiring::Analysis;
use crate::world::Terrain;

/// Each warning, with the thing that it is about.
pub fn survey(referee: &Analysis, terrain: &Terrain) -> Vec<(Diagnostic, Option<Thing>)> {
    let Some(rules) = referee.design().scenario() else { return Vec::new() };
    let mut found = Vec::new();
    let mut warn = |cause: String, help: &str, thing| found.push((Diagnostic::warning(cause).help(help), thing));
    if rules.challenge && !referee.netlist.nodes.iter().any(|node| &*node.component.kind == "win") {
        warn("this mission can't be won".into(), "in the referee, wire something to a Win", None);
    }
    let starts = rules
        .starts
        .iter()
        .enumerate()
        .map(|(index, start)| (Thing::Start(index), format!("start {}", index + 1), start.at, start.z));
    let opponents = rules.opponents.iter().enumerate().filter_map(|(index, own)| {
        Some((Thing::Opponent(index), format!("the opponent `{}`", own.rover), own.at?, own.z))
    });
    for (thing, name, at, z) in starts.chain(opponents) {
        let level = terrain.level(at);
        if terrain.scenery().any(|(block, _)| is_in_the_way(&block, at, level.max(0.0) + z)) {
            warn(
                format!("{name} is inside a wall or a block"),
                "move it, or give it a height to stand on top",
                Some(thing),
            );
        } else if level < -ROVER_HEIGHT && z == 0.0 {
            warn(format!("{name} is in deep water"), "all but hovers and flyers drown there", Some(thing));
        }
    }
    found
}
