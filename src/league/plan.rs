//! A tournament's matches, by number, and how shards divide them.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Rounds};
use crate::base::{Diagnostic, Name, limits};

/// Who meets whom in a [`super::Tournament`], on which seeds. It gives each match its number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub scenario: Name,
    /// No two are alike.
    pub entries: Vec<Name>,
    #[serde(flatten)]
    pub rounds: Rounds,
    pub fingerprint: Fingerprint,
}

/// One match. The seed deals the starts by the order of the sides, so its mirror gives each entry the other start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub seed: u64,
    /// Places in `Plan::entries`.
    pub sides: [usize; 2],
}

impl Plan {
    /// Whether so many entries can play so many rounds.
    pub(super) fn check_size(entries: usize, rounds: Rounds) -> Result<(), Diagnostic> {
        let matches = || (entries * (entries - 1)) as u64 * u64::from(rounds.seeds);
        let cause = if !(2..=limits::ENTRIES).contains(&entries) {
            format!("a tournament needs 2 to {} entries that can play, and has {entries}", limits::ENTRIES)
        } else if !(1..=limits::MATCHES).contains(&matches()) {
            format!("a tournament has 1 to {} matches, and this one would have {}", limits::MATCHES, matches())
        } else if rounds.first_seed.checked_add(u64::from(rounds.seeds) - 1).is_none() {
            format!("the seeds run past the last one, {}", u64::MAX)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(cause))
    }

    fn matches_a_seed(&self) -> u32 {
        (self.entries.len() * (self.entries.len() - 1)) as u32
    }

    /// The numbers of a shard's matches. The whole tournament's run from 1, seed by seed.
    pub fn matches(&self, shard: Shard) -> Range<u32> {
        let total = u64::from(self.matches_a_seed()) * u64::from(self.rounds.seeds);
        let end_of = |index: u32| 1 + (total * u64::from(index) / u64::from(shard.count)) as u32;
        end_of(shard.index - 1)..end_of(shard.index)
    }

    /// Of the match between these sides on the seed that is `round` after the first.
    pub fn number(&self, round: u32, [first, second]: [usize; 2]) -> u32 {
        let pair = first * (self.entries.len() - 1) + second - usize::from(second > first);
        1 + round * self.matches_a_seed() + pair as u32
    }

    /// `number` must be among `matches`.
    pub fn fixture(&self, number: u32) -> Fixture {
        let round = (number - 1) / self.matches_a_seed();
        let pair = ((number - 1) % self.matches_a_seed()) as usize;
        let others = self.entries.len() - 1;
        let (first, other) = (pair / others, pair % others);
        Fixture { seed: self.rounds.first_seed + u64::from(round), sides: [first, other + usize::from(other >= first)] }
    }
}

/// One of several near-equal runs of matches, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(super) index: u32,
    pub(super) count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| word.trim().parse().ok();
        let shard =
            text.split_once('/').and_then(|(index, count)| Some(Self { index: number(index)?, count: number(count)? }));
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| "a shard is I/N, with I from 1 to N, such as 2/8".to_owned())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
