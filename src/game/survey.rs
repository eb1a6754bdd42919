//! Warnings about a scenario that runs, but surely not as was meant.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::arena::{lattice, stood_on};
use super::passability::{ROVER_HEIGHT, is_in_the_way};
use crate::base::Diagnostic;
use crate::design::{Scenario, Strength, Thing};
use crate::wiring::Analysis;
use crate::world::Terrain;

/// Metres between two rovers' middles within which ordinary hulls overlap, whichever way they face.
const HULL_WIDTH: f32 = 0.95;

/// A place that the scenario gives to a rover.
struct StartSpot {
    thing: Thing,
    name: String,
    at: Vec2,
    z: f32,
    /// It is taken only against opponents of this strength.
    strength: Option<Strength>,
    /// A design that is there only to be built stands nowhere.
    is_taken: bool,
}

impl StartSpot {
    fn overlaps(&self, other: &Self) -> bool {
        let play_together = self.strength.is_none() || other.strength.is_none() || self.strength == other.strength;
        play_together && self.at.distance(other.at) < HULL_WIDTH && (self.z - other.z).abs() < ROVER_HEIGHT
    }
}

fn spots(rules: &Scenario) -> Vec<StartSpot> {
    let mut spots = Vec::new();
    for (index, start) in rules.starts.iter().enumerate() {
        let name = format!("start {}", index + 1);
        spots.push(StartSpot {
            thing: Thing::Start(index),
            name,
            at: start.at,
            z: start.z,
            strength: None,
            is_taken: true,
        });
    }
    for (index, own) in rules.opponents.iter().enumerate() {
        if let Some(at) = own.at {
            let thing = Thing::Opponent(index);
            let name = format!("the opponent `{}`", own.rover);
            spots.push(StartSpot { thing, name, at, z: own.z, strength: own.strength, is_taken: own.count > 0 });
        }
    }
    spots
}

/// Each spot that overlaps an earlier one, with that one.
fn overlaps(spots: &[StartSpot]) -> Vec<(&StartSpot, &StartSpot)> {
    // Only spots that overlap none are kept, so a square holds few however many are put in one place.
    let mut squares: FxHashMap<IVec2, Vec<&StartSpot>> = FxHashMap::default();
    let mut found = Vec::new();
    for spot in spots.iter().filter(|spot| spot.is_taken) {
        let square = (spot.at / HULL_WIDTH).floor().as_ivec2();
        let around = lattice(IVec2::splat(3)).filter_map(|offset| squares.get(&square.saturating_add(offset - 1)));
        match around.flatten().find(|earlier| earlier.overlaps(spot)).copied() {
            Some(earlier) => found.push((spot, earlier)),
            None => squares.entry(square).or_default().push(spot),
        }
    }
    found
}

/// Each warning, with the thing that it is about.
pub fn survey(referee: &Analysis, terrain: &Terrain) -> Vec<(Diagnostic, Option<Thing>)> {
    let Some(rules) = referee.design().scenario() else { return Vec::new() };
    let mut found = Vec::new();
    let mut warn = |cause: String, help: &str, thing| found.push((Diagnostic::warning(cause).help(help), thing));
    if rules.challenge && !referee.netlist.nodes.iter().any(|node| node.component.declares_winner) {
        warn("this mission can't be won".into(), "in the referee, wire something to a Win", None);
    }
    let spots = spots(rules);
    // The terrain has only one of the layouts.
    let mut blocks: Vec<_> = terrain.scenery().map(|(block, _)| block).collect();
    for block in rules.arena.blocks.iter().filter(|block| block.layout.is_some()) {
        blocks.push(stood_on(terrain.ground(), block.at, block.prism()));
    }
    for StartSpot { thing, name, at, z, .. } in &spots {
        let level = terrain.level(*at);
        if blocks.iter().any(|block| is_in_the_way(block, *at, level.max(0.0) + z)) {
            let help = "move it, or give it a height to stand on top";
            warn(format!("{name} is inside a wall or a block"), help, Some(*thing));
        } else if level < -ROVER_HEIGHT && *z == 0.0 {
            warn(format!("{name} is in deep water"), "all but hovers and flyers drown there", Some(*thing));
        }
    }
    for (spot, earlier) in overlaps(&spots) {
        let cause = format!("{} is on top of {}", spot.name, earlier.name);
        warn(cause, "move them a metre apart, or their rovers start inside each other", Some(spot.thing));
    }
    found
}
