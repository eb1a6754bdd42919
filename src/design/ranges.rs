//! What the numbers of an arena may be. Reading a file and the editor's controls both keep to these.

use std::ops::RangeInclusive;

use crate::base::limits::ARENA_SIDE;

type Metres = RangeInclusive<f32>;
type SquareMetres = RangeInclusive<f32>;

pub const DEGREES: RangeInclusive<f32> = -360.0..=360.0;
pub const ARENA_SIZE: Metres = 4.0..=ARENA_SIDE;
pub const AREA_PER_ROVER: SquareMetres = 6.0..=1000.0;
pub const GROUND_LEVEL: Metres = -50.0..=100.0;
/// Above the ground.
pub const HEIGHT: Metres = 0.0..=100.0;
pub const LAYER_TILE: Metres = 0.1..=ARENA_SIDE;
pub const BLOCK_SIZE: Metres = 0.01..=ARENA_SIDE;
pub const SCATTER_SIZE: Metres = 0.1..=20.0;
pub const SCATTER_AREA: SquareMetres = 10.0..=ARENA_SIDE * ARENA_SIDE;
pub const ZONE_SIZE: Metres = 0.1..=ARENA_SIDE;
pub const TRACK_WIDTH: Metres = 0.05..=20.0;
pub const BUILDING_TILE: Metres = 0.5..=20.0;
pub const WALL_HEIGHT: Metres = 0.3..=100.0;
