//! Builds a scenario's terrain for a seed.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::base::{Random, math};
use crate::design::{ArenaPlan, BlockPlan, Feature, GreyMap, GroundPlan, Scatter, Start};
use crate::world::{BlockStyle, Ground, Prism, Terrain};

impl BlockPlan {
    pub fn prism(&self) -> Prism {
        let rear = self.ramp_from.unwrap_or(self.top);
        let top = (self.top + rear) / 2.0;
        let slope = (self.top - rear) / self.size.x;
        Prism {
            centre: self.at,
            axis: math::direction(self.heading),
            half: self.size / 2.0,
            base: self.base,
            top,
            slope,
        }
    }
}

impl GroundPlan {
    /// The height that a level of its map stands for.
    #[inline]
    pub fn height(&self, level: u16) -> f32 {
        let [low, high] = self.range;
        low + (high - low) * f32::from(level) / GreyMap::WHITE
    }

    pub fn shape(&self, size: Vec2, heights: &GreyMap) -> Ground {
        Ground::new(size, heights.points(), |point| self.height(heights.level(point)))
    }
}

/// Lifts a block onto the ground at `footing`. One that stands on the ground reaches down to its lowest corner.
pub(super) fn stood_on(ground: Option<&Ground>, footing: Vec2, block: Prism) -> Prism {
    let Some(ground) = ground else { return block };
    let level = ground.under(footing).height;
    let lowest = block.corners().map(|corner| ground.under(corner).height).into_iter().fold(level, f32::min);
    Prism { base: if block.base > 0.0 { level + block.base } else { lowest - 0.05 }, top: level + block.top, ..block }
}

impl ArenaPlan {
    /// The arena for rovers that together need `area` square metres. Scattered obstacles avoid `starts`.
    pub fn terrain(&self, ground: Option<Arc<Ground>>, area: f32, starts: &[Start], rng: &mut Random) -> Terrain {
        let layouts = self.layouts();
        let layout = (!layouts.is_empty()).then(|| layouts[rng.below(layouts.len())]);
        self.terrain_in(layout, ground, area, starts, rng)
    }

    /// As `terrain`, with the layout given and not left to chance.
    pub fn terrain_in(
        &self,
        layout: Option<u8>,
        ground: Option<Arc<Ground>>,
        area: f32,
        starts: &[Start],
        rng: &mut Random,
    ) -> Terrain {
        let size =
            self.size * if ground.is_some() { 1.0 } else { (area / self.size.element_product()).sqrt().max(1.0) };
        let piece = |footing: Vec2, feature: Option<Feature>, block: &BlockPlan| {
            (
                stood_on(ground.as_deref(), footing, block.prism()),
                BlockStyle { feature, colour: block.colour.map(|tint| tint.0) },
            )
        };
        let blocks = self.blocks.iter().filter(|block| block.is_in(layout));
        let mut pieces: Vec<_> = blocks.map(|block| piece(block.at, None, block)).collect();
        for building in &self.buildings {
            pieces.extend(building.features().iter().map(|(feature, block)| piece(building.at, Some(*feature), block)));
        }
        let clear_of_starts = |block: &Prism| {
            starts.iter().all(|start| block.nearest(start.at).distance(start.at) > 1.5 + 1.5 * start.shift)
        };
        let obstacles = self.scatter.iter().flat_map(|scatter| scattered(scatter, size, rng)).filter(clear_of_starts);
        pieces.extend(obstacles.map(|block| (stood_on(ground.as_deref(), block.centre, block), BlockStyle::default())));
        self.marked(Terrain::new(size, ground, pieces))
    }

    /// `terrain` with this arena's tracks and waypoints.
    pub(super) fn marked(&self, terrain: Terrain) -> Terrain {
        let stretches = self.tracks.iter().flat_map(|track| {
            track.points.windows(2).filter_map(|ends| {
                let half = Vec2::new(ends[0].distance(ends[1]), track.width) / 2.0;
                let axis = (ends[1] - ends[0]).try_normalize()?;
                Some(Prism { centre: ends[0].midpoint(ends[1]), axis, half, base: 0.0, top: 0.0, slope: 0.0 })
            })
        });
        terrain.with_marks(stretches.collect(), self.waypoints.clone())
    }
}

/// One obstacle somewhere in each cell of a lattice, so that they never wall off a corner.
fn scattered(scatter: &Scatter, size: Vec2, rng: &mut Random) -> Vec<Prism> {
    let cells = (size / scatter.area_each.sqrt()).round().max(Vec2::ONE);
    let pitch = size / cells;
    let obstacle = |cell: Vec2| {
        let half = Vec2::new(rng.between(scatter.sides[0], scatter.sides[1]), scatter.sides[0]) / 2.0;
        let play = (pitch / 2.0 - half.length() - 1.0).max(Vec2::ZERO);
        let centre = (cell + 0.5) * pitch - size / 2.0 + Vec2::new(rng.spread(play.x), rng.spread(play.y));
        Prism {
            centre,
            axis: math::direction(45.0 * rng.below(4) as f32),
            half,
            base: 0.0,
            top: scatter.top,
            slope: 0.0,
        }
    };
    lattice(cells.as_ivec2()).map(|cell| cell.as_vec2()).map(obstacle).collect()
}

pub(super) fn lattice(cells: IVec2) -> impl Iterator<Item = IVec2> {
    (0..cells.y).flat_map(move |row| (0..cells.x).map(move |column| IVec2::new(column, row)))
}
