//! What is laid over the ground to explain a match: the fog of war, and pressure.

use glam::{IVec2, Vec2, Vec3, Vec4};

use super::Frame;
use crate::game::Sight;
use crate::parts::PressureMap;
use crate::world::Terrain;

/// The side of a patch in metres, until the arena would take more of them than this each way.
const PATCH: f32 = 0.75;
const MOST_PATCHES: f32 = 96.0;
/// Above the ground, and above what is painted on it.
const LIFT: f32 = 0.07;
/// Ground counts as in sight where a rover on it would be.
const ROVER_MIDDLE: f32 = 0.25;
const FOG: Vec4 = Vec4::new(0.002, 0.003, 0.008, 0.86);
const FRIENDLY: Vec4 = Vec4::new(0.01, 0.26, 0.13, 0.5);
const HOSTILE: Vec4 = Vec4::new(0.45, 0.02, 0.015, 0.5);
const KNOWN_HOSTILE: Vec4 = Vec4::new(0.9, 0.05, 0.04, 0.9);
/// The pressure at which a colour is half as strong as it gets.
const HALF_SHADE: f32 = 2.0;

impl Frame {
    /// Pressure lies under the fog, and the rings of known enemies over it.
    pub fn draw_overlays(&mut self, terrain: &Terrain, sight: Option<&Sight>, map: Option<&PressureMap>) {
        if let Some(map) = map {
            self.tint_ground(terrain, |ground| {
                let pressure = map.forces_at(ground.truncate()).pressure();
                (if pressure > 0.0 { FRIENDLY } else { HOSTILE }) * pressure.abs() / (pressure.abs() + HALF_SHADE)
            });
        }
        if let Some(sight) = sight {
            self.tint_ground(
                terrain,
                |ground| if sight.covers(ground + Vec3::Z * ROVER_MIDDLE) { Vec4::ZERO } else { FOG },
            );
        }
        for at in map.into_iter().flat_map(PressureMap::hostiles) {
            self.ring(on_ground(terrain, at) + Vec3::Z * 2.0 * LIFT, [0.8, 1.0], [KNOWN_HOSTILE; 2]);
        }
    }

    /// Tints the whole floor, blending between the colours at the corners of its patches.
    fn tint_ground(&mut self, terrain: &Terrain, colour_at: impl Fn(Vec3) -> Vec4) {
        let half = terrain.half_size();
        let patches = (2.0 * half / PATCH).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_PATCHES)).as_ivec2();
        let cells = |last: IVec2| (0..=last.y).flat_map(move |y| (0..=last.x).map(move |x| IVec2::new(x, y)));
        let ground = |cell: IVec2| on_ground(terrain, (cell.as_vec2() / patches.as_vec2() * 2.0 - 1.0) * half);
        let index = |cell: IVec2| cell.clamp(IVec2::ZERO, patches).dot(IVec2::new(1, patches.x + 1)) as usize;
        let places: Vec<Vec3> = cells(patches).map(ground).collect();
        let mut colours: Vec<Vec4> = places.iter().copied().map(colour_at).collect();
        // A blur each way, or the edge of the fog would be a staircase.
        for step in [IVec2::X, IVec2::Y] {
            let blurred =
                |cell: IVec2| [cell - step, cell, cell + step].map(|near| colours[index(near)]).iter().sum::<Vec4>();
            colours = cells(patches).map(|cell| blurred(cell) / 3.0).collect();
        }
        for cell in cells(patches - 1) {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| index(cell + corner));
            if corners.iter().any(|&corner| colours[corner].w > 0.0) {
                self.patch(corners.map(|corner| (places[corner] + Vec3::Z * LIFT, colours[corner])));
            }
        }
    }
}

fn on_ground(terrain: &Terrain, at: Vec2) -> Vec3 {
    at.extend(terrain.footing(at))
}
