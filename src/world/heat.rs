//! How warm a rover's weapons have made it.

use crate::base::{StateHasher, TICK_SECONDS};
use crate::design::HeatRule;

/// One rover's heat as of one tick. It is brought up to date only when it is looked at, so cooling costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Heat {
    level: f32,
    as_of: u32,
    /// It has passed its capacity, and is not yet cold again.
    pub is_overheated: bool,
}

impl Heat {
    /// As it has cooled by `tick`.
    #[inline]
    #[must_use]
    pub fn at(self, tick: u32, rule: HeatRule) -> Self {
        let rate = if self.is_overheated { rule.recovery } else { rule.cooling };
        let level = (self.level - rate * tick.saturating_sub(self.as_of) as f32 * TICK_SECONDS).max(0.0);
        Self { level, as_of: tick, is_overheated: self.is_overheated && level > 0.0 }
    }

    /// Of its capacity, from 0 to 1.
    pub fn share(self, rule: HeatRule) -> f32 {
        self.level / rule.capacity
    }

    /// Takes on `amount`, unless it is overheated. Returns whether it did.
    pub fn warm(&mut self, amount: f32, tick: u32, rule: HeatRule) -> bool {
        let now = self.at(tick, rule);
        if !now.is_overheated {
            let level = now.level + amount;
            *self = Self { level: level.min(rule.capacity), is_overheated: level > rule.capacity, ..now };
        }
        !now.is_overheated
    }

    /// A rover that has never been warm adds nothing, so matches with no heat hash as they did before there was any.
    pub(super) fn hash_into(self, hasher: &mut StateHasher) {
        if self != Self::default() {
            hasher.rest.floats(&[self.level]);
            hasher.rest.integer(u64::from(self.as_of) << 1 | u64::from(self.is_overheated));
        }
    }
}
