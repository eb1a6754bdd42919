//! The ring that closes in on a battle, and the burning floor outside it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::frame::Frame;

const STEPS: u32 = 160;
const LIFT: f32 = 0.04;
const CURTAIN_HEIGHT: f32 = 1.3;
const GLOW: Vec4 = Vec4::new(1.1, 0.2, 0.05, 0.25);
const FLOOR: Vec4 = Vec4::new(0.2, 0.02, 0.0, 0.3);

impl Frame {
    /// Only what lies inside the fence is drawn.
    pub(super) fn draw_closing_ring(&mut self, radius: f32, half_size: Vec2) {
        for step in 0..STEPS {
            let ways = [step, step + 1].map(|step| Vec2::from_angle(step as f32 / STEPS as f32 * TAU));
            let fence = ways.map(|way| (half_size / way.abs()).min_element());
            if fence[0].max(fence[1]) <= radius {
                continue;
            }
            let inner = [0, 1].map(|edge| (ways[edge] * radius.min(fence[edge])).extend(LIFT));
            let outer = [0, 1].map(|edge| (ways[edge] * fence[edge]).extend(LIFT));
            self.band([inner, outer], [FLOOR; 2]);
            self.band([inner, inner.map(|foot| foot + Vec3::Z * CURTAIN_HEIGHT)], [GLOW, Vec4::ZERO]);
        }
    }
}
