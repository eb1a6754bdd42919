//! What can be seen and hit from where. Everything here only reads the world.

use glam::{Mat3, Vec2, Vec3};

use super::{Blip, Body, World};
use crate::base::{Contact, ContactKind, Relation, RoverId, limits};

/// A radar's fan is at least this thick, so that it sees what stands right beside it.
const FAN_THICKNESS: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    /// A block, the floor or the fence.
    Wall,
    Rover(RoverId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// How much of the path was free.
    pub share: f32,
    pub struck: Struck,
}

/// A fan from the middle of a rover.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// Its middle, its left and its up, in the rover's frame.
    pub basis: Mat3,
    /// A unit vector along its left edge, in its own frame.
    pub edge: Vec2,
    /// The tangent of half its vertical width.
    pub rise: f32,
    pub range: f32,
}

impl Beam {
    /// A rectangle round the fan, relative to its source.
    #[inline]
    fn bounds(&self, world: &Mat3) -> (Vec2, Vec2) {
        if world.z_axis.z < 1.0 {
            return (Vec2::splat(-self.range), Vec2::splat(self.range));
        }
        let ahead = world.x_axis.truncate();
        let (left, right) = (ahead.rotate(self.edge), ahead.rotate(self.edge * Vec2::new(1.0, -1.0)));
        // The arc reaches its full range along each axis that lies inside it.
        let inside = Vec2::splat(self.edge.x);
        let min = Vec2::select((-ahead).cmpge(inside), Vec2::NEG_ONE, left.min(right).min(Vec2::ZERO));
        let max = Vec2::select(ahead.cmpge(inside), Vec2::ONE, left.max(right).max(Vec2::ZERO));
        (min * self.range, max * self.range)
    }
}

impl World {
    /// The first thing that a point meets along `path`. This one sweep serves sonar and every shot.
    #[inline]
    pub fn sweep(&self, from: Vec3, path: Vec3, ignoring: RoverId) -> Option<Sweep> {
        let mut first = self.terrain.first_hit(from, path).map(|share| Sweep { share, struck: Struck::Wall });
        let (start, step) = (from.truncate(), path.truncate());
        let end = start + step * first.map_or(1.0, |first| first.share);
        let corridor = self.widest * self.widest * step.length_squared();
        self.index.visit(start.min(end) - self.widest, start.max(end) + self.widest, |blip| {
            let aside = step.perp_dot(blip.position.truncate() - start);
            if (aside * aside <= corridor) & (blip.kind == ContactKind::Rover) & (blip.rover != ignoring)
                && let Some((share, _)) = self.body(blip.rover).hull().clip(from, path)
                && first.is_none_or(|first| share < first.share)
            {
                first = Some(Sweep { share, struck: Struck::Rover(blip.rover) });
            }
        });
        first
    }

    /// What the rover `id` sees first along a ray. Distances count from where the ray leaves its hull.
    #[inline]
    pub fn ping(&self, id: RoverId, origin: Vec3, direction: Vec3, range: f32) -> Option<Contact> {
        let body = self.body(id);
        let size = body.rig.chassis.size;
        let (low, high) = (Vec3::new(-size.x / 2.0, -size.y / 2.0, 0.0), Vec3::new(size.x / 2.0, size.y / 2.0, size.z));
        let gaps = Vec3::select(direction.cmpgt(Vec3::ZERO), high - origin, origin - low);
        let inside = (gaps.max(Vec3::splat(1e-6)) / direction.abs()).min_element();
        let sweep = self.sweep(body.to_world(origin), body.basis * direction * (inside + range), id)?;
        let distance = (sweep.share * (inside + range) - inside).clamp(0.0, range);
        let seen = match sweep.struck {
            Struck::Wall => {
                Blip { rover: Contact::NOBODY, team: Contact::NOBODY, kind: ContactKind::Wall, ..Blip::default() }
            }
            Struck::Rover(rover) => {
                Blip { rover, team: self.body(rover).team, velocity: self.body(rover).velocity, ..Blip::default() }
            }
        };
        Some(contact(body, &seen, direction, distance))
    }

    /// Fills `found` with the rovers and shots whose middles lie in `beam` and in plain sight, nearest first.
    #[inline]
    pub fn scan(&self, id: RoverId, beam: &Beam, found: &mut Vec<Contact>) {
        found.clear();
        let body = self.body(id);
        let (eye, frame) = (body.centre(), body.basis * beam.basis);
        let (min, max) = beam.bounds(&frame);
        let (range_squared, all_round) = (beam.range * beam.range, beam.edge.x <= -1.0);
        self.index.visit(eye.truncate() + min, eye.truncate() + max, |blip| {
            let offset = blip.position - eye;
            let (ahead, aside) = (frame.x_axis.dot(offset), frame.y_axis.dot(offset));
            let in_arc =
                all_round | (ahead * ahead.abs() >= beam.edge.x * beam.edge.x.abs() * (ahead * ahead + aside * aside));
            if in_arc & (offset.length_squared() <= range_squared) & (blip.rover != id) {
                let above = (frame.z_axis.dot(offset).abs() - FAN_THICKNESS).max(0.0);
                let in_fan = above * above <= beam.rise * beam.rise * (ahead * ahead + aside * aside);
                if in_fan && self.terrain.first_block(eye, offset).is_none() {
                    found.push(contact(body, blip, body.to_own(offset), offset.length()));
                }
            }
        });
        found.sort_by_key(|contact| contact.distance.to_bits());
        found.truncate(limits::CONTACTS);
    }

    /// Visits each living rover whose hull is within `radius` of `point`, with that distance.
    pub fn rovers_near(&self, point: Vec3, radius: f32, mut visit: impl FnMut(RoverId, &Body, f32)) {
        let (at, reach) = (point.truncate(), radius + self.widest);
        self.index.visit(at - reach, at + reach, |blip| {
            if blip.kind == ContactKind::Rover && blip.position.truncate().distance_squared(at) <= reach * reach {
                let body = self.body(blip.rover);
                let distance = body.hull().distance_to(point);
                if distance <= radius {
                    visit(blip.rover, body, distance);
                }
            }
        });
    }
}

#[inline]
fn contact(viewer: &Body, seen: &Blip, direction: Vec3, distance: f32) -> Contact {
    let relation = match seen.kind {
        ContactKind::Rover if seen.team == viewer.team => Relation::Teammate,
        ContactKind::Rover => Relation::Enemy,
        ContactKind::Shot | ContactKind::Mine => Relation::Projectile,
        ContactKind::Wall => Relation::Other,
    };
    let velocity = viewer.to_own(seen.velocity.extend(0.0)).truncate();
    Contact { direction, distance, velocity, id: seen.rover, team: seen.team, kind: seen.kind, relation }
}
