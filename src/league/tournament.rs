//! Takes entries, and plays their matches.

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Fingerprint, Fixture, Journal, MatchOutcome, Plan, RefusedEntry, Results, SetupCache, Shard, Winner};
use crate::base::{Diagnostic, Diagnostics, Name, limits, printable};
use crate::catalog::Catalog;
use crate::design::Strength;
use crate::game::{Entrant, Game, Replay, State, USUAL_TICK_LIMIT, Verdict};
use crate::platform::Workers;
use crate::workspace::{Library, Location};

const NAME_LENGTH: usize = 60;

/// On each seed, each pair plays twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rounds {
    pub first_seed: u64,
    pub seeds: u32,
    /// A match that has not ended by then is a draw.
    pub tick_limit: u32,
}

impl Default for Rounds {
    fn default() -> Self {
        Self { first_seed: 1, seeds: 20, tick_limit: USUAL_TICK_LIMIT }
    }
}

/// What the player asked to enter, and the file that was found for it.
pub struct Submission {
    pub asked: String,
    pub found: Result<Location, Diagnostic>,
}

impl From<Location> for Submission {
    fn from(location: Location) -> Self {
        Self { asked: location.to_string(), found: Ok(location) }
    }
}

/// The entries of a [`Plan`], compiled and ready to play into [`Results`].
pub struct Tournament {
    pub plan: Arc<Plan>,
    /// The entries that are left out, and those that break the scenario's limits.
    pub warnings: Vec<Diagnostic>,
    setup_cache: SetupCache,
    entries: Vec<Location>,
    refused: Vec<RefusedEntry>,
}

impl Tournament {
    /// Compiles each design once. One that can't play is left out, as long as two can.
    pub fn prepare(
        library: &mut Library,
        catalog: &Catalog,
        scenario: &Location,
        submissions: Vec<Submission>,
        rounds: Rounds,
    ) -> Result<Self, Diagnostics> {
        if submissions.len() > limits::ENTRIES {
            Plan::check_size(submissions.len(), rounds)?;
        }
        let mut setup_cache = SetupCache::open(library, catalog, scenario, Strength::Normal)?;
        if setup_cache.compiled_scenario.scenario().challenge {
            let cause =
                "this scenario is a challenge, for one side against its own opponents, so entries can't meet in it";
            return Err(scenario.problem(cause).help("choose a battle, such as `duel` or `melee`").into());
        }
        let mut entries = Vec::new();
        let mut names = IndexSet::new();
        let mut refused = Vec::new();
        let mut warnings = Vec::new();
        for Submission { asked, found } in submissions {
            let tried = found.map_err(Diagnostics::from).and_then(|rover| {
                setup_cache.admit(library, catalog, &rover)?;
                Ok((start(&setup_cache, [&rover, &rover], rounds.first_seed)?, rover))
            });
            match tried {
                Ok((mirror, rover)) => {
                    let name = distinct_name(&mirror.setup().builds[0].design().name, &rover, &names);
                    let outside = |rule| Diagnostic::warning(format!("`{name}` plays outside the limits: {rule}"));
                    warnings.extend(mirror.setup().broken_rules().into_iter().map(outside));
                    names.insert(name);
                    entries.push(rover);
                }
                Err(Diagnostics(problems)) => {
                    let cause = problems.first().map(Diagnostic::to_string).unwrap_or_default();
                    warnings.push(Diagnostic::warning(format!("`{asked}` is left out: {cause}")));
                    refused.push(RefusedEntry { entry: asked, cause });
                }
            }
        }
        if let Err(problem) = Plan::check_size(entries.len(), rounds) {
            return Err(Diagnostics([vec![problem], warnings].concat()));
        }
        let plan = Plan {
            scenario: setup_cache.compiled_scenario.referee.analysis.design().name.clone(),
            entries: names.into_iter().collect(),
            rounds,
            fingerprint: Fingerprint::of(&setup_cache, &entries, rounds)?,
        };
        Ok(Self { plan: Arc::new(plan), warnings, setup_cache, entries, refused })
    }

    /// With nothing played yet.
    pub fn results(&self, shard: Shard) -> Results {
        Results::new(self.plan.clone(), shard, self.refused.clone())
    }

    /// A match at its first tick.
    pub fn game(&self, number: u32) -> Result<Game, Diagnostics> {
        let all = self.plan.matches(Shard::WHOLE);
        if !all.contains(&number) {
            return Err(
                Diagnostic::error(format!("there is no match {number}: they run from 1 to {}", all.len())).into()
            );
        }
        let Fixture { seed, sides } = self.plan.fixture(number);
        start(&self.setup_cache, sides.map(|side| &self.entries[side]), seed)
    }

    /// Plays a match again, to keep.
    pub fn replay(&self, number: u32) -> Result<Replay, Diagnostics> {
        let mut game = self.game(number)?;
        game.keep_replay();
        game.run_until(self.plan.rounds.tick_limit);
        Ok(Replay::of(&game)?)
    }

    /// Plays what `results` lacks, until the workers are stopped. Each match goes to the journal, and then to `tell`.
    pub async fn play(
        &self,
        results: &mut Results,
        journal: Option<&mut Journal>,
        workers: &Workers,
        tell: impl FnMut(u32, MatchOutcome) + Send,
    ) -> Result<(), Diagnostics> {
        let pending: Vec<u32> = results.pending().collect();
        let outputs = Mutex::new((results, journal, tell));
        let play = |number| {
            let Some(outcome) = self.play_match(number, workers)? else { return Ok(()) };
            let (results, journal, tell) = &mut *outputs.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(journal) = journal {
                journal.write(&results.describe(number, outcome))?;
            }
            results.record(number, outcome);
            tell(number, outcome);
            Ok(())
        };
        // The matches start in order, so the standings so far are of whole seeds.
        workers.try_for_each(pending.into_iter(), play).await
    }

    /// `None` if the workers were stopped first.
    fn play_match(&self, number: u32, workers: &Workers) -> Result<Option<MatchOutcome>, Diagnostics> {
        let mut game = self.game(number)?;
        let ending = game.play_out(self.plan.rounds.tick_limit, workers).map(|end| (winner(end), end.tick));
        Ok(ending.map(|(winner, ticks)| MatchOutcome { winner, ticks, state_hash: game.state_hash() }))
    }
}

/// The very match that `run` plays with these two rovers.
fn start(setup_cache: &SetupCache, sides: [&Location; 2], seed: u64) -> Result<Game, Diagnostics> {
    Ok(Game::new(setup_cache.setup(&sides.map(|rover| Entrant::one(rover.clone())))?, seed)?)
}

fn winner(end: &State) -> Winner {
    match end.verdict {
        Some(Verdict::Won(0)) => Winner::First,
        Some(Verdict::Won(1)) => Winner::Second,
        Some(Verdict::Won(_) | Verdict::Draw | Verdict::Failed) | None => Winner::Neither,
    }
}

/// A copy often keeps its original's name, and then its file tells it apart.
fn distinct_name(title: &str, rover: &Location, taken: &IndexSet<Name>) -> Name {
    let plain = |text: &str| printable(text).trim().chars().take(NAME_LENGTH).collect::<String>();
    let (title, stem) = (plain(title), plain(rover.stem()));
    let title = if title.is_empty() { &stem } else { &title };
    let numbered = (2..).map(|number| format!("{title} ({stem}, {number})"));
    let mut choices = [title.clone(), format!("{title} ({stem})")].into_iter().chain(numbered);
    choices.find(|name| !taken.contains(name.as_str())).unwrap_or_default().into()
}
