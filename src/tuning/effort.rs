//! How much a search plays, and on which seeds.

use std::ops::Range;

use crate::base::{Diagnostic, limits};
use crate::game::USUAL_TICK_LIMIT;

/// How long a [`super::Tuner`] searches, and on which seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TuningEffort {
    /// Decides the candidates, and which seeds they play on.
    pub seed: u64,
    pub generations: u32,
    /// Candidates in each generation.
    pub population: u32,
    /// All of a generation play on the same seeds, and the next generation on others.
    pub seeds: u32,
    /// For judging the design before and after.
    pub fresh_seeds: u32,
    pub tick_limit: u32,
}

impl Default for TuningEffort {
    fn default() -> Self {
        Self { seed: 1, generations: 20, population: 12, seeds: 10, fresh_seeds: 200, tick_limit: USUAL_TICK_LIMIT }
    }
}

impl TuningEffort {
    /// At most: a search that has settled ends early.
    pub fn matches(self) -> u64 {
        let a_generation = u64::from(self.population) * u64::from(self.seeds);
        a_generation.saturating_mul(self.generations.into()).saturating_add(2 * u64::from(self.fresh_seeds))
    }

    /// Each `seed` has a block of its own, with room for the longest search.
    fn first_seed(self) -> u64 {
        self.seed % (u64::MAX / limits::MATCHES) * limits::MATCHES
    }

    pub(super) fn seeds_of(self, generation: u32) -> Range<u64> {
        let first = self.first_seed() + u64::from(generation) * u64::from(self.seeds);
        first..first + u64::from(self.seeds)
    }

    pub fn search_seeds(self) -> Range<u64> {
        self.first_seed()..self.seeds_of(self.generations).start
    }

    pub fn judging_seeds(self) -> Range<u64> {
        let first = self.search_seeds().end;
        first..first + u64::from(self.fresh_seeds)
    }

    pub(super) fn check(self) -> Result<(), Diagnostic> {
        let cause = if self.generations == 0 || self.seeds == 0 || self.fresh_seeds == 0 {
            "a search needs at least one generation, one seed and one fresh seed".to_owned()
        } else if !(4..=limits::TUNED_POPULATION).contains(&self.population) {
            format!("a generation has 4 to {} candidates, not {}", limits::TUNED_POPULATION, self.population)
        } else if self.matches() > limits::MATCHES {
            format!("a search may play {} matches, and this one would play {}", limits::MATCHES, self.matches())
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(cause))
    }
}
