//! Where the rovers are between two ticks.

use glam::{Affine3A, Vec2, Vec3};

use crate::base::{TICK_SECONDS, math};
use crate::game::Snapshot;
use crate::world::Pose;

/// A time between two [`Snapshot`]s, so that motion is smooth at any frame rate.
#[derive(Clone, Copy)]
pub struct Interpolation<'a> {
    pub before: &'a Snapshot,
    pub now: &'a Snapshot,
    /// From 0 to 1.
    pub blend: f32,
}

impl Interpolation<'_> {
    /// The rover at both ends. One that has just respawned doesn't slide in from where it died.
    fn ends(&self, id: usize) -> [(&Snapshot, &crate::game::RoverView); 2] {
        let now = (self.now, &self.now.rovers[id]);
        [
            self.before
                .rovers
                .get(id)
                .filter(|before| before.started_at == now.1.started_at)
                .map_or(now, |before| (self.before, before)),
            now,
        ]
    }

    pub fn position(&self, id: usize) -> Vec3 {
        let [(_, before), (_, now)] = self.ends(id);
        before.position.lerp(now.position, self.blend)
    }

    pub fn facing(&self, id: usize) -> Vec2 {
        let [(_, before), (_, now)] = self.ends(id);
        before.facing.lerp(now.facing, self.blend).normalize_or(now.facing)
    }

    pub(super) fn place(&self, id: usize) -> Affine3A {
        let [(_, before), (_, now)] = self.ends(id);
        let tilt = if before.tilt.distance(now.tilt) < 1.0 { before.tilt.lerp(now.tilt, self.blend) } else { now.tilt };
        Affine3A::from_mat3_translation(crate::world::orientation(self.facing(id), tilt), self.position(id))
    }

    pub(super) fn poses(&self, id: usize) -> impl Iterator<Item = Pose> {
        let [before, now] = self.ends(id).map(|(snapshot, rover)| &snapshot.poses[rover.poses.clone()]);
        before.iter().zip(now).map(|(before, now)| {
            let yaw = before.yaw + math::wrap_degrees_f32(now.yaw - before.yaw) * self.blend;
            let twirl = before.twirl + math::wrap_degrees_f32(now.twirl - before.twirl) * self.blend;
            Pose { yaw, twirl, pitch: before.pitch + (now.pitch - before.pitch) * self.blend, ..*now }
        })
    }

    pub(super) fn flash(&self, id: usize) -> f32 {
        let [(_, before), (_, now)] = self.ends(id);
        ((before.health - now.health) * 8.0).clamp(0.0, 0.6)
    }

    pub(super) fn seconds(&self) -> f64 {
        (f64::from(self.now.tick) - 1.0 + f64::from(self.blend)) * f64::from(TICK_SECONDS)
    }
}
