//! Which matches a site has replays of.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::limits;
use crate::league::{Results, TournamentFormat};

/// So many rounds are searched for a match that each of a pair has won.
const ROUNDS_SEARCHED: u32 = 100;

/// Up to two matches for each pair of entries.
pub(super) struct Sample {
    /// By the pair's places in the plan's entries, the lower first.
    by_pair: BTreeMap<[usize; 2], Vec<u32>>,
    pub matches: BTreeSet<u32>,
    /// Some pairs have none, since there would be too many.
    pub is_cut: bool,
}

impl Sample {
    /// The pairs that are nearest in the standings come first.
    pub fn of(results: &Results) -> Self {
        let order: Vec<usize> = results.standings().0.iter().map(|own| own.entry).collect();
        let mut sample = Self { by_pair: BTreeMap::new(), matches: BTreeSet::new(), is_cut: false };
        if results.plan.rounds.format == TournamentFormat::Scores {
            sample.matches.extend(results.plan.round(0));
        }
        for gap in 1..order.len() {
            for (&a, &b) in order.iter().zip(&order[gap..]) {
                let pair = [a.min(b), a.max(b)];
                let chosen = choose(results, pair);
                let new = chosen.iter().filter(|number| !sample.matches.contains(number)).count();
                if sample.matches.len() + new > limits::SITE_REPLAYS {
                    return Self { is_cut: true, ..sample };
                }
                sample.matches.extend(&chosen);
                sample.by_pair.insert(pair, chosen);
            }
        }
        sample
    }

    pub fn between(&self, [a, b]: [usize; 2]) -> &[u32] {
        self.by_pair.get(&[a.min(b), a.max(b)]).map_or(&[], Vec::as_slice)
    }
}

/// Head to head, the first two matches that ended differently. Otherwise the first in which the two are compared.
fn choose(results: &Results, pair: [usize; 2]) -> Vec<u32> {
    let plan = &results.plan;
    let rounds = 0..plan.rounds.seeds.min(ROUNDS_SEARCHED);
    let mut meetings = rounds.flat_map(|round| plan.meetings(round, pair));
    let Some(first) = meetings.next() else { return Vec::new() };
    let winner = |number| results.outcome(number)?.winner.map(|side| plan.fixture(number).sides[usize::from(side)]);
    let second = match plan.rounds.format {
        TournamentFormat::HeadToHead => meetings.find(|&number| winner(number) != winner(first)),
        TournamentFormat::Scores => meetings.next(),
        TournamentFormat::FreeForAll => None,
    };
    std::iter::once(first).chain(second).collect()
}
