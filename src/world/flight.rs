//! Height, pitch and roll: what holds a body up, and what it does when nothing does.

use glam::{Vec2, Vec3};

use super::{Body, DamageCause, Effect, Events, GRAVITY, Hit, Prism, STEP_HEIGHT, World};
use crate::base::{RoverId, TICK_SECONDS, math};
use crate::catalog::Drive;

/// Radians a second at which a body on the ground comes to lie flat on it.
const SETTLING_RATE: f32 = 3.0;
const TILT_DRAG: f32 = 1.0;
const CLIMB_DRAG: f32 = 0.3;
const CEILING: f32 = 200.0;
/// A landing hurts above this many metres a second, and destroys any rover at `FATAL_LANDING`.
const SOFT_LANDING: f32 = 4.0;
const FATAL_LANDING: f32 = 13.0;
/// The share of its health that a rover loses by coming down on its side or its back.
const OVERTURN_DAMAGE: f32 = 0.5;

/// A surface that can be rested on: the floor, the top of a block, or another rover.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Support {
    pub height: f32,
    pub slope: Vec2,
    pub rover: Option<RoverId>,
}

impl Support {
    /// A hover floats on water.
    #[inline]
    pub(super) fn for_drive(self, drive: Drive) -> Self {
        if self.height < 0.0 && drive == Drive::Hover { Self::default() } else { self }
    }

    /// Takes the top of `prism` instead, if that is higher and `point` is above it or within a step of it.
    #[inline]
    pub(super) fn raise_to(&mut self, prism: &Prism, point: Vec3, rover: Option<RoverId>) {
        let height = prism.top_at(point.truncate());
        if height > self.height && height <= point.z + STEP_HEIGHT && prism.covers(point.truncate()) {
            *self = Self { height, slope: prism.axis * prism.slope, rover };
        }
    }
}

impl World {
    /// The highest surface under `point`, other than the rover `ignoring`.
    #[inline]
    pub fn support(&self, point: Vec3, ignoring: Option<RoverId>) -> Support {
        let mut support = self.terrain.support(point);
        if !self.terrain.is_on_floor(point) {
            let at = point.truncate();
            self.rovers.grid.visit(at - self.widest, at + self.widest, |&(_, id)| {
                if Some(id) != ignoring && self.body(id).is_alive() {
                    support.raise_to(&self.body(id).hull(), point, Some(id));
                }
            });
        }
        support
    }

    pub(super) fn update_heights(&mut self, events: &mut Events) {
        // Those on the bare floor can rest on no other rover. The rest all look before any of them moves.
        let aloft =
            (0..).zip(&self.bodies).filter(|(_, body)| body.is_alive() && !self.terrain.is_on_floor(body.position));
        let supports: Vec<Support> = aloft.map(|(id, body)| self.support(body.support_probe(), Some(id))).collect();
        let mut supports = supports.into_iter();
        for id in 0..self.bodies.len() {
            let body = &mut self.bodies[id];
            if !body.is_alive() {
                continue;
            }
            let support = if self.terrain.is_on_floor(body.position) { None } else { supports.next() }
                .unwrap_or_else(|| self.terrain.support(body.support_probe()))
                .for_drive(body.rig.chassis.drive);
            let was_flying = body.ground.is_none();
            let harm = body.landing_harm();
            body.fall_toward(support);
            if body.ground.is_some() {
                body.touch(support.slope.extend(-1.0).normalize());
                if was_flying && harm > 0.0 {
                    events.hits.push(Hit::without_attacker(
                        id as RoverId,
                        DamageCause::Landing,
                        harm * body.rig.health,
                    ));
                    events.effects.push(Effect::Spark { at: body.position, on_rover: true });
                }
            }
            body.update_basis();
            if let Some(below) = support.rover
                && body.ground.is_some()
            {
                self.bodies[below as usize].touch(Vec3::Z);
            }
        }
    }
}

impl Body {
    /// Where to look for support from: up a slope, that is where the last step has brought it.
    #[inline]
    fn support_probe(&self) -> Vec3 {
        self.position + Vec3::Z * (self.ground.unwrap_or_default().dot(self.velocity) * TICK_SECONDS).max(0.0)
    }

    /// The share of its full health that it would lose by landing now.
    #[inline]
    fn landing_harm(&self) -> f32 {
        ((-self.climb - SOFT_LANDING) / (FATAL_LANDING - SOFT_LANDING)).max(0.0)
            + if self.basis.z_axis.z < 0.3 { OVERTURN_DAMAGE } else { 0.0 }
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
        self.position.z = support.height;
        self.ground = Some(support.slope);
        self.climb = 0.0;
        self.tilt_rate = Vec2::ZERO;
        if support.slope != Vec2::ZERO || self.tilt != Vec2::ZERO {
            let rise = self.along_and_across(support.slope);
            let flat = Vec2::new(libm::atanf(rise.y), -libm::atanf(rise.x));
            self.tilt = self.tilt.move_towards(flat, SETTLING_RATE * TICK_SECONDS);
        }
    }
}
