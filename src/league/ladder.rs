//! How far up a scenario's rivals somebody has got, and the rating that comes to.

use super::{Fight, Tally};
use crate::design::Scenario;
use crate::game::Progress;

const FIRST_RIVAL: u32 = 1000;
const STEP: u32 = 100;
/// A lead of this much means odds of ten to one. No rating is further than that from the nearest rival's.
const TENFOLD: u32 = 400;

/// A record against each rival, from the weakest up. One that has not been fought has no matches.
#[derive(Clone, Debug, PartialEq)]
pub struct Ladder {
    pub records: Vec<Tally>,
}

impl Ladder {
    /// The player's best records. `scenario` is from [`Progress::key_of`].
    pub fn of(progress: &Progress, scenario: &str, rules: &Scenario) -> Self {
        let mut records = Vec::new();
        for rival in &rules.rivals {
            let [wins, draws, losses] = progress.record_against(scenario, &rival.rover).unwrap_or_default();
            records.push(Tally { wins, draws, losses });
        }
        Self { records }
    }

    pub fn rating_of_step(step: usize) -> u32 {
        FIRST_RIVAL + STEP * step as u32
    }

    pub fn is_beaten(&self, step: usize) -> bool {
        self.records.get(step).is_some_and(|&record| Fight::is_won(record))
    }

    pub fn beaten(&self) -> usize {
        self.records.iter().filter(|&&record| Fight::is_won(record)).count()
    }

    /// The lowest step that has not been beaten.
    pub fn next_step(&self) -> Option<usize> {
        self.records.iter().position(|&record| !Fight::is_won(record))
    }

    /// The rating at which Elo's formula expects as many wins as the records hold.
    /// A rival that has not been fought counts as never beaten, so trying one can't lower it.
    pub fn rating(&self) -> u32 {
        let won: f64 = self.records.iter().map(|record| record.win_rate()).sum();
        let mut low = FIRST_RIVAL - TENFOLD;
        let mut high = Self::rating_of_step(self.records.len().saturating_sub(1)) + TENFOLD;
        while low < high {
            let middle = low.midpoint(high);
            if self.expected_wins(middle) < won {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    /// In one match against each rival.
    fn expected_wins(&self, rating: u32) -> f64 {
        let chance = |step| {
            let gap = f64::from(Self::rating_of_step(step)) - f64::from(rating);
            1.0 / (1.0 + libm::pow(10.0, gap / f64::from(TENFOLD)))
        };
        (0..self.records.len()).map(chance).sum()
    }
}
