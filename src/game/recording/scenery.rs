//! The arena as the seed made it, since later rules may make another of the same seed.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::Colour;
use crate::design::Feature;
use crate::game::Setup;
use crate::world::{BlockStyle, Prism, Terrain};

/// Blocks past this many are left out.
const MOST_BLOCKS: usize = 200_000;
/// No arena reaches this far, in metres.
const FARTHEST: f32 = 1e5;

/// The floor's size and the blocks of a [`super::Recording`].
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Scenery {
    size: Vec2,
    /// A block's centre, axis, half size, base, top and slope, and how it looks.
    blocks: Vec<([f32; 9], Option<Feature>, Option<Colour>)>,
}

impl Scenery {
    pub fn of(terrain: &Terrain) -> Self {
        let door = |door: &crate::world::Door| {
            (door.shut, BlockStyle { feature: Some(Feature::Door(door.name)), colour: None })
        };
        let blocks = terrain.doors().iter().map(door).chain(terrain.scenery()).take(MOST_BLOCKS);
        let row = |(Prism { centre, axis, half, base, top, slope }, look): (Prism, BlockStyle)| {
            ([centre.x, centre.y, axis.x, axis.y, half.x, half.y, base, top, slope], look.feature, look.colour)
        };
        Self { size: terrain.half_size() * 2.0, blocks: blocks.map(row).collect() }
    }

    /// `None` if its numbers are those of no arena.
    pub fn terrain(&self, setup: &Setup) -> Option<Terrain> {
        if !self.size.to_array().iter().all(|side| (1.0..FARTHEST).contains(side)) {
            return None;
        }
        let mut pieces = Vec::new();
        for &(numbers, feature, colour) in &self.blocks {
            let [x, y, axis_x, axis_y, half_x, half_y, base, top, slope] = numbers;
            let centre = Vec2::new(x, y);
            let axis = Vec2::new(axis_x, axis_y);
            let half = Vec2::new(half_x, half_y);
            if !numbers.iter().all(|number| number.abs() < FARTHEST)
                || !axis.is_normalized()
                || half.min_element() < 0.0
            {
                return None;
            }
            pieces.push((Prism { centre, axis, half, base, top, slope }, BlockStyle { feature, colour }));
        }
        Some(setup.scenario().arena.marked(Terrain::new(self.size, setup.ground.clone(), pieces)))
    }
}
