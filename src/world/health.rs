//! Healing, damage, and the rovers that are still being built.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Body, Effect, Events, Heal, Placement, Rig, World};
use crate::base::{RoverId, TICK_SECONDS, TICKS_PER_SECOND};

/// An unfinished rover starts to decay once it has gone unhealed for this long.
const PATIENCE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The share of full health that it then loses each second.
const DECAY: f32 = 0.1;
/// The share of full health that a rover loses each second under water.
const DROWNING: f32 = 0.15;
/// The gap between a constructor's nose and what it builds.
const BUILDING_GAP: f32 = 0.15;
/// How far above the centre of mass a shove lands, which is what tips a flyer.
const SHOVE_LEVER: f32 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub target: RoverId,
    /// The target itself, for a fall, a rotor strike or decay.
    pub by: RoverId,
    pub damage: f32,
    /// The impulse of a blast.
    pub(super) shove: Vec2,
}

impl Hit {
    pub(super) fn mishap(target: RoverId, damage: f32) -> Self {
        Self { target, by: target, damage, shove: Vec2::ZERO }
    }
}

impl World {
    /// Pushes a rover with an impulse in newton-seconds, as a blast does.
    pub fn shove(&mut self, id: RoverId, impulse: Vec2) {
        let body = &mut self.bodies[id as usize];
        body.velocity += impulse / body.mass();
        body.tilt_rate += body.along_and_across(impulse).perp() * SHOVE_LEVER / body.rig.inertia.truncate();
    }

    /// Hurts a living rover in the next step, with nobody to blame.
    pub fn harm(&mut self, id: RoverId, damage: f32) {
        self.harm.push(Hit::mishap(id, damage));
    }

    /// Starts a rover in front of `builder`, from its cargo, at 1 health and with all systems off.
    /// `None` if the builder can't build now, or the place is taken.
    pub fn start_building(&mut self, builder: RoverId, rig: &Arc<Rig>, cost: u64) -> Option<RoverId> {
        let body = self.body(builder);
        let ahead = body.facing * ((body.rig.chassis.size.x + rig.chassis.size.x) / 2.0 + BUILDING_GAP);
        let position = body.position + ahead.extend(body.ground.unwrap_or_default().dot(ahead));
        let mut is_clear = self.terrain.is_clear(position, Vec2::ZERO, rig.radius, rig.chassis.size.z)
            && self
                .terrain
                .first_hit(
                    body.centre(),
                    position - body.position + (body.facing * rig.chassis.size.x / 2.0).extend(0.0),
                )
                .is_none();
        self.rovers_near(position + Vec3::Z * 0.2, rig.radius, |other, _, _| is_clear &= other == builder);
        // Those started in this same tick are not in the index yet.
        is_clear &= self.bodies[self.indexed..]
            .iter()
            .all(|other| other.position.distance(position) > other.rig.radius + rig.radius);
        if !(is_clear && body.is_alive() && body.can_build(cost)) {
            return None;
        }
        let (worth, placement) = (cost as u32, Placement { position, heading: body.heading() });
        let started = Body { health: 1.0, worth, unhealed: Some(0), ..Body::new(rig.clone(), body.team, placement) };
        self.set_cargo(builder, body.cargo - worth);
        Some(self.admit(started))
    }

    /// Healing and every hit land before anyone is removed, so two rovers can destroy each other.
    pub(super) fn settle_health(&mut self, heals: &[Heal], events: &mut Events) {
        for heal in heals {
            let body = &mut self.bodies[heal.target as usize];
            body.health = (body.health + heal.amount).min(body.rig.health);
            body.unhealed = body.unhealed.map(|_| 0);
            events.effects.extend(heal.from.map(|from| Effect::Heal { from, to: body.centre() }));
        }
        for (id, body) in (0..).zip(&mut self.bodies).filter(|(_, body)| body.is_alive()) {
            match &mut body.unhealed {
                Some(_) if body.health >= body.rig.health => {
                    body.unhealed = None;
                    events.finished.push(id);
                }
                Some(ticks) => {
                    *ticks += 1;
                    events.hits.extend(
                        (*ticks > PATIENCE_TICKS).then(|| Hit::mishap(id, body.rig.health * DECAY * TICK_SECONDS)),
                    );
                }
                None => {}
            }
            if body.position.z + body.rig.chassis.size.z < 0.0 {
                events.hits.push(Hit::mishap(id, body.rig.health * DROWNING * TICK_SECONDS));
            }
            if std::mem::take(&mut body.rotor_struck) {
                events.hits.push(Hit::mishap(id, body.rig.health));
            }
        }
        for hit in &events.hits {
            let body = &mut self.bodies[hit.target as usize];
            body.health = (body.health - hit.damage).max(0.0);
            if hit.shove != Vec2::ZERO {
                self.shove(hit.target, hit.shove);
            }
        }

        events.kills.extend(events.hits.iter().filter(|hit| !self.bodies[hit.target as usize].is_alive()));
        events.kills.sort_by(|a, b| a.target.cmp(&b.target).then(b.damage.total_cmp(&a.damage)));
        events.kills.dedup_by_key(|hit| hit.target);
        for kill in &events.kills {
            let body = &mut self.bodies[kill.target as usize];
            self.physics.remove(body);
            let (at, radius) = (body.centre(), body.rig.radius);
            events.effects.push(if body.is_finished() {
                Effect::Wreck { at, radius }
            } else {
                Effect::Spark { at, on_rover: true }
            });
            self.spill(kill.target);
        }
    }
}
