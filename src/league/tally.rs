//! Wins, draws and losses.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::AddAssign;

use serde::Serialize;

use crate::base::statistics::{interval, spelled_rate};

/// How some matches ended for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    pub const WIN: Self = Self { wins: 1, draws: 0, losses: 0 };
    pub const DRAW: Self = Self { wins: 0, draws: 1, losses: 0 };
    pub const LOSS: Self = Self { wins: 0, draws: 0, losses: 1 };

    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// A draw is half a win.
    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    pub fn win_rate(self) -> f64 {
        f64::from(self.wins) / f64::from(self.games().max(1))
    }

    /// Of the win rate, at 95%.
    pub fn interval(self) -> [f64; 2] {
        interval(self.wins.into(), self.games().into())
    }

    pub fn spelled_rate(self) -> String {
        spelled_rate(self.wins.into(), self.games().into())
    }

    /// As the other side sees it.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

/// The greater wins.
impl From<Ordering> for Tally {
    fn from(order: Ordering) -> Self {
        match order {
            Ordering::Greater => Self::WIN,
            Ordering::Equal => Self::DRAW,
            Ordering::Less => Self::LOSS,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        *self =
            Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses };
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        for tally in tallies {
            total += tally;
        }
        total
    }
}

/// Wins, draws and losses, as "7-1-2".
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}-{}", self.wins, self.draws, self.losses))
    }
}
