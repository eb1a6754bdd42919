//! Medals: how often a line-up completes its scenario on a fixed set of seeds.

use std::sync::Arc;

use serde::Serialize;

use super::seeds::play_seeds;
use crate::base::{Diagnostic, TICKS_PER_SECOND};
use crate::design::Par;
use crate::game::{Best, Game, Setup, Violation};
use crate::platform::Workers;

/// What a line-up earns by its share of a [`Grade`]'s seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// For winning so many of the graded seeds.
    pub fn for_wins(wins: u32) -> Option<Self> {
        [Self::Gold, Self::Silver, Self::Bronze].into_iter().find(|medal| wins >= medal.wins_needed())
    }

    /// Any completion is bronze, graded or not.
    pub fn of(best: &Best) -> Self {
        Self::for_wins(best.graded_wins).unwrap_or(Self::Bronze)
    }

    pub fn wins_needed(self) -> u32 {
        match self {
            Self::Bronze => 1,
            Self::Silver => 80,
            Self::Gold => 95,
        }
    }

    pub fn next(self) -> Option<Self> {
        match self {
            Self::Bronze => Some(Self::Silver),
            Self::Silver => Some(Self::Gold),
            Self::Gold => None,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
        }
    }
}

/// How a line-up does on the graded seeds, as `grade --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Grade {
    pub medal: Option<Medal>,
    /// The matches that were completed.
    pub wins: u32,
    pub seeds: u32,
    pub cost: u64,
    /// With LSIs flattened.
    pub parts: u64,
    /// The median of the wins.
    pub seconds: Option<f64>,
    pub par: Option<Par>,
    pub violations: Vec<Violation>,
    /// Why no win of this line-up counts, in words. With any, no match is played.
    pub not_counted: Vec<String>,
    #[serde(skip)]
    pub first_win: Option<Best>,
}

impl Grade {
    /// They are counted from 1. Stored progress holds wins out of this many, so it never changes.
    pub const SEEDS: u32 = 100;

    /// Calls `on_match` as each match ends. `None` if the workers were stopped first.
    pub async fn play(
        setup: &Arc<Setup>,
        workers: &Workers,
        on_match: impl Fn() + Sync,
    ) -> Result<Option<Self>, Diagnostic> {
        let not_counted = why_no_win_counts(setup);
        let mut wins = Vec::new();
        if not_counted.is_empty() {
            let read = |game: &Game| {
                on_match();
                Best::of(game)
            };
            let Some(results) = play_seeds(setup, 1..u64::from(Self::SEEDS) + 1, workers, read).await? else {
                return Ok(None);
            };
            wins.extend(results.into_iter().flatten());
        }
        Ok(Some(Self {
            medal: Medal::for_wins(wins.len() as u32),
            wins: wins.len() as u32,
            seeds: Self::SEEDS,
            cost: setup.cost(),
            parts: parts(setup),
            seconds: median_seconds(&wins),
            par: setup.scenario().par,
            violations: setup.violations(),
            not_counted,
            first_win: wins.first().copied(),
        }))
    }

    /// In the form of a par, with the seconds rounded up. `None` without a win.
    pub fn figures(&self) -> Option<Par> {
        let whole = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        Some(Par { cost: whole(self.cost), parts: whole(self.parts), seconds: self.seconds?.ceil() as u32 })
    }

    /// What progress keeps of this grade and of one match that the same line-up completed.
    pub fn added_to(&self, completed: Best) -> Best {
        Best { graded_wins: self.wins, least: self.figures(), ..completed }
    }
}

fn why_no_win_counts(setup: &Setup) -> Vec<String> {
    let player = &setup.teams[Setup::PLAYER as usize];
    let own = setup.violations().into_iter().filter(|violation| violation.team == *player);
    let mut causes: Vec<String> = own.map(|violation| violation.cause).collect();
    if setup.is_versus || setup.opponents_sit_out {
        causes.push("the entered teams play each other, and not the scenario".to_owned());
    }
    causes
}

/// Of the player's own rovers, and once for each design that is there only to be built.
fn parts(setup: &Setup) -> u64 {
    let mut parts = 0;
    for member in &setup.members {
        if member.team == Setup::PLAYER && setup.opponent(member.line).is_none() {
            parts += setup.builds[member.design].components;
        }
    }
    for spare in setup.entrants.iter().filter(|entrant| entrant.count == 0) {
        let build = setup.builds.iter().find(|build| *build.location() == spare.location);
        parts += build.map_or(0, |build| build.components);
    }
    parts as u64
}

/// To a hundredth, which tells any two ticks apart.
fn median_seconds(wins: &[Best]) -> Option<f64> {
    let mut ticks: Vec<u32> = wins.iter().map(|win| win.ticks).collect();
    ticks.sort_unstable();
    let upper = *ticks.get(ticks.len() / 2)?;
    let lower = ticks[(ticks.len() - 1) / 2];
    let seconds = f64::from(lower + upper) / 2.0 / f64::from(TICKS_PER_SECOND);
    Some((seconds * 100.0).round() / 100.0)
}
