//! Height, pitch and roll: what holds a body up, and what it does when nothing does.

use glam::{Vec2, Vec3};

use super::{Body, GRAVITY, Prism, STEP_HEIGHT, World};
use crate::base::{RoverId, TICK_SECONDS, math};

/// Radians a second at which a body on the ground comes to lie flat on it.
const SETTLING_RATE: f32 = 3.0;
const TILT_DRAG: f32 = 1.0;
const CLIMB_DRAG: f32 = 0.3;
const CEILING: f32 = 200.0;

/// A surface that can be rested on: the floor, the top of a block, or another rover.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Support {
    pub height: f32,
    pub slope: Vec2,
}

impl Support {
    /// Takes the top of `prism` instead, if that is higher and `point` is above it or within a step of it.
    #[inline]
    pub(super) fn raise_to(&mut self, prism: &Prism, point: Vec3) {
        let height = prism.top_at(point.truncate());
        if height > self.height && height <= point.z + STEP_HEIGHT && prism.covers(point.truncate()) {
            *self = Self { height, slope: prism.axis * prism.slope };
        }
    }
}

impl World {
    /// The highest surface under `point`, other than the rover `ignoring`.
    #[inline]
    pub fn support(&self, point: Vec3, ignoring: Option<RoverId>) -> Support {
        let mut support = self.terrain.support(point);
        if point.z > 0.0 {
            let at = point.truncate();
            self.rovers.visit(at - self.widest, at + self.widest, |&(_, id)| {
                if Some(id) != ignoring && self.body(id).is_alive() {
                    support.raise_to(&self.body(id).hull(), point);
                }
            });
        }
        support
    }

    pub(super) fn settle(&mut self) {
        // Those on the bare floor can rest on no other rover. The rest all look before any of them moves.
        let aloft = (0..).zip(&self.bodies).filter(|(_, body)| body.is_alive() && body.position.z > 0.0);
        let supports: Vec<Support> = aloft.map(|(id, body)| self.support(body.foothold(), Some(id))).collect();
        let mut supports = supports.into_iter();
        for body in self.bodies.iter_mut().filter(|body| body.is_alive()) {
            let found = if body.position.z > 0.0 { supports.next() } else { None };
            body.fall_toward(found.unwrap_or_else(|| self.terrain.support(body.foothold())));
            body.update_basis();
        }
    }
}

impl Body {
    /// Where to look for support from: up a slope, that is where the last step has brought it.
    #[inline]
    fn foothold(&self) -> Vec3 {
        self.position + Vec3::Z * (self.ground.unwrap_or_default().dot(self.velocity) * TICK_SECONDS).max(0.0)
    }

    #[inline]
    fn fall_toward(&mut self, support: Support) {
        self.climb = (self.climb - GRAVITY * TICK_SECONDS) * (1.0 - CLIMB_DRAG * TICK_SECONDS);
        let height = self.position.z + self.climb * TICK_SECONDS;
        // Wheels follow the ground down a slope or a step, unless thrust is lifting them off it.
        let clings = self.ground.is_some() && self.climb <= 0.0 && self.position.z - support.height <= STEP_HEIGHT;
        if height <= support.height || clings {
            self.rest_on(support);
            return;
        }
        if let Some(slope) = self.ground.take() {
            self.climb += slope.dot(self.velocity);
        }
        self.position.z = (self.position.z + self.climb * TICK_SECONDS).clamp(support.height, CEILING);
        self.tilt_rate *= 1.0 - TILT_DRAG * TICK_SECONDS;
        self.tilt = (self.tilt + self.tilt_rate * TICK_SECONDS)
            .map(|angle| math::wrap_degrees_f32(angle.to_degrees()).to_radians());
    }

    #[inline]
    fn rest_on(&mut self, support: Support) {
        (self.position.z, self.ground) = (support.height, Some(support.slope));
        (self.climb, self.tilt_rate) = (0.0, Vec2::ZERO);
        if support.slope != Vec2::ZERO || self.tilt != Vec2::ZERO {
            let rise = self.along_and_across(support.slope);
            let flat = Vec2::new(libm::atanf(rise.y), -libm::atanf(rise.x));
            self.tilt = self.tilt.move_towards(flat, SETTLING_RATE * TICK_SECONDS);
        }
    }
}
