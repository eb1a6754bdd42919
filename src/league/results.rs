//! The matches of a tournament, or of one shard, that have been played so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fingerprint::digest;
use super::{Fixture, Plan, Shard, Standings, Tally};
use crate::base::Name;

/// Which side of a match won it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    First,
    Second,
    Neither,
}

/// All that [`Results`] keep of one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchOutcome {
    pub winner: Winner,
    pub ticks: u32,
    pub state_hash: u64,
}

/// A match as journals, reports and spreadsheets have it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    #[serde(rename = "match")]
    pub number: u32,
    pub seed: u64,
    pub first: Name,
    pub second: Name,
    pub winner: Option<Name>,
    pub ticks: u32,
    pub state_hash: String,
}

/// An entry that was left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefusedEntry {
    pub entry: String,
    pub cause: String,
}

/// The matches of one [`Shard`] of a [`Plan`] that have been played so far.
#[derive(Clone, Debug)]
pub struct Results {
    pub plan: Arc<Plan>,
    pub shard: Shard,
    pub refused: Vec<RefusedEntry>,
    outcomes: BTreeMap<u32, MatchOutcome>,
    /// How each entry has fared against each other.
    head_to_head: Vec<Vec<Tally>>,
}

impl Results {
    pub fn new(plan: Arc<Plan>, shard: Shard, refused: Vec<RefusedEntry>) -> Self {
        let head_to_head = vec![vec![Tally::default(); plan.entries.len()]; plan.entries.len()];
        Self { plan, shard, refused, outcomes: BTreeMap::new(), head_to_head }
    }

    /// A match counts once, however often it is recorded.
    pub fn record(&mut self, number: u32, outcome: MatchOutcome) {
        if self.outcomes.insert(number, outcome).is_some() {
            return;
        }
        let [first, second] = self.plan.fixture(number).sides;
        let tally = match outcome.winner {
            Winner::First => Tally::WIN,
            Winner::Second => Tally::LOSS,
            Winner::Neither => Tally::DRAW,
        };
        self.head_to_head[first][second] += tally;
        self.head_to_head[second][first] += tally.reversed();
    }

    /// Records a match that a file tells of, if it is one of those still to be played.
    pub(super) fn restore(&mut self, played: &Played) -> Result<(), String> {
        let number = played.number;
        if self.outcomes.contains_key(&number) {
            return Err(format!("match {number} is there twice"));
        }
        let winner = match &played.winner {
            Some(name) if *name == played.first => Winner::First,
            Some(_) => Winner::Second,
            None => Winner::Neither,
        };
        let state_hash = u64::from_str_radix(&played.state_hash, 16).unwrap_or_default();
        let outcome = MatchOutcome { winner, ticks: played.ticks, state_hash };
        if !self.plan.matches(self.shard).contains(&number) || self.describe(number, outcome) != *played {
            return Err(format!("match {number} is not as the tournament has it"));
        }
        self.record(number, outcome);
        Ok(())
    }

    pub(super) fn describe(&self, number: u32, MatchOutcome { winner, ticks, state_hash }: MatchOutcome) -> Played {
        let Fixture { seed, sides } = self.plan.fixture(number);
        let [first, second] = sides.map(|side| self.plan.entries[side].clone());
        let winner = match winner {
            Winner::First => Some(first.clone()),
            Winner::Second => Some(second.clone()),
            Winner::Neither => None,
        };
        Played { number, seed, first, second, winner, ticks, state_hash: format!("{state_hash:016x}") }
    }

    pub fn outcome(&self, number: u32) -> Option<MatchOutcome> {
        self.outcomes.get(&number).copied()
    }

    /// By number.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = (u32, MatchOutcome)> {
        self.outcomes.iter().map(|(number, outcome)| (*number, *outcome))
    }

    /// By number.
    pub fn played(&self) -> impl ExactSizeIterator<Item = Played> {
        self.outcomes().map(|(number, outcome)| self.describe(number, outcome))
    }

    pub fn pending(&self) -> impl Iterator<Item = u32> {
        self.plan.matches(self.shard).filter(|number| !self.outcomes.contains_key(number))
    }

    /// Matches played, and matches in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.outcomes.len(), self.plan.matches(self.shard).len())
    }

    pub fn is_complete(&self) -> bool {
        let (played, total) = self.progress();
        played == total
    }

    /// Of every match's winner and final state.
    pub fn hash(&self) -> String {
        digest(|hasher| {
            for (number, outcome) in self.outcomes() {
                for field in [number, outcome.winner as u32, outcome.ticks] {
                    hasher.integer(field);
                }
                hasher.integer(outcome.state_hash);
            }
        })
    }

    pub fn standings(&self) -> Standings {
        Standings::of(&self.plan.entries, &self.head_to_head)
    }
}
