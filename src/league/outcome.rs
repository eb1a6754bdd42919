//! How one match of a tournament ended, as it is kept and as it is written.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Fixture, Plan, Tally, TournamentFormat};
use crate::base::Name;
use crate::game::{Game, Setup, Verdict};

/// All that [`Results`](super::Results) keep of one match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MatchOutcome {
    /// Its place among the [`Fixture`]'s sides.
    pub winner: Option<u16>,
    /// In a free-for-all: each side's, from 1.
    pub places: Box<[u16]>,
    /// In a contest of scores: the entry's, if the referee keeps one, and whether it was beaten.
    pub score: Option<f64>,
    pub is_lost: bool,
    pub ticks: u32,
    pub state_hash: u64,
}

/// A match as journals, reports and spreadsheets have it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    #[serde(rename = "match")]
    pub number: u32,
    pub seed: u64,
    /// Head to head.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second: Option<Name>,
    /// In the other formats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(default, rename = "lost", skip_serializing_if = "std::ops::Not::not")]
    pub is_lost: bool,
    pub winner: Option<Name>,
    /// Those of its entries that play outside the limits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub illegal: Vec<Name>,
    pub ticks: u32,
    pub state_hash: String,
}

impl MatchOutcome {
    pub(super) fn of(game: &Game, plan: &Plan) -> Self {
        let (state, sides) = (game.state(), plan.sides_a_match());
        let mut outcome = Self { ticks: state.tick, state_hash: game.state_hash(), ..Self::default() };
        if let Some(Verdict::Won(team)) = state.verdict
            && (team as usize) < sides
        {
            outcome.winner = Some(team as u16);
        }
        match plan.rounds.format {
            TournamentFormat::HeadToHead => {}
            TournamentFormat::FreeForAll => {
                // The scenario's own teams take no place.
                let places = &game.places()[..sides];
                let place = |own| 1 + places.iter().filter(|&other| other < own).count() as u16;
                outcome.places = places.iter().map(place).collect();
            }
            TournamentFormat::Scores => {
                outcome.score = state.board.scores.get(&Setup::PLAYER).copied();
                outcome.is_lost =
                    outcome.winner.is_none() && matches!(state.verdict, Some(Verdict::Won(_) | Verdict::Failed));
            }
        }
        outcome
    }

    /// How it went for one of its sides. In a free-for-all, a win is first place alone and a draw is a shared one.
    pub fn tally(&self, side: usize) -> Tally {
        match (self.places.get(side), self.winner) {
            (Some(1), _) if self.places.iter().filter(|&&place| place == 1).count() == 1 => Tally::WIN,
            (Some(1), _) => Tally::DRAW,
            (None, Some(winner)) if usize::from(winner) == side => Tally::WIN,
            (None, None) if !self.is_lost => Tally::DRAW,
            _ => Tally::LOSS,
        }
    }

    /// Whether it is a better score than `other`: a win first, then the score, and then the quicker win.
    pub(super) fn compare_scores(&self, other: &Self) -> Ordering {
        let merit = |own: &Self| (own.winner.is_some(), own.score, own.winner.map(|_| std::cmp::Reverse(own.ticks)));
        merit(self).partial_cmp(&merit(other)).unwrap_or(Ordering::Equal)
    }

    pub(super) fn describe(&self, plan: &Plan, number: u32) -> Played {
        let Fixture { seed, sides } = plan.fixture(number);
        let names: Vec<Name> = sides.into_iter().map(|side| plan.entries[side].clone()).collect();
        let mut played = Played {
            number,
            seed,
            winner: self.winner.and_then(|side| names.get(usize::from(side)).cloned()),
            illegal: names.iter().filter(|name| plan.illegal.contains_key(*name)).cloned().collect(),
            ticks: self.ticks,
            state_hash: format!("{:016x}", self.state_hash),
            ..Played::default()
        };
        match plan.rounds.format {
            TournamentFormat::HeadToHead => {
                [played.first, played.second] = [0, 1].map(|side| Some(names[side].clone()))
            }
            TournamentFormat::FreeForAll => {
                played.places = self.places.to_vec();
                // So that a file with too few or too many is not taken for this.
                played.places.resize(names.len(), 0);
                played.entries = names;
            }
            TournamentFormat::Scores => {
                played = Played { entries: names, score: self.score, is_lost: self.is_lost, ..played }
            }
        }
        played
    }
}

impl Played {
    pub fn sides(&self) -> impl Iterator<Item = &Name> {
        self.first.iter().chain(&self.second).chain(&self.entries)
    }

    /// What it says, which may not be so.
    pub(super) fn outcome(&self) -> MatchOutcome {
        MatchOutcome {
            winner: self.sides().position(|name| Some(name) == self.winner.as_ref()).map(|side| side as u16),
            places: self.places.as_slice().into(),
            score: self.score,
            is_lost: self.is_lost,
            ticks: self.ticks,
            state_hash: u64::from_str_radix(&self.state_hash, 16).unwrap_or_default(),
        }
    }
}
