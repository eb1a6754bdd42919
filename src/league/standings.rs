//! The table that a tournament's matches make.

use std::cmp::Ordering;

use serde::Serialize;

use super::ratings::ratings;
use super::{MatchOutcome, Plan, Tally, TournamentFormat};
use crate::base::{Name, TICKS_PER_SECOND};

/// Scores are summed in millionths, and up to this, so that the order of the matches can't round them differently.
const SCORE_STEPS: f64 = 1e6;
const MOST_SCORE: f64 = 1e24;

/// All that one entry has done so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    tally: Tally,
    /// Twice its places, where those that are level share the places that they cover.
    doubled_places: u64,
    /// `None` while the referee has kept none.
    scores: Option<i128>,
    winning_ticks: u64,
    /// Against each entry.
    pub head_to_head: Vec<Tally>,
}

impl Totals {
    pub fn among(entries: usize) -> Self {
        Self { head_to_head: vec![Tally::default(); entries], ..Self::default() }
    }

    pub fn add(&mut self, outcome: &MatchOutcome, side: usize) {
        let tally = outcome.tally(side);
        self.tally += tally;
        self.winning_ticks += u64::from(tally.wins * outcome.ticks);
        if let Some(&place) = outcome.places.get(side) {
            let level = outcome.places.iter().filter(|&&other| other == place).count();
            self.doubled_places += 2 * u64::from(place) + level as u64 - 1;
        }
        if let Some(score) = outcome.score {
            *self.scores.get_or_insert(0) += (score.clamp(-MOST_SCORE, MOST_SCORE) * SCORE_STEPS).round() as i128;
        }
    }
}

/// One entry's row in the [`Standings`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Entries that are level share one.
    pub rank: usize,
    pub name: Name,
    /// Its place in the plan's entries.
    pub entry: usize,
    /// If not, the tournament is open, and `violations` says why.
    #[serde(rename = "legal")]
    pub is_legal: bool,
    pub violations: Vec<String>,
    pub rating: f64,
    /// In a free-for-all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_place: Option<f64>,
    /// In a contest of scores: over all its matches, and over those that it won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_seconds: Option<f64>,
    #[serde(flatten)]
    pub tally: Tally,
    pub win_rate: f64,
    pub interval: [f64; 2],
    /// Against each line of the standings, its own included.
    pub head_to_head: Vec<Tally>,
}

impl Standing {
    fn of(plan: &Plan, entry: usize, totals: &Totals, rating: f64) -> Self {
        let Totals { tally, doubled_places, scores, winning_ticks, .. } = *totals;
        let (name, format, games) = (plan.entries[entry].clone(), plan.rounds.format, f64::from(tally.games()));
        let violations = plan.illegal.get(&name).cloned().unwrap_or_default();
        let seconds = || winning_ticks as f64 / f64::from(tally.wins) / f64::from(TICKS_PER_SECOND);
        Self {
            rank: 0,
            name,
            entry,
            is_legal: violations.is_empty(),
            violations,
            rating,
            mean_place: (doubled_places > 0).then(|| doubled_places as f64 / 2.0 / games),
            mean_score: scores.map(|scores| scores as f64 / SCORE_STEPS / games),
            mean_seconds: (format == TournamentFormat::Scores && tally.wins > 0).then(seconds),
            tally,
            win_rate: tally.win_rate(),
            interval: tally.interval(),
            head_to_head: Vec::new(),
        }
    }

    /// The better is the greater.
    fn compare(&self, other: &Self, format: TournamentFormat) -> Ordering {
        let merit = |own: &Self| match format {
            TournamentFormat::HeadToHead => [Some(own.rating), None, None],
            TournamentFormat::FreeForAll => [own.mean_place.map(|place| -place), None, None],
            TournamentFormat::Scores => [Some(own.win_rate), own.mean_score, own.mean_seconds.map(|time| -time)],
        };
        merit(self).partial_cmp(&merit(other)).unwrap_or(Ordering::Equal)
    }

    /// Its name, with a mark if it is not legal.
    pub fn marked_name(&self) -> String {
        if self.is_legal { self.name.to_string() } else { format!("{} (illegal)", self.name) }
    }
}

/// The best first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings(pub Vec<Standing>);

impl Standings {
    pub(super) fn of(plan: &Plan, totals: &[Totals]) -> Self {
        let format = plan.rounds.format;
        let head_to_head: Vec<&[Tally]> = totals.iter().map(|own| &*own.head_to_head).collect();
        let rated = totals.iter().zip(ratings(&head_to_head)).enumerate();
        let mut rows: Vec<_> =
            rated.map(|(entry, (totals, rating))| Standing::of(plan, entry, totals, rating)).collect();
        rows.sort_by(|a, b| b.compare(a, format).then_with(|| a.name.cmp(&b.name)));
        for index in 0..rows.len() {
            rows[index].rank = 1 + rows.partition_point(|other| other.compare(&rows[index], format).is_gt());
            rows[index].head_to_head = rows.iter().map(|other| head_to_head[rows[index].entry][other.entry]).collect();
        }
        Self(rows)
    }

    /// The figure that says most about each row, for a table: its heading, and one text for each row.
    pub fn figures(&self, format: TournamentFormat) -> (&'static str, Vec<String>) {
        let has_scores = self.0.iter().any(|own| own.mean_score.is_some());
        let (heading, decimals, figure): (_, _, fn(&Standing) -> Option<f64>) = match format {
            TournamentFormat::HeadToHead => ("Rating", 0, |own| Some(own.rating)),
            TournamentFormat::FreeForAll => ("Mean place", 2, |own| own.mean_place),
            TournamentFormat::Scores if has_scores => ("Mean score", 1, |own| own.mean_score),
            TournamentFormat::Scores => ("Seconds to win", 1, |own| own.mean_seconds),
        };
        let spelled = |own| figure(own).map_or_else(|| "-".to_owned(), |figure| format!("{figure:.decimals$}"));
        (heading, self.0.iter().map(spelled).collect())
    }
}

impl TournamentFormat {
    /// What a cell of the head-to-head table counts.
    pub fn head_to_head_help(self) -> &'static str {
        match self {
            Self::HeadToHead => "Won-drawn-lost, by each row against each column",
            Self::FreeForAll => "Matches in which each row finished ahead of, level with and behind each column",
            Self::Scores => "Seeds on which each row did better than, as well as and worse than each column",
        }
    }
}
