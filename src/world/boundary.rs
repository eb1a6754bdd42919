//! The ring and the ceiling, which close in so that nobody can keep out of a fight.

use super::{DamageCause, Hit, Rig, Terrain, World};
use crate::base::TICK_SECONDS;
use crate::design::{HeatRule, RingRule, Scenario};

/// The share of its full health that a rover loses in each second beyond either.
const BURN: f32 = 0.06;
/// Where the ceiling stops: low enough that a level shot hits whatever is under it.
const LOWEST_CEILING: f32 = 0.3;

/// A scenario's rules for a battle, fitted to its arena.
#[derive(Clone, Copy, Debug, Default)]
pub struct BattleRules {
    heat: Option<HeatRule>,
    ceiling: Option<f32>,
    ring: Option<RingRule>,
    /// From the middle of the arena to its corners.
    first_radius: f32,
}

impl BattleRules {
    pub fn of(rules: &Scenario, terrain: &Terrain) -> Self {
        // An arena grows with its rovers, and the last ring with it.
        let growth = 2.0 * terrain.half_size().x / rules.arena.size.x;
        let ring = rules.ring.map(|ring| RingRule { radius: ring.radius * growth, ..ring });
        Self { heat: rules.heat, ceiling: rules.ceiling, ring, first_radius: terrain.half_size().length() }
    }

    /// The rule for rovers of this build. Armour keeps heat in, or a heap of it would beat any wiring.
    #[inline]
    pub fn heat(&self, rig: &Rig) -> Option<HeatRule> {
        let rule = self.heat?;
        let bare = rig.chassis.health / rig.health;
        Some(HeatRule { cooling: rule.cooling * bare, recovery: rule.recovery * bare, ..rule })
    }

    /// How far the ring has closed, from 0 to 1.
    pub fn closed(&self, seconds: f32) -> f32 {
        self.ring.map_or(0.0, |RingRule { closes: [from, to], .. }| ((seconds - from) / (to - from)).clamp(0.0, 1.0))
    }

    pub fn radius(&self, seconds: f32) -> Option<f32> {
        self.ring.map(|ring| self.first_radius + (ring.radius - self.first_radius) * self.closed(seconds))
    }

    pub fn ceiling(&self, seconds: f32) -> Option<f32> {
        self.ceiling.map(|first| first + (LOWEST_CEILING - first) * self.closed(seconds))
    }
}

impl World {
    /// Burns, in the next step, the rovers that are outside the ring or above the ceiling.
    pub fn burn_strays(&mut self, tick: u32) {
        let seconds = tick as f32 * TICK_SECONDS;
        let (radius, ceiling) = (self.battle.radius(seconds), self.battle.ceiling(seconds));
        if radius.is_none() && ceiling.is_none() {
            return;
        }
        for (id, body) in (0..).zip(&self.bodies).filter(|(_, body)| body.is_alive()) {
            let at = body.position;
            // The ground is never below 0, but under water, so most rovers need no closer look.
            let is_above = |ceiling: f32| at.z > ceiling && at.z - self.terrain.support(at).height > ceiling;
            let cause = if radius.is_some_and(|radius| at.truncate().length_squared() > radius * radius) {
                DamageCause::Ring
            } else if ceiling.is_some_and(is_above) {
                DamageCause::Ceiling
            } else {
                continue;
            };
            self.harm.push(Hit::without_attacker(id, cause, body.rig.health * BURN * TICK_SECONDS));
        }
    }
}
