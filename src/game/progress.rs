//! What the player has completed, and how well. It only ever rises.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Game, Setup};
use crate::base::{Diagnostic, Name};
use crate::design::Strength;
use crate::workspace::{Location, Workspace, record, write_atomically};

/// The second is a copy, so that damage to either loses nothing.
const FILES: [&str; 2] = ["progress.toml", "progress.backup.toml"];
const NOUN: &str = "record of progress";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    /// These two are of one match.
    pub ticks: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The most that any completed match ended with.
    #[serde(default)]
    pub resources: u64,
}

impl Best {
    /// `None` unless the match was completed.
    pub fn of(game: &Game) -> Option<Self> {
        let score = game.state().board.scores.get(&Setup::PLAYER).copied();
        // TOML's whole numbers are signed.
        let resources = game.resources_left().min(i64::MAX as u64);
        game.is_completed().then_some(Self { ticks: game.state().tick, score, resources })
    }

    pub fn beats(&self, other: &Self) -> bool {
        self.score > other.score || (self.score == other.score && self.ticks < other.ticks)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    /// By the name of the scenario's file.
    #[serde(default)]
    completed: BTreeMap<Name, BTreeMap<Strength, Best>>,
}

impl Progress {
    /// All that either copy holds, and a warning for each that can't be read.
    pub fn load(workspace: &Workspace) -> (Self, Vec<Diagnostic>) {
        let (mut progress, mut problems) = (Self::default(), Vec::new());
        for path in paths(workspace).filter(|path| path.exists()) {
            match Self::read(&Location::File(path)) {
                Ok(copy) => progress.absorb(&copy),
                Err(problem) => problems.push(Diagnostic { severity: crate::base::Severity::Warning, ..problem }),
            }
        }
        (progress, problems)
    }

    fn read(file: &Location) -> Result<Self, Diagnostic> {
        record::read(NOUN, file)
    }

    fn absorb(&mut self, other: &Self) {
        for (scenario, results) in &other.completed {
            results.iter().for_each(|(&strength, &best)| self.note(scenario, strength, best));
        }
    }

    fn note(&mut self, scenario: &str, strength: Strength, result: Best) {
        let best = self.completed.entry(scenario.into()).or_default().entry(strength).or_insert(result);
        *best =
            Best { resources: best.resources.max(result.resources), ..if result.beats(best) { result } else { *best } };
    }

    pub fn best(&self, scenario: &str, strength: Strength) -> Option<&Best> {
        self.completed.get(scenario)?.get(&strength)
    }

    /// The hardest that it has been completed at.
    pub fn hardest(&self, scenario: &str) -> Option<Strength> {
        self.completed.get(scenario)?.keys().next_back().copied()
    }

    /// `None` unless the mission has been completed.
    pub fn resources_after(&self, mission: &str) -> Option<u64> {
        self.completed.get(mission)?.values().map(|best| best.resources).max()
    }

    /// Notes a match if it was completed, and saves, with whatever another window has saved meanwhile.
    pub fn record(&mut self, game: &Game, workspace: &Workspace) -> Result<(), Diagnostic> {
        let Some(result) = Best::of(game) else { return Ok(()) };
        self.note(game.setup().location().stem(), game.setup().scenario().counted_as(game.setup().strength), result);
        self.absorb(&Self::load(workspace).0);
        let text = record::to_text(NOUN, self)?;
        for path in paths(workspace) {
            // It may be a newer release's, or mendable by hand.
            let file = Location::File(path.clone());
            if path.exists() && Self::read(&file).is_err() {
                let mut spares = (1..).map(|number| path.with_extension(format!("unread-{number}.toml")));
                write_atomically(&spares.find(|spare| !spare.exists()).unwrap_or_default(), &file.read_bytes()?)?;
            }
            write_atomically(&path, text.as_bytes())?;
        }
        Ok(())
    }
}

fn paths(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    FILES.into_iter().filter_map(|file| workspace.path("", file))
}
