//! Which chassis can cross which ground, and the slope map that shows it.

use glam::{UVec2, Vec2};
use image::RgbImage;

use crate::base::Colour;
use crate::catalog::Drive;
use crate::world::{Ground, Prism, STEP_HEIGHT, Support, Terrain};

/// The height of the lowest stock chassis. In deeper water it drowns, and under a lower roof it doesn't fit.
pub(super) const ROVER_HEIGHT: f32 = 0.5;

/// Who can drive over a place, in any direction and unharmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passability {
    All,
    WheelsAndTreads,
    Treads,
    TreadsAndHovers,
    Hovers,
    Nobody,
    /// A wall, a ramp or a raised floor hides the ground.
    BuiltOn,
}

impl Passability {
    /// Each with its colour on the map, and what it means. The colours differ in greyscale too.
    pub const KEY: [(Self, Colour, &str); 7] = [
        (Self::All, [150, 235, 150], "Every chassis"),
        (Self::WheelsAndTreads, [235, 190, 50], "Wheels and treads"),
        (Self::Treads, [230, 115, 30], "Treads only"),
        (Self::TreadsAndHovers, [60, 190, 200], "Treads and hovers"),
        (Self::Hovers, [50, 100, 220], "Hovers only"),
        (Self::Nobody, [160, 20, 40], "None"),
        (Self::BuiltOn, [30, 32, 38], "Built on"),
    ];

    #[inline]
    pub fn over(ground: Support) -> Self {
        let climbs = |drive: Drive| ground.slope.length() <= drive.steepest();
        let rolls = |drive| climbs(drive) && ground.height >= -ROVER_HEIGHT;
        match (rolls(Drive::Wheeled), rolls(Drive::Treaded), ground.height < 0.0 || climbs(Drive::Hover)) {
            (true, _, true) => Self::All,
            (true, _, false) => Self::WheelsAndTreads,
            (false, true, true) => Self::TreadsAndHovers,
            (false, true, false) => Self::Treads,
            (false, false, true) => Self::Hovers,
            (false, false, false) => Self::Nobody,
        }
    }

    pub fn colour(self) -> Colour {
        Self::KEY[self as usize].1
    }
}

/// Whether a block is in the way of a rover whose underside is at `height` over `at`.
pub(super) fn is_in_the_way(block: &Prism, at: Vec2, height: f32) -> bool {
    block.covers(at) && block.base < height + ROVER_HEIGHT && block.top_at(at) > height + STEP_HEIGHT
}

/// One pixel for each point of the height map, with north at the top. Doors count as open.
pub fn slope_map(terrain: &Terrain, ground: &Ground) -> RgbImage {
    let last = ground.points() - 1;
    let corner = terrain.half_size() * Vec2::new(-1.0, 1.0);
    let pitch = -2.0 * corner / last.as_vec2();
    let place = |x: u32, y: u32| corner + UVec2::new(x, y).as_vec2() * pitch;
    let mut map =
        RgbImage::from_fn(last.x + 1, last.y + 1, |x, y| Passability::over(ground.under(place(x, y))).colour().into());
    for (block, _) in terrain.scenery() {
        // A wall that is thinner than a pixel must not fall between two.
        let block = Prism { half: block.half.max(Vec2::splat(pitch.abs().max_element() / 2.0)), ..block };
        let middle = (block.centre - corner) / pitch;
        let reach = block.reach() / pitch.abs() + 1.0;
        let [low, high] = [middle - reach, middle + reach].map(|pixel| pixel.as_uvec2().min(last));
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            if is_in_the_way(&block, place(x, y), terrain.level(place(x, y))) {
                map[(x, y)] = Passability::BuiltOn.colour().into();
            }
        }
    }
    map
}
