//! The keys that make a battle: heat, a ceiling and a closing ring. Without one, a scenario has no such rule.

use serde::{Deserialize, Serialize};

use super::scenario::{Check, FailedCheck};
use crate::base::limits;

/// Weapons and Self Healers warm their rover. One that overheats can use neither until it is cold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeatRule {
    /// The heat past which a rover overheats.
    pub capacity: f32,
    /// What it loses in a second, and what it loses while it is overheated. Armour lessens both.
    pub cooling: f32,
    pub recovery: f32,
}

/// A circle round the middle of the arena that closes in. Rovers outside it burn, and the ceiling comes down with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RingRule {
    /// The seconds at which it leaves the arena's corners, and at which it stops.
    pub closes: [f32; 2],
    /// Where it stops.
    pub radius: f32,
}

impl HeatRule {
    pub(super) fn validate(self) -> Result<(), FailedCheck> {
        let numbers = [self.capacity, self.cooling, self.recovery];
        Check::key("heat").within("the `capacity`, `cooling` and `recovery` of `heat`", &numbers, 0.1..=1e6)
    }
}

impl RingRule {
    pub(super) fn validate(self) -> Result<(), FailedCheck> {
        let check = Check::key("ring");
        check.within("the ring's `closes`", &self.closes, 0.0..=1e6)?;
        check.that(self.closes[0] < self.closes[1], || "the ring's `closes` gives the earlier second first".into())?;
        check.within("the ring's `radius`", &[self.radius], 0.0..=limits::ARENA_SIDE)
    }
}
