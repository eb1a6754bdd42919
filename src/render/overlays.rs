//! What is laid over the ground to explain a match: the fog of war, and pressure.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::Frame;
use crate::game::Sight;
use crate::world::{PressureMap, Terrain};

/// The side of a patch in metres, until the arena would take more of them than this each way.
const PATCH: f32 = 0.75;
const MOST_PATCHES: f32 = 96.0;
/// Above the ground, and above what is painted on it.
const LIFT: f32 = 0.07;
/// Ground counts as in sight where a rover on it would be.
const ROVER_MIDDLE: f32 = 0.25;
const FOG: Vec4 = Vec4::new(0.002, 0.003, 0.008, 0.86);
const FRIENDLY: Vec4 = Vec4::new(0.02, 0.36, 0.2, 0.6);
const HOSTILE: Vec4 = Vec4::new(0.6, 0.03, 0.02, 0.6);
/// The pressure at which a colour is half as strong as it gets.
const HALF_SHADE: f32 = 2.0;

impl Frame {
    pub fn draw_fog(&mut self, terrain: &Terrain, sight: &Sight) {
        self.wash(terrain, |ground| if sight.covers(ground + Vec3::Z * ROVER_MIDDLE) { Vec4::ZERO } else { FOG });
    }

    pub fn draw_pressure(&mut self, terrain: &Terrain, map: &PressureMap) {
        self.wash(terrain, |ground| {
            let pressure = map.forces_at(ground.truncate()).pressure();
            (if pressure > 0.0 { FRIENDLY } else { HOSTILE }) * pressure.abs() / (pressure.abs() + HALF_SHADE)
        });
        for at in map.hostiles() {
            self.ring(on_ground(terrain, at) + Vec3::Z * 2.0 * LIFT, [0.7, 0.95], [HOSTILE * 1.6; 2]);
        }
    }

    /// Tints the whole floor, blending between the colours at the corners of its patches.
    fn wash(&mut self, terrain: &Terrain, colour_at: impl Fn(Vec3) -> Vec4) {
        let half = terrain.half_size();
        let patches = (2.0 * half / PATCH).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_PATCHES));
        let row = |y: u32| -> Vec<(Vec3, Vec4)> {
            let corner = |x: u32| on_ground(terrain, (UVec2::new(x, y).as_vec2() / patches * 2.0 - 1.0) * half);
            (0..=patches.x as u32).map(corner).map(|ground| (ground + Vec3::Z * LIFT, colour_at(ground))).collect()
        };
        let mut south = row(0);
        for north in (1..=patches.y as u32).map(row) {
            let corners =
                south.windows(2).zip(north.windows(2)).map(|(south, north)| [south[0], south[1], north[1], north[0]]);
            corners
                .filter(|corners| corners.iter().any(|(_, colour)| colour.w > 0.0))
                .for_each(|corners| self.patch(corners));
            south = north;
        }
    }
}

fn on_ground(terrain: &Terrain, at: Vec2) -> Vec3 {
    at.extend(terrain.level(at).max(0.0))
}
