//! What the player has completed, and how well. It only ever rises.

use std::collections::BTreeMap;
use std::path::MAIN_SEPARATOR;

use serde::{Deserialize, Serialize};

use super::{Game, Setup};
use crate::base::{Diagnostic, Name};
use crate::design::{DesignKind, Par, Strength};
use crate::platform::{LockedFile, StoragePath};
use crate::workspace::{Location, Workspace, record, write_atomically};

/// The second is a copy, so that damage to either loses nothing.
const FILES: [&str; 2] = ["progress.toml", "progress.backup.toml"];
const LOCK: &str = "progress.lock";
const NOUN: &str = "record of progress";

/// The best that [`Progress`] has seen of one scenario at one strength.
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
    /// The most of the graded seeds that one line-up has completed, which decides the medal.
    #[serde(default)]
    pub graded_wins: u32,
    /// The lowest of each figure, among graded line-ups that won.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub least: Option<Par>,
}

impl Best {
    /// `None` unless the match was completed.
    pub fn of(game: &Game) -> Option<Self> {
        let score = game.state().board.scores.get(&Setup::PLAYER).copied();
        // TOML's whole numbers are signed.
        let resources = game.resources_left().min(i64::MAX as u64);
        game.is_completed().then_some(Self { ticks: game.state().tick, score, resources, graded_wins: 0, least: None })
    }

    pub fn beats(&self, other: &Self) -> bool {
        self.score > other.score || (self.score == other.score && self.ticks < other.ticks)
    }

    /// The better of the two in each respect.
    fn joined(self, other: Self) -> Self {
        let least = match (self.least, other.least) {
            (Some(own), Some(other)) => Some(Par {
                cost: own.cost.min(other.cost),
                parts: own.parts.min(other.parts),
                seconds: own.seconds.min(other.seconds),
            }),
            (own, other) => own.or(other),
        };
        let Self { ticks, score, .. } = if other.beats(&self) { other } else { self };
        let resources = self.resources.max(other.resources);
        Self { ticks, score, resources, graded_wins: self.graded_wins.max(other.graded_wins), least }
    }
}

/// Tells a scenario from others whose files have the same name.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioId {
    stem: Name,
    /// From `root` if it is inside it, so that a workspace can be moved or copied. A stock scenario has none.
    path: Option<Name>,
    root: StoragePath,
}

impl ScenarioId {
    pub fn of(scenario: &Location, workspace: &Workspace) -> Self {
        let root = workspace.path("", "").map_or_else(|| workspace.given_path(""), |root| root.real());
        let path =
            scenario.path().map(StoragePath::real).map(|path| match path.as_path().strip_prefix(root.as_path()) {
                Ok(inner) if inner.is_relative() => format!("./{}", inner.display()).replace(MAIN_SEPARATOR, "/"),
                _ => path.display().to_string(),
            });
        Self { stem: scenario.stem().into(), path: path.map(Name::from), root }
    }
}

/// What the player has completed, as the workspace keeps it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    /// By `Progress::key`.
    #[serde(default)]
    completed: BTreeMap<Name, BTreeMap<Strength, Best>>,
    /// By the same key, and then by a rival's file name: the best wins, draws and losses against it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    ladders: BTreeMap<Name, BTreeMap<Name, [u16; 3]>>,
    /// For each key that is the name of a file outside stock: that file's path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<Name, Name>,
}

impl Progress {
    /// All that either copy holds, and a warning for each that can't be read.
    pub fn load(workspace: &Workspace) -> (Self, Vec<Diagnostic>) {
        let mut progress = Self::default();
        let mut problems = Vec::new();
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

    /// The `scenario` by which the other functions here know this one.
    pub fn key_of(&self, scenario: &Location, workspace: &Workspace) -> Name {
        self.key(&ScenarioId::of(scenario, workspace))
    }

    /// What a scenario's results are kept under: its file's name, or its path if that name is another scenario's.
    pub(super) fn key(&self, ScenarioId { stem, path, root }: &ScenarioId) -> Name {
        let Some(path) = path else { return stem.clone() };
        let folder = DesignKind::Scenario.folder();
        let file = format!("{stem}.{}", DesignKind::Scenario.extension());
        let owner = self.files.get(stem).cloned().unwrap_or_else(|| format!("./{folder}/{file}").into());
        // An owner that is gone has been moved, and its results go with it.
        let owner = root.join(&*owner);
        let is_anothers =
            Location::stock(folder, &file).is_some() || (owner.exists() && owner.real() != root.join(&**path).real());
        let has_results = self.completed.contains_key(path) || self.ladders.contains_key(path);
        if is_anothers || has_results { path.clone() } else { stem.clone() }
    }

    /// Takes in whatever is better in `other`.
    pub fn absorb(&mut self, other: &Self) {
        self.files.extend(other.files.clone());
        for (scenario, results) in &other.completed {
            for (&strength, &best) in results {
                self.note(scenario, strength, best);
            }
        }
        for (scenario, records) in &other.ladders {
            for (rival, &record) in records {
                self.note_fight(scenario, rival, record);
            }
        }
    }

    fn note(&mut self, scenario: &str, strength: Strength, result: Best) {
        let best = self.completed.entry(scenario.into()).or_default().entry(strength).or_insert(result);
        *best = best.joined(result);
    }

    /// More wins are better, and then more draws.
    fn note_fight(&mut self, scenario: &str, rival: &str, record: [u16; 3]) {
        let best = self.ladders.entry(scenario.into()).or_default().entry(rival.into()).or_insert(record);
        *best = record.max(*best);
    }

    /// The best wins, draws and losses against a rival, by the name that the scenario gives its file.
    pub fn record_against(&self, scenario: &str, rival: &str) -> Option<[u32; 3]> {
        Some(self.ladders.get(scenario)?.get(rival)?.map(u32::from))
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

    /// Notes a match if it was completed, and saves, with whatever another process has saved meanwhile.
    pub fn record(&mut self, game: &Game, workspace: &Workspace) -> Result<(), Diagnostic> {
        Best::of(game).map_or(Ok(()), |result| self.record_best(game.setup(), result, workspace))
    }

    /// As `record`, for a result of this setup that has been worked out already.
    pub fn record_best(&mut self, setup: &Setup, result: Best, workspace: &Workspace) -> Result<(), Diagnostic> {
        let strength = setup.scenario().counted_as(setup.strength);
        self.save_with(setup, workspace, |progress, key| progress.note(key, strength, result))
    }

    /// As `record`, for the wins, draws and losses against a rival.
    pub fn record_fight(
        &mut self,
        setup: &Setup,
        rival: &str,
        record: [u32; 3],
        workspace: &Workspace,
    ) -> Result<(), Diagnostic> {
        let record = record.map(|count| u16::try_from(count).unwrap_or(u16::MAX));
        self.save_with(setup, workspace, |progress, key| progress.note_fight(key, rival, record))
    }

    /// `change` is given the key of the setup's scenario.
    fn save_with(
        &mut self,
        setup: &Setup,
        workspace: &Workspace,
        change: impl FnOnce(&mut Self, &str),
    ) -> Result<(), Diagnostic> {
        // A replay's scenario is only a copy, and may have any name.
        if matches!(setup.location(), Location::Packed(_)) {
            return Ok(());
        }
        let turn = wait_for_turn(workspace);
        self.absorb(&Self::load(workspace).0);
        let scenario = ScenarioId::of(setup.location(), workspace);
        let key = self.key(&scenario);
        change(self, &key);
        if let Some(path) = scenario.path.filter(|path| *path != key) {
            self.files.insert(key, path);
        }
        // Only now, so that the window still shows a result that can't be saved.
        let _turn = turn?;
        let text = record::to_text(NOUN, self)?;
        for path in paths(workspace) {
            // It may be a newer release's, or mendable by hand.
            let file = Location::File(path.clone());
            if path.exists() && Self::read(&file).is_err() {
                let mut spares = (1..).map(|number| path.with_extension(format!("unread-{number}.toml")));
                if let Some(spare) = spares.find(|spare| !spare.exists()) {
                    write_atomically(&spare, &file.read_bytes()?)?;
                }
            }
            write_atomically(&path, text.as_bytes())?;
        }
        Ok(())
    }
}

fn paths(workspace: &Workspace) -> impl Iterator<Item = StoragePath> {
    FILES.into_iter().filter_map(|file| workspace.path("", file))
}

/// While the lock is held, no other process reads the files in order to save them.
fn wait_for_turn(workspace: &Workspace) -> Result<Option<Box<dyn LockedFile>>, Diagnostic> {
    let Some(path) = workspace.path("", LOCK) else { return Ok(None) };
    match path.lock() {
        Ok(file) => Ok(Some(file)),
        Err(error) => Err(Diagnostic::error(format!("progress can't be saved: {error}")).in_file(path.display())),
    }
}
