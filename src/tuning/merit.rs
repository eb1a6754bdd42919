//! How well a side did. Margins count a little, so that a design that always loses can still be led uphill.

use serde::Serialize;

use crate::base::TeamId;
use crate::game::{State, Verdict};
use crate::league::Tally;

/// Together, at their extremes, these are less than the step from a loss to a win.
const HEALTH_WEIGHT: f64 = 0.2;
const SCORE_WEIGHT: f64 = 0.2;
const HASTE_WEIGHT: f64 = 0.1;

/// Of one match, or of several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Performance {
    #[serde(flatten)]
    pub tally: Tally,
    /// A match's points and margins, on average.
    pub merit: f64,
}

impl Performance {
    pub(super) fn at(end: &State, side: TeamId, tick_limit: u32) -> Self {
        let tally = match end.verdict {
            Some(Verdict::Won(team)) if team == side => Tally::WIN,
            Some(Verdict::Won(_) | Verdict::Failed) => Tally::LOSS,
            Some(Verdict::Draw) | None => Tally::DRAW,
        };
        let haste = f64::from(tally.wins) * (1.0 - f64::from(end.tick) / f64::from(tick_limit.max(1)));
        let health_lead = health_left(end, |team| team == side) - health_left(end, |team| team != side);
        let margins = HEALTH_WEIGHT * health_lead + SCORE_WEIGHT * score_lead(end, side) + HASTE_WEIGHT * haste;
        Self { tally, merit: tally.points() + margins }
    }

    pub(super) fn over(matches: &[Self]) -> Self {
        let merit = matches.iter().map(|own| own.merit).sum::<f64>() / matches.len().max(1) as f64;
        Self { tally: matches.iter().map(|own| own.tally).sum(), merit }
    }

    /// By points, and then by merit.
    pub fn beats(self, other: Self) -> bool {
        (self.tally.points(), self.merit) > (other.tally.points(), other.merit)
    }
}

/// From 0 to 1.
fn health_left(end: &State, counts: impl Fn(TeamId) -> bool) -> f64 {
    let bodies = || end.world.bodies().iter().filter(|body| counts(body.team));
    let full: f64 = bodies().map(|body| f64::from(body.rig.health)).sum();
    bodies().map(|body| f64::from(body.health.max(0.0))).sum::<f64>() / full.max(f64::MIN_POSITIVE)
}

/// Over the best of the other teams, from -1 to 1. Scores have no set scale, so it grows ever more slowly.
fn score_lead(end: &State, side: TeamId) -> f64 {
    let scores = &end.board.scores;
    let rivals = scores.iter().filter(|(team, _)| **team != side).map(|(_, score)| *score);
    let lead = scores.get(&side).unwrap_or(&0.0) - rivals.reduce(f64::max).unwrap_or(0.0);
    (1.0 - 1.0 / (1.0 + libm::log1p(lead.abs()))).copysign(lead)
}
