//! What can be seen and hit from where. Everything here only reads the world.

use glam::Vec3;
use wide::f32x4;

use super::{Body, SensorTarget, World};
use crate::base::{Contact, ContactKind, Relation, RoverId};

/// What a [`SweepHit`] met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SweepTarget {
    /// A block, the floor or the fence.
    Wall,
    Rover(RoverId),
}

/// Where a path first meets something, as [`World::sweep`] finds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepHit {
    /// How much of the path was free.
    pub share: f32,
    pub struck: SweepTarget,
}

impl World {
    /// The first thing that a point meets along `path`. This one sweep serves sonar and every shot.
    #[inline]
    pub fn sweep(&self, from: Vec3, path: Vec3, ignoring: RoverId) -> Option<SweepHit> {
        let mut first = self.terrain.first_hit(from, path).map(|share| SweepHit { share, struck: SweepTarget::Wall });
        let start = from.truncate();
        let step = path.truncate();
        let end = start + step * first.map_or(1.0, |first| first.share);
        let middle = (start + end) / 2.0;
        let length = step.length();
        let corridor = f32x4::splat(self.widest * length);
        let reach = start.distance(middle) + self.widest;
        let is_near = |[x, y, ids_apart]: [f32x4; 3]| {
            ids_apart.simd_ne(f32x4::ZERO)
                & (y * step.x - x * step.y).abs().simd_le(corridor)
                & (x * x + y * y).simd_le(f32x4::splat(reach * reach))
        };
        let bounds = [start.min(end) - self.widest, start.max(end) + self.widest];
        self.rovers.visit_matching(middle.extend(ignoring as f32), bounds, is_near, |index| {
            let (_, id) = self.rovers.grid.items()[index];
            if let Some((share, _)) = self.body(id).hull().clip(from, path)
                && self.body(id).is_alive()
                && first.is_none_or(|first| share < first.share)
            {
                first = Some(SweepHit { share, struck: SweepTarget::Rover(id) });
            }
        });
        first
    }

    /// What the rover `id` sees first along a ray. Distances count from where the ray leaves its hull.
    #[inline]
    pub fn ping(&self, id: RoverId, origin: Vec3, direction: Vec3, range: f32) -> Option<Contact> {
        let body = self.body(id);
        let inside = body.rig.distance_to_hull(origin, direction);
        let sweep = self.sweep(body.to_world(origin), body.basis * direction * (inside + range), id)?;
        let distance = (sweep.share * (inside + range) - inside).clamp(0.0, range);
        let seen = match sweep.struck {
            SweepTarget::Wall => SensorTarget {
                rover: Contact::NOBODY,
                team: Contact::NOBODY,
                kind: ContactKind::Wall,
                ..SensorTarget::default()
            },
            SweepTarget::Rover(rover) => SensorTarget {
                rover,
                team: self.body(rover).team,
                velocity: self.body(rover).velocity,
                ..SensorTarget::default()
            },
        };
        Some(contact(body, &seen, direction, distance))
    }

    /// Visits each living rover whose hull is within `radius` of `point`, with that distance.
    pub fn rovers_near(&self, point: Vec3, radius: f32, mut visit: impl FnMut(RoverId, &Body, f32)) {
        let at = point.truncate();
        let reach = radius + self.widest;
        self.rovers.grid.visit(at - reach, at + reach, |&(centre, id)| {
            if centre.distance_squared(at) <= reach * reach {
                let body = self.body(id);
                let distance = body.hull().distance_to(point);
                if distance <= radius && body.is_alive() {
                    visit(id, body, distance);
                }
            }
        });
    }
}

#[inline(always)]
pub(super) fn contact(viewer: &Body, seen: &SensorTarget, direction: Vec3, distance: f32) -> Contact {
    let of_rover = std::hint::select_unpredictable(seen.team == viewer.team, Relation::Teammate, Relation::Enemy);
    let is_projectile = matches!(seen.kind, ContactKind::Shot | ContactKind::Mine);
    let of_other = std::hint::select_unpredictable(is_projectile, Relation::Projectile, Relation::Other);
    let relation = std::hint::select_unpredictable(seen.kind == ContactKind::Rover, of_rover, of_other);
    let velocity = [viewer.basis.x_axis, viewer.basis.y_axis].map(|axis| axis.truncate().dot(seen.velocity)).into();
    Contact { direction, distance, velocity, id: seen.rover, team: seen.team, kind: seen.kind, relation }
}
