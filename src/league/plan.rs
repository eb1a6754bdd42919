//! A tournament's matches, by number, and how shards divide them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Fingerprint;
use crate::base::{Diagnostic, Name, Random, limits};
use crate::design::{Scenario, Strength};
use crate::game::USUAL_TICK_LIMIT;

/// Who meets whom, and what they are ranked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum TournamentFormat {
    /// Each pair plays twice on each seed, with sides swapped
    #[default]
    HeadToHead,
    /// All play at once, and are ranked by place
    FreeForAll,
    /// Each plays alone against the scenario's opponents, on the same seeds
    Scores,
}

impl TournamentFormat {
    pub const ALL: [Self; 3] = [Self::HeadToHead, Self::FreeForAll, Self::Scores];

    pub fn suits(self, rules: &Scenario) -> bool {
        match self {
            Self::HeadToHead | Self::FreeForAll => !rules.challenge || rules.versus.is_some(),
            Self::Scores => rules.challenge || rules.opponents.iter().any(|opponent| opponent.count > 0),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::HeadToHead => "Head to head",
            Self::FreeForAll => "Free-for-all",
            Self::Scores => "Scores",
        }
    }
}

/// What the organiser chooses, besides the scenario and the entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rounds {
    #[serde(default)]
    pub format: TournamentFormat,
    /// Illegal entries play, and are marked.
    #[serde(default, rename = "open")]
    pub is_open: bool,
    #[serde(default)]
    pub opponents: Strength,
    pub first_seed: u64,
    pub seeds: u32,
    /// A match that has not ended by then is a draw.
    pub tick_limit: u32,
}

impl Default for Rounds {
    fn default() -> Self {
        Self {
            format: TournamentFormat::default(),
            is_open: false,
            opponents: Strength::default(),
            first_seed: 1,
            seeds: 20,
            tick_limit: USUAL_TICK_LIMIT,
        }
    }
}

/// Who meets whom in a [`super::Tournament`], on which seeds. It gives each match its number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub scenario: Name,
    /// No two are alike.
    pub entries: Vec<Name>,
    /// In an open tournament: the rules that entries break.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub illegal: BTreeMap<Name, Vec<String>>,
    /// In a free-for-all whose scenario has fewer sides than there are entries: how many play at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heat_size: Option<usize>,
    #[serde(flatten)]
    pub rounds: Rounds,
    pub fingerprint: Fingerprint,
}

/// One match. The seed deals the starts by the order of the sides, so a pair's mirror gives each the other start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub seed: u64,
    /// Places in `Plan::entries`.
    pub sides: Vec<usize>,
}

impl Plan {
    pub(super) fn check_entries(entries: usize, format: TournamentFormat) -> Result<(), Diagnostic> {
        let (fewest, most) = (if format == TournamentFormat::Scores { 1 } else { 2 }, limits::ENTRIES);
        if (fewest..=most).contains(&entries) {
            return Ok(());
        }
        Err(Diagnostic::error(format!(
            "a tournament needs {fewest} to {most} entries that can play, and has {entries}"
        )))
    }

    /// Whether so many entries can play so many rounds.
    pub(super) fn check_size(&self) -> Result<(), Diagnostic> {
        let (entries, rounds) = (self.entries.len(), self.rounds);
        Self::check_entries(entries, rounds.format)?;
        let matches = u64::from(self.matches_a_seed()) * u64::from(rounds.seeds);
        let most = limits::MATCHES * 2 / self.sides_a_match().max(2) as u64;
        let cause = if self.heat_size.is_some_and(|size| !(2..entries).contains(&size)) {
            "its heats don't fit its entries".to_owned()
        } else if !(1..=most).contains(&matches) {
            format!("a tournament has 1 to {most} matches, and this one would have {matches}")
        } else if rounds.first_seed.checked_add(u64::from(rounds.seeds) - 1).is_none() {
            format!("the seeds run past the last one, {}", u64::MAX)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(cause))
    }

    pub(super) fn sides_a_match(&self) -> usize {
        match self.rounds.format {
            TournamentFormat::HeadToHead => 2,
            TournamentFormat::FreeForAll => self.heat_size.unwrap_or(self.entries.len()),
            TournamentFormat::Scores => 1,
        }
    }

    fn matches_a_seed(&self) -> u32 {
        let entries = self.entries.len() as u32;
        match self.rounds.format {
            TournamentFormat::HeadToHead => entries * (entries - 1),
            TournamentFormat::FreeForAll if self.heat_size.is_none() => 1,
            TournamentFormat::FreeForAll | TournamentFormat::Scores => entries,
        }
    }

    /// The numbers of a shard's matches. The whole tournament's run from 1, seed by seed.
    pub fn matches(&self, shard: Shard) -> Range<u32> {
        let total = u64::from(self.matches_a_seed()) * u64::from(self.rounds.seeds);
        let end_of = |index: u32| 1 + (total * u64::from(index) / u64::from(shard.count)) as u32;
        end_of(shard.index - 1)..end_of(shard.index)
    }

    /// The numbers of the matches on the seed that is `round` after the first.
    pub fn round(&self, round: u32) -> Range<u32> {
        1 + round * self.matches_a_seed()..1 + (round + 1) * self.matches_a_seed()
    }

    pub fn round_of(&self, number: u32) -> u32 {
        (number - 1) / self.matches_a_seed()
    }

    /// Of the head-to-head match between these sides, in this order.
    pub fn number(&self, round: u32, [first, second]: [usize; 2]) -> u32 {
        let pair = first * (self.entries.len() - 1) + second - usize::from(second > first);
        self.round(round).start + pair as u32
    }

    /// The matches of one round by which two entries are compared.
    pub fn meetings(&self, round: u32, [own, rival]: [usize; 2]) -> Vec<u32> {
        match self.rounds.format {
            TournamentFormat::HeadToHead => vec![self.number(round, [own, rival]), self.number(round, [rival, own])],
            TournamentFormat::Scores => [own, rival].map(|entry| self.round(round).start + entry as u32).into(),
            TournamentFormat::FreeForAll => {
                let has_both = |sides: Vec<usize>| sides.contains(&own) && sides.contains(&rival);
                self.round(round).filter(|&number| has_both(self.fixture(number).sides)).collect()
            }
        }
    }

    /// `number` must be among `matches`.
    pub fn fixture(&self, number: u32) -> Fixture {
        let seed = self.rounds.first_seed + u64::from(self.round_of(number));
        let turn = ((number - 1) % self.matches_a_seed()) as usize;
        let sides = match self.rounds.format {
            TournamentFormat::HeadToHead => {
                let others = self.entries.len() - 1;
                let (first, other) = (turn / others, turn % others);
                vec![first, other + usize::from(other >= first)]
            }
            TournamentFormat::Scores => vec![turn],
            // The seed seats them in a ring, whatever order they were entered in. Each heat starts one seat further on.
            TournamentFormat::FreeForAll => {
                let mut ring: Vec<usize> = (0..self.entries.len()).collect();
                ring.sort_by_key(|&entry| &self.entries[entry]);
                Random::new(seed).shuffle(&mut ring);
                ring.into_iter().cycle().skip(turn).take(self.sides_a_match()).collect()
            }
        };
        Fixture { seed, sides }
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
