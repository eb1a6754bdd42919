//! Healing, damage and decay.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Body, Effect, Events, Heal, World};
use crate::base::{RoverId, TICK_SECONDS, TICKS_PER_SECOND};

/// An unfinished rover starts to decay once it has gone unhealed for this long.
const DECAY_DELAY_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The share of full health that it then loses each second.
const DECAY: f32 = 0.1;
/// The share of full health that a rover loses each second under water.
const DROWNING: f32 = 0.15;
/// How far above the centre of mass a shove lands, which is what tips a flyer.
const SHOVE_LEVER: f32 = 0.08;

/// What hurt a rover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageCause {
    Weapon,
    RotorStrike,
    Landing,
    Drowning,
    /// It was left unfinished.
    Decay,
    /// Its own hardware, such as a Demolition Charge.
    Sacrifice,
    /// A referee's Hazard, in this one of the arena's zones or else outside it. With no zone, it is everywhere.
    Hazard {
        zone: Option<usize>,
        is_outside: bool,
    },
    /// The console's `kill`.
    Console,
    /// It was outside the scenario's ring, or above its ceiling.
    Ring,
    Ceiling,
}

/// Damage that lands on a rover in one step, as [`Events`] reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub target: RoverId,
    /// The target itself, unless the cause is a weapon.
    pub by: RoverId,
    pub cause: DamageCause,
    pub damage: f32,
    /// The health that it took: less than `damage` if the target had less to lose.
    pub taken: f32,
    /// It is the first that its shot did to an enemy, so that a blast counts once toward accuracy.
    pub is_on_target: bool,
    /// The impulse of a blast.
    pub(super) shove: Vec2,
}

impl Hit {
    /// One that no other rover is to blame for.
    pub fn without_attacker(target: RoverId, cause: DamageCause, damage: f32) -> Self {
        Self { target, by: target, cause, damage, taken: damage, is_on_target: false, shove: Vec2::ZERO }
    }

    pub fn by_weapon(target: RoverId, by: RoverId, damage: f32, shove: Vec2) -> Self {
        Self { target, by, cause: DamageCause::Weapon, damage, taken: damage, is_on_target: false, shove }
    }
}

impl Body {
    /// What there is to see as it is destroyed.
    pub fn wreck(&self) -> Effect {
        let at = self.centre();
        let radius = self.rig.radius;
        if self.is_finished() { Effect::Wreck { at, radius } } else { Effect::Spark { at, on_rover: true } }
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
    pub fn harm(&mut self, id: RoverId, cause: DamageCause, damage: f32) {
        self.harm.push(Hit::without_attacker(id, cause, damage));
    }

    /// Healing and every hit land before anyone is removed, so two rovers can destroy each other.
    pub(super) fn update_health(&mut self, heals: &[Heal], events: &mut Events) {
        for heal in heals {
            let body = &mut self.bodies[heal.target as usize];
            body.health = (body.health + heal.amount).min(body.rig.health);
            body.unhealed = body.unhealed.map(|_| 0);
            if let Some(from) = heal.from {
                events.effects.push(Effect::Heal { from, to: body.centre() });
            }
        }
        for (id, body) in (0..).zip(&mut self.bodies).filter(|(_, body)| body.is_alive()) {
            body.harm = 0.0;
            match &mut body.unhealed {
                Some(_) if body.health >= body.rig.health => {
                    body.unhealed = None;
                    events.finished.push(id);
                }
                Some(ticks) => {
                    *ticks += 1;
                    if *ticks > DECAY_DELAY_TICKS {
                        let damage = body.rig.health * DECAY * TICK_SECONDS;
                        events.hits.push(Hit::without_attacker(id, DamageCause::Decay, damage));
                    }
                }
                None => {}
            }
            if body.position.z + body.rig.chassis.size.z < 0.0 {
                events.hits.push(Hit::without_attacker(
                    id,
                    DamageCause::Drowning,
                    body.rig.health * DROWNING * TICK_SECONDS,
                ));
            }
            if std::mem::take(&mut body.rotor_struck) {
                events.hits.push(Hit::without_attacker(id, DamageCause::RotorStrike, body.rig.health));
            }
        }
        for hit in &events.hits {
            self.bodies[hit.target as usize].harm += hit.damage;
        }
        // Hits that together do more than is needed share what there was, so that their order doesn't matter.
        for hit in &mut events.hits {
            let body = &self.bodies[hit.target as usize];
            if body.harm > body.health {
                hit.taken = hit.damage / body.harm * body.health;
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
            events.effects.push(body.wreck());
            self.drop_everything(kill.target);
        }
    }
}
