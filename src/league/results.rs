//! The matches of a tournament, or of one shard, that have been played so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fingerprint::digest;
use super::standings::Totals;
use super::{MatchOutcome, Plan, Played, Shard, Standings, Tally, TournamentFormat};
use crate::base::{TICKS_PER_SECOND, counted};

/// An entry that was left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefusedEntry {
    pub entry: String,
    pub cause: String,
}

/// What came to light as the entries were taken in.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub refused: Vec<RefusedEntry>,
    /// About those that play.
    pub warnings: Vec<String>,
}

/// The matches of one [`Shard`] of a [`Plan`] that have been played so far.
#[derive(Clone, Debug)]
pub struct Results {
    pub plan: Arc<Plan>,
    pub shard: Shard,
    pub notes: Notes,
    outcomes: BTreeMap<u32, MatchOutcome>,
    /// By entry.
    totals: Vec<Totals>,
}

impl Results {
    pub fn new(plan: Arc<Plan>, shard: Shard, notes: Notes) -> Self {
        let totals = vec![Totals::among(plan.entries.len()); plan.entries.len()];
        Self { plan, shard, notes, outcomes: BTreeMap::new(), totals }
    }

    /// A match counts once, however often it is recorded.
    pub fn record(&mut self, number: u32, outcome: MatchOutcome) {
        if self.outcomes.contains_key(&number) {
            return;
        }
        let sides = self.plan.fixture(number).sides;
        for (side, &entry) in sides.iter().enumerate() {
            self.totals[entry].add(&outcome, side);
        }
        let mut meet = |own: usize, rival: usize, tally: Tally| {
            self.totals[own].head_to_head[rival] += tally;
            self.totals[rival].head_to_head[own] += tally.reversed();
        };
        match self.plan.rounds.format {
            TournamentFormat::HeadToHead => meet(sides[0], sides[1], outcome.tally(0)),
            TournamentFormat::FreeForAll => {
                for (side, own) in outcome.places.iter().enumerate() {
                    for (other, theirs) in outcome.places[..side].iter().enumerate() {
                        meet(sides[side], sides[other], theirs.cmp(own).into());
                    }
                }
            }
            TournamentFormat::Scores => {
                let round = self.plan.round(self.plan.round_of(number));
                for (other, theirs) in self.outcomes.range(round.clone()) {
                    meet(sides[0], (other - round.start) as usize, outcome.compare_scores(theirs).into());
                }
            }
        }
        self.outcomes.insert(number, outcome);
    }

    /// Records a match that a file tells of, if it is one of those still to be played.
    pub(super) fn restore(&mut self, played: &Played) -> Result<(), String> {
        let (number, outcome) = (played.number, played.outcome());
        if self.outcomes.contains_key(&number) {
            return Err(format!("match {number} is there twice"));
        } else if !self.plan.matches(self.shard).contains(&number) || outcome.describe(&self.plan, number) != *played {
            return Err(format!("match {number} is not as the tournament has it"));
        }
        self.record(number, outcome);
        Ok(())
    }

    /// Adds the matches of `other`, or says in what the two tournaments differ.
    pub fn absorb(&mut self, other: Self) -> Result<(), String> {
        if let Some(difference) = other.plan.fingerprint.difference(&self.plan.fingerprint) {
            return Err(difference);
        } else if other.plan != self.plan {
            return Err("its names or its numbers".to_owned());
        }
        for (number, outcome) in other.outcomes {
            self.record(number, outcome);
        }
        Ok(())
    }

    pub fn outcome(&self, number: u32) -> Option<&MatchOutcome> {
        self.outcomes.get(&number)
    }

    /// By number.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = (u32, &MatchOutcome)> {
        self.outcomes.iter().map(|(number, outcome)| (*number, outcome))
    }

    /// By number.
    pub fn played(&self) -> impl ExactSizeIterator<Item = Played> {
        self.outcomes().map(|(number, outcome)| outcome.describe(&self.plan, number))
    }

    /// A match that has been played, as it went for `entry`, such as "won in 12 s". A match of scores is its own entry's.
    pub fn caption(&self, number: u32, entry: usize) -> Option<String> {
        let (outcome, sides) = (self.outcome(number)?, self.plan.fixture(number).sides);
        let side = sides.iter().position(|&own| own == entry).unwrap_or(0);
        let verb = match (outcome.places.get(side), outcome.tally(side)) {
            (Some(place), _) => format!("place {place} of {}", sides.len()),
            (None, Tally::WIN) => "won".to_owned(),
            (None, Tally::DRAW) => "drawn".to_owned(),
            (None, _) => "lost".to_owned(),
        };
        let seconds = outcome.ticks.div_ceil(TICKS_PER_SECOND);
        let score = outcome.score.map(|score| format!(", score {}", (score * 100.0).round() / 100.0));
        Some(format!("{verb} in {seconds} s{}", score.unwrap_or_default()))
    }

    pub fn pending(&self) -> impl Iterator<Item = u32> {
        self.plan.matches(self.shard).filter(|number| !self.outcomes.contains_key(number))
    }

    /// Matches played, and matches in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.outcomes.len(), self.plan.matches(self.shard).len())
    }

    /// Such as "Free-for-all, 20 matches on 20 seeds".
    pub fn outline(&self) -> String {
        let (rounds, matches) = (self.plan.rounds, self.outcomes.len());
        let strength = format!(" against {:?} opponents", rounds.opponents).to_lowercase();
        let strength = if rounds.format == TournamentFormat::Scores { &*strength } else { "" };
        let (plural, seeds) = (if matches == 1 { "" } else { "es" }, counted(rounds.seeds as usize, "seed"));
        format!("{}{strength}, {matches} match{plural} on {seeds}", rounds.format.title())
    }

    pub fn is_complete(&self) -> bool {
        let (played, total) = self.progress();
        played == total
    }

    /// Of every match's winner and final state.
    pub fn hash(&self) -> String {
        digest(|hasher| {
            for (number, outcome) in self.outcomes() {
                let winner = outcome.winner.map_or(self.plan.sides_a_match() as u32, u32::from);
                for field in [number, winner, outcome.ticks] {
                    hasher.integer(field);
                }
                hasher.integer(outcome.state_hash);
                for &place in &outcome.places {
                    hasher.integer(place);
                }
                if self.plan.rounds.format == TournamentFormat::Scores {
                    hasher.optional(outcome.score.map(f64::to_bits));
                    hasher.integer(outcome.is_lost);
                }
            }
        })
    }

    pub fn standings(&self) -> Standings {
        Standings::of(&self.plan, &self.totals)
    }
}
